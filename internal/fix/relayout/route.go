package relayout

import (
	"cmp"
	"math"
	"slices"

	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
)

// mostRoutes bounds the lines of one diagram that get a new route.
const mostRoutes = 40

// route gives a new way to each line that is afloat, or that placing has put across a node. The short ones choose first.
func (l *layout) route() {
	var faulty []*line
	for _, ln := range l.lines {
		if ln.Role == scene.Connector && !ln.pinned && !ln.afloat && l.crossesAnew(ln) {
			ln.afloat = true
		}
		if ln.afloat {
			faulty = append(faulty, ln)
		}
	}
	slices.SortStableFunc(faulty, func(a, b *line) int { return int(a.outline.Length() - b.outline.Length()) })
	for _, ln := range faulty[:min(len(faulty), mostRoutes)] {
		if ln.afloat {
			l.reroute(ln)
		}
	}
}

func (l *layout) crossesAnew(ln *line) bool {
	return slices.ContainsFunc(l.parts, func(p *part) bool {
		return p.isNode() && (p.box != p.Box || len(ln.path) > 0 && ln.path[0] != ln.Path[0] || ln.path[len(ln.path)-1] != ln.Path[len(ln.Path)-1]) &&
			passes(ln.outline, p) && !passes(ln.Outline(), &part{Part: p.Part, box: p.Box})
	})
}

// passes reports whether a line runs through the inside of a shape.
func passes(o geom.Outline, p *part) bool {
	const graze, samples = 2.5, 12
	inner := p.box.Grow(-graze, -graze)
	for a, b := range o.Edges() {
		from, to, meets := inner.Clip(a, b)
		for i := 0; meets && i <= samples; i++ {
			if p.depth(a.Toward(b, from+(to-from)*float64(i)/samples)) >= graze {
				return true
			}
		}
	}
	return false
}

// arrow is the lines that are drawn end to end as one, from its first end to its last.
type arrow struct {
	*layout
	pieces []piece
	way    geom.Outline // as it is now
	ends   [2]arrowEnd
}

type piece struct {
	*line
	reversed bool
}

type arrowEnd struct {
	at     geom.Point
	on     *part // nil if it has to stay where it is
	headed bool
	fixed  bool // a drawn head, or nothing, is there, so that it keeps its place and its direction
}

// arrowOf follows a line through the joints at which exactly one other goes on.
func (l *layout) arrowOf(ln *line) *arrow {
	const mostPieces = 6
	a := &arrow{layout: l, pieces: []piece{{ln, false}}}
	for side := range 2 {
		last, end := ln, side
		for len(a.pieces) < mostPieces {
			next, entry := l.nextPiece(last, end)
			if next == nil || slices.ContainsFunc(a.pieces, func(p piece) bool { return p.line == next }) {
				break
			}
			a.pieces = slices.Insert(a.pieces, side*len(a.pieces), piece{next, entry == side})
			last, end = next, 1-entry
		}
		a.ends[side] = arrowEnd{at: last.outline.Ends()[end], on: last.on[end], headed: last.HeadAt(end)}
		a.ends[side].fixed = last.on[end] == nil || last.Ends[end].Head != nil || l.endsUnderHead(last, end)
	}
	var points []geom.Point
	for _, p := range a.pieces {
		from := len(points)
		if points = append(points, p.outline[0]...); p.reversed {
			slices.Reverse(points[from:])
		}
	}
	a.way = geom.Outline{points}
	return a
}

// endsUnderHead reports whether a short arrow is drawn over an end of a line, to give it a head.
func (l *layout) endsUnderHead(ln *line, end int) bool {
	at := ln.outline.Ends()[end]
	return !ln.HeadAt(end) && slices.ContainsFunc(l.lines, func(other *line) bool {
		ends := other.outline.Ends()
		return other != ln && other.HeadAt(1) && ends[1].Distance(at) < 4 && other.on[0] == nil && ln.outline.Distance(ends[0]) < 2
	})
}

// nextPiece returns the one line that carries on from an end, and which of its ends is there.
func (l *layout) nextPiece(ln *line, end int) (next *line, entry int) {
	if ln.on[end] != nil || ln.HeadAt(end) {
		return nil, 0
	}
	joint := ln.Outline().Ends()[end]
	for _, other := range l.lines {
		if other == ln || !other.Box.Grow(2, 2).Has(joint) || other.Outline().Distance(joint) > 2 {
			continue
		}
		ends := other.Outline().Ends()
		at := slices.IndexFunc(ends[:], func(p geom.Point) bool { return p.Distance(joint) <= 2 })
		if next != nil || at < 0 || other.pinned || other.HeadAt(at) || len(other.outline) > 1 {
			return nil, 0
		}
		next, entry = other, at
	}
	return next, entry
}

// reroute takes the way that changes a line's look the least: its own, a straight one, or one with right angles.
func (l *layout) reroute(ln *line) bool {
	if len(ln.outline) != 1 {
		return false
	}
	a := l.arrowOf(ln)
	if len(a.pieces) == 1 {
		if path := a.fitted(ln.path); path != nil && a.isSound(path.Flatten(geom.Identity)) {
			ln.setPath(path)
			ln.afloat = false
			return true
		}
	}
	var best []geom.Point
	least := math.Inf(1)
	consider := func(corners []geom.Point) {
		if way := (geom.Outline{corners}); corners != nil && a.isSound(way) && keepsCourse(a.way, way, a.ends[0].on, a.ends[1].on) {
			if cost := a.cost(corners); cost < least {
				best, least = corners, cost
			}
		}
	}
	rooms := []float64{14, 8, 4}
	if l.sketchy {
		rooms = []float64{9}
	}
	for _, corners := range a.straightWays() {
		consider(corners)
	}
	direct := geom.Around(a.ends[0].at, a.ends[1].at)
	for _, room := range rooms {
		// A narrow lane is worth a look only if the way so far is a long one.
		if least > 1.3*(direct.Width()+direct.Height())+4*geom.BendCost {
			consider(a.rightAngles(room))
		}
	}
	if best != nil {
		a.take(best)
		a.rejoin(geom.Outline{best})
	}
	return best != nil
}

// rejoin leads the lines that ended on the arrow straight on, or back, to its new way.
func (a *arrow) rejoin(way geom.Outline) {
	const reach = 60
	for _, other := range a.lines {
		for end, at := range other.outline.Ends() {
			if a.has(other) || other.pinned || !a.has(a.line(other.Ends[end].Joins)) || way.Distance(at) < 2 {
				continue
			}
			heading := other.outline.Direction(end)
			for by := 1.; by < reach; by++ {
				ahead, behind := at.Add(heading.Scale(by)), at.Sub(heading.Scale(min(by, other.outline.Length()-scene.Stub)))
				if way.Distance(ahead) > way.Distance(behind) {
					ahead = behind
				}
				if way.Distance(ahead) < 1 {
					path := slices.Clone(other.path)
					path[end*(len(path)-1)].To = way.Nearest(ahead)
					other.setPath(path)
					break
				}
			}
		}
	}
}

// take shares a new way out among the pieces. The longest gets the segments that are left over.
func (a *arrow) take(corners []geom.Point) {
	for len(corners) <= len(a.pieces) { // each needs a segment
		longest := 1
		for i := range corners[1:] {
			if corners[i].Distance(corners[i+1]) > corners[longest-1].Distance(corners[longest]) {
				longest = i + 1
			}
		}
		corners = slices.Insert(corners, longest, corners[longest-1].Toward(corners[longest], .5))
	}
	a.growTo(geom.Around(corners...).Bottom)
	longest := slices.MaxFunc(a.pieces, func(p, q piece) int { return cmp.Compare(p.outline.Length(), q.outline.Length()) })
	spare := len(corners) - 1 - len(a.pieces)
	for _, p := range a.pieces {
		segments := 1 + spare*count(p == longest)
		own := slices.Clone(corners[:segments+1])
		if corners = corners[segments:]; p.reversed {
			slices.Reverse(own)
		}
		p.setPath(geom.Polyline(own...))
		p.afloat, p.redrawn = false, true
	}
}

// growTo makes the view reach below a height.
func (l *layout) growTo(bottom float64) {
	if bottom > l.root.box.Bottom-viewMargin[vertical].least {
		l.root.box.Bottom = math.Ceil(bottom + viewMargin[vertical].snug)
	}
}

func (a *arrow) has(ln *line) bool {
	return slices.ContainsFunc(a.pieces, func(p piece) bool { return p.line == ln })
}

// isSound reports whether a way meets what its ends are on from outside, crosses no node, and lies on no other line.
func (a *arrow) isSound(way geom.Outline) bool {
	for end, at := range way.Ends() {
		if e := a.ends[end]; !e.fixed && math.Abs(e.on.depth(at)+2) > 6 {
			return false
		}
	}
	for _, p := range a.parts {
		if a.avoids(p) && p.isFrame() && p.box.Touches(way.Box()) && passes(way, p) {
			return false
		}
	}
	return way.Length() > scene.Stub && a.shared(way) < 12
}

// avoids reports whether the arrow has to stay out of a part.
func (a *arrow) avoids(p *part) bool {
	if p.afloat || p.Line != nil && a.has(a.line(p.Line)) || p.parent.isNode() {
		return false
	}
	if !p.isNode() && p.isFrame() { // a container, which it may leave or cross, but not run into if it ends on it
		return slices.ContainsFunc([]int{0, 1}, func(end int) bool { return a.ends[end].on == p && p.depth(a.ends[1-end].at) < 0 })
	}
	// It cannot avoid what an end that stays is in, or what it lies in as a whole.
	for _, e := range a.ends {
		if e.fixed && e.on != p && p.box.Grow(-1, -1).Has(e.at) {
			return false
		}
	}
	return a.ends[0].on == p || a.ends[1].on == p || !p.box.Holds(a.way.Box())
}

// shared returns for how long a way runs on other lines, but for those that come from its source or go to its target.
func (a *arrow) shared(way geom.Outline) (length float64) {
	for _, other := range a.lines {
		if other.afloat || other.Role != scene.Connector || a.has(other) || a.fansWith(other) {
			continue
		}
		for _, stretch := range way.Shared(other.outline, 3) {
			length += stretch.From.Distance(stretch.To)
		}
	}
	return length
}

func (a *arrow) fansWith(other *line) bool {
	for _, e := range a.ends {
		for end, on := range other.on {
			if on != nil && on == e.on && other.HeadAt(end) == e.headed {
				return true
			}
		}
	}
	return false
}

// cost prices a way in pixels of length.
func (a *arrow) cost(corners []geom.Point) float64 {
	way := geom.Outline{corners}
	cost := way.Length() + geom.BendCost*float64(len(corners)-2)
	crossings, before := 0, 0
	for _, other := range a.lines {
		if !other.afloat && !a.has(other) && other.Stroked() {
			crossings, before = crossings+count(way.Crosses(other.outline)), before+count(a.way.Crosses(other.outline))
		}
	}
	cost += geom.CrossingCost * float64(crossings+10*max(crossings-before-mostNewCrossings, 0))
	for _, p := range a.parts {
		if !p.isFrame() && a.avoids(p) && way.LengthIn(p.box, geom.Identity) > 0 {
			cost += 3 * geom.CrossingCost
		}
		if p.isNode() && a.avoids(p) && p != a.ends[0].on && p != a.ends[1].on && p.box.Gap(way.Box()) < 4 && way.Gap(p.box) < 3.5 {
			cost += 3 * geom.CrossingCost // it would seem to touch it
		}
	}
	return cost + (corners[0].Distance(a.ends[0].at)+corners[len(corners)-1].Distance(a.ends[1].at))/2
}

// rightAngles returns the cheapest way with right angles that keeps some room from all that it avoids, or nil.
func (a *arrow) rightAngles(room float64) []geom.Point {
	const below, mostObstacles, mostLines = 30, 80, 80
	reach := 160.
	if a.sketchy {
		reach = 3 * room
	}
	bounds := a.root.box.Grow(-4, -4)
	if a.Scene.HasViewBox {
		bounds.Bottom += below
	}
	around := a.way.Box().Grow(reach, reach)
	for _, e := range a.ends {
		if e.on != nil {
			around = around.Union(e.on.box.Grow(reach, reach))
		}
	}
	for _, p := range a.parts {
		if p.isNode() && a.avoids(p) && passes(a.way, p) {
			around = around.Union(p.box.Grow(3*room, 3*room))
		}
	}
	maze := geom.Maze{Bounds: around.Intersect(bounds), Clearance: room, Stub: max(room, 10)}
	addLines := func(o geom.Outline) {
		for p, q := range o.Edges() {
			if geom.Around(p, q).Touches(maze.Bounds) && len(maze.Lines) < mostLines {
				maze.Lines = append(maze.Lines, geom.NewEdge(p, q))
			}
		}
	}
	for _, p := range a.parts {
		switch {
		case !p.box.Touches(maze.Bounds):
		case a.avoids(p) && p.isFrame():
			maze.Obstacles = append(maze.Obstacles, p.box)
		case a.avoids(p) && (p.isText() || p.Line == nil): // these need less room around them than a box does
			less := max(room-5, 0)
			maze.Obstacles = append(maze.Obstacles, p.box.Grow(-min(less, p.box.Width()/2), -min(less, p.box.Height()/2)))
		case p.isFrame() && !p.isNode():
			addLines(geom.Outline{p.box.Border()})
		}
	}
	if a.Scene.HasViewBox { // a line on the very edge looks cut off
		addLines(geom.Outline{a.root.box.Union(bounds).Border()})
	}
	for _, other := range a.lines {
		if !other.afloat && !a.has(other) && other.Stroked() && other.box.Touches(maze.Bounds) {
			addLines(other.outline)
		}
	}
	if len(maze.Obstacles) > mostObstacles {
		return nil
	}
	return maze.Route(a.ports(0), a.ports(1))
}
