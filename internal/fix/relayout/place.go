package relayout

import (
	"math"
	"slices"
	"sync"

	"widgetlint/internal/base/lp"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/graph"
	"widgetlint/internal/model/scene"
)

// Placing turns all that a reader sees in the layout into wishes on the edges of parts and the bends of lines,
// and takes the change that breaks the least of them. A gap that is too small is to open; any other is to stay.

// What breaking a wish costs, for each pixel. A higher cost wins outright, unless many lower ones add up against it.
const (
	moveCost   = .05 // anything moves
	driftCost  = .4  // a part leaves its place in what is around it
	resizeCost = .6
	edgeCost   = 1.1 // an edge leaves the margin that it shared with others
	roomyCost  = 2   // a gap or a padding is less than comfortable
	swellCost  = 3.5 // a node gets much wider, which for a whole row of them is worse than a wrapped label
	lineUpCost = 4   // parts that were in line no longer are
	wrapCost   = 12
	snugCost   = 20 // a gap or a padding is tight
	equalCost  = 40 // boxes that were equal differ
	firmCost   = 100
	goalCost   = 300  // a fault stays
	hardCost   = 2000 // a new fault comes
)

// span is where something lies on the axis, and where it lay.
type span struct {
	low, high lp.Expr
	was       interval
}

// at returns the point that is a share of the way along the span.
func (s *span) at(share float64) lp.Expr { return s.low.Toward(s.high, share) }

func (s *span) size() lp.Expr { return s.high.Sub(s.low) }

// placer places a layout along one axis.
type placer struct {
	*layout
	*lp.Problem
	axis     axis
	spans    []span      // by part, and last the root's
	vertices [][]lp.Expr // by line, and then by segment of its path
	squeezes []squeeze
	goalOf   map[[2]*part]*goal
}

// squeeze is by how much a text would have to be narrower.
type squeeze struct {
	*part
	by lp.Expr
}

var problems = sync.Pool{New: func() any { return new(lp.Problem) }}

// place moves and sizes the parts, with their lines, so that the goals are met as far as they can be.
func (l *layout) place() {
	for _, g := range l.goals {
		if g.nests() && g.a.isText() && !g.b.isRoot() && !g.b.isRect() && !g.b.pinned && !g.met() {
			l.sizeRound(g.b)
		}
	}
	l.wrapTight()
	for _, a := range []axis{horizontal, vertical} {
		l.solve(a, nil, (*placer).apply)
	}
	for _, p := range l.parts {
		p.ref = p.box
	}
}

// wrapTight wraps the texts for which placing finds no room. A wrap has a price however little it gains,
// which no linear wish can say. So each further try spreads that price over what the last one gained.
func (l *layout) wrapTight() {
	const price, tries = 160, 3
	var squeezed map[*part]float64
	cost := func(p *part) float64 {
		switch by, was := squeezed[p]; {
		case squeezed == nil && l.hasGoal(p):
			return wrapCost
		case squeezed == nil:
			return 1.25 * wrapCost
		case was:
			return wrapCost + price/by
		}
		return wrapCost + price/4
	}
	for i := 0; i < tries && (i == 0 || len(squeezed) > 0); i++ {
		l.solve(horizontal, cost, func(pl *placer) {
			squeezed = map[*part]float64{}
			for _, s := range pl.squeezes {
				if by := pl.Value(s.by); by > .5 {
					squeezed[s.part] = by
				}
			}
		})
	}
	for p, by := range squeezed {
		l.wrapTo(p, p.box.Width()-by)
	}
}

// solve hands on the best placing along an axis, if it finds one. wrapCost is nil unless texts may wrap.
func (l *layout) solve(a axis, wrapCost func(*part) float64, use func(*placer)) {
	problem := problems.Get().(*lp.Problem)
	defer problems.Put(problem)
	problem.Reset()
	pl := &placer{layout: l, Problem: problem, axis: a, goalOf: map[[2]*part]*goal{}}
	for _, g := range l.goals {
		pl.goalOf[[2]*part{g.a, g.b}], pl.goalOf[[2]*part{g.b, g.a}] = g, g
	}
	pl.addParts(wrapCost)
	pl.addLines()
	pl.contain()
	pl.separate()
	pl.align()
	pl.attach()
	if pl.Solve() {
		use(pl)
	}
}

func (pl *placer) span(p *part) *span { return &pl.spans[p.Index] }

// shift returns a new variable for how far something moves. Height is free, so things move down sooner than up.
func (pl *placer) shift(pinned bool) lp.Expr {
	if pinned {
		return lp.Expr{}
	}
	by := pl.Var(moveCost)
	if pl.axis == vertical {
		pl.AtLeast(by, 0, driftCost)
	}
	return by
}

func (pl *placer) addParts(wrapCost func(*part) float64) {
	pl.spans = make([]span, len(pl.parts)+1)
	view := pl.axis.of(pl.root.box)
	pl.spans[len(pl.parts)] = span{lp.Const(view.low), pl.shift(pl.axis == horizontal || !pl.Scene.HasViewBox).Plus(view.high), view}
	shifts := make([]lp.Expr, len(pl.parts))
	for i, p := range pl.parts {
		if first := pl.pictures()[i]; first < i {
			shifts[i] = shifts[first]
		} else {
			shifts[i] = pl.shift(p.pinned)
		}
		now, s := pl.axis.of(p.box), &pl.spans[i]
		*s = span{shifts[i].Plus(now.low), shifts[i].Plus(now.high), pl.axis.of(p.ref)}
		switch {
		case p.pinned:
		case pl.stretches(p):
			s.high = pl.shift(false).Plus(now.high)
			pl.keepSize(p, s)
		case wrapCost != nil && p.isText() && pl.mayWrap(p):
			pl.letWrap(p, s, wrapCost(p))
		}
	}
}

// stretches reports whether a part's size can change along the axis: it is a frame, or a band across one.
func (pl *placer) stretches(p *part) bool {
	if p.isText() || !resizable(p.Shape) {
		return false
	}
	if p.isFrame() {
		return p.isRect() || p.least != geom.Point{}
	}
	return p.isRect() && pl.axis.of(p.Box).size() > .85*pl.axis.of(p.parent.Box).size()
}

func (pl *placer) keepSize(p *part, s *span) {
	size := pl.axis.of(p.box).size()
	if !p.isRect() {
		pl.Equal(s.size(), max(size, pl.axis.at(p.least)), goalCost)
	}
	pl.Equal(s.size(), size, resizeCost)
	if pl.axis == vertical {
		pl.AtLeast(s.size(), size, snugCost)
		return
	}
	const narrowest, mostGrowth = 28, 90
	pl.Equal(s.at(.5), pl.axis.of(p.box).middle(), driftCost)
	pl.AtLeast(s.size(), size, resizeCost)
	if p.isNode() {
		pl.AtLeast(lp.Const(max(1.3*size, size+48)).Sub(s.size()), 0, swellCost)
	}
	pl.AtLeast(lp.Const(size+max(mostGrowth, size/2)).Sub(s.size()), 0, wrapCost+2) // a much wider box looks worse than a second line
	pl.AtLeast(s.size(), .75*size, roomyCost)                                       // several boxes give a little before one gives much
	pl.AtLeast(s.size(), min(size, narrowest), hardCost)
}

// mayWrap reports whether placing may wrap a text. Code and formulas are wrapped only to end a fault of their own.
func (pl *placer) mayWrap(p *part) bool {
	isProse := !p.Inline && !p.Style.Monospace
	return !p.afloat && (isProse || pl.mustFit(p)) && (p.parent.isRoot() || p.parent.isRect()) && pl.wordsOf(p) != nil
}

// letWrap lets a text narrow about its anchor, as far as wrapping would narrow it.
func (pl *placer) letWrap(p *part, s *span, cost float64) {
	by, share, words := pl.Var(cost), scene.AnchorShare(p.Style), pl.wordsOf(p)
	gain := func(lines int) float64 { return max(p.box.Width()-pl.shape(p, words.into(lines)).Width(), 0) }
	pl.AtLeast(by, 0, hardCost)
	pl.AtLeast(lp.Const(gain(2)).Sub(by), 0, equalCost)
	pl.AtLeast(lp.Const(gain(mostLines)).Sub(by), 0, 2*hardCost)
	s.low, s.high = s.low.AddScaled(share, by), s.high.AddScaled(share-1, by)
	pl.squeezes = append(pl.squeezes, squeeze{p, by})
}

func (l *layout) hasGoal(p *part) bool {
	return slices.ContainsFunc(l.goals, func(g *goal) bool { return g.a == p || g.b == p })
}

// addLines gives each bend a variable. A level or upright stretch has one for both its ends, so that it stays so.
func (pl *placer) addLines() {
	pl.vertices = make([][]lp.Expr, len(pl.lines))
	for i, ln := range pl.lines {
		var by lp.Expr
		pl.vertices[i] = make([]lp.Expr, len(ln.path))
		for j, segment := range ln.path {
			if j == 0 || !flat(pl.axis, ln.path[j-1].To, segment.To) {
				by = pl.shift(ln.pinned)
			}
			pl.vertices[i][j] = by.Plus(pl.axis.at(segment.To))
		}
	}
}

// flat reports whether a stretch keeps its coordinate on an axis.
func flat(a axis, p, q geom.Point) bool { return math.Abs(a.at(p)-a.at(q)) < .6 }

// apply takes the solution, in whole pixels.
func (pl *placer) apply() {
	a := pl.axis
	round := func(e lp.Expr, from float64) float64 { return math.Round(pl.Value(e) - from + .01) }
	for _, p := range append(slices.Clip(pl.parts), pl.root) {
		s, now := pl.span(p), a.of(p.box)
		by := round(s.low, now.low)
		growth := round(s.high, now.high) - by
		p.box, p.shift = a.with(p.box, interval{now.low + by, now.high + by + growth}), p.shift.Add(a.step(by))
		p.ref = a.with(p.ref, a.of(p.box))
	}
	for i, ln := range pl.lines {
		by := make([]float64, len(ln.path))
		for j, segment := range ln.path {
			by[j] = round(pl.vertices[i][j], a.at(segment.To))
		}
		if slices.ContainsFunc(by, func(x float64) bool { return x != 0 }) {
			ln.setPath(warp(ln.path, a, by))
		}
	}
}

// warp moves each vertex of a path by its own amount. A curve's control points keep their place between its ends.
func warp(path geom.Path, a axis, by []float64) geom.Path {
	moved := slices.Clone(path)
	for j := range moved {
		s := &moved[j]
		if s.To = s.To.Add(a.step(by[j])); s.Op != 'C' {
			continue
		}
		from, to := a.at(path[j-1].To), a.at(path[j].To)
		for k, control := range []*geom.Point{&s.C1, &s.C2} {
			share := float64(k)
			if math.Abs(to-from) > 1 {
				share = min(max((a.at(*control)-from)/(to-from), 0), 1)
			}
			*control = control.Add(a.step(by[j-1] + share*(by[j]-by[j-1])))
		}
	}
	return moved
}

// pictures returns, for each part, the first of the marks that it forms one picture with. Those move as one.
func (d *diagram) pictures() []int {
	const near = 8
	if d.firstMarks != nil {
		return d.firstMarks
	}
	first := make([]int, len(d.Parts))
	isDetail := func(p *graph.Part) bool {
		return p.Kind == graph.Mark && p.Line == nil && (p.Parent == nil || p.Box.Width() < .85*p.Parent.Box.Width()) &&
			p.Box.Width() < .85*d.Scene.View.Width()
	}
	for i, p := range d.Parts {
		first[i] = i
		for j, q := range d.Parts[:i] {
			oneCopy := p.Use != nil && p.Use == q.Use
			if old := first[i]; first[j] != old && (oneCopy || isDetail(p) && isDetail(q) && p.Parent == q.Parent && p.Box.Gap(q.Box) < near) {
				from, to := max(old, first[j]), min(old, first[j])
				for k := range first[:i+1] {
					if first[k] == from {
						first[k] = to
					}
				}
			}
		}
	}
	d.firstMarks = first
	return first
}
