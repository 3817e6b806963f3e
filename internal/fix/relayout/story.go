package relayout

import (
	"math"
	"slices"

	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/graph"
	"widgetlint/internal/model/scene"
)

const mostNewCrossings = 2

// keepsStory reports whether the layout still says what the diagram did. No rule could tell, since a rule sees only one of the two.
func (l *layout) keepsStory() bool {
	for i, p := range l.parts {
		isReordered := func(q *part) bool { return q.isNode() && !keepsOrder(p, q) }
		if !l.keepsPlace(p) || p.isText() && l.hidesMore(p) || p.isNode() && slices.ContainsFunc(l.parts[:i], isReordered) {
			return false
		}
	}
	return !slices.ContainsFunc(l.goals, func(g *goal) bool { return g.ends == crowded && !g.met() }) &&
		!slices.ContainsFunc(l.lines, l.hasComeLoose) && l.newCrossings() <= mostNewCrossings
}

// hasComeLoose reports whether an end of a line has left the shape or the line that it was on.
func (l *layout) hasComeLoose(ln *line) bool {
	const loose = 4
	for end, at := range ln.outline.Ends() {
		if on := ln.on[end]; on != nil && on.depth(at) < min(on.Shape.Depth(ln.Outline().Ends()[end]), 0)-loose {
			return true
		}
		isJoined := func(other *line) bool { return other != ln && other.outline.Distance(at) <= loose+1 }
		if ln.Ends[end].Joins != nil && !slices.ContainsFunc(l.lines, isJoined) {
			return true
		}
	}
	return false
}

func (l *layout) newCrossings() (n int) {
	for i, ln := range l.lines {
		for _, other := range l.lines[:i] {
			moved := !slices.Equal(ln.path, ln.Path) || !slices.Equal(other.path, other.Path)
			if moved && ln.Role == scene.Connector && other.Role == scene.Connector {
				n += count(ln.outline.Crosses(other.outline)) - count(ln.Outline().Crosses(other.Outline()))
			}
		}
	}
	return n
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// keepsPlace reports whether a part is still in its frame, and by what it names.
func (l *layout) keepsPlace(p *part) bool {
	inFrame := p.Line != nil || p.parent.box.Has(p.box.Center()) || !p.parent.Box.Has(p.Box.Center())
	return inFrame && l.staysBySubject(p, p.box) && (!p.isFree() || p.Line != nil || l.IsCaption(p.Part) || l.staysNear(p))
}

// staysBySubject reports whether a part that stood in a box would still be read with its line or its host.
func (l *layout) staysBySubject(p *part, box geom.Box) bool {
	const near = 16
	var was, is float64
	switch own, host := l.line(p.Line), l.part(p.Host); {
	case l.isPicture() && p.isText() && (box.Gap(p.Box) > near || min(math.Abs(box.Left-p.Box.Left), math.Abs(box.Right-p.Box.Right)) > 2*near):
		return false
	case own != nil:
		was, is = own.Outline().Gap(p.Box), own.outline.Gap(box)
	case host != nil:
		was, is = host.Box.Gap(p.Box), host.box.Gap(box)
	}
	if was < near {
		return is <= graph.Beside+2
	}
	return is <= was+graph.Beside || p.Follows != nil
}

// hidesMore reports whether a later shape has come to cover more of a text.
func (l *layout) hidesMore(text *part) bool {
	covered := func(a, b geom.Box) float64 {
		return max(a.Intersect(b).Width(), 0) * max(a.Intersect(b).Height(), 0) / a.Area()
	}
	return slices.ContainsFunc(l.parts[text.Index:], func(q *part) bool {
		return !q.isText() && q.isRect() && covered(text.box, q.box) > covered(text.Box, q.Box)+.1 && q.Shape.Conceals()
	})
}

// staysNear reports whether a label has kept its place by one of the shapes around it, if there are any.
func (l *layout) staysNear(p *part) bool {
	near, moved := false, p.box.Center().Sub(p.Box.Center())
	for _, q := range l.parts {
		if !q.isText() && q.Box.Gap(p.Box) < farthestMove/2 {
			if near = true; moved.Distance(q.box.Center().Sub(q.Box.Center())) <= farthestMove+4 {
				return true
			}
		}
	}
	return !near
}

// keepsOrder reports whether two nodes come in the order that they did, and are level if they were and share a row still.
func keepsOrder(p, q *part) bool {
	level := func(a, b geom.Box) bool { return vertical.of(a).shared(vertical.of(b)) > 0 }
	before := func(a axis, p, q geom.Box) bool { return a.of(p).high <= a.of(q).low }
	swapped := func(a axis) bool {
		return before(a, p.Box, q.Box) && before(a, q.box, p.box) || before(a, q.Box, p.Box) && before(a, p.box, q.box)
	}
	if !level(p.box, q.box) {
		return !swapped(vertical)
	}
	ragged := vertical.of(p.Box).same(vertical.of(q.Box)) && math.Abs(p.box.Top-q.box.Top) > 2 && math.Abs(p.box.Center().Y-q.box.Center().Y) > 2
	return !ragged && !(level(p.Box, q.Box) && swapped(horizontal))
}

// keepsCourse reports whether a new way can be followed as easily as the old, and an upright one is still at the middle of a node.
func keepsCourse(old, way geom.Outline, from, to *part) bool {
	const mostNewBends = 4
	if from != nil && from == to && len(old[0]) == 2 {
		return false
	}
	if from != nil && to != nil && old.Box().Width() < 1 && way.Box().Width() < 1 {
		off := func(x float64) float64 { return min(math.Abs(x-from.box.Center().X), math.Abs(x-to.box.Center().X)) }
		if off(old[0][0].X) < 2 && off(way[0][0].X) > 14 {
			return false
		}
	}
	return way.Length() <= 2.4*old.Length()+150 && len(way[0]) <= min(len(old[0]), 4)+mostNewBends
}
