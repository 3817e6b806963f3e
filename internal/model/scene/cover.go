package scene

import (
	"slices"

	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/style"
)

// Overlap is how much of a label lies inside a shape.
type Overlap struct {
	Length float64 // of the longest stretch along a line of text, in pixels
	Share  float64 // of all its letters, from 0 to 1
}

// Overlap measures the label against a shape's true outline. It leaves out
// the ends of each line, where the host's font may differ, and a margin at the top and the bottom of the letters.
func (l *Label) Overlap(shape *Shape, margin float64) (o Overlap) {
	const rows, samples = 4, 16
	if shape.intricate() {
		return o
	}
	total := 0.
	for _, line := range l.Lines {
		letters := l.Letters(line).Grow(-min(FontSlack(line.Width()), line.Width()/4), -margin)
		for row := range rows {
			y := letters.Top + letters.Height()*float64(row)/(rows-1)
			p, q := l.Matrix.Apply(geom.Point{X: letters.Left, Y: y}), l.Matrix.Apply(geom.Point{X: letters.Right, Y: y})
			total += p.Distance(q)
			from, to, meets := shape.Box.Clip(p, q)
			if !meets {
				continue
			}
			length := 0.
			for i := range samples {
				if shape.Covers(p.Toward(q, from+(to-from)*(float64(i)+.5)/samples)) {
					length += (to - from) * p.Distance(q) / samples
				}
			}
			o.Length, o.Share = max(o.Length, length), o.Share+length
		}
	}
	if total > 0 {
		o.Share /= total
	}
	return o
}

// Conceals reports whether all that is under the shape's outline is surely hidden.
func (s *Shape) Conceals() bool {
	if !s.Closed || s.Clipped || s.Masked || s.Element.Name == "image" || !s.Opaque() {
		return false
	}
	return s.Style.Fill.Kind == style.Solid || s.paintServer(s.Style) != nil && !s.isSheer(s.Style)
}

// Haloed reports whether a stroke around the letters sets the label off from what is under it.
func (l *Label) Haloed() bool { return l.Style.Stroke.Shows() && l.Style.StrokeWidth >= 2 }

// Grouped reports whether a node is in a small group of its own, with no other node and no connector.
func (s *Scene) Grouped(node *Shape) bool {
	const largestGroup = 24
	group := node.Element.Parent
	size := group.Last - group.Index
	if group.Name != "g" || size > largestGroup {
		return false
	}
	at, _ := slices.BinarySearchFunc(s.Shapes, node.Order, func(shape *Shape, order int) int { return shape.Order - order })
	return !slices.ContainsFunc(s.Shapes[max(at-size, 0):min(at+size, len(s.Shapes))], func(other *Shape) bool {
		inGroup := group.Index < other.Element.Index && other.Element.Index <= group.Last
		return inGroup && (other.Role == Connector || other.Role == Node && !node.Box.Holds(other.Box))
	})
}
