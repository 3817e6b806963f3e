package recolor

import (
	"cmp"
	"math"
	"slices"

	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// The cost of an option is a distance in OkLab, where 0.02 can just be seen: how far it drifts in the theme that
// the colour was designed for, how far it misses the counterpart in the other, and a price for its form.
const (
	mostDrift        = .065
	otherRolePrice   = .02
	seriesPrice      = -.08 // an app's own palette
	mixPrice         = .045
	ownVariablePrice = .075
)

// grayPrice is added for a gray that is no variable, since the host's own grays are what its guideline asks for.
var grayPrice = [...]float64{picture.Text: .05, picture.Line: .03, picture.Fill: .02}

// mostSteps is how many steps take any colour to the text's lightness.
const mostSteps = 14

// options returns what could be written for a colour that has been made stronger by some steps, the cheapest first.
func (c *catalog) options(u use, step int) []option {
	return c.known.Get(request{u, step}, func() []option {
		if step > 0 {
			page, text := c.ends(u.design)
			if u.pale && u.kind == picture.Text {
				page, text = text, page
			}
			look := u.color.Look()
			lightness := look.L + float64(step)*math.Copysign(.05, text-page)
			if lightness < .15 || lightness > 1.04 {
				return nil
			}
			u.color = look.With(min(lightness, 1), look.Chroma).WithA(u.color.A())
		}
		r := ranking{catalog: c, use: u, target: c.counterpart(u), strengthened: step > 0}
		r.addLiterals()
		r.addVariables()
		r.addDerived(r.target)
		if page, text := c.ends(opposite(u.design)); !u.pale && u.kind == picture.Text {
			for _, more := range []float64{.15, .3} { // a text on a tint needs more than one on the page
				look := r.target.Look()
				r.addDerived(look.With(min(max(look.L+more*(text-page), .2), .97), look.Chroma).WithA(u.color.A()))
			}
		}
		slices.SortStableFunc(r.list, func(a, b option) int { return cmp.Compare(a.cost, b.cost) })
		return r.list
	})
}

// ranking collects the options for one use.
type ranking struct {
	*catalog
	use
	target       color.Color // the counterpart
	strengthened bool
	list         []option
}

// add lists an option with its colours in the designed theme and in the other, unless it is too far off.
func (r *ranking) add(o option, designed, other color.Color, price float64) {
	o.designed, o.other, o.strengthened = designed, other, r.strengthened
	drift := r.drift(r.use, designed)
	if drift > mostDrift-min(price, 0) || r.fixed && !o.literal() {
		return
	}
	wanted, got := r.target.Look(), other.Look()
	if wanted.Chromatic() && got.Chroma > .04 && wanted.HueGap(got) > 30*color.Degree { // some apps have other hues in the dark
		return
	}
	if r.pale && r.kind == picture.Fill && !o.literal() && r.isMud(other) {
		return
	}
	// An app's own palette is as it means it, and a solid button is right on both pages.
	if o.cost = price + drift; price >= 0 && !(o.literal() && r.labelled && !r.pale) {
		o.cost += r.miss(other)
	}
	for i, theme := range r.themes {
		if o.colors[i] = designed; theme != r.design {
			o.colors[i] = other
		}
	}
	r.list = append(r.list, o)
}

// isMud reports whether a quiet surface stops on its way to the other theme's side. A gray on a light page shows that soonest.
func (r *ranking) isMud(other color.Color) bool {
	const halfWay, dull = .36, .15
	there := opposite(r.design)
	look := other.Over(r.host.TypicalPage(there), 1).Look()
	strength := r.strength(look, there)
	return strength >= halfWay || there == spec.Light && !look.Chromatic() && strength >= r.strength(r.target.Look(), there)+dull
}

func (r *ranking) addLiterals() {
	if r.atRunTime {
		r.add(option{}, r.color, r.color, 0)
	}
	if !r.stops || !r.color.Look().Chromatic() && !r.host.Colors.Has(r.color) {
		return
	}
	for _, stop := range r.writable {
		if stop = stop.WithA(r.color.A()); color.Gap(stop, r.color) < 64 && (!r.labelled || r.pale || r.carriesWhite(stop)) {
			r.add(option{}, stop, stop, 0)
		}
	}
}

// carriesWhite reports whether a solid button's label reads as well on a stop, where it will be the ramp's lightest.
func (r *ranking) carriesWhite(stop color.Color) bool {
	const tinted = .88 // of the contrast of white
	return tinted*color.Contrast(stop, color.White) >= min(.85*color.Contrast(r.color.Opaque(), color.White), comfortable)
}

func (r *ranking) addVariables() {
	for i := range r.variables {
		v := &r.variables[i]
		price, ok := r.priceOf(v.role)
		if !ok || r.atRunTime && v.Name != r.host.Foreground().Name || v.Hued() != r.color.Look().Chromatic() && v.Color != r.color {
			continue
		}
		o := option{form: hostVariable, variable: &v.Suggestion, exact: v.Color == r.color && price <= 0 && !r.strengthened}
		designed, other := v.In(r.design), v.In(opposite(r.design))
		if designed.A() == 255 && r.color.A() < 255 {
			o.alpha, designed, other = r.color.A(), designed.WithA(r.color.A()), other.WithA(r.color.A())
		}
		r.add(o, designed, other, price)
	}
}

var roles = [...]style.Role{picture.Text: style.TextRole, picture.Line: style.BorderRole, picture.Fill: style.BackgroundRole}

// priceOf returns what it costs to take a variable of some role. It reports false if that is no role for the use.
func (u use) priceOf(role style.Role) (price float64, ok bool) {
	switch {
	case role == roles[u.kind], role == style.TextRole && u.arrow: // hosts draw their own arrows in a text colour
		return 0, true
	case role == style.SeriesRole:
		return seriesPrice, u.kind != picture.Text && !u.labelled && !u.pale
	}
	return otherRolePrice, role == style.TextRole && !u.pale || role == style.BackgroundRole && u.pale
}

// addDerived adds the options that are made to reach a colour in the other theme: mixes, and a variable of the widget's own.
func (r *ranking) addDerived(target color.Color) {
	var gray float64
	if !r.color.Look().Chromatic() {
		gray = grayPrice[r.kind]
	}
	for _, anchor := range r.anchors {
		for _, o := range mixes(r.color.Opaque(), target, anchor, r.design) {
			switch o.alpha = r.color.A(); {
			case !r.atRunTime || anchor.Name == r.host.Foreground().Name:
				r.add(o, o.in(r.design), o.in(opposite(r.design)), mixPrice+gray)
			case anchor.Name == r.host.PageVariable().Name && o.alpha == 255 && r.labelled && r.pale && !r.fixed:
				sheer := o.base.WithA(uint8(o.share * 255 / 100)) // the page shows through it
				r.add(option{}, sheer, sheer, mixPrice)
			}
		}
	}
	if !r.atRunTime {
		r.add(option{form: ownVariable}, r.color, target, ownVariablePrice+gray)
	}
}

// drift returns how much a colour changes the picture in the theme that it was designed for.
func (c *catalog) drift(u use, to color.Color) float64 {
	page := c.host.TypicalPage(u.design)
	was, is := u.color.Over(page, 1).Look(), to.Over(page, 1).Look()
	hue, newHue := u.color.Look(), to.Look()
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

// miss returns how far a colour is from the counterpart, in strength and in vividness, weighed against drift.
func (r *ranking) miss(other color.Color) float64 {
	page := r.host.TypicalPage(opposite(r.design))
	wanted, got := r.target.Over(page, 1).Look(), other.Over(page, 1).Look()
	away := func(k color.Look) float64 { return math.Abs(k.L - page.Look().L) }
	return .5*math.Abs(away(wanted)-away(got)) + .5*max(wanted.Chroma-got.Chroma, 0)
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
