package recolor

import (
	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
)

// A line and the bare marks in its very colour are one series, as a chart's line and its dots are. They must go on matching.

// linkSeries pairs each hued line in a drawing with the fill of the bare marks that have its colour.
func (p *Plan) linkSeries() {
	inSeries := func(pt *paint, kind picture.Kind) bool {
		first := pt.sites[0].mark
		return pt.kind == kind && !pt.labelled && pt.owner == nil && first != nil && first.Shape != nil && pt.color.Look().Chromatic()
	}
	fills := arena.Map[color.Color, *paint](p.Doc.Arena)
	for _, pt := range p.paints {
		if inSeries(pt, picture.Fill) && fills[pt.color] == nil {
			fills[pt.color] = pt
		}
	}
	for _, pt := range p.paints {
		if inSeries(pt, picture.Line) && fills[pt.color] != nil {
			pt.dots = fills[pt.color]
			delete(fills, pt.color)
		}
	}
}

// matchSeries limits both paints of a series that has come apart to what either has chosen. If they come apart
// again, it leaves them no option. It reports whether all must choose anew.
func (p *Plan) matchSeries() (retry bool) {
	for _, line := range p.paints {
		fill := line.dots
		if fill == nil || line.options == nil && fill.options == nil || p.looksAlike(line, fill) {
			continue
		}
		var shared []option
		for _, pt := range []*paint{fill, line} {
			if pt.chosen != nil && !line.matched {
				shared = append(shared, *pt.chosen)
			}
		}
		line.options, line.rejected, fill.options, fill.rejected = shared, 0, shared, 0
		line.matched, retry = true, true
	}
	return retry
}

func (p *Plan) looksAlike(a, b *paint) bool {
	const noticeable = .06
	in := func(pt *paint, theme int) color.Look {
		if pt.chosen == nil {
			return pt.color.Look()
		}
		return pt.chosen.colors[theme].Look()
	}
	for theme := range p.Themes {
		if in(a, theme).Difference(in(b, theme)) > noticeable {
			return false
		}
	}
	return true
}
