package effects

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
)

// This file chooses the fix for a shadow. A decorative shadow is removed.
// One that marks a state or an edge is replaced by a ring, an outline or a border.

func boxShadowRemedy(p *engine.Pass, d style.Declaration) (hint string, fix edit.Edits, safe bool) {
	edge := "0.5px solid " + p.Host.Hairline().Var()
	var rings []string
	var rule []css.Value // a layer without a blur, which draws a line along one side
	for layer := range css.Split(d.Values) {
		if style.ShadowLayer(layer) == style.Ring {
			rings = append(rings, d.TextOf(layer...))
		} else if sideOf(layer) != "" {
			rule = layer
		}
	}
	state := p.StateOf(d)
	marksState := state != model.Resting && !model.HasOtherSign(d)
	switch {
	case rings != nil:
		kept := strings.Join(rings, ",")
		return "keep only the ring: " + engine.Brief(kept), edit.Values(d, kept), true
	case rule != nil:
		return ruleAsBorder(p, d, rule)
	case marksState && ringAllowed(d) && (d.Block.Origin != style.Scripted || isGlow(p, d)):
		ring := "0 0 0 2px " + signColor(p, d)
		return "it shows a state, so make it a ring: " + ring, edit.Values(d, ring), true
	case marksState && d.Block.Origin != style.Scripted:
		outline := "outline:2px solid " + signColor(p, d)
		return "it shows a state, so write " + outline, edit.Declaration(d, outline), false
	case state == model.Resting && p.Gate.LacksEdge(d):
		if fix = edit.Declaration(d, "border:"+edge); d.SetsAlso(style.BorderProperties...) || d.Block.Origin == style.Utility {
			fix = nil
		}
		return "it is the box's only edge, so write border: " + edge + " in its place", fix, true
	}
	return "remove it; for an edge, write border: " + edge, edit.Unset(d), true
}

// sideOf returns the side on which a layer without blur or spread draws a line, or "".
func sideOf(layer []css.Value) string {
	var lengths []float64
	inset := false
	for i := range layer {
		if inset = inset || layer[i].IsIdent("inset"); layer[i].Numeric() {
			lengths = append(lengths, layer[i].Number)
		}
	}
	offsetOnOneAxis := len(lengths) >= 2 && (lengths[0] == 0) != (lengths[1] == 0)
	if !offsetOnOneAxis || slices.ContainsFunc(lengths[2:], func(x float64) bool { return x != 0 }) {
		return ""
	}
	sides := [2]string{"left", "right"}
	if lengths[0] == 0 {
		sides = [2]string{"top", "bottom"}
	}
	if (lengths[0]+lengths[1] > 0) == inset {
		return sides[0]
	}
	return sides[1]
}

func ruleAsBorder(p *engine.Pass, d style.Declaration, layer []css.Value) (hint string, fix edit.Edits, safe bool) {
	width, paint := "", "currentColor"
	for i := range layer {
		if v := &layer[i]; v.Numeric() && v.Number != 0 {
			width = strings.TrimPrefix(d.TextOf(*v), "-")
		} else if !v.Numeric() && !v.IsIdent("inset") {
			paint = lineColor(p, d, v)
		}
	}
	border := "border-" + sideOf(layer) + ":" + width + " solid " + paint
	return "it draws a line, so write " + border, edit.Declaration(d, border), false
}

// lineColor returns the colour for the line that replaces a shadow.
// A variable is kept, and a literal becomes a theme colour of the same hue.
func lineColor(p *engine.Pass, d style.Declaration, v *css.Value) string {
	c, literal := color.Literal(v)
	switch ramps := p.Host.Colors.RampsLike(c); {
	case !literal:
		return d.TextOf(*v)
	case c.Look().Chromatic() && len(ramps) > 0:
		return p.Host.FromRamp(ramps[0], style.BorderRole)
	}
	return p.Host.Nearest(c, style.BorderRole).Var()
}

// signColor returns the colour for the ring or outline that replaces the shadow d as the mark of a state.
func signColor(p *engine.Pass, d style.Declaration) string {
	for i := range d.Values {
		v := &d.Values[i]
		name, _, _ := v.Var()
		if c, literal := color.Literal(v); literal && c.Look().Chromatic() || p.Host.VariableColor(name, p.Theme()).A() == 255 {
			return lineColor(p, d, v)
		}
	}
	return p.Host.SecondaryForeground().Var()
}

// isGlow reports whether a shadow has a hue, which is how a script highlights something.
func isGlow(p *engine.Pass, d style.Declaration) bool {
	return p.Styles().ColorOf(d, p.Theme()).Color.Look().Chromatic()
}

func textShadowRemedy(p *engine.Pass, d style.Declaration) (hint string, fix edit.Edits, safe bool) {
	// Shadows on several sides of SVG text are a halo, which keeps it readable on the shapes behind it.
	inSVG := d.SetsAlso("fill") || slices.ContainsFunc(d.Targets(), func(n *markup.Node) bool { return n.Space == markup.SVG })
	if inSVG && len(slices.Collect(css.Split(d.Values))) > 1 {
		return "draw the halo with paint-order: stroke, stroke-width: 3px and a stroke in the shadow's colour", nil, false
	}
	theme := p.Theme()
	needed := slices.ContainsFunc(d.Targets(), func(n *markup.Node) bool {
		view := picture.View{Paint: p.Styles().Of(n).Color, Opacity: 1, Behind: p.Styles().Behind(n, theme)}
		return n.Space == markup.HTML && (!view.Behind.Known || view.Contrast() < 2)
	})
	if needed {
		return "remove it, and put the text on a plain background on which it can be read", nil, false
	}
	return "remove it", edit.Unset(d), true
}

func ringAsOutline(d style.Declaration) edit.Edits {
	const parts = 5 // 0 0 0 width colour
	values, inset := d.Values, len(d.Values) > 0 && d.Values[0].IsIdent("inset")
	if inset {
		values = values[1:]
	}
	if len(values) != parts || values[3].Kind != css.Dimension || d.Block.Origin == style.Utility {
		return nil
	}
	outline := "outline:" + d.TextOf(values[3]) + " solid " + d.TextOf(values[4])
	if inset {
		outline += ";outline-offset:-" + d.TextOf(values[3])
	}
	return edit.Declaration(d, outline)
}
