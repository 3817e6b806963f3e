package scene

import (
	"slices"

	"widgetlint/internal/geom"
	"widgetlint/internal/style"
	"widgetlint/spec"
)

// strokeReach returns how far the shape's stroke extends from its outline.
func (s *Shape) strokeReach() float64 {
	if reach := s.Style.StrokeWidth * s.Matrix.Zoom() / 2; s.Stroked() && reach < 1e6 {
		return reach
	}
	return 0
}

// Behind returns what shows at p just before an item is painted, given what is behind the whole SVG.
func (s *Scene) Behind(item *Item, p geom.Point, theme spec.Theme, page style.Backdrop) style.Backdrop {
	var room [8]*Shape
	under := slices.AppendSeq(room[:0], s.ShapeIndex.At(p))
	if len(under) == geom.MaxHits {
		return style.Backdrop{}
	}
	slices.SortFunc(under, func(a, b *Shape) int { return a.Order - b.Order })
	for _, shape := range under {
		look := shape.In(theme)
		switch {
		case shape.Order >= item.Order || !look.Shown():
			continue
		case shape.Element.Name == "image" || shape.intricate():
			page = style.Backdrop{}
			continue
		case shape.Element.Name != "line" && look.Fill.Shows() && shape.Covers(p):
			if page = page.Painted(look.Fill, look.FillOpacity*look.Opacity); shape.Masked {
				page = style.Backdrop{}
			}
		}
		// A stroke as thick as the letters is a surface too: a ring of a donut chart, a band of a flow.
		if reach := shape.strokeReach(); 2*reach >= item.Style.FontSize && shape.Outline.Distance(p) < reach {
			if page = page.Painted(look.Stroke, look.StrokeOpacity*look.Opacity); look.Dashed || shape.Masked {
				page = style.Backdrop{}
			}
		}
	}
	return page
}

// Hides reports whether, at p, an opaque shape is painted after one item and before another.
func (s *Scene) Hides(below, above *Item, p geom.Point) bool {
	for shape := range s.ShapeIndex.At(p) {
		if below.Order < shape.Order && shape.Order < above.Order && shape.Opaque() && !shape.intricate() && shape.Covers(p) {
			return true
		}
	}
	return false
}

// Opaque reports whether the shape's fill hides what is under it.
func (s *Shape) Opaque() bool {
	return s.Filled() && (s.Style.Fill.Kind == style.Unknown || s.Style.Fill.Color.Alpha()*s.Style.FillOpacity*s.Style.Opacity > .8)
}
