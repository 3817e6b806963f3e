package recolor

import (
	"slices"
	"strings"

	"widgetlint/internal/model/color"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// The options for a paint, best first. Whether one keeps the picture is decided later.

// roles are the host's roles for variables, by the kind of mark that each is for.
var roles = [...]style.Role{picture.Text: style.TextRole, picture.Line: style.BorderRole, picture.Fill: style.BackgroundRole}

func (p *Plan) optionsFor(pt *paint) []option {
	switch {
	case pt.pinned || !p.hasVariables:
		return nil
	case pt.variable > 0 && p.image, p.isSample(pt):
		return nil
	case pt.variable > 0:
		o := option{remove: true}
		for i, theme := range p.Themes {
			o.colors[i] = p.host.VariableColor(p.redefined[pt.variable-1], theme)
		}
		return []option{o}
	case pt.kind == picture.Fill && pt.color == p.ground &&
		(p.isScenery() || pt.color.Look().Chromatic() && !nearPage(pt.color.Look(), p.design)):
		return nil
	}
	options := p.catalog.options(use{
		color: pt.color, kind: pt.kind, connector: pt.connector,
		labelled: pt.labelled, panel: slices.ContainsFunc(pt.sites, isPanel), literal: p.mayBeLiteral(pt),
	})
	if classes := p.classOptions(pt); classes != nil {
		options = append(classes, options...)
	}
	if pt.onImage {
		options = slices.DeleteFunc(slices.Clone(options), func(o option) bool { return !o.literal })
	}
	for _, name := range p.redefined {
		options = slices.DeleteFunc(slices.Clone(options), func(o option) bool {
			return strings.Contains(o.text, name+")") || strings.Contains(o.text, name+",")
		})
	}
	return options
}

// isSample reports whether a paint is a muted colour, such as tan or sage, that fills only bare marks.
// It is there to be seen as it is, and no ramp or gray can stand for it.
func (p *Plan) isSample(pt *paint) bool {
	const tinge = .015 // the chroma of slate and of the host's own warm grays is less
	look := pt.color.Look()
	if pt.kind != picture.Fill || pt.labelled || pt.idle || look.Chromatic() || look.Chroma < tinge || pt.color.A() < 255 {
		return false
	}
	return !slices.ContainsFunc(pt.sites, func(s *site) bool { return s.carries }) &&
		!slices.ContainsFunc(p.paints[:min(len(p.paints), 256)], func(other *paint) bool {
			return other.color == pt.color && other.kind != picture.Fill
		})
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
	return balance > 0 || len(p.Scripts().Colors) > 0 || slices.ContainsFunc(p.Doc.Elements, func(n *markup.Node) bool {
		return n.Is("canvas", "img")
	})
}

// isPanel tells a surface with content on it from a button, a tab or a node with just a label.
func isPanel(s *site) bool {
	if !s.carries {
		return false
	}
	if s.mark != nil && s.mark.Shape != nil {
		shape := s.mark.Shape
		return shape.Role == scene.Container || len(shape.Labels) > 3 || shape.Labels == nil && shape.Box.Height() >= 2*scene.BadgeHeight
	}
	return slices.ContainsFunc(s.uses, func(use style.Declaration) bool {
		return slices.ContainsFunc(use.Targets(), func(n *markup.Node) bool {
			return n.Is("pre", "body") || !n.Is("button", "tr") && slices.ContainsFunc(n.Descendants(), func(inner *markup.Node) bool {
				return !inner.Is("span", "i", "b", "strong")
			})
		})
	})
}

// mayBeLiteral reports whether a palette stop would be allowed wherever the paint is used.
func (p *Plan) mayBeLiteral(pt *paint) bool {
	return p.allowPalette && !slices.ContainsFunc(pt.sites, func(s *site) bool {
		forText := slices.ContainsFunc(s.uses, func(use style.Declaration) bool { return kindOfUse(use) == picture.Text })
		return forText || s.mark != nil && s.mark.Kind == picture.Fill && p.takesClass(s.mark.Shape) || pt.labelled && pt.color.A() < 255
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
	if !ok || !p.allowPalette || pt.pinned || pt.variable > 0 || first != nil && first.Label != nil && p.takesClass(first.Label.Home) {
		return nil
	}
	stops, w := p.host.Colors.Ramp(stop.Ramp), writer{p.host, listOf(p.Themes), p.design, pt.color, p.image}
	switch lighter := pt.color.Look().L > stop.Look.L; {
	case lighter && (pt.kind == picture.Text || pt.color.Look().L > .9):
		return w.stop(stops[0].Color)
	case pt.kind == picture.Text && len(stops) > 1:
		return append(w.stop(stops[len(stops)-2].Color), w.stop(stops[len(stops)-1].Color)...)
	}
	return nil
}

// pairedOption returns the variable that the host has for text on a background, if the text is plain black or white.
func (p *Plan) pairedOption(pt *paint, background string) []option {
	s, ok := p.host.PairedWith(background)
	fullStrength := min(color.Contrast(pt.color, color.White), color.Contrast(pt.color, color.Black)) < 1.5
	if !ok || !fullStrength || pt.color.Look().Chromatic() || s.Name == p.host.SecondaryForeground().Name {
		return nil
	}
	return []option{writer{p.host, listOf(p.Themes), p.design, pt.color, p.image}.variable(s)}
}
