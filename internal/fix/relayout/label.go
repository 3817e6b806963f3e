package relayout

import (
	"cmp"
	"math"
	"slices"

	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/graph"
	"widgetlint/internal/model/scene"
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

// move is a displacement, and what is to be said against it.
type move struct {
	by   geom.Point
	cost float64
}

// seat is a place for a block.
type seat struct {
	move
	breaks   []int
	struck   bool    // a line runs through it
	blockers []*part // that would have to give way
}

func (s *seat) isFree() bool { return !s.struck && s.blockers == nil && !math.IsInf(s.cost, 1) }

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

// farthestMove is how far a label that names no line may move and still be read with what it stood by.
const farthestMove = 64

// bestSeat tries the places around the block and along its line, and then the same with more lines of text, up to some.
func (b *block) bestSeat(mostLines int) seat {
	const narrowest = 56
	lineCosts := [...]float64{1: 0, 2: 24, 3: 96}
	first, best := b.members[0], seat{move: move{cost: math.Inf(1)}}
	for lines := 1; lines <= mostLines && best.cost > lineCosts[lines]; lines++ {
		box, breaks := b.box, first.breaks
		if lines > 1 {
			if len(b.members) > 1 || !first.isText() || box.Width() < narrowest || b.wordsOf(first) == nil {
				break
			}
			breaks = b.wordsOf(first).into(lines)
			box = b.shape(first, breaks)
		}
		moves := b.moves(box)
		slices.SortFunc(moves, func(p, q move) int {
			if p.cost != q.cost {
				return cmp.Compare(p.cost, q.cost)
			}
			return cmp.Or(cmp.Compare(p.by.Y, q.by.Y), cmp.Compare(q.by.X, p.by.X)) // a label is looked for above or to the right
		})
		for _, next := range moves {
			m := seat{move: next, breaks: breaks}
			if m.cost += lineCosts[lines]; m.cost >= best.cost {
				break
			}
			if b.judge(&m, box.Shifted(m.by), best.cost); m.cost < best.cost {
				best = m
			}
		}
	}
	return best
}

// moves returns the moves that are worth a try, each with the cost of its length.
func (b *block) moves(box geom.Box) (moves []move) {
	from, weight := b.box.Center().Sub(box.Center()), 1.
	if b.own != nil {
		weight = .4
		moves = b.alongLine(box)
	}
	if first := b.members[0]; !first.isText() && b.own != nil { // a chip stays on its line
		return moves
	}
	xs, ys := []float64{0}, []float64{0, math.Round(from.Y)}
	exits := func(o geom.Box) {
		xs = append(xs, math.Ceil(o.Right-box.Left), math.Floor(o.Left-box.Right))
		ys = append(ys, math.Ceil(o.Bottom-box.Top), math.Floor(o.Top-box.Bottom))
	}
	near := box.Grow(graph.Beside, graph.Beside)
	for _, s := range b.solids {
		if s.box.Touches(near) && s.hollow {
			xs = append(xs, math.Ceil(s.box.Left+besideGap-box.Left), math.Floor(s.box.Right-besideGap-box.Right))
			ys = append(ys, math.Ceil(s.box.Top+besideGap-box.Top), math.Floor(s.box.Bottom-besideGap-box.Bottom))
		}
		if s.box.Touches(near) {
			exits(s.box.Grow(besideGap, besideGap-2))
		}
	}
	for _, ln := range b.strokes {
		for p, q := range ln.outline.Edges() {
			if enter, leave, meets := near.Clip(p, q); meets && len(xs) < 40 {
				exits(geom.Around(p.Toward(q, enter), p.Toward(q, leave)).Grow(besideGap, besideGap-2))
			}
		}
	}
	view := b.root.box.Grow(-besideGap, -besideGap)
	xs = append(xs, -8, 8, -16, 16, -28, 28, math.Ceil(view.Left-box.Left), math.Floor(view.Right-box.Right))
	ys = append(ys, -8, 8, -16, 16, math.Ceil(view.Top-box.Top))
	slices.Sort(xs)
	slices.Sort(ys)
	ys = slices.Compact(ys)
	for _, x := range slices.Compact(xs) {
		for _, y := range ys {
			by := geom.Point{X: x, Y: y}
			if b.sketchy && x != 0 && y != 0 {
				continue
			}
			if distance := by.Distance(from); distance <= farthestMove || b.own != nil && math.Abs(y) <= farthestMove {
				moves = append(moves, move{by: by, cost: weight * (distance + (math.Abs(x)+math.Abs(y-from.Y))/4)})
			}
		}
	}
	return moves
}

// alongLine returns the moves to each side of each stretch of the block's line. One as far along it as before costs least.
func (b *block) alongLine(box geom.Box) (moves []move) {
	places := 16.
	if b.sketchy {
		places = 6
	}
	way, first := b.own.outline, b.members[0]
	was := b.own.Outline().ShareAt(first.Box.Center())
	for i := 1.; i < places; i++ {
		at, ahead := way.At(i/places), way.At(i/places+.001)
		normal := geom.Point{X: at.Y - ahead.Y, Y: ahead.X - at.X}.Scale(1 / max(at.Distance(ahead), 1e-9))
		reach := math.Abs(normal.X)*(box.Width()/2+besideGap) + math.Abs(normal.Y)*(box.Height()/2+besideGap-1)
		if !first.isText() {
			reach = 0
		}
		for _, side := range []float64{-reach, reach} {
			by := at.Add(normal.Scale(side)).Sub(box.Center())
			by = geom.Point{X: math.Round(by.X), Y: math.Round(by.Y)}
			moves = append(moves, move{by: by, cost: .1*by.Distance(geom.Point{}) + 40*math.Abs(i/places-was) + 4})
		}
	}
	return moves
}

// judge adds to a seat's cost what is wrong with the block standing in a box. It stops at a cost that is too high.
func (b *block) judge(s *seat, box geom.Box, enough float64) {
	const misreadCost, cutCost, blockedCost, struckCost = 60, 100, 120, 600
	first, view := b.members[0], b.root.box.Grow(-3, -2)
	if b.Scene.HasViewBox {
		view.Bottom += farthestMove
	}
	if !view.Holds(box) || b.own == nil && !first.parent.box.Grow(0, farthestMove/2).Has(box.Center()) {
		s.cost = math.Inf(1)
		return
	}
	clear := box.Grow(scene.FontSlack(box.Width())/2+2, 2)
	for _, o := range b.solids {
		if s.cost >= enough {
			return
		}
		inside := o.hollow && o.box.Holds(clear)
		mustBeIn := o.hollow && b.own == nil
		if inside || !mustBeIn && !o.box.Touches(clear) || !o.hollow && !o.isRect() && o.Shape.Closed && !o.meets(clear) {
			continue
		}
		shared := o.box.Intersect(clear)
		if s.cost += blockedCost + 4*math.Abs(min(shared.Width(), shared.Height())); o.pinned {
			s.cost += struckCost
		}
		s.blockers = append(s.blockers, o.part)
	}
	gap := 0.
	if b.own != nil && first.isText() && s.cost < enough {
		gap = b.own.outline.Gap(box)
		s.cost += 4*max(gap-besideGap-2, 0) + misreadCost*float64(count(!b.own.redrawn && b.containerAt(box.Center()) != first.parent))/2
	}
	if s.cost < enough && (gap > graph.Beside-4 || !b.staysBySubjects(box, s.by)) {
		s.cost = math.Inf(1)
	}
	for _, ln := range b.strokes {
		if s.cost >= enough {
			return
		}
		if !ln.box.Touches(clear.Grow(gap, gap)) {
			continue
		}
		if ln.outline.LengthIn(clear, geom.Identity) > 0 {
			if s.by != (geom.Point{}) || s.breaks != nil || !b.canCut(ln, first) {
				s.cost += struckCost
			} else if !s.struck {
				s.cost += cutCost * float64(1+count(b.own != nil))
			}
			s.struck = true
		} else if b.own != nil && ln != b.own && ln.Role == scene.Connector && ln.outline.Gap(box) < gap-1 {
			s.cost += misreadCost
		}
	}
}

// staysBySubjects reports whether each member would still be read with what it names, if the block moved to a box.
func (b *block) staysBySubjects(box geom.Box, by geom.Point) bool {
	if len(b.members) == 1 { // it may have been wrapped
		return b.staysBySubject(b.members[0], box)
	}
	return !slices.ContainsFunc(b.members, func(p *part) bool { return !b.staysBySubject(p, p.box.Shifted(by)) })
}

// meets reports whether a round or pointed shape reaches into a box.
func (p *part) meets(box geom.Box) bool {
	back := geom.Stretching(p.box, p.Box)
	return p.depth(box.Center()) > 0 || p.Shape.Outline().LengthIn(back.ApplyBox(box), geom.Identity) > 0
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
