package recolor

import (
	"cmp"
	"math"
	"slices"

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
	host      *style.Host
	themes    themed[spec.Theme] // the second is the first, if there is one
	variables []variable
	known     memo.Table[request, []option]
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
		c := &catalog{host: s.host, themes: s.themes}
		for _, role := range []style.Role{style.TextRole, style.BackgroundRole, style.BorderRole, style.SeriesRole} {
			for _, suggestion := range s.host.Suggestions(role) {
				c.variables = append(c.variables, variable{suggestion, role})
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

func (c *catalog) indexOf(name string) int {
	return slices.IndexFunc(c.variables, func(v variable) bool { return v.Name == name })
}

func opposite(theme spec.Theme) spec.Theme {
	if theme == spec.Dark {
		return spec.Light
	}
	return spec.Dark
}

// ends returns the lightness of the page and of the text in a theme.
func (c *catalog) ends(theme spec.Theme) (page, text float64) {
	if page = c.host.TypicalPage(theme).Look().L; theme == spec.Dark {
		return page, .96
	}
	return page, .2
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

// mostSteps is how many steps take any colour to the text's lightness.
const mostSteps = 14

// options returns what could be written for a colour that has been made stronger by some steps, the cheapest first.
func (c *catalog) options(u use, step int) []option {
	return c.known.Get(request{u, step}, func() []option {
		if step > 0 {
			look := u.color.Look()
			page, text := c.ends(u.design)
			if u.pale && u.kind == picture.Text {
				page, text = text, page
			}
			lightness := look.L + float64(step)*math.Copysign(.05, text-page)
			if lightness < .15 || lightness > 1.04 {
				return nil
			}
			u.color = look.With(min(lightness, 1), look.Chroma).WithA(u.color.A())
		}
		target := c.counterpart(u)
		list := c.candidates(u, target)
		for _, more := range []float64{.15, .3} { // a text on a tint needs more than one on the page
			if page, text := c.ends(opposite(u.design)); !u.pale && u.kind == picture.Text {
				stronger := target.Look().With(min(max(target.Look().L+more*(text-page), .2), .97), target.Look().Chroma).WithA(target.A())
				list = append(list, slices.DeleteFunc(c.candidates(u, stronger), func(o option) bool { return o.form == hostVariable || o.form == plain })...)
			}
		}
		for i := range list {
			list[i].exact, list[i].strengthened = list[i].exact && step == 0, step > 0
			list[i].cost += c.drift(u, &list[i]) + c.miss(u, target, &list[i])
		}
		list = slices.DeleteFunc(list, func(o option) bool { return c.drift(u, &o) > mostDrift+o.leeway || o.cost >= 1 })
		slices.SortStableFunc(list, func(a, b option) int { return cmp.Compare(a.cost, b.cost) })
		return slices.Clone(list[:min(len(list), 20)])
	})
}

// The cost of an option is a distance in OkLab, where 0.02 can just be seen: its drift, its miss, and a price for its form.
const (
	mostDrift        = .065
	otherRolePrice   = .02
	seriesPrice      = -.08 // an app's own palette
	mixPrice         = .045
	counterpartPrice = .075
)

var grayPrice = [...]float64{picture.Text: .05, picture.Line: .03, picture.Fill: .02}

// drift returns how much an option changes the picture in the theme that it was designed for.
func (c *catalog) drift(u use, o *option) float64 {
	page := c.host.TypicalPage(u.design)
	was, is := u.color.Over(page, 1).Look(), o.designed.Over(page, 1).Look()
	hue, newHue := u.color.Look(), o.designed.Look()
	switch {
	case hue.Chromatic() && newHue.Chroma < hue.Chroma/2, !hue.Chromatic() && newHue.Chromatic() && hue.Difference(newHue) > .01:
		return 1
	case hue.Chromatic() && hue.L < .4: // the hue of a dark colour is hard to tell
		return was.Difference(is) + .1*hue.HueGap(newHue)
	case hue.Chromatic():
		return was.Difference(is) + .25*hue.HueGap(newHue)
	}
	was.L, is.L = max(was.L, .2), max(is.L, .2)                                             // black is the host's darkest
	if u.kind == picture.Text && c.strength(is, u.design) > c.strength(was, u.design)-.01 { // a gray text may get stronger
		return .4 * was.Difference(is)
	}
	return was.Difference(is)
}

// miss returns how far an option is from the counterpart in the other theme, weighed against drift.
func (c *catalog) miss(u use, target color.Color, o *option) float64 {
	if o.literal() && u.labelled && !u.pale || u.fixed { // a solid button is right on both pages
		return 0
	}
	other := opposite(u.design)
	page := c.host.TypicalPage(other)
	wanted, got := target.Over(page, 1).Look(), o.other.Over(page, 1).Look()
	if wanted.Chromatic() && got.Chroma > .04 && wanted.HueGap(got) > 30*color.Degree { // some apps have other hues in the dark
		return 1
	} else if o.leeway > 0 { // an app's own palette is as it means it
		return 0
	}
	away := func(k color.Look) float64 { return math.Abs(k.L - page.Look().L) }
	return .5*math.Abs(away(wanted)-away(got)) + .5*max(wanted.Chroma-got.Chroma, 0)
}

var roles = [...]style.Role{picture.Text: style.TextRole, picture.Line: style.BorderRole, picture.Fill: style.BackgroundRole}

// candidates returns an option of each form that the use allows, with its price.
func (c *catalog) candidates(u use, target color.Color) (list []option) {
	alpha, opaque := u.color.A(), u.color.Opaque()
	add := func(o option, designed, other color.Color, price float64) {
		o.designed, o.other, o.cost = designed, other, price
		for i, theme := range c.themes {
			if o.colors[i] = designed; theme != u.design {
				o.colors[i] = other
			}
		}
		if !u.fixed || designed == other {
			list = append(list, o)
		}
	}
	var extra float64 // for what is no variable. The host's own grays are what its guideline asks for.
	if !opaque.Look().Chromatic() {
		extra = grayPrice[u.kind]
	}
	if u.stops && opaque.Look().Chromatic() || u.stops && c.host.Colors.Has(opaque) {
		for _, stop := range c.host.Colors.Writable() {
			add(option{form: plain}, stop.WithA(alpha), stop.WithA(alpha), 0)
		}
	}
	if u.atRunTime {
		add(option{form: plain}, u.color, u.color, 0)
	}
	for i := range c.variables {
		v := &c.variables[i]
		designed, other := v.In(u.design), v.In(opposite(u.design))
		isAnchor := v.Name == c.host.Foreground().Name || v.Name == c.host.PageVariable().Name
		if u.atRunTime && !isAnchor {
			continue
		}
		if price, ok := priceOf(u, v.role); ok && (!u.atRunTime || v.role == style.TextRole) && (v.Hued() == opaque.Look().Chromatic() || v.Color == u.color) {
			o := option{form: hostVariable, variable: &v.Suggestion, exact: v.Color == u.color && price <= 0}
			if v.role == style.SeriesRole {
				o.leeway = mostDrift
			}
			if designed.A() == 255 && alpha < 255 {
				o.alpha, designed, other = alpha, designed.WithA(alpha), other.WithA(alpha)
			}
			add(o, designed, other, price)
		}
		if designed.A() == 255 && other.A() == 255 && (isAnchor || v.role == style.TextRole && !v.Hued() && designed != other) {
			for _, o := range mixes(opaque, target, &v.Suggestion, u.design) {
				if o.alpha = alpha; u.atRunTime && v.role != style.TextRole && alpha == 255 && u.kind != picture.Text {
					sheer := o.base.WithA(uint8(o.share * 255 / 100)) // the page shows through it
					add(option{form: plain}, sheer, sheer, mixPrice)
				} else if !u.atRunTime || v.role == style.TextRole {
					add(o, o.in(u.design), o.in(opposite(u.design)), mixPrice+extra)
				}
			}
		}
	}
	if !u.atRunTime {
		add(option{form: ownVariable}, u.color, target, counterpartPrice+extra)
	}
	return list
}

// priceOf returns what it costs to take a variable of some role. It reports false if that is no role for the use.
func priceOf(u use, role style.Role) (price float64, ok bool) {
	switch {
	case role == roles[u.kind], role == style.TextRole && u.arrow: // hosts draw their own arrows in a text colour
		return 0, true
	case role == style.SeriesRole:
		return seriesPrice, u.kind != picture.Text && !u.labelled && !u.pale
	}
	return otherRolePrice, role == style.TextRole && !u.pale || role == style.BackgroundRole && u.pale
}

// mixes returns the mixes with a variable that give a colour back in the theme that it was designed for. The variable moves
// the mix when the theme changes, however the host switches. One comes as near to the target as sRGB lets it, and one all the way.
func mixes(old, target color.Color, with *style.Suggestion, design spec.Theme) (list []option) {
	const least, most = 8, 75 // with less of the variable it would count as hard-coded
	from, to := with.In(design), with.In(opposite(design))
	wanted := 100 * (1 - (target.Look().L-old.Look().L)/(to.Look().L-from.Look().L))
	if math.IsNaN(wanted) {
		return nil
	}
	for share := int(min(max(wanted, least), most)); ; share = min(share+3, most) {
		o := option{form: mix, variable: with, share: share, base: unmix(old, from, float64(share)/100), alpha: 255}
		if isClose := color.Gap(o.in(design), old) <= 4 || share == most; isClose || list == nil {
			if list = append(list, o); isClose {
				return list
			}
		}
	}
}

// unmix returns the colour of which a share, over another, gives c. It is the nearest that sRGB has.
func unmix(c, under color.Color, share float64) color.Color {
	channel := func(wanted, other uint8) uint8 {
		return uint8(min(max((float64(wanted)-(1-share)*float64(other))/share, 0), 255) + .5)
	}
	r, g, b := c.RGB()
	underR, underG, underB := under.RGB()
	return color.RGBA(channel(r, underR), channel(g, underG), channel(b, underB), 255)
}
