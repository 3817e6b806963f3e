package style

import (
	"math"
	"slices"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
)

// A setter gives a property its values, and reports false if they are invalid.
// With no values it unsets the property: most then inherit.
type setter func(c *computer, d Declaration, values []css.Value) bool

// opaqueValue stands for a value that exists but is not known.
var opaqueValue = []css.Value{{Kind: css.Ident, Text: script.Hole}}

var setters = [...]setter{
	css.PaintGroup: (*computer).setPaint, css.BackgroundGroup: (*computer).setBackground, css.AmountGroup: (*computer).setAmount,
	css.FontGroup: (*computer).setFont, css.KeywordGroup: (*computer).setKeyword, css.GeometryGroup: (*computer).setReshaped,
}

// hasExtraValues reports whether a browser would drop a declaration of several values, as it does after a missing semicolon.
func hasExtraValues(property string, values []css.Value) (extra bool) {
	switch property {
	case "color", "background-color", "font-size", "font-weight", "opacity", "stroke-width":
		extra = true
	case "fill", "stroke":
		extra = values[0].Kind != css.URL // which a fallback may follow
	default:
		for i := range values {
			extra = extra || values[i].IsDelim(":")
		}
	}
	return extra && !slices.ContainsFunc(values, func(v css.Value) bool { return script.HasHole(v.Text) })
}

func (c *computer) setPaint(d Declaration, values []css.Value) bool {
	field, paint := &c.Color, c.parent.Color
	if d.Property == "fill" {
		field, paint = &c.Fill, c.parent.Fill
	} else if d.Property == "stroke" {
		field, paint = &c.Stroke, c.parent.Stroke
	}
	if values != nil {
		own, ok := readPaint(&values[0], c.theme, c.parent.Color.Color)
		if !ok || field == &c.Color && own.Kind == None {
			return false
		}
		if field != &c.Color || !own.current {
			paint = own
			paint.From = d
		}
	} else if d.HasVar {
		paint.From = d // it is this declaration's fault that the colour is inherited
	}
	*field = paint
	return true
}

func (c *computer) setBackground(d Declaration, values []css.Value) bool {
	var paint Paint
	image, sheer, valid := false, true, d.Property != "background-color" || values == nil
	for i := range values {
		if values[i].Kind == css.Number && values[i].Number != 0 { // as in var(--red)20, which was meant as an alpha
			return false
		} else if isImage(&values[i]) {
			image, sheer = true, sheer && isSheer(&values[i])
		} else if own, ok := readPaint(&values[i], c.theme, c.Color.Color); ok && !values[i].IsIdent("none") {
			paint, valid = own, true
		}
	}
	if !valid {
		return false
	}
	if d.Property != "background-color" {
		c.BackgroundImage, c.SheerImage = image, image && sheer
	}
	if d.Property != "background-image" {
		c.Background = paint
		c.Background.From = d
	}
	return true
}

func (c *computer) setAmount(d Declaration, values []css.Value) bool {
	amount := math.NaN()
	if values != nil {
		if amount = c.Length(&values[0], 1); math.IsNaN(amount) {
			return false
		}
	}
	or := func(own, unset float64) float64 {
		if values == nil {
			return unset
		}
		return own
	}
	share := min(max(amount, 0), 1)
	switch d.Property {
	case "opacity":
		c.Opacity = c.parent.Opacity * or(share, 1)
	case "fill-opacity":
		c.FillOpacity = or(share, c.parent.FillOpacity)
	case "stroke-opacity":
		c.StrokeOpacity = or(share, c.parent.StrokeOpacity)
	case "stroke-width":
		c.StrokeWidth = or(amount, c.parent.StrokeWidth)
	}
	return true
}

func (c *computer) setFont(d Declaration, values []css.Value) bool {
	var first *css.Value
	if values != nil {
		first = &values[0]
	}
	switch d.Property {
	case "font-size":
		return c.setFontSize(d, first)
	case "font-weight":
		weight := c.parent.FontWeight
		if first != nil {
			weight = FontWeight(first, weight)
		}
		if weight == 0 {
			return false
		}
		c.FontWeight = weight
	case "font-family":
		c.Monospace = monospace(values) || values == nil && c.parent.Monospace
	case "letter-spacing", "word-spacing":
		if first != nil && first.Kind == css.Ident && !first.IsIdent("normal") && !script.HasHole(first.Text) {
			return false
		}
		if d.Property == "letter-spacing" {
			c.letterSpacing, c.LetterSpacing = first, c.parent.LetterSpacing
		} else {
			c.wordSpacing, c.WordSpacing = first, c.parent.WordSpacing
		}
	case "font":
		if values == nil {
			c.FontSize, c.FontWeight, c.Monospace = c.parent.FontSize, c.parent.FontWeight, c.parent.Monospace
			return true
		}
		font := SplitFont(values)
		if font.Size == nil || len(font.Family) == 0 && !script.HasHole(font.Size.Text) || !c.setFontSize(d, font.Size) {
			return false
		}
		c.FontWeight, c.Monospace = 400, monospace(font.Family)
		if font.Weight != nil {
			c.FontWeight = FontWeight(font.Weight, c.parent.FontWeight)
		}
	}
	return true
}

func (c *computer) setFontSize(d Declaration, v *css.Value) bool {
	size := c.parent.FontSize
	if v != nil {
		size = c.column.FontSize(v, size)
		bareNumbersAllowed := c.node.Space == markup.SVG && d.Block.Origin != Sheet
		if size < 0 || math.IsNaN(c.column.FontSize(v, 1)) && !script.HasHole(v.Text) ||
			v.Kind == css.Number && size != 0 && !bareNumbersAllowed {
			return false
		}
	}
	c.FontSize = size
	return true
}

func (c *computer) setKeyword(d Declaration, values []css.Value) bool {
	keyword, parent, unset := css.Keyword(values), c.parent, values == nil
	flag := func(field *bool, own, inherited bool) { *field = own && !unset || inherited && unset }
	word := func(field *string, inherited string) {
		if *field = keyword; unset {
			*field = inherited
		}
	}
	switch d.Property {
	case "display":
		c.Undisplayed = keyword == "none" || c.node.Metadata()
	case "visibility":
		flag(&c.Invisible, keyword == "hidden" || keyword == "collapse", parent.Invisible)
	case "text-anchor":
		if !unset && keyword != "start" && keyword != "middle" && keyword != "end" {
			return false
		}
		word(&c.TextAnchor, parent.TextAnchor)
	case "dominant-baseline":
		word(&c.Baseline, parent.Baseline)
	case "alignment-baseline":
		if keyword != "auto" && keyword != "baseline" && !unset && c.node.Is("text", "tspan") {
			c.Baseline = keyword
		}
	case "text-transform":
		word(&c.TextTransform, parent.TextTransform)
	case "white-space":
		flag(&c.KeepsSpaces, keyword == "pre" || keyword == "pre-wrap" || keyword == "break-spaces", parent.KeepsSpaces)
	case "writing-mode":
		flag(&c.Vertical, keyword == "tb" || keyword == "tb-rl" || keyword == "vertical-rl" || keyword == "vertical-lr", parent.Vertical)
	case "direction":
		flag(&c.RightToLeft, keyword == "rtl", parent.RightToLeft)
	case "fill-rule":
		flag(&c.EvenOdd, keyword == "evenodd", parent.EvenOdd)
	case "stroke-dasharray":
		flag(&c.Dashed, keyword != "none", parent.Dashed)
	default:
		if d.Property != "marker-end" {
			flag(&c.MarkerStart, keyword != "none", parent.MarkerStart)
		}
		if d.Property != "marker-start" {
			flag(&c.MarkerEnd, keyword != "none", parent.MarkerEnd)
		}
	}
	return true
}

func (c *computer) setReshaped(d Declaration, values []css.Value) bool {
	if d.Property == "clip-path" {
		c.ClippedAway = c.parent.ClippedAway || c.column.clipsAll(values, c.node.Doc)
	}
	c.Reshaped = true
	return true
}
