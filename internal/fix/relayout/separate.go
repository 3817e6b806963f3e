package relayout

import (
	"cmp"
	"math"
	"slices"

	"widgetlint/internal/base/lp"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
)

// clearance is how large a gap or a padding is to be, in pixels.
type clearance struct{ least, snug, roomy float64 }

// The clearances along each axis.
var (
	textPadding  = [2]clearance{{4, 6, 10}, {3, 6, 8}}
	framePadding = [2]clearance{{5, 8, 12}, {6, 10, 12}}
	viewMargin   = [2]clearance{{4, 8, 16}, {4, 10, 20}}
	frameGap     = [2]clearance{{4, 8, 14}, {6, 10, 14}}
	joinedGap    = [2]clearance{{14, 20, 30}, {16, 24, 30}} // of nodes with an arrow between them
	textGap      = [2]clearance{{4, 8, 12}, {2, 4, 5}}
	labelGap     = [2]clearance{{3, 5, 8}, {3, 5, 6}} // of a text and a shape
	lineGap      = [2]clearance{{3, 6, 10}, {3, 6, 10}}
)

// widestKept is how much of a gap that is larger than it need be is kept all the same.
const widestKept = 48

// keep wishes that a gap stay as it was, as far as that matters.
func (pl *placer) keep(gap lp.Expr, was float64, c clearance) {
	pl.AtLeast(gap, min(was, c.least), hardCost)
	if was > c.least {
		pl.AtLeast(gap, min(was, c.snug), snugCost)
	}
	if was > c.snug && pl.axis == horizontal {
		pl.AtLeast(gap, min(was, c.roomy), roomyCost)
	} else if was > c.snug {
		pl.AtLeast(gap, min(was, widestKept), roomyCost)
	}
}

// open wishes that a gap become large enough. A goal that ends no finding is worth some height, but no squeeze elsewhere.
func (pl *placer) open(gap lp.Expr, was float64, c clearance, g *goal) {
	pl.AtLeast(gap, min(was, c.least), hardCost)
	pl.AtLeast(gap, c.roomy, roomyCost)
	if g.ends != nil || was < 0 {
		pl.AtLeast(gap, c.least, goalCost)
		pl.AtLeast(gap, c.snug, snugCost)
	} else if pl.axis == vertical {
		pl.AtLeast(gap, c.snug, snugCost)
	}
}

// contain keeps each part inside its parent, and each line in view.
func (pl *placer) contain() {
	for _, p := range pl.parts {
		if p.afloat {
			continue
		}
		s, around, g := pl.span(p), pl.span(p.parent), pl.goalOf[[2]*part{p, p.parent}]
		c := framePadding[pl.axis]
		if p.parent.isRoot() {
			c = viewMargin[pl.axis]
		} else if p.isText() {
			c = textPadding[pl.axis]
		}
		if p.isText() && pl.axis == horizontal { // the host's font may be a little wider
			c.least += math.Round(scene.FontSlack(p.box.Width())/2) - 1
		}
		pad := func(gap lp.Expr, was float64) {
			switch {
			case g != nil && was < c.snug && (p.isText() || was < 0), p.breaks != nil && was < c.snug:
				pl.open(gap, was, c, cmp.Or(g, &goal{}))
			case !p.isText() && same(was, 0): // a band or a background, which ends where its frame does
				pl.Equal(gap, was, firmCost)
			default:
				pl.keep(gap, was, c)
			}
		}
		pad(s.low.Sub(around.low), s.was.low-around.was.low)
		pad(around.high.Sub(s.high), around.was.high-s.was.high)
	}
	view := pl.span(pl.root)
	for _, ln := range pl.lines {
		for j := range ln.path {
			if s := pl.vertex(ln, j); !ln.afloat {
				pl.AtLeast(s.low.Sub(view.low), min(s.was.low-view.was.low, viewMargin[pl.axis].snug), hardCost)
				pl.AtLeast(view.high.Sub(s.low), min(view.was.high-s.was.low, viewMargin[pl.axis].snug), hardCost)
			}
		}
	}
}

// obstacle is a part, or one segment of a line.
type obstacle struct {
	*span
	across interval // on the other axis
	part   *part
	line   *line
}

func (pl *placer) obstacles() (all []obstacle) {
	for _, p := range pl.parts {
		if !p.afloat {
			all = append(all, obstacle{span: pl.span(p), across: pl.axis.other().of(p.ref), part: p})
		}
	}
	for _, ln := range pl.lines {
		for j := 1; j < len(ln.path) && !ln.afloat; j++ {
			if ln.path[j].Op != 'M' {
				across := pl.axis.other().of(geom.Around(ln.path[j-1].To, ln.path[j].To))
				all = append(all, obstacle{span: pl.segment(ln, j), across: across, line: ln})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b obstacle) int { return cmp.Compare(a.was.middle(), b.was.middle()) })
	return all
}

// segment returns the span of the segment that ends at a vertex.
func (pl *placer) segment(ln *line, j int) *span {
	from, to := pl.axis.at(ln.path[j-1].To), pl.axis.at(ln.path[j].To)
	if v := pl.vertices[ln.Index]; from <= to {
		return &span{v[j-1], v[j], interval{from, to}}
	} else {
		return &span{v[j], v[j-1], interval{to, from}}
	}
}

// separate keeps apart what faces each other along the axis, and parts what a goal says must come apart.
func (pl *placer) separate() {
	all := pl.obstacles()
	var nearer []*obstacle
	for i := range all {
		a := &all[i]
		nearer = nearer[:0]
		for j := i + 1; j < len(all); j++ {
			b := &all[j]
			if !pl.face(a, b) {
				continue
			}
			was := b.was.low - a.was.high
			if was < -.5 {
				pl.overlapping(a, b)
				continue
			}
			// With something between the two, their own gap needs no wish.
			if slices.ContainsFunc(nearer, func(c *obstacle) bool { return c.was.high <= b.was.low && pl.face(c, b) }) {
				continue
			}
			if b.part != nil {
				nearer = append(nearer, b)
			}
			gap, c := b.low.Sub(a.high), pl.gapFor(a, b)
			if g := pl.goalOf[[2]*part{a.part, b.part}]; g != nil && g.axis == pl.axis {
				pl.open(gap, was, c, g)
			} else if a.part != nil && b.part != nil && !a.part.isText() && !b.part.isText() && same(was, 0) && a.across.same(b.across) {
				pl.Equal(gap, was, firmCost) // the cells of a table
				pl.AtLeast(gap, was, hardCost)
			} else if pl.keep(gap, was, c); isNewLane(a, b) || isNewLane(b, a) {
				pl.AtLeast(gap, c.snug, wrapCost-1)
				pl.AtLeast(gap, c.roomy, roomyCost)
			}
		}
	}
}

// face reports whether two obstacles could run into each other along the axis, with no frame to keep them apart.
func (pl *placer) face(a, b *obstacle) bool {
	if a.line != nil && b.line != nil {
		return a.was.size() == 0 && b.was.size() == 0 && a.across.shared(b.across) > 0
	}
	if leaves(a, b) || leaves(b, a) {
		return false
	}
	return a.across.shared(b.across) > 0 && (a.part == nil || b.part == nil || a.part.parent == b.part.parent) ||
		(a.line != nil || b.line != nil) && a.across.shared(b.across) == 0 && min(a.across.size(), b.across.size()) == 0
}

// leaves reports whether a line starts or ends on a node that sticks out of a frame. The frame may then grow over it.
func leaves(a, frame *obstacle) bool {
	return a.line != nil && frame.part != nil && slices.ContainsFunc(a.line.on[:], func(on *part) bool {
		return on != nil && on.within(frame.part) && !frame.part.ref.Holds(on.ref)
	})
}

// isNewLane reports whether a new route runs past a part, and would be glad of more room.
func isNewLane(a, b *obstacle) bool {
	return a.line != nil && a.line.redrawn && a.was.size() == 0 && b.part != nil && b.part != a.line.on[0] && b.part != a.line.on[1]
}

func (pl *placer) gapFor(a, b *obstacle) clearance {
	switch {
	case a.part == nil || b.part == nil:
		return lineGap[pl.axis]
	case a.part.isText() && b.part.isText():
		return textGap[pl.axis]
	case a.part.isText() || b.part.isText():
		return labelGap[pl.axis]
	case pl.areJoined(a.part, b.part):
		return joinedGap[pl.axis]
	}
	return frameGap[pl.axis]
}

// overlapping deals with two obstacles that lie on each other: by a fault, as a badge does, or as a line does on its frame.
func (pl *placer) overlapping(a, b *obstacle) {
	if a.part == nil || b.part == nil {
		if a.part != nil {
			a, b = b, a
		}
		if b.part != nil && b.part.isFrame() && a.was.size() == 0 { // it stays in the frame that it runs in
			pl.keep(a.low.Sub(b.low), a.was.low-b.was.low, lineGap[pl.axis])
			pl.keep(b.high.Sub(a.high), b.was.high-a.was.high, lineGap[pl.axis])
		}
		return
	}
	switch g := pl.goalOf[[2]*part{a.part, b.part}]; {
	case g != nil && g.axis == pl.axis:
		pl.open(b.low.Sub(a.high), b.was.low-a.was.high, pl.gapFor(a, b), g)
	case g != nil:
	case a.part.isText() && b.part.isNode() && b.was.low > a.was.middle(), b.part.isText() && a.part.isNode() && a.was.high < b.was.middle():
		pl.AtLeast(b.low.Sub(a.high), b.was.low-a.was.high, snugCost) // a label gets no deeper into a node
	case a.part.isFrame() && b.part.isFrame() && !a.part.isBadge() && !b.part.isBadge():
		pl.AtLeast(b.low.Sub(a.high), b.was.low-a.was.high, lineUpCost)
	case a.part.ref.Area() < b.part.ref.Area():
		pl.follow(a.span, b.span, anchorOf(a.part, pl.axis), lineUpCost)
	default:
		pl.follow(b.span, a.span, anchorOf(b.part, pl.axis), lineUpCost)
	}
}

func (p *part) isBadge() bool { return p.Shape.IsBadge() }
