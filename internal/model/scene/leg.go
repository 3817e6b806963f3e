package scene

import (
	"slices"

	"widgetlint/internal/model/geom"
)

// Legs returns the lines that are no connectors by themselves, but carry an arrow on, end to end, to a node.
// Models often draw a bent arrow so.
func (s *Scene) Legs() (legs []*Shape) {
	taken := map[*Shape]bool{} // several arrows may share one
	for _, arrow := range s.Arrows() {
		for end, node := range arrow.Nodes {
			if node != nil {
				continue
			}
			for _, leg := range s.wayToNode(arrow.Shape, arrow.Ends[end]) {
				if leg.Role != Connector && !taken[leg] {
					taken[leg], legs = true, append(legs, leg)
				}
			}
		}
	}
	return legs
}

// wayToNode follows the lines that join one end of an arrow. It returns nil unless they lead to a node.
func (s *Scene) wayToNode(arrow *Shape, at geom.Point) (way []*Shape) {
	const mostLegs = 6
	for len(way) < mostLegs {
		leg, farEnd := s.legAt(at, arrow, way)
		if leg == nil {
			break
		}
		if way, at = append(way, leg), farEnd; s.NodeAt(at) != nil {
			return way
		}
	}
	return nil
}

// legAt returns a line that could carry an arrow on from a point, and its other end.
func (s *Scene) legAt(joint geom.Point, arrow *Shape, used []*Shape) (*Shape, geom.Point) {
	const touching = 2
	for line := range s.ShapeIndex.Touching(geom.Around(joint).Grow(touching, touching)) {
		if !line.mayConnect() || line == arrow || len(line.Outline()) != 1 || slices.Contains(used, line) ||
			line.Style.Dashed != arrow.Style.Dashed { // as a lifeline is, at whose foot a message may end
			continue
		}
		ends := line.Outline().Ends()
		for i, end := range ends {
			if end.Distance(joint) <= touching {
				return line, ends[1-i]
			}
		}
	}
	return nil, joint
}
