package relayout

import (
	"cmp"
	"math"
	"slices"

	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/graph"
)

// rowOf returns the frames that are side by side with one, from the left.
func (l *layout) rowOf(frame *part) (row []*part) {
	for _, p := range l.parts {
		if p.isFrame() && p.parent == frame.parent && p.Line == nil &&
			vertical.of(p.box).shared(vertical.of(frame.box)) > min(p.box.Height(), frame.box.Height())/2 {
			row = append(row, p)
		}
	}
	slices.SortStableFunc(row, func(p, q *part) int { return cmp.Compare(p.Box.Center().X, q.Box.Center().X) })
	return row
}

// overfullRow returns a row of nodes that placing could not fit side by side, or nil.
func (l *layout) overfullRow() []*graph.Part {
	const fewest = 3
	for _, g := range l.goals {
		node := g.a
		if g.a.isText() {
			node = g.b
		}
		lacksWidth := g.axis == horizontal
		if g.nests() {
			lacksWidth = horizontal.of(g.a.box).shared(horizontal.of(g.b.box)) < g.a.box.Width()
		}
		if g.ends == nil || g.met() || !node.isNode() || !lacksWidth {
			continue
		}
		var row []*graph.Part
		for _, p := range l.rowOf(node) {
			if row = append(row, p.Part); p.pinned || !p.isNode() || !same(p.Box.Top, node.Box.Top) {
				row = nil
				break
			}
		}
		if len(row) >= fewest {
			return row
		}
	}
	return nil
}

// split moves the second half of a row into a new one below it. Their arrows are routed anew.
func (l *layout) split(row []*graph.Part) {
	const gap = 36
	whole := geom.NoBox
	for _, p := range row {
		whole = whole.Union(l.part(p).box)
	}
	height, room := whole.Height()+gap, horizontal.of(whole.Intersect(l.part(row[0]).parent.box.Grow(-12, 0)))
	l.insertStripe(whole.Bottom, height)
	half := (len(row) + 1) / 2
	for i, nodes := range [][]*graph.Part{row[:half], row[half:]} {
		for j, node := range nodes {
			middle := room.low + room.size()*(float64(j)+.5+float64(half-len(nodes))/2)/float64(half)
			l.carry(l.part(node), geom.Point{X: math.Round(middle - node.Box.Center().X), Y: float64(i) * height})
		}
	}
	l.goals = slices.DeleteFunc(l.goals, func(g *goal) bool { return !g.nests() && !g.a.box.Touches(g.b.box) })
}

// insertStripe moves all that is below a height down, and stretches what reaches across it.
func (l *layout) insertStripe(at, height float64) {
	for _, p := range append(slices.Clip(l.parts), l.root) {
		if p.box.Top > at && (p.Host == nil || l.part(p.Host).box.Top > at) {
			p.moveBy(geom.Point{Y: height})
		} else if p.box.Bottom > at+1 && p.isFrame() {
			p.box.Bottom, p.ref.Bottom = p.box.Bottom+height, p.ref.Bottom+height
		}
	}
	for _, ln := range l.lines {
		by := make([]float64, len(ln.path))
		for j, s := range ln.path {
			by[j] = height * float64(count(s.To.Y > at+headGap))
		}
		ln.setPath(warp(ln.path, vertical, by))
	}
}

// carry moves a node with all that is on it or captions it, and sets its lines afloat.
func (l *layout) carry(node *part, by geom.Point) {
	for _, p := range l.parts {
		if p == node || p.within(node) || p.Host == node.Part {
			p.moveBy(by)
		}
	}
	for _, ln := range l.lines {
		for end, on := range ln.on {
			if on != node {
				continue
			}
			for _, a := range []axis{horizontal, vertical} {
				shifts := make([]float64, len(ln.path))
				shifts[end*(len(shifts)-1)] = a.at(by)
				ln.setPath(warp(ln.path, a, shifts))
			}
			ln.afloat = !ln.pinned
		}
	}
}
