package diagram

import (
	"math"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
)

// missesNode finds a level or upright head that is at a box, but does not point at it. It is a part of arrow-dangling.
func missesNode(s *scene.Scene, arrow *scene.Arrow, tip int) (problem engine.Problem, found bool) {
	const onEdge, headLength = 3, 10
	end, heading := arrow.Ends[tip], arrow.Outline().Direction(tip)
	if on := arrow.Nodes[tip]; on != nil && on.Depth(end.Add(heading.Scale(scene.Reach+onEdge))) > onEdge ||
		min(math.Abs(heading.X), math.Abs(heading.Y)) > .05 || len(arrow.Outline()) > 1 || arrow.Clipped {
		return problem, false
	}
	var node *scene.Shape
	near := 0
	for other := range s.NodeIndex.Touching(geom.Around(end).Grow(pointingReach, pointingReach)) {
		if distance := other.Box.Distance(end); other != arrow.Nodes[1-tip] && distance <= pointingReach {
			if near++; node == nil || distance < node.Box.Distance(end) {
				node = other
			}
		}
	}
	if node == nil || node.Element.Name != "rect" || !node.Matrix.Upright() || node.IsBadge() || node.Depth(end) > onEdge ||
		pointsAtSomething(s, arrow, tip) {
		return problem, false
	}
	name, rim := engine.Quote(node.Name()), node.Box.Grow(onEdge, onEdge)
	if rim.Has(end) && rim.Has(end.Sub(heading.Scale(headLength))) {
		return astray(s, arrow, tip, node, "runs along the side of "+name+", and does not point at it"), true
	}
	// Between two boxes, it may point at their row as a whole.
	beside := geom.Outline{{end, end.Add(heading.Scale(scene.Reach))}}.Gap(node.Box)
	if near > 1 || beside <= onEdge || node.Box.Distance(end) > beside+onEdge || entered(s, arrow, tip) != nil || mayMeanRow(s, arrow, tip, node) {
		return problem, false
	}
	return astray(s, arrow, tip, node, "misses "+name+" by "+engine.Pixels(beside)+" px"), true
}

// pointsAtSomething reports whether a free label is at an arrow's head, or a line or the edge of a shape is across its way.
func pointsAtSomething(s *scene.Scene, arrow *scene.Arrow, tip int) bool {
	end, heading := arrow.Ends[tip], arrow.Outline().Direction(tip)
	ahead := geom.Outline{{end.Sub(heading.Scale(scene.Reach)), end.Add(heading.Scale(pointingReach + 4))}}
	for label := range s.LabelIndex.Touching(ahead.Box().Grow(scene.Reach, scene.Reach)) {
		if label.Free() {
			return true
		}
	}
	for shape := range s.ShapeIndex.Touching(ahead.Box().Grow(2, 2)) {
		switch {
		case shape == arrow.Shape || shape == arrow.DrawnHead:
		case shape.Role == scene.Node:
			if ahead.LengthIn(shape.Box.Grow(-3, -3), geom.Identity) > 0 {
				return true
			}
		case shape.Outline().Gap(ahead.Box()) <= 2:
			return true
		}
	}
	return false
}
