package recolor

import (
	"widgetlint/internal/engine"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// readable returns a colour for one text that keeps its hue, and reads in every theme on what is behind it now.
func readable(pass *engine.Pass, m *picture.Mark) (text string, ok bool) {
	p, pic := emptyPlan(pass, spec.Light, true), pass.Picture
	if p.image && pic.Image() == nil { // the old colour is the fault, so it is no fallback
		p.image, p.catalog = false, catalogFor(pass, setting{p.host, listOf(p.Themes), p.design, false})
	}
	first := &m.Views[0]
	if first.Paint.Kind != style.Solid {
		first = &m.Views[1]
	}
	pt := &paint{paintKey: paintKey{color: first.Paint.Color.Opaque(), kind: picture.Text}, sites: []*site{{mark: m}}}
	options := p.optionsFor(pt)
	if !p.styles.Themed(first.Behind.From) {
		options = append(p.stopsOn(pt, first.Behind.Color), options...)
	}
	if first.Behind.From.Exists() {
		options = append(p.pairedOption(pt, first.Behind.From.Text()), options...)
	}
	for _, o := range options {
		reads := picture.KeepsHue(pt.color, o.colors[0])
		for i := range pic.Themes {
			behind := &m.Views[i].Behind
			if !behind.Known && !p.styles.Themed(first.Behind.From) { // a literal is there in every theme
				behind = &first.Behind
			}
			reads = reads && (!behind.Known || color.Contrast(o.colors[i].Over(behind.Color, 1), behind.Color) >= picture.Readable)
		}
		if reads {
			return o.text, true
		}
	}
	return "", false
}
