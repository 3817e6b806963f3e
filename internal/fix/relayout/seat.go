package relayout

import (
	"cmp"
	"math"
	"slices"

	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/graph"
	"widgetlint/internal/model/scene"
)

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
