package recolor

import (
	"slices"
	"strings"

	"widgetlint/internal/base/memo"
	"widgetlint/internal/engine"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// use is all that the options for a colour depend on, whatever widget it is in.
type use struct {
	design spec.Theme
	color  color.Color
	kind   picture.Kind

	pale      bool // it is on the page's side of its pair: a tint under dark text, or white text on a button
	labelled  bool // text stands on it
	arrow     bool
	glares    bool // it is a pale line that stands out in the other theme, and must not vanish there
	stops     bool // a palette stop would be allowed
	fixed     bool // it is not to follow the theme
	atRunTime bool // it may reach a canvas, which cannot read a variable
}

// catalog ranks the options under one host. Widgets keep using the same few colours, so it is shared.
type catalog struct {
	host                *style.Host
	themes              themed[spec.Theme] // the second is the first, if there is one
	variables           []variable
	anchors             []*style.Suggestion // the page and the grays for text, which a mix can move with
	writable            []color.Color       // the palette
	byHandHint          string              // for a colour that the plan leaves
	textClasses         string              // as a hint names them
	lightPage, darkPage float64             // their lightness
	known               memo.Table[request, []option]
}

type request struct {
	use
	step int
}

// variable is one of the host's, with the kind of mark that it is for.
type variable struct {
	style.Suggestion
	role style.Role
}

func catalogFor(p *engine.Pass) *catalog {
	type setting struct {
		host   *style.Host
		themes themed[spec.Theme]
	}
	s := setting{p.Styles().Host, themed[spec.Theme]{p.Picture.Themes[0], p.Picture.Themes[len(p.Picture.Themes)-1]}}
	return engine.Memo[memo.Table[setting, *catalog]](p).Get(s, func() *catalog {
		c := &catalog{host: s.host, themes: s.themes, writable: s.host.Colors.Writable(), textClasses: strings.Join(s.host.Diagram.TextClasses(), "/")}
		c.lightPage, c.darkPage = s.host.TypicalPage(spec.Light).Look().L, s.host.TypicalPage(spec.Dark).Look().L
		c.byHandHint = "no variable keeps the picture here: set this colour in a class, and give that a second one under " + s.host.Root.DarkSelector()
		if len(s.host.Themes) == 1 {
			c.byHandHint = "no variable keeps the picture here: take this colour, and those next to it, from the nearest variables"
		}
		for _, role := range []style.Role{style.TextRole, style.BackgroundRole, style.BorderRole, style.SeriesRole} {
			for _, suggestion := range s.host.Suggestions(role) {
				c.variables = append(c.variables, variable{suggestion, role})
			}
		}
		for i := range c.variables {
			v := &c.variables[i]
			light, dark := v.In(spec.Light), v.In(spec.Dark)
			if light.A() == 255 && dark.A() == 255 && light != dark &&
				(v.role == style.TextRole && !v.Hued() || v.Name == s.host.Foreground().Name || v.Name == s.host.PageVariable().Name) {
				c.anchors = append(c.anchors, &v.Suggestion)
			}
		}
		return c
	})
}

// hasOnlyIn reports whether a colour is one of the host's for text in a theme, and not in the other. An export bakes those in.
func (c *catalog) hasOnlyIn(of color.Color, theme spec.Theme) bool {
	has := func(theme spec.Theme) bool {
		return slices.ContainsFunc(c.variables, func(v variable) bool { return v.role == style.TextRole && v.In(theme) == of })
	}
	return has(theme) && !has(opposite(theme))
}

func opposite(theme spec.Theme) spec.Theme {
	if theme == spec.Dark {
		return spec.Light
	}
	return spec.Dark
}

// ends returns the lightness of the page and of the text in a theme.
func (c *catalog) ends(theme spec.Theme) (page, text float64) {
	if theme == spec.Dark {
		return c.darkPage, .96
	}
	return c.lightPage, .2
}

// strength returns how far a colour lies along the way from the page to the text. Darker than a dark page is still quiet.
func (c *catalog) strength(look color.Look, theme spec.Theme) float64 {
	page, text := c.ends(theme)
	way := (look.L - page) / (text - page)
	if way < 0 {
		return -way / (1 - 16*way)
	}
	return min(way, 1)
}

// isPale reports whether a colour is a quiet surface in a theme. A vivid yellow is none.
func (c *catalog) isPale(of color.Color, theme spec.Theme) bool {
	return c.strength(of.Look(), theme) < .3 && (of.Look().Chroma < .12 || theme == spec.Dark)
}

// counterpart returns what a colour is in the other theme. A tint needs more colour to show on a dark page, and a hue
// is no weaker than a mid-tone there.
func (c *catalog) counterpart(u use) color.Color {
	look, toDark := u.color.Look(), u.design == spec.Light
	strength, chroma := c.strength(look, u.design), look.Chroma
	switch hued := look.Chromatic(); {
	case u.pale && hued && toDark:
		strength, chroma = .07+.6*min(strength, .3), min(2.5*chroma, .08)
	case u.pale && hued:
		strength, chroma = .04+.4*min(strength, .3), min(.4*chroma, .05)
	case u.pale:
		strength = min(strength, .3)
	case hued && u.kind != picture.Text:
		strength = .42 + .3*strength
	case hued || u.kind == picture.Text:
		strength = max(strength, .3+.6*strength) - min(chroma, .1)*strength
	}
	if u.glares {
		strength = max(strength, .32)
	}
	page, text := c.ends(opposite(u.design))
	lightness := page + strength*(text-page)
	if !u.pale && look.Chromatic() && toDark { // a yellow does not get darker on a dark page
		lightness = max(lightness, look.L+.02)
	} else if !u.pale && look.Chromatic() {
		lightness = min(lightness, look.L-.02)
	}
	return look.With(lightness, chroma).WithA(u.color.A())
}
