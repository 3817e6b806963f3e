package recolor

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"widgetlint/internal/color"
	"widgetlint/internal/markup"
	"widgetlint/internal/picture"
	"widgetlint/internal/scene"
	"widgetlint/internal/style"
	"widgetlint/spec"
)

// The options for a paint, best first. Whether one keeps the picture is decided later.

// roles are the host's roles for variables, by the kind of mark that each is for.
var roles = [...]style.Role{picture.Text: style.TextRole, picture.Line: style.BorderRole, picture.Fill: style.BackgroundRole}

func (p *Plan) writerFor(c color.Color) writer { return writer{p.host, p.design, c, p.image} }

// nearPage reports whether a colour is a quiet surface in the theme that the widget was designed for.
func (p *Plan) nearPage(look color.Look) bool {
	if p.design == spec.Dark {
		return look.L < .45
	}
	return look.L > .85
}

func (p *Plan) optionsFor(pt *paint) []option {
	switch {
	case pt.pinned || p.host.Ink().Name == "" || p.host.PageVariable().Name == "":
		return nil
	case pt.variable != "" && p.image:
		return nil
	case pt.variable != "":
		o := option{remove: true}
		for i, theme := range p.Themes {
			o.colors[i] = p.host.VariableColor(pt.variable, theme)
		}
		return []option{o}
	case pt.kind == picture.Fill && pt.color == p.ground && (p.isScenery() || pt.color.Look().Chromatic() && !p.nearPage(pt.color.Look())):
		return nil
	}
	options := append(p.classOptions(pt), p.exactOptions(pt)...)
	if pt.color.Look().Chromatic() {
		options = append(options, p.huedOptions(pt)...)
	} else {
		options = append(options, p.neutralOptions(pt)...)
	}
	if pt.adrift {
		options = slices.DeleteFunc(options, func(o option) bool { return !o.literal })
	}
	// A variable that the widget redefines no longer follows the theme.
	for name := range p.styles.Variables() {
		if p.host.Defines(name) {
			options = slices.DeleteFunc(options, func(o option) bool { return strings.Contains(o.text, name+")") || strings.Contains(o.text, name+",") })
		}
	}
	return options
}

// isScenery reports whether a dark ground is a part of what is drawn, as a night sky is, or holds
// a drawing that a script paints for it. Then it must not turn into a light page.
func (p *Plan) isScenery() bool {
	if p.design != spec.Dark {
		return false
	}
	balance := 0
	for _, m := range p.Marks() {
		if m.Kind == picture.Text {
			balance -= 2
		} else if m.Kind == picture.Fill {
			balance++
		}
	}
	return balance > 0 || len(p.Scripts().Colors) > 0 || slices.ContainsFunc(p.Doc.Elements, func(n *markup.Node) bool { return n.Is("canvas", "img") })
}

// exactOptions returns the variables that have the paint's very colour in some theme.
func (p *Plan) exactOptions(pt *paint) (options []option) {
	w := p.writerFor(pt.color)
	for _, s := range p.host.Suggestions(roles[pt.kind]) {
		inverted := pt.kind == picture.Fill && p.design == spec.Light && pt.color == p.host.Ink().In(spec.Light)
		if s.Color == pt.color || !inverted && (s.In(spec.Light) == pt.color || s.In(spec.Dark) == pt.color) {
			o := w.variable(s)
			o.exact = s.Color == pt.color
			options = append(options, o)
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return compareBools(b.exact, a.exact) })
	return options
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// reach says how far in lightness a role's variables may be from a colour, and how much they are set back.
type reach struct {
	role            style.Role
	within, penalty float64
}

// nearest returns the variables that fit a colour, by their distance in lightness.
func (p *Plan) nearest(w writer, fits func(style.Suggestion) bool, reaches ...reach) (options []option) {
	type ranked struct {
		style.Suggestion
		distance float64
	}
	var list []ranked
	for _, r := range reaches {
		for _, s := range p.host.Suggestions(r.role) {
			if !fits(s) {
				continue
			}
			distance := min(p.shadeGap(w.old, s, p.design), p.shadeGap(w.old, s, p.Themes[0])+p.offDesign())
			if distance <= r.within {
				list = append(list, ranked{s, distance + r.penalty})
			}
		}
	}
	slices.SortStableFunc(list, func(a, b ranked) int { return cmp.Compare(a.distance, b.distance) })
	for _, s := range list {
		options = append(options, w.variable(s.Suggestion))
	}
	return options
}

// offDesign sets back a match in the host's first theme, unless the host has no other.
func (p *Plan) offDesign() float64 {
	if len(p.Themes) == 1 {
		return 0
	}
	return 1
}

func (p *Plan) shadeGap(c color.Color, s style.Suggestion, theme spec.Theme) float64 {
	return math.Abs(c.Over(p.host.TypicalPage(theme), 1).Look().L - s.Look(theme).L)
}

func isNeutral(s style.Suggestion) bool { return !s.Hued() }

func (p *Plan) neutralOptions(pt *paint) []option {
	w := p.writerFor(pt.color)
	if pt.color.A < 255 {
		var options []option
		if pt.kind == picture.Line {
			options = p.nearest(w, isNeutral, reach{style.BorderRole, .07, 0})
		}
		for _, o := range p.nearest(p.writerFor(pt.color.Opaque()), isNeutral, reach{style.TextRole, .25, 0}, reach{style.BackgroundRole, .1, 0}) {
			options = append(options, faded(o, pt.color.A))
		}
		return options
	}
	switch {
	case pt.kind == picture.Text:
		// Light text follows its surface: that turns pale, or it is inverted and the text takes the page's colour.
		options := p.nearest(w, isNeutral, reach{style.TextRole, .2, 0})
		return append(options, w.variable(p.host.PageVariable()), w.variable(p.host.Ink()), w.gray())
	case pt.connector:
		return append(p.nearest(w, isNeutral, reach{style.TextRole, .16, 0}, reach{style.BorderRole, .1, .08}), w.gray())
	case pt.kind == picture.Line:
		return append(p.nearest(w, isNeutral, reach{style.BorderRole, .12, 0}, reach{style.TextRole, .14, .03}, reach{style.BackgroundRole, .02, 0}), w.gray())
	}
	surfaces := p.nearest(w, isNeutral, reach{style.BackgroundRole, .04, 0})
	switch look := pt.color.Look(); {
	case p.nearPage(look) && p.design == spec.Dark:
		return append(p.nearest(w, isNeutral, reach{style.BackgroundRole, .1, 0}), w.gray())
	case p.nearPage(look) || pt.labelled && look.L > .7:
		return append(surfaces, w.gray())
	case pt.labelled && slices.ContainsFunc(pt.sites, isPanel):
		return surfaces // a dark mock-up or code block stays dark
	}
	return append(append(surfaces, p.nearest(w, isNeutral, reach{style.TextRole, .14, 0})...), w.gray())
}

// isPanel tells a surface with content on it from a button, a tab or a node with just a label.
func isPanel(s *site) bool {
	if s.mark != nil && s.mark.Shape != nil {
		return s.mark.Shape.Role == scene.Container || len(s.mark.Shape.Labels) > 3
	}
	return slices.ContainsFunc(s.uses, func(use style.Declaration) bool {
		return slices.ContainsFunc(use.Targets(), func(n *markup.Node) bool {
			return n.Is("pre", "body") || !n.Is("button", "tr") && slices.ContainsFunc(n.Descendants(), func(inner *markup.Node) bool { return !inner.Is("span", "i", "b", "strong") })
		})
	})
}

func (p *Plan) huedOptions(pt *paint) (options []option) {
	opaque := pt.color.Opaque()
	w, look, ramps := p.writerFor(opaque), opaque.Look(), p.host.Colors.RampsLike(opaque)
	var stops, tints, shades []option
	bases := make([]color.Color, 0, len(ramps)+1)
	for _, ramp := range ramps {
		bases = append(bases, p.host.Colors.Middle(ramp).Color)
		if p.mayBeLiteral(pt) {
			stops = append(stops, p.stopsNear(p.writerFor(pt.color), ramp)...)
		}
	}
	for _, base := range append(bases, look.Midtone()) { // the colour's own hue, where the ramps have none left
		tints, shades = append(tints, w.tint(base)...), append(shades, w.shades(base)...)
	}
	hasHue := func(s style.Suggestion) bool { return p.sharesHue(opaque, ramps, s) }
	texts := append(p.nearest(w, hasHue, reach{style.TextRole, 1, 0}), shades...)
	surfaces := append(p.nearest(w, hasHue, reach{style.BackgroundRole, .07, 0}), tints...)
	switch {
	case pt.color.A < 255:
		if p.nearPage(look) {
			texts = surfaces
		}
		for i := range texts {
			texts[i] = faded(texts[i], pt.color.A)
		}
		return append(stops, texts...)
	case pt.kind == picture.Text:
		return texts
	case p.nearPage(look) || pt.kind == picture.Line && look.L > .8 && p.design == spec.Light:
		return append(surfaces, stops...)
	case look.L > .72 && p.design == spec.Light:
		return slices.Concat(stops, tints, texts)
	}
	return append(stops, texts...)
}

// sharesHue reports whether a variable has a colour's hue closely enough to mean the same.
func (p *Plan) sharesHue(c color.Color, ramps []string, s style.Suggestion) bool {
	if !s.Hued() {
		return false
	}
	gap := c.Look().HueGap(s.Look(p.design))
	sameRamp := len(ramps) > 0 && p.host.Colors.Nearest(s.In(p.design)).Ramp == ramps[0]
	_, isStop := p.host.Colors.Stop(c)
	return sameRamp && gap <= 22*color.Degree || !isStop && gap <= 13*color.Degree
}

// stopsNear returns the stops of a ramp that are nearest in lightness to the old colour.
func (p *Plan) stopsNear(w writer, ramp string) (options []option) {
	const farthest = .26
	lightness := w.old.Look().L
	gap := func(s color.Stop) float64 { return math.Abs(s.Look.L - lightness) }
	for _, stop := range slices.SortedFunc(slices.Values(p.host.Colors.Ramp(ramp)), func(a, b color.Stop) int { return cmp.Compare(gap(a), gap(b)) }) {
		if gap(stop) <= farthest {
			options = append(options, w.stop(stop.Color)...)
		}
	}
	return options
}

// mayBeLiteral reports whether a palette stop would be allowed wherever the paint is used.
func (p *Plan) mayBeLiteral(pt *paint) bool {
	return p.allowPalette && !slices.ContainsFunc(pt.sites, func(s *site) bool {
		forText := slices.ContainsFunc(s.uses, func(use style.Declaration) bool { return kindOfUse(use) == picture.Text })
		return forText || s.mark != nil && s.mark.Kind == picture.Fill && p.takesClass(s.mark.Shape) || pt.labelled && pt.color.A < 255
	})
}

// takesClass reports whether a shape is a labelled one that the host has a ramp class for.
func (p *Plan) takesClass(shape *scene.Shape) bool {
	return shape != nil && p.host.Diagram.RampClass != "" && shape.Element.Is(p.host.Diagram.RampShapes...) && shape.Labelled()
}

// stopsOn returns the stops that go with a backdrop which is itself a palette stop, and so the same in every theme.
func (p *Plan) stopsOn(pt *paint, backdrop color.Color) (options []option) {
	stop, ok := p.host.Colors.Stop(backdrop)
	first := pt.sites[0].mark
	if !ok || !p.allowPalette || pt.pinned || pt.variable != "" || first != nil && first.Label != nil && p.takesClass(first.Label.Home) {
		return nil
	}
	stops, w := p.host.Colors.Ramp(stop.Ramp), p.writerFor(pt.color)
	switch lighter := pt.color.Look().L > stop.Look.L; {
	case lighter && (pt.kind == picture.Text || pt.color.Look().L > .9):
		return w.stop(stops[0].Color)
	case pt.kind == picture.Text && len(stops) > 1:
		return append(w.stop(stops[len(stops)-2].Color), w.stop(stops[len(stops)-1].Color)...)
	}
	return nil
}
