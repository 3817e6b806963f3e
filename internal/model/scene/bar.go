package scene

import (
	"math"
	"slices"
	"strings"
)

// IsBar reports whether a node's size stands for a value: it is a rect that no arrow ends on, and either
// the drawing is known to be a chart, or it shows a number and lines up with a rect of another length.
func (s *Scene) IsBar(node *Shape, inChart bool) bool {
	if node.Element.Name != "rect" || s.Connected(node) {
		return false
	}
	if inChart || !slices.ContainsFunc(node.Labels, func(l *Label) bool { return strings.ContainsAny(l.Text, "0123456789") }) {
		return inChart
	}
	same := func(a, b float64) bool { return math.Abs(a-b) < 1.5 }
	a := node.Box
	reach := 3 * min(a.Width(), a.Height())
	for other := range s.ShapeIndex.Touching(a.Grow(reach, reach)) {
		b := other.Box
		if other.Element.Name != "rect" || same(a.Width(), b.Width()) == same(a.Height(), b.Height()) {
			continue
		}
		stacked := same(a.Top, b.Top) && (same(a.Right, b.Left) || same(a.Left, b.Right))
		if same(a.Height(), b.Height()) && (same(a.Left, b.Left) || same(a.Right, b.Right) || stacked) ||
			same(a.Width(), b.Width()) && same(a.Bottom, b.Bottom) {
			return true
		}
	}
	return false
}

// Connected reports whether an arrow starts or ends on a node.
func (s *Scene) Connected(node *Shape) bool {
	for line := range s.ShapeIndex.Touching(node.Box.Grow(Reach, Reach)) {
		if line.Role == Connector && line.Headed() && s.EndsOn(line, node) {
			return true
		}
	}
	return false
}
