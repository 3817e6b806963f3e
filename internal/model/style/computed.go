package style

import (
	"math"
	"slices"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/spec"
)

// Computed is an element's style in one theme, as far as rules need it.
// A number that cannot be known is NaN. [Styles.Value] has the other properties.
type Computed struct {
	Color, Fill, Stroke Paint
	Background          Paint // not inherited
	BackgroundImage     bool
	SheerImage          bool // the image is made of gradients that let the background through

	Opacity                    float64 // multiplied by that of every ancestor
	FillOpacity, StrokeOpacity float64
	StrokeWidth                float64

	FontSize, FontWeight       float64
	LetterSpacing, WordSpacing float64
	TextAnchor, Baseline       string // keywords, in lower case; "" is the initial value
	TextTransform              string
	Monospace, KeepsSpaces     bool
	Vertical, RightToLeft      bool

	MarkerStart, MarkerEnd bool
	Dashed, EvenOdd        bool

	Undisplayed bool // display: none, here or on an ancestor
	Invisible   bool // visibility: hidden
	ClippedAway bool // a clip-path that is not animated leaves nothing of it, or of an ancestor
	// Reshaped says that the element has a transform, a clip path, a mask or geometry from CSS. Few do.
	Reshaped bool

	theme     spec.Theme
	column    Column
	variables *scope
	backdrop  *Backdrop  // once asked for
	precedent *precedent // that it follows or sets; nil for an initial style
}

// Shown reports whether a reader can see the element at all.
func (c *Computed) Shown() bool {
	return !c.Undisplayed && !c.Invisible && !c.ClippedAway && c.Opacity > .05
}

// Length returns v in pixels on this element, given what 100% is. It is NaN if v is no length.
func (c *Computed) Length(v *css.Value, whole float64) float64 {
	return c.column.Length(v, c.FontSize, whole)
}

// Source returns one of c's paints with the declaration that its colour comes from: for currentColor, that of color.
func (c *Computed) Source(p Paint) Paint {
	if p.current {
		return c.Color
	}
	return p
}

// passesThrough reports whether a child that declares nothing has this very style.
func (c *Computed) passesThrough() bool {
	return c.Background == Paint{} && !c.BackgroundImage && !c.Reshaped
}

func (c *computer) initial(s *Styles, theme spec.Theme, column Column) *Computed {
	black := Paint{Kind: Solid, Color: color.Black}
	foreground := black
	if theme == spec.Dark {
		foreground.Color = color.White
	}
	return c.results.Copy(&Computed{
		Color: foreground, Fill: black, Opacity: 1, FillOpacity: 1, StrokeOpacity: 1, StrokeWidth: 1,
		FontSize: rootFontSize, FontWeight: 400, theme: theme, column: column, variables: newScope(s, nil),
	})
}

// computer applies an element's declarations from the weakest to the strongest.
// An invalid one changes nothing, so an earlier one stands, as in a browser.
type computer struct {
	*Computed
	parent                     *Computed
	node                       *markup.Node
	letterSpacing, wordSpacing *css.Value // wait for the final font size
	results                    *arena.Store[Computed]
	precedents                 *arena.Store[precedent]
}

// cascade works out an element's style. If its style in another theme is given, only the colours are worked out anew.
func (c *computer) cascade(n *markup.Node, entries []entry, parent, other *Computed) *Computed {
	c.parent, c.node, c.letterSpacing, c.wordSpacing = parent, n, nil, nil
	if other == nil {
		c.Computed = c.results.Copy(parent)
		c.Undisplayed, c.Reshaped = n.Metadata(), false
		if rightToLeft, ok := writtenDirection(n); ok {
			c.RightToLeft = rightToLeft
		}
	} else {
		c.Computed = c.results.Copy(other)
		c.Color, c.Fill, c.Stroke, c.theme = parent.Color, parent.Fill, parent.Stroke, parent.theme
	}
	c.Background, c.BackgroundImage, c.SheerImage, c.backdrop = Paint{}, false, false, nil
	theme := only(c.theme)
	for i := 0; i < len(entries) && other == nil; i++ {
		if e := &entries[i]; e.Custom() && e.themes&theme != 0 {
			c.define(e.Declaration)
		}
	}
	for i := range entries {
		e := &entries[i]
		needed := e.Group == css.PaintGroup || e.Group == css.BackgroundGroup || e.Group != css.NoGroup && other == nil
		if needed && e.themes&theme != 0 && len(e.Values) > 0 {
			c.apply(e.Declaration, setters[e.Group])
		}
	}
	if c.ClippedAway && !parent.ClippedAway {
		c.ClippedAway = !slices.ContainsFunc(entries, func(e entry) bool { return e.Property == "animation" || e.Property == "animation-name" })
	}
	c.finish()
	return c.Computed
}

func (c *computer) define(d Declaration) {
	// The host's variables live on the root too, so the widget's ":root" can change what they refer to.
	if c.variables == c.parent.variables && c.node.Parent != nil {
		c.variables = newScope(c.variables.styles, c.variables)
	}
	switch css.Keyword(d.Values) {
	case "initial":
		c.variables.variables[d.Property] = &variable{state: invalid, resolved: true}
	case "inherit", "unset":
		delete(c.variables.variables, d.Property)
	default:
		c.variables.variables[d.Property] = &variable{values: d.Values}
	}
}

func (c *computer) apply(d Declaration, set setter) {
	values, result := d.Values, known
	if d.HasVar {
		values, result = c.variables.substitute(values, 0)
	}
	switch {
	case result == opaque:
		set(c, d, opaqueValue)
	case result == invalid || len(values) == 0:
		set(c, d, nil)
	case len(values) > 1 && hasExtraValues(d.Property, values):
		if d.HasVar {
			set(c, d, nil)
		}
	case values[0].Kind == css.Ident && values[0].IsIdent("initial"):
		parent := c.parent
		c.parent = c.initial(nil, c.theme, c.column)
		c.parent.Opacity = parent.Opacity // an ancestor's still dims it
		set(c, d, nil)
		c.parent = parent
	case values[0].Kind == css.Ident && values[0].IsIdent("inherit", "unset", "revert", "revert-layer"):
		set(c, d, nil)
		if values[0].IsIdent("inherit") && (d.Property == "background" || d.Property == "background-color") {
			c.Background = c.parent.Background
		}
	case !set(c, d, values) && d.HasVar:
		set(c, d, nil)
	}
}

func (c *computer) finish() {
	c.Undisplayed = c.Undisplayed || c.parent.Undisplayed
	for _, p := range []*Paint{&c.Fill, &c.Stroke, &c.Background} {
		if p.current {
			p.Kind, p.Color = c.Color.Kind, c.Color.Color
		}
	}
	spacing := func(v *css.Value, field *float64) {
		if v != nil {
			if *field = c.Length(v, c.FontSize); math.IsNaN(*field) {
				*field = 0
			}
		}
	}
	spacing(c.letterSpacing, &c.LetterSpacing)
	spacing(c.wordSpacing, &c.WordSpacing)
}
