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

// request is all that the options for a colour depend on, whatever widget it is in.
type request struct {
	setting
	use
}

// setting is the part of a request that holds for a whole widget.
type setting struct {
	host   *style.Host
	themes themeList
	design spec.Theme
	image  bool
}

// use is a colour, and what it is used for.
type use struct {
	color     color.Color
	kind      picture.Kind
	labelled  bool
	panel     bool // it has more on it than a label
	connector bool
	literal   bool // a palette stop would be allowed
}

// catalogs saves working out the options for a colour again, since widgets keep using the same few.
type catalogs = memo.Table[setting, *catalog]

func catalogFor(p *engine.Pass, s setting) *catalog {
	return engine.Memo[catalogs](p).Get(s, func() *catalog { return &catalog{setting: s} })
}

// catalog has the options in one setting.
type catalog struct {
	setting setting
	known   memo.Table[use, []option]
}

// options returns what could be written for a colour, best first. The list is shared.
func (c *catalog) options(u use) []option {
	return c.known.Get(u, func() []option {
		r := request{c.setting, u}
		if r.color.Look().Chromatic() {
			return slices.Clip(append(r.exactOptions(), r.huedOptions()...))
		}
		return slices.Clip(append(r.exactOptions(), r.neutralOptions()...))
	})
}

func (r request) writerFor(c color.Color) writer {
	return writer{r.host, r.themes, r.design, c, r.image}
}

// nearPage reports whether a colour is a quiet surface in the theme that it was chosen for.
func nearPage(look color.Look, design spec.Theme) bool {
	if design == spec.Dark {
		return look.L < .45
	}
	return look.L > .85
}

// exactOptions returns the variables that have the paint's very colour in some theme.
func (r request) exactOptions() (options []option) {
	var elsewhere []option // they have it in another theme than the first
	w := r.writerFor(r.color)
	variables := r.host.Suggestions(roles[r.kind])
	if r.connector && r.kind == picture.Line { // hosts draw their own arrows in a text colour
		variables = slices.Concat(variables, r.host.Suggestions(style.TextRole))
	}
	for _, s := range variables {
		inverted := r.kind == picture.Fill && r.design == spec.Light && r.color == r.host.Foreground().In(spec.Light)
		if s.Color == r.color || !inverted && (s.In(spec.Light) == r.color || s.In(spec.Dark) == r.color) {
			o := w.variable(s)
			o.exact = s.Color == r.color
			if o.exact {
				options = append(options, o)
			} else {
				elsewhere = append(elsewhere, o)
			}
		}
	}
	return append(options, elsewhere...)
}

// reach says how far in lightness a role's variables may be from a colour, and how much they are set back.
type reach struct {
	role            style.Role
	within, penalty float64
}

// nearest returns the variables that fit a colour, by their distance in lightness.
func (r request) nearest(w writer, fits func(style.Suggestion) bool, reaches ...reach) (options []option) {
	type ranked struct {
		style.Suggestion
		distance float64
	}
	var list []ranked
	for _, role := range reaches {
		for _, s := range r.host.Suggestions(role.role) {
			if !fits(s) {
				continue
			}
			distance := min(r.shadeGap(w.old, s, r.design), r.shadeGap(w.old, s, r.themes[0])+r.offDesign())
			if distance <= role.within {
				list = append(list, ranked{s, distance + role.penalty})
			}
		}
	}
	slices.SortStableFunc(list, func(a, b ranked) int { return cmp.Compare(a.distance, b.distance) })
	for _, s := range list {
		options = append(options, w.variable(s.Suggestion))
	}
	return options
}

// offDesign sets back a match in the host's first theme: only a little, if the host has no other.
func (r request) offDesign() float64 {
	if len(r.themes.all()) == 1 {
		return .1
	}
	return 1
}

func (r request) shadeGap(c color.Color, s style.Suggestion, theme spec.Theme) float64 {
	return math.Abs(c.Over(r.host.TypicalPage(theme), 1).Look().L - s.Look(theme).L)
}

// visibleOnDark is the percentage of the text's colour that a line needs to show on a black page.
const visibleOnDark = 20

func isNeutral(s style.Suggestion) bool { return !s.Hued() }

func (r request) neutralOptions() []option {
	w := r.writerFor(r.color)
	if r.color.A() < 255 {
		var options []option
		if r.kind == picture.Line {
			options = r.nearest(w, isNeutral, reach{style.BorderRole, .07, 0})
		}
		for _, o := range r.nearest(r.writerFor(r.color.Opaque()), isNeutral, reach{style.TextRole, .25, 0},
			reach{style.BackgroundRole, .1, 0}) {
			options = append(options, faded(o, r.color.A()))
		}
		return options
	}
	switch {
	case r.kind == picture.Text:
		// Light text follows its surface: that turns pale, or it is inverted and the text takes the page's colour.
		options := append(r.nearest(w, isNeutral, reach{style.TextRole, .2, 0}), w.variable(r.host.PageVariable()))
		quiet := r.nearest(w, isNeutral, reach{style.TextRole, .3, 0}) // a faint gray must not become the strongest text
		return slices.Concat(options, quiet, []option{w.variable(r.host.Foreground()), w.gray()})
	case r.connector:
		return append(r.nearest(w, isNeutral, reach{style.TextRole, .16, 0}, reach{style.BorderRole, .1, .08}), w.gray())
	case r.kind == picture.Line:
		return append(r.nearest(w, isNeutral, reach{style.BorderRole, .12, 0}, reach{style.TextRole, .14, .03},
			reach{style.BackgroundRole, .02, 0}), w.gray(), w.grayOf(visibleOnDark))
	}
	surfaces := r.nearest(w, isNeutral, reach{style.BackgroundRole, .04, 0})
	switch look := r.color.Look(); {
	case nearPage(look, r.design) && r.design == spec.Dark:
		return append(r.nearest(w, isNeutral, reach{style.BackgroundRole, .1, 0}), w.gray())
	case nearPage(look, r.design) || r.labelled && look.L > .7:
		return append(surfaces, w.gray())
	case r.panel:
		return surfaces // a dark mock-up or code block stays dark
	}
	return append(append(surfaces, r.nearest(w, isNeutral, reach{style.TextRole, .14, 0})...), w.gray())
}

func (r request) huedOptions() []option {
	opaque := r.color.Opaque()
	w, look, ramps := r.writerFor(opaque), opaque.Look(), r.host.Colors.RampsLike(opaque)
	var stops []option
	bases := make([]color.Color, 0, len(ramps)+1)
	for _, ramp := range ramps {
		bases = append(bases, r.host.Colors.Middle(ramp).Color)
		if r.literal {
			stops = append(stops, r.stopsNear(r.writerFor(r.color), ramp)...)
		}
	}
	bases = append(bases, look.Midtone()) // the colour's own hue, where the ramps have none left
	mixes := func(list []option, mix func(color.Color) []option) []option {
		for _, base := range bases {
			list = append(list, mix(base)...)
		}
		return list
	}
	hasHue := func(s style.Suggestion) bool { return r.sharesHue(opaque, ramps, s) }
	texts := func() []option { return mixes(r.nearest(w, hasHue, reach{style.TextRole, 1, 0}), w.shades) }
	surfaces := func() []option { return mixes(r.nearest(w, hasHue, reach{style.BackgroundRole, .07, 0}), w.tint) }
	switch {
	case r.color.A() < 255:
		if nearPage(look, r.design) {
			texts = surfaces
		}
		for _, o := range texts() {
			stops = append(stops, faded(o, r.color.A()))
		}
		return stops
	case r.kind == picture.Text:
		return texts()
	case nearPage(look, r.design) || r.kind == picture.Line && look.L > .8 && r.design == spec.Light:
		return append(surfaces(), stops...)
	case look.L > .72 && r.design == spec.Light:
		return append(mixes(stops, w.tint), texts()...)
	}
	return append(stops, texts()...)
}

// sharesHue reports whether a variable has a colour's hue closely enough to mean the same.
func (r request) sharesHue(c color.Color, ramps []string, s style.Suggestion) bool {
	if !s.Hued() {
		return false
	}
	gap := c.Look().HueGap(s.Look(r.design))
	sameRamp := len(ramps) > 0 && r.host.Colors.Nearest(s.In(r.design)).Ramp == ramps[0]
	_, isStop := r.host.Colors.Stop(c)
	return sameRamp && gap <= 22*color.Degree || !isStop && gap <= 13*color.Degree
}

// stopsNear returns the stops of a ramp that are nearest in lightness to the old colour.
func (r request) stopsNear(w writer, ramp string) (options []option) {
	const farthest = .2
	lightness, mostChroma := w.old.Look().L, 1.5*w.old.Look().Chroma+.02 // a muted colour stays muted
	gap := func(s color.Stop) float64 { return math.Abs(s.Look.L - lightness) }
	for _, stop := range slices.SortedFunc(slices.Values(r.host.Colors.Ramp(ramp)),
		func(a, b color.Stop) int { return cmp.Compare(gap(a), gap(b)) }) {
		if gap(stop) <= farthest && stop.Look.Chroma <= mostChroma {
			options = append(options, w.stop(stop.Color)...)
		}
	}
	if lightest := r.host.Colors.Ramp(ramp)[0].Color; r.labelled && color.Contrast(w.old.Opaque(), color.White) >= comfortable {
		// Its label will be the lightest stop, and should read as well as white did.
		shortfall := func(o option) float64 { return max(comfortable-color.Contrast(o.colors[0], lightest), 0) }
		slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(shortfall(a), shortfall(b)) })
	}
	return options
}
