package graph

import (
	"math"
	"slices"

	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
)

// addLine adds a shape as a line, unless it is a part of a picture: a wave, a tick, a swatch.
func (g *Graph) addLine(shape *scene.Shape) bool {
	const mostSegments = 24
	if shape.Closed || len(shape.Outline()) == 0 || !shape.Element.IsShape() || g.isSwatch(shape) {
		return false
	}
	path := shape.Path()
	if shape.Role != scene.Connector {
		curved := slices.ContainsFunc(path, func(s geom.Segment) bool { return s.Op == 'C' })
		ends := shape.Outline().Ends()
		touchesNode := g.Scene.NodeAt(ends[0]) != nil || g.Scene.NodeAt(ends[1]) != nil
		small := max(shape.Box.Width(), shape.Box.Height()) < 2*scene.Stub && len(path) > 2
		if len(path) > mostSegments || small || (curved || shape.Outline().Length() <= scene.Stub) && !touchesNode {
			return false
		}
	}
	l := &Line{Shape: shape, Index: len(g.Lines), Path: path, place: len(g.items)}
	g.Lines, g.items = append(g.Lines, l), append(g.items, item{line: l})
	return true
}

// isSwatch reports whether a line is the sample before a label in a legend.
func (g *Graph) isSwatch(line *scene.Shape) bool {
	const longest = 48
	if line.Box.Height() > 0 || line.Box.Width() > longest {
		return false
	}
	end := geom.Point{X: line.Box.Right, Y: line.Box.Top}
	for label := range g.Scene.LabelIndex.Touching(geom.Rect(end.X, end.Y, swatchGap, 0)) {
		if label.Box.Left >= end.X && (label.Home == nil || label.Home.Box.Holds(line.Box)) {
			start := g.Scene.NodeAt(geom.Point{X: line.Box.Left, Y: end.Y})
			return start == nil || start == label.Home
		}
	}
	return false
}

func (g *Graph) findEnds(l *Line) {
	ends, head := l.Outline().Ends(), (*scene.Shape)(nil)
	if l.Role == scene.Connector && !l.Headed() {
		head = g.Scene.Arrowhead(l.Shape)
	}
	for i, at := range ends {
		end := &l.Ends[i]
		if head != nil && head.Box.Center().Distance(at) < head.Box.Center().Distance(ends[1-i]) {
			if end.Head = g.Part(&head.Item); end.Head != nil {
				end.Head.Line = l
				at = head.Outline().Nearest(at.Add(l.Outline().Direction(i).Scale(3 * scene.Reach))) // its tip
			}
		}
		const touching = 4
		on, gap := g.outlineNear(at, end.Head)
		joined := g.lineThrough(at, l)
		switch {
		case on != nil && (gap <= touching || joined == nil):
			end.On = on
		case joined != nil:
			end.Joins = joined
		default:
			if node := g.nodeAround(at, ends[1-i]); node != nil && !node.Shape.IsPointedInto(l.Shape, i) {
				end.On = node
			}
		}
	}
	if on := l.Ends[0].On; on != nil && on == l.Ends[1].On && len(l.Path) == 2 && l.Role == scene.Connector { // it is no loop
		outer := 0
		if on.Shape.Depth(ends[1]) < on.Shape.Depth(ends[0]) {
			outer = 1
		}
		l.Ends[outer].On, _ = g.outlineNear(ends[outer], on)
	}
}

// shareEnds settles an end that lies where two nodes overlap. If it would be a second line between the same two nodes,
// and leave the other without any, it is the other's.
func (g *Graph) shareEnds() {
	joins := func(a, b *Part, but *Line) bool {
		return slices.ContainsFunc(g.Lines, func(l *Line) bool {
			return l != but && (l.Ends[0].On == a && (b == nil || l.Ends[1].On == b) || l.Ends[1].On == a && (b == nil || l.Ends[0].On == b))
		})
	}
	for _, l := range g.Lines {
		if on, from := l.Ends[1].On, l.Ends[0].On; on.IsNode() && from != nil && joins(on, from, l) {
			if other, _ := g.outlineNear(l.Outline().Ends()[1], on); other.IsNode() && other.Box.Intersect(on.Box).Area() > 0 && !joins(other, nil, l) {
				l.Ends[1].On = other
			}
		}
	}
}

// outlineNear returns the shape whose outline is nearest to a point, within reach, and how near it is. A node counts as nearer.
func (g *Graph) outlineNear(at geom.Point, but *Part) (nearest *Part, gap float64) {
	const reach, smallest = scene.Reach + 2, 6
	best, around := math.Inf(1), geom.Around(at).Grow(reach, reach)
	for _, p := range g.Parts {
		if p.Kind == Text || p == but || !around.Touches(p.Box) || !p.Shape.Closed ||
			min(p.Box.Width(), p.Box.Height()) < smallest {
			continue
		}
		distance := math.Abs(p.Shape.Depth(at))
		rank := distance + min(math.Abs(at.X-p.Box.Center().X), math.Abs(at.Y-p.Box.Center().Y))/100 // where two overlap, it aims at a middle
		if !p.IsNode() {
			rank++
		}
		if distance <= reach && rank < best {
			nearest, gap, best = p, distance, rank
		}
	}
	return nearest, gap
}

func (g *Graph) lineThrough(at geom.Point, but *Line) (nearest *Line) {
	best := 3.
	for _, l := range g.Lines {
		if l != but && l.Box.Grow(best, best).Has(at) {
			if distance := l.Outline().Distance(at); distance < best {
				nearest, best = l, distance
			}
		}
	}
	return nearest
}

// nodeAround returns the node that a line stops inside, having come from outside.
func (g *Graph) nodeAround(at, from geom.Point) (around *Part) {
	for _, p := range g.Parts {
		if p.IsNode() && p.Box.Has(at) && p.Shape.Covers(at) && p.Shape.Depth(from) < 1 {
			around = p
		}
	}
	return around
}

// HeadAt reports whether an end has a marker or a drawn head.
func (l *Line) HeadAt(end int) bool { return l.Markers()[end] || l.Ends[end].Head != nil }
