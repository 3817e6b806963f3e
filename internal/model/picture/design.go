package picture

import (
	"slices"

	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// Design returns the theme that the widget's own colours were chosen for.
func (p *Picture) Design() spec.Theme {
	if ground := p.Ground(); ground.Shows() && ground.Color.A() == 255 {
		return themeOf(ground.Color.Look().L < .5)
	}
	if p.hasNightNodes() {
		return spec.Dark
	}
	pale := 0 // how many more texts are light on the host's plain surfaces than dark on any
	for i := range p.Texts() {
		v := &p.shown[i].Views[0]
		if v.Paint.Kind != style.Solid || !v.Behind.Known || p.Styles().Themed(v.Paint.From) {
			continue
		}
		if lightness := v.Paint.Color.Look().L; lightness > .75 && p.Styles().Themed(v.Behind.From) && !v.Behind.Color.Look().Chromatic() {
			pale++
		} else if lightness < .6 {
			pale--
		}
	}
	return themeOf(pale > 0)
}

// hasNightNodes reports whether most of the text is in mid-tones, on several dark nodes.
// A drawing for a light page has white text on its dark nodes. Nodes in the host's own dark stops
// are an export's, and need no majority: they still tell when a fix has themed the rest.
func (p *Picture) hasNightNodes() bool {
	const several = 3
	var nodes []*scene.Shape
	texts, count, exported := p.Texts(), 0, 0
	for i := range texts {
		label, v := texts[i].Label, &texts[i].Views[0]
		if label == nil || label.Home == nil || !v.Behind.Known || v.Behind.Color.Look().L > .45 || p.Styles().Themed(v.Behind.From) {
			continue
		}
		if look := v.Paint.Color.Look(); v.Paint.Kind == style.Solid && (look.L < .85 || look.L < .9 && look.Chroma > .01) {
			if colors := p.Styles().Host.Colors; colors.Has(v.Paint.Color) && colors.Has(v.Behind.Color) {
				exported++
			}
			if count++; len(nodes) < several && !slices.Contains(nodes, label.Home) {
				nodes = append(nodes, label.Home)
			}
		}
	}
	return len(nodes) == several && (2*count > len(texts) || exported == count)
}

func themeOf(dark bool) spec.Theme {
	if dark {
		return spec.Dark
	}
	return spec.Light
}

// Ground returns the literal colour that the widget paints behind all of its content, if any.
func (p *Picture) Ground() style.Paint {
	if grounds := p.Grounds(); len(grounds) > 0 && !p.Styles().Themed(grounds[0].From) {
		return grounds[0]
	}
	return style.Paint{}
}
