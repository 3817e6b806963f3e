package relayout

import (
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
		return p.blocksArrows() && (p.box != p.Box || ln.path[0] != ln.Path[0] || ln.path[len(ln.path)-1] != ln.Path[len(ln.Path)-1]) &&
			passes(ln.outline, p) && !passes(ln.Outline(), &part{Part: p.Part, box: p.Box})
	})
}

func (p *part) blocksArrows() bool { return p.isNode() && !p.Shape.TitleBar }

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

// reroute takes the way that changes a line's look the least: its own, a straight one, or one with right angles.
func (l *layout) reroute(ln *line) bool {
	if len(ln.outline) != 1 {
		return false
	}
	a := l.arrowOf(ln)
	if path := a.ownWay(ln); path != nil {
		ln.setPath(path)
		ln.afloat = false
		return true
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

// ownWay returns a line's own path with its ends on their nodes, if it is the whole arrow and that way is sound, or nil.
func (a *arrow) ownWay(ln *line) geom.Path {
	if len(ln.outline) != 1 || len(a.pieces) != 1 {
		return nil
	}
	if path := a.fitted(ln.path); path != nil && a.isSound(path.Flatten(geom.Identity)) {
		return path
	}
	return nil
}

// growTo makes the view reach below a height.
func (l *layout) growTo(bottom float64) {
	if bottom > l.root.box.Bottom-viewMargin[vertical].least {
		l.root.box.Bottom = math.Ceil(bottom + viewMargin[vertical].snug)
	}
}

// isSound reports whether a way meets what its ends are on from outside, crosses no node, and lies on no other line.
func (a *arrow) isSound(way geom.Outline) bool {
	for end, at := range way.Ends() {
		if e := a.ends[end]; !e.fixed && math.Abs(e.on.depth(at)+2) > 6 {
			return false
		}
	}
	reach := way.Box()
	for _, p := range a.parts {
		if p.isFrame() && p.box.Touches(reach) && a.avoids(p) && passes(way, p) {
			return false
		}
	}
	return way.Length() > scene.Stub && a.shared(way) < 12
}

// avoids reports whether the arrow has to stay out of a part.
func (a *arrow) avoids(p *part) bool {
	if p.afloat || p.Line != nil && a.has(a.line(p.Line)) || p.parent.blocksArrows() {
		return false
	}
	if !p.blocksArrows() && p.isFrame() { // a container, which it may leave or cross as before, but not run into if it ends on it
		return a.isStrangerTo(p) ||
			slices.ContainsFunc([]int{0, 1}, func(end int) bool { return a.ends[end].on == p && p.depth(a.ends[1-end].at) < 0 })
	}
	// It cannot avoid what an end that stays is in, or what it lies in as a whole.
	for _, e := range a.ends {
		if e.fixed && e.on != p && p.box.Grow(-1, -1).Has(e.at) {
			return false
		}
	}
	return a.ends[0].on == p || a.ends[1].on == p || !p.box.Holds(a.way.Box())
}

// isStrangerTo reports whether the arrow neither ran in a container nor ends in it.
func (a *arrow) isStrangerTo(container *part) bool {
	return !passes(a.way, container) && !slices.ContainsFunc(a.ends[:], func(e arrowEnd) bool {
		return container.box.Grow(2, 2).Has(e.at) || e.on != nil && container.box.Touches(e.on.box)
	})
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
