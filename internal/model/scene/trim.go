package scene

import "math"

// Trim is the labelled shapes that belong to another: badges, tabs and title bars.

// IsBadge reports whether a shape is too small for a box of its own, and so may be set on the edge of one.
func (s *Shape) IsBadge() bool {
	const smallestBox = 40
	return s.isTab || s.Box.Height() < BadgeHeight || max(s.Box.Width(), s.Box.Height()) < smallestBox
}

// isSetOnTop reports whether a low shape with one label is drawn astride the top edge of a much larger box, as its tab.
func (s *Scene) isSetOnTop(shape *Shape) bool {
	tab := shape.Box
	if tab.Height() > TabHeight || len(shape.Labels) > 1 {
		return false
	}
	for card := range s.ShapeIndex.Touching(tab) {
		if box := card.Box; card.Order < shape.Order && card.Labels != nil && box.Height() > 2*tab.Height() &&
			box.Left < tab.Left && tab.Right < box.Right && math.Abs(box.Top-tab.Center().Y) < tab.Height()/4 {
			return true
		}
	}
	return false
}

// isTitleBar tells a container's title bar from the header of a table or a class, under which all is as wide as it.
func (s *Scene) isTitleBar(shape *Shape) bool {
	const slack, inset = 2, 4
	bar := shape.Box
	for frame := range s.ShapeIndex.At(bar.Center()) {
		box := frame.Box
		if frame.Role != Container || box.Height() < 3*bar.Height() || s.IsBackdrop(box) ||
			max(math.Abs(box.Left-bar.Left), math.Abs(box.Right-bar.Right), math.Abs(box.Top-bar.Top)) > slack {
			continue
		}
		box.Top = bar.Bottom
		for inner := range s.ShapeIndex.Touching(box) {
			if inner.Labels != nil && !inner.IsBadge() && box.Grow(-inset, 0).Holds(inner.Box) {
				return true
			}
		}
	}
	return false
}
