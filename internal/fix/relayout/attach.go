package relayout

import (
	"math"

	"widgetlint/internal/base/lp"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/graph"
	"widgetlint/internal/model/scene"
)

// attach makes each thing go along with what it belongs to.
func (pl *placer) attach() {
	centred := pl.centreLabels()
	for _, p := range pl.parts {
		if !centred[p.parent] || !p.isText() {
			pl.attachPart(p)
		}
	}
	for _, ln := range pl.lines {
		pl.keepCourse(ln)
		for end := range 2 {
			pl.attachEnd(ln, end)
		}
	}
}

// follow keeps a span by a host: at its distance from the edge that it is beyond, or else at its place along it.
func (pl *placer) follow(s, host *span, anchor, cost float64) {
	at := s.was.low + anchor*s.was.size()
	share := host.was.shareAt(at)
	switch {
	case s.was.low >= host.was.high:
		anchor, share, at = 0, 1, s.was.low
	case s.was.high <= host.was.low:
		anchor, share, at = 1, 0, s.was.high
	case anchor != .5: // it is set from an edge
		share = anchor
	}
	pl.Equal(s.at(anchor).Sub(host.at(share)), at-host.was.low-share*host.was.size(), cost)
}

func (pl *placer) attachPart(p *part) {
	s, anchor, parent := pl.span(p), anchorOf(p, pl.axis), pl.span(p.parent)
	inNode := p.parent.isNode()
	switch {
	case p.Follows != nil && pl.goalOf[[2]*part{p, pl.part(p.Follows)}] == nil:
		pl.follow(s, pl.span(pl.part(p.Follows)), anchor, snugCost)
	case p.Line != nil:
		pl.followLine(p, pl.line(p.Line))
	case p.Host != nil && anchor != .5 && pl.axis == horizontal && pl.part(p.Host).ref.Grow(2, math.MaxInt32).Holds(p.ref):
		pl.follow(s, pl.span(pl.part(p.Host)), anchor, edgeCost) // a heading minds the margin as much as its box
	case p.Host != nil:
		pl.follow(s, pl.span(pl.part(p.Host)), anchor, lineUpCost+1)
	case inNode && p.isText() && anchor == .5 && same(s.was.middle(), parent.was.middle()):
		pl.follow(s, parent, anchor, firmCost)
	case inNode && p.isText() && pl.axis == horizontal && pl.mustFit(p) && pl.IsMisplaced(p.Part):
		pl.Equal(s.at(.5).Sub(parent.at(.5)), 0, snugCost)
	case inNode || p.isText() && pl.IsCaption(p.Part):
		if p.Kind == graph.Mark && math.Abs(s.was.middle()-parent.was.middle()) > parent.was.size()/6 {
			anchor = math.Round(parent.was.shareAt(s.was.middle())) // an icon keeps to its corner
		}
		pl.follow(s, parent, anchor, roomyCost+1)
	case !p.isFrame() && pl.axis == vertical && pl.levelWith(p.ref, p.parent) != nil:
		pl.follow(s, pl.span(pl.levelWith(p.ref, p.parent)), .5, roomyCost)
	case !p.parent.isRoot():
		pl.follow(s, parent, anchor, driftCost)
	}
}

// mustFit reports whether a part is reported for sticking out of its parent.
func (pl *placer) mustFit(p *part) bool {
	g := pl.goalOf[[2]*part{p, p.parent}]
	return g != nil && g.ends != nil
}

// levelWith returns the nearest frame of a parent's that is at the height of a box, as a row is to its title, or nil.
func (l *layout) levelWith(box geom.Box, parent *part) (nearest *part) {
	for _, f := range l.parts {
		if f.isFrame() && f.parent == parent && vertical.of(f.ref).shared(vertical.of(box)) >= 0 &&
			(nearest == nil || f.ref.Gap(box) < nearest.ref.Gap(box)) {
			nearest = f
		}
	}
	return nearest
}

// centreLabels keeps the labels of a small node in the middle of its height, or brings them there. It returns those nodes.
func (pl *placer) centreLabels() map[*part]bool {
	if pl.axis != vertical {
		return nil
	}
	type block struct {
		first, last *part
		mixed       bool // the node holds something else too
		misfit      bool
	}
	blocks := make([]block, len(pl.parts))
	for _, p := range pl.parts {
		if !p.parent.isNode() || p.afloat {
			continue
		}
		b := &blocks[p.parent.Index]
		if b.mixed = b.mixed || !p.isText() || p.pinned; b.first == nil || p.ref.Top < b.first.ref.Top {
			b.first = p
		}
		if b.last == nil || p.ref.Bottom > b.last.ref.Bottom {
			b.last = p
		}
		b.misfit = b.misfit || p.box.Height() > p.ref.Height()+1 || !p.parent.isRect() && pl.hasGoal(p) ||
			pl.hasGoal(p) && !p.parent.ref.Grow(math.MaxInt32, -textPadding[vertical].least).Holds(p.ref)
	}
	centred := map[*part]bool{}
	for i, b := range blocks {
		if b.first == nil || b.mixed {
			continue
		}
		node := pl.parts[i]
		text := span{pl.span(b.first).low, pl.span(b.last).high, interval{b.first.ref.Top, b.last.ref.Bottom}}
		off := text.was.middle() - node.ref.Center().Y
		if math.Abs(off) > 8 && text.was.size() < node.ref.Height()-2*textPadding[vertical].roomy && text.was.high < node.ref.Bottom {
			continue // they are set from the top, as on a card
		}
		if centred[node] = true; b.misfit {
			off = 0
		}
		pl.Equal(text.at(.5).Sub(pl.span(node).at(.5)), off, lineUpCost)
	}
	for _, p := range pl.parts {
		if !centred[p.parent] {
			continue
		}
		var above *part // the lines keep their leading
		for _, q := range pl.parts {
			if q != p && q.parent == p.parent && (q.ref.Top < p.ref.Top || q.ref.Top == p.ref.Top && q.Index < p.Index) &&
				(above == nil || q.ref.Top >= above.ref.Top) {
				above = q
			}
		}
		if above != nil && pl.goalOf[[2]*part{p, above}] == nil {
			pl.follow(pl.span(p), pl.span(above), 0, snugCost)
		}
	}
	return centred
}

// followLine keeps a label beside the nearest segment of its line, a chip on it, and a head at its end.
func (pl *placer) followLine(p *part, ln *line) {
	s, cost := pl.span(p), float64(lineUpCost)
	for end, e := range ln.Ends {
		if e.Head == p.Part {
			pl.follow(s, pl.vertex(ln, end*(len(ln.path)-1)), .5, hardCost)
			return
		}
	}
	segment := pl.segment(ln, ln.segmentAt(p.ref.Center()))
	if segment.was.size() == 0 {
		cost = snugCost
	}
	if !ln.afloat {
		pl.follow(s, segment, .5, cost)
	}
}

// segmentAt returns the vertex that ends the segment nearest to a point.
func (ln *line) segmentAt(at geom.Point) (nearest int) {
	least := math.Inf(1)
	for j := 1; j < len(ln.path); j++ {
		if distance := (geom.Outline{{ln.path[j-1].To, ln.path[j].To}}).Distance(at); ln.path[j].Op != 'M' && distance < least {
			nearest, least = j, distance
		}
	}
	return max(nearest, 1)
}

func (pl *placer) vertex(ln *line, j int) *span {
	at, was := pl.vertices[ln.Index][j], pl.axis.at(ln.path[j].To)
	return &span{at, at, interval{was, was}}
}

// keepCourse keeps each segment pointing as it did, and long enough for a head.
func (pl *placer) keepCourse(ln *line) {
	for j := 1; j < len(ln.path) && !ln.afloat; j++ {
		s, straight := pl.segment(ln, j), flat(pl.axis.other(), ln.path[j-1].To, ln.path[j].To)
		switch {
		case ln.path[j].Op == 'M' || ln.path[j].Op == 'C' && s.was.size() < joinedGap[pl.axis].least: // a rounded corner
			pl.Equal(s.size(), s.was.size(), snugCost)
		case straight && (j == 1 || j == len(ln.path)-1):
			pl.keep(s.size(), s.was.size(), joinedGap[pl.axis])
			if ln.Ends == [2]graph.End{} { // an axis or a divider
				pl.AtLeast(s.size(), s.was.size(), lineUpCost+1)
			}
		case straight:
			pl.AtLeast(s.size(), min(s.was.size(), lineGap[pl.axis].roomy), roomyCost)
		case ln.Role != scene.Connector && ln.on == [2]*part{}: // a slope that is drawn for its own sake
			pl.Equal(s.size(), s.was.size(), firmCost)
		case pl.axis == vertical || ln.Ends[0].Head != nil || ln.Ends[1].Head != nil:
			pl.Equal(s.size(), s.was.size(), driftCost)
			fallthrough
		default: // a slant that is almost gone looks like a mistake
			pl.AtLeast(s.size(), min(s.was.size(), joinedGap[pl.axis].least), edgeCost)
		}
	}
}

func (pl *placer) attachEnd(ln *line, end int) {
	j := end * (len(ln.path) - 1)
	s, at := pl.vertex(ln, j), ln.path[j].To
	switch on, joins := ln.on[end], pl.line(ln.Ends[end].Joins); {
	case on != nil && ln.afloat:
		pl.follow(s, pl.span(on), .5, driftCost)
	case on != nil:
		pl.endOn(s, at, on)
	default:
		cost := float64(lineUpCost)
		if joins != nil && !joins.afloat {
			pl.endAlong(s, pl.segment(joins, joins.segmentAt(at)), 0)
			cost = driftCost
		}
		if near := pl.partNear(at); near != nil && (joins == nil || near.ref.Distance(at) < graph.Beside) {
			pl.follow(s, pl.span(near), .5, cost)
		}
	}
}

// endOn keeps an end on its side of a shape. It may slide along the side of a rect.
func (pl *placer) endOn(s *span, at geom.Point, on *part) {
	host := pl.span(on)
	inset := func(a axis) float64 { return min(a.at(at)-a.of(on.ref).low, a.of(on.ref).high-a.at(at)) }
	switch {
	case !on.isRect():
		pl.follow(s, host, .5, firmCost)
	case inset(pl.axis) <= inset(pl.axis.other()) && inset(pl.axis) < 2*lineGap[pl.axis].roomy:
		side := math.Round(host.was.shareAt(s.was.low))
		pl.Equal(s.low.Sub(host.at(side)), s.was.low-host.was.low-side*host.was.size(), hardCost)
	default:
		pl.endAlong(s, host, lineGap[pl.axis].roomy)
	}
}

// endAlong keeps an end within a side or a segment, and about where it was along that.
func (pl *placer) endAlong(s, host *span, margin float64) {
	inside := func(gap lp.Expr, was float64) { pl.AtLeast(gap, min(was, margin), hardCost) }
	inside(s.low.Sub(host.low), s.was.low-host.was.low)
	inside(host.high.Sub(s.low), host.was.high-s.was.low)
	cost := float64(driftCost)
	switch {
	case same(s.was.low, host.was.low) || same(s.was.low, host.was.high):
		cost = firmCost
	case same(s.was.low, host.was.middle()):
		cost = wrapCost - 1
	}
	pl.follow(s, host, .5, cost)
}

// partNear returns what a line that ends on nothing stops before or inside, or nil.
func (l *layout) partNear(at geom.Point) (nearest *part) {
	least := 28.
	for _, p := range l.parts {
		distance := p.ref.Distance(at)
		if distance == 0 && p.isFrame() && !p.isNode() {
			distance = -p.ref.Grow(-least, -least).Distance(at) + least // to its border
		}
		if !p.afloat && p.Line == nil && distance < least {
			nearest, least = p, distance
		}
	}
	if nearest == nil {
		return l.levelWith(geom.Around(at), l.root)
	}
	return nearest
}
