package recolor

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// form is how an option is written.
type form uint8

const (
	plain        form = iota // a literal
	hostVariable             // var(--text-secondary)
	mix                      // color-mix(in srgb,#23a582 60%,var(--text-primary))
	ownVariable              // var(--tone-…), which the widget defines under the host's dark selector
	rampClass                // c-teal, on a node
	removal                  // no definition at all, since the host has the variable
)

// option is one thing that could be written for a paint.
type option struct {
	form            form
	colors          themed[color.Color]
	designed, other color.Color // in the theme that the paint was made for, and in the opposite one
	exact           bool        // the host has this very colour in this role
	strengthened    bool        // it is to cure a mark that is faint as designed
	cost            float64

	variable *style.Suggestion
	base     color.Color // of a mix
	share    int         // of the base, in percent
	alpha    uint8       // that a variable or a mix is faded to, if between 0 and 255
	ramp     string
}

// literal reports whether an option is the same in every theme.
func (o *option) literal() bool { return o.designed == o.other }

// in returns a mix's colour in a theme.
func (o *option) in(theme spec.Theme) color.Color {
	return o.base.Over(o.variable.In(theme), float64(o.share)/100).WithA(o.alpha)
}

// optionKey is the same for options that look the same.
type optionKey uint64

func (o *option) key(pt *paint) optionKey { return optionKey(o.designed)<<8 | optionKey(pt.class) }

// needsFallback reports whether the widget may be shown without the host's variables, and must then look as it does now.
func (p *plan) needsFallback() bool { return p.isImage || p.host.OptionalVariables }

// fallback returns what stands for a mix's variable where there is no host.
func (o *option) fallback(old color.Color) color.Color {
	if own := o.variable.In(spec.Light); color.Gap(o.base.Over(own, float64(o.share)/100), old) <= 4 {
		return own
	}
	return unmix(old, o.base, 1-float64(o.share)/100)
}

// isAvailable reports whether this widget can have an option.
func (p *plan) isAvailable(pt *paint, o *option) bool {
	switch {
	case o.form == plain && pt.required && pt.sites != nil && !(pt.labelled && pt.kind == picture.Fill) &&
		(o.designed == pt.literal || pt.kind != picture.Text && p.host.Colors.Has(pt.literal)):
		return false // that would end nothing: where one stop is not allowed, no other is
	case o.variable != nil && p.styles.Definitions(o.variable.Name) != nil && !p.host.OptionalVariables:
		return false // the widget has given it another value
	case o.variable != nil && pt.atRunTime:
		return p.styles.Themed(p.styles.Of(p.Doc.Root.Parent).Color.From)
	case o.form == ownVariable:
		// Without a selector for the light theme, its rule would also hold where an image has no host.
		return len(p.Themes) > 1 && p.host.SwitchIsKnown() && p.addRule("") != nil &&
			(!p.isImage || o.colors[0] == pt.literal || len(p.host.Root.Light) > 0)
	case !p.isImage:
		return true
	case o.form == mix:
		return color.Gap(o.base.Over(o.fallback(pt.literal), float64(o.share)/100), pt.literal) <= picture.SameColor
	}
	return o.form != plain || color.Gap(o.designed, pt.literal) <= picture.SameColor
}

// spell returns an option as a value, in the place of an old colour.
func (p *plan) spell(o *option, old color.Color) string {
	if o.form == ownVariable && !p.isImage {
		old = o.colors[slices.Index(p.Themes, spec.Light)]
	}
	return o.spell(old, func(fallback color.Color) string {
		if p.needsFallback() {
			return o.variable.VarOr(fallback)
		}
		return o.variable.Var()
	})
}

func (o *option) spell(old color.Color, reference func(fallback color.Color) string) (text string) {
	faded := o.alpha > 0 && o.alpha < 255
	if faded {
		old = old.Opaque()
	}
	switch o.form {
	case plain:
		return strings.ToUpper(o.designed.String())
	case ownVariable:
		return "var(" + o.name() + "," + old.String() + ")"
	case mix:
		text = style.ColorMix(o.base.String(), o.share, reference(o.fallback(old)))
	default:
		text = reference(old)
	}
	if faded {
		return style.ColorMix(text, int(math.Round(float64(o.alpha)/2.55)), "transparent")
	}
	return text
}

// name returns the name of a variable of the widget's own, which tells both of its values.
func (o *option) name() string {
	return "--tone-" + o.colors[0].String()[1:] + "-" + o.colors[1].String()[1:]
}

// removal returns the option for a widget's own definition of one of the host's variables, unless it means another colour.
func (p *plan) removal(pt *paint) []option {
	if pt.variable == 0 || p.needsFallback() {
		return nil
	}
	o := p.variableOption(p.catalog.variables[pt.variable-1].Suggestion, pt.design)
	if o.form, o.variable = removal, nil; !picture.KeepsHue(pt.color, o.designed) {
		return nil
	}
	return []option{o}
}

func (p *plan) variableOption(s style.Suggestion, design spec.Theme) option {
	return option{
		form: hostVariable, variable: &s, designed: s.In(design), other: s.In(opposite(design)),
		colors: themed[color.Color]{s.In(p.catalog.themes[0]), s.In(p.catalog.themes[1])},
	}
}

func literalOption(c color.Color) option {
	return option{designed: c, other: c, colors: themed[color.Color]{c, c}}
}

// fixedColors yields other shades of a faint text's colour, for a background that stays as it is. The nearest come first.
// White text turns dark only if it can hardly be read.
func (p *plan) fixedColors(pt *paint, yield func(*option) bool) {
	const shade, farShade, hardly = .03, .25, 2.5
	least := math.Inf(1)
	for _, pr := range pt.pairs {
		if p.needed(pr) > 0 {
			least = min(least, pr.before[0], pr.before[len(p.Themes)-1])
		}
	}
	if pt.kind != picture.Text || least >= p.readable || !pt.required && !(pt.scripted && pt.color.Look().Chromatic()) {
		return // a script's black or white may be one side of a choice by the background
	}
	for look, i := pt.color.Look(), 0; float64(i/2)*shade < farShade || float64(i/2)*shade < 1 && least < hardly; i++ {
		lightness := look.L + float64(i/2*(i%2*2-1))*shade // darker and lighter in turn
		if lightness < -shade || lightness > 1+shade {
			continue
		}
		o := literalOption(look.With(min(max(lightness, 0), 1), look.Chroma))
		if o.strengthened = true; p.isImage && color.Gap(o.designed, pt.literal) > picture.SameColor {
			o.form = ownVariable // which only a host defines
		}
		if p.isAvailable(pt, &o) && !yield(&o) {
			return
		}
	}
}

// partners returns what the host or the palette has for a text on the background that it will be on, if that is close.
func (p *plan) partners(pt *paint) (list []option) {
	if pt.kind != picture.Text || len(pt.pairs) == 0 || pt.atRunTime {
		return nil
	}
	view, name := &pt.pairs[0].views[p.lead], pt.behind
	if below := view[1].paint; below.changes() && below.chosen.form == hostVariable {
		name = below.chosen.variable.Name
	}
	if s, ok := p.host.PairedWith(name); ok && s.Name != p.host.SecondaryForeground().Name {
		list = append(list, p.variableOption(s, pt.design))
	}
	_, behind := view.colors(p.lead)
	if stop, ok := p.host.Colors.Stop(behind); ok && p.literals.AllowPalette && view[1].paint != nil && view[1].paint.stops {
		for _, s := range p.host.Colors.Ramp(stop.Ramp) {
			list = append(list, literalOption(s.Color))
		}
	}
	gap := func(o option) float64 { return p.catalog.drift(pt.use, o.designed) }
	slices.SortStableFunc(list, func(a, b option) int { return cmp.Compare(gap(a), gap(b)) })
	return slices.DeleteFunc(list, func(o option) bool {
		look := pt.color.Look()
		isEnd := !look.Chromatic() && math.Abs(o.designed.Look().L-max(look.L, .2)) <= .12 // white takes the lightest stop, and black the darkest
		cures := o.form == hostVariable && pt.pairs[0].designed < picture.Unreadable
		return gap(o) > mostDrift && !isEnd && !cures
	})
}
