package scene

import (
	"math"
	"slices"
	"strings"

	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// Pile is what lies under an item at a point. It is valid until the scene is asked for the next one.
type Pile struct {
	layers []layer // in paint order
	deep   bool    // there are too many to tell
}

// layer is a shape, and the parts of it that are at the point.
type layer struct {
	*Shape
	fill, stroke bool
	unknown      bool // it is an image, or too intricate to measure
}

// Under returns the shapes that are painted at p before an item.
func (s *Scene) Under(item *Item, p geom.Point) *Pile {
	return s.under(item.Order, p, item.Style.FontSize)
}

// UnderLine is [Scene.Under] for a line, which also stands out against any wider line that it runs on.
func (s *Scene) UnderLine(line *Shape, p geom.Point) *Pile {
	return s.under(line.Order, p, 2*line.reach+1)
}

// under takes a stroke as a layer if it is as wide as surface: a ring of a donut chart, a band of a flow.
func (s *Scene) under(order int, p geom.Point, surface float64) *Pile {
	layers, hits := s.pile.layers[:0], 0
	for shape := range s.ShapeIndex.At(p) {
		if hits++; shape.Order >= order {
			continue
		}
		l := layer{Shape: shape, unknown: shape.Element.Name == "image" || shape.intricate()}
		if !l.unknown {
			l.fill = shape.Element.Name != "line" && (shape.light.Fill.Shows() || shape.dark.Fill.Shows()) && shape.Covers(p)
			l.stroke = 2*shape.reach >= surface && math.Abs(shape.Depth(p)) < shape.reach
		}
		if l.unknown || l.fill || l.stroke {
			layers = append(layers, l)
		}
	}
	if len(layers) > 1 {
		slices.SortFunc(layers, func(a, b layer) int { return a.Order - b.Order })
	}
	s.pile = Pile{layers, hits == geom.MaxHits}
	return &s.pile
}

// Backdrop returns what the pile shows in a theme, given what is behind the whole SVG.
func (pile *Pile) Backdrop(theme spec.Theme, page style.Backdrop) style.Backdrop {
	if pile.deep {
		return style.Backdrop{}
	}
	lowest := max(len(pile.layers)-1, 0) // that shows
	for lowest > 0 && !pile.layers[lowest].hidesAll(theme) {
		lowest--
	}
	for _, l := range pile.layers[lowest:] {
		look := l.In(theme)
		switch {
		case !look.Shown():
			continue
		case l.unknown:
			page = style.Backdrop{}
		case l.fill && look.Fill.Shows():
			if look.Fill.Kind == style.Unknown && l.isSheer(look) {
				page = page.Veiled(true)
			} else if page = page.Painted(look.Fill, look.FillOpacity*look.Opacity); l.Masked {
				page = style.Backdrop{}
			}
		}
		if l.stroke {
			if page = page.Painted(look.Stroke, look.StrokeOpacity*look.Opacity); look.Dashed || l.Masked {
				page = style.Backdrop{}
			}
		}
	}
	return page
}

func (l *layer) hidesAll(theme spec.Theme) bool {
	look := l.In(theme)
	opaque := look.Fill.Kind == style.Solid && look.Fill.Color.A() == 255 && look.FillOpacity*look.Opacity == 1
	return l.fill && opaque && look.Shown()
}

// isSheer reports whether a fill that is no plain colour lets what is under it through: a pattern, or a gradient that fades.
func (s *Shape) isSheer(look *style.Computed) bool {
	if look.FillOpacity*look.Opacity < .5 {
		return true
	}
	server := s.paintServer(look)
	return server != nil && (server.Name == "pattern" ||
		slices.ContainsFunc(server.Children[:min(len(server.Children), 16)], func(stop *markup.Node) bool {
			return strings.HasPrefix(stop.Get("stop-opacity"), "0") || strings.HasPrefix(stop.Get("stop-opacity"), ".")
		}))
}

// paintServer returns the gradient or the pattern that a fill refers to, or nil.
func (s *Shape) paintServer(look *style.Computed) *markup.Node {
	from := look.Fill.From
	if !from.Exists() || len(from.Values) == 0 || from.Plain {
		return nil
	}
	id, _ := style.LocalID(&from.Values[0])
	return s.Element.Doc.ByID(id)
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
