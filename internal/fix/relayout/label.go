package relayout

import (
	"math"
	"slices"

	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/graph"
)

// label finds a place for each free text that is afloat, that a changed line strikes, or that its own line has left.
// Where the best place is too small, it adds the goals that open it.
func (l *layout) label() {
	for _, p := range l.parts {
		if (p.mayFloat() || !p.pinned && p.isNode() && p.Line != nil) && l.isDisturbed(p) {
			p.afloat = true
		}
	}
	for _, p := range l.parts {
		if p.afloat {
			if b := l.blockOf(p); b != nil {
				b.settle(b.bestSeat(mostLines))
			}
		}
	}
}

func (l *layout) isDisturbed(p *part) bool {
	own := l.line(p.Line)
	left := own != nil && own.redrawn && p.Follows == nil && own.outline.Gap(p.box) > max(own.Outline().Gap(p.Box), besideGap)+2
	return left || !l.staysBySubject(p, p.box) || p.isText() && slices.ContainsFunc(l.lines, func(ln *line) bool { return l.strikesAnew(ln, p) })
}

func (l *layout) strikesAnew(ln *line, text *part) bool {
	return ln.Stroked() && !ln.afloat && strikes(ln.outline, text.box) && (ln.redrawn || !strikes(ln.Outline(), text.Box)) && !l.hasGap(ln, text)
}

func strikes(o geom.Outline, text geom.Box) bool {
	return o.LengthIn(text.Grow(-1, -1), geom.Identity) > 0
}

// besideGap is how far from its line a label is set.
const besideGap = 6

// block is the parts that move as one: the lines of a text with their swatch, or a plate with its text.
type block struct {
	*layout
	members []*part // the first is the one that the others go by
	box     geom.Box
	own     *line // the line that it names, or nil

	solids  []solid
	strokes []*line
}

// solid is something that a block keeps off. If it is hollow, only its border is.
type solid struct {
	*part
	hollow bool
}

// blockOf returns the block that a part is in, or nil if that cannot move.
func (l *layout) blockOf(p *part) *block {
	head := func(p *part) *part {
		for p.Follows != nil {
			p = l.part(p.Follows)
		}
		if p.parent.isNode() && p.parent.Line != nil {
			return p.parent
		}
		return p
	}
	b := &block{layout: l, members: []*part{head(p)}, box: head(p).box, own: l.line(head(p).Line)}
	for _, q := range l.parts {
		if q != b.members[0] && head(q) == b.members[0] {
			b.members, b.box = append(b.members, q), b.box.Union(q.box)
		}
	}
	if slices.ContainsFunc(b.members, func(q *part) bool { return q.pinned }) {
		return nil
	}
	region := b.box.Grow(b.box.Width()+farthestMove, farthestMove+b.box.Height()*mostLines)
	if b.own != nil {
		region = region.Union(b.own.box.Grow(b.box.Width()+graph.Beside, b.box.Height()*mostLines+graph.Beside))
	}
	b.gather(region)
	return b
}

// gather lists what is in the way in a region.
func (b *block) gather(region geom.Box) {
	first := b.members[0]
	for _, p := range b.parts {
		isBackdrop := p.Kind == graph.Mark && p.Order < first.Order && p.Box.Holds(first.Box)
		switch {
		case !p.box.Touches(region) || slices.Contains(b.members, p) || p.afloat || isBackdrop:
		case p.isFrame() && (first.within(p) || b.own != nil && !p.isNode() && (p.Order < first.Order || !p.Shape.Filled())):
			b.solids = append(b.solids, solid{p, true})
		case !p.parent.isNode() || first.within(p.parent):
			b.solids = append(b.solids, solid{p, false})
		}
	}
	for _, ln := range b.lines {
		if ln.Stroked() && !ln.afloat && ln.box.Touches(region) && (ln != b.own || first.isText()) {
			b.strokes = append(b.strokes, ln)
		}
	}
}

// crowded stands for the fault that a label has if its new place cannot be opened.
var crowded Fault = Collision{}

// settle moves the block to a seat, unless a line would still strike it there.
func (b *block) settle(s seat) {
	for _, p := range b.members {
		p.afloat = false
	}
	if s.struck || math.IsInf(s.cost, 1) {
		return
	}
	first := b.members[0]
	if first.isText() {
		b.wrap(first, s.breaks)
		first.ref = first.box
	}
	old := first.parent
	for _, p := range b.members {
		p.moveBy(s.by)
		b.growTo(p.box.Bottom)
	}
	if b.own != nil {
		home := b.containerAt(first.box.Center())
		for _, p := range b.members {
			if p.parent == old {
				p.parent = home
			}
		}
	}
	for _, blocker := range s.blockers {
		for _, p := range b.members {
			if p.box.Grow(4, 2).Touches(blocker.box) || p.within(blocker) {
				b.want(p, blocker, crowded)
			}
		}
	}
}

// containerAt returns the smallest frame around a point that is no node.
func (l *layout) containerAt(at geom.Point) *part {
	smallest := l.root
	for _, p := range l.parts {
		if p.isFrame() && !p.isNode() && p.box.Has(at) && p.box.Area() <= smallest.box.Area() {
			smallest = p
		}
	}
	return smallest
}
