package geom

import (
	"math"
	"slices"
	"sync"
)

// Heading is one of the four directions of an orthogonal route.
type Heading uint8

// The headings, clockwise.
const (
	East Heading = iota
	South
	West
	North
)

// Step returns the unit displacement in direction h.
func (h Heading) Step() Point { return [...]Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[h] }

// HeadingOf returns the heading that is nearest to a direction.
func HeadingOf(direction Point) Heading {
	return Heading(int(math.Round(math.Atan2(direction.Y, direction.X)/(math.Pi/2))) & 3)
}

func (h Heading) reverse() Heading { return (h + 2) % 4 }

// Port is a place where a route may start or end.
type Port struct {
	At      Point
	Outward Heading // away from the node that it is on
	Cost    float64 // of choosing it, in pixels of length
}

// Edge is a straight piece of a line.
type Edge struct {
	from, to Point
	box      Box
}

// NewEdge returns the edge between two points.
func NewEdge(from, to Point) Edge { return Edge{from, to, Around(from, to)} }

// Maze is what a route has to get through.
type Maze struct {
	Bounds    Box
	Obstacles []Box  // never entered; a route keeps Clearance from them
	Lines     []Edge // the edges of other connectors and of borders: costly to cross or run along
	Clearance float64
	Stub      float64 // how far a route goes straight on from a port; at least Clearance
}

// What a route pays besides its length, in pixels.
const (
	BendCost     = 40
	CrossingCost = 60
	overlapCost  = 4 // for each pixel that runs along another line
	laneWidth    = 7 // lines closer than this read as one
)

// workspace is the memory of a search. It is large, and is kept for the next one.
type workspace struct {
	grid grid
	cost []float64 // by state
	came []int32   // the state before; for a first state, -1 minus its port
	open frontier
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func (w *workspace) reach(state int, total float64, before int) {
	w.cost[state], w.came[state] = total, int32(before)
	w.open.push(arrival{state, total, total + w.grid.gaps[state/4]})
}

// Route returns the corners of the cheapest orthogonal route from a port of
// one list to a port of the other, or nil if there is none.
func (m *Maze) Route(from, to []Port) []Point {
	if len(from) == 0 || len(to) == 0 {
		return nil
	}
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	g := &w.grid
	g.layOut(m, slices.Concat(from, to))
	goal, exits := NoBox, make([]int, len(to)) // the cell of each port, or -1
	for i, p := range to {
		goal, exits[i] = goal.Union(Around(m.stub(p))), g.cell(m.stub(p))
	}
	g.measureGaps(goal)
	states := 4 * len(g.gaps)
	w.cost, w.came, w.open = filled(w.cost, states, math.Inf(1)), slices.Grow(w.came[:0], states)[:states], w.open[:0]
	for i, p := range from {
		if cell := g.cell(m.stub(p)); cell >= 0 {
			if state, total := 4*cell+int(p.Outward), g.entry(p, m.stub(p)); total < w.cost[state] {
				w.reach(state, total, -1-i)
			}
		}
	}
	turnCosts := [4]float64{0, BendCost, math.Inf(1), BendCost} // by the quarters that a turn goes clockwise
	best, bestState, bestPort := math.Inf(1), -1, Port{}
	for len(w.open) > 0 && w.open[0].atLeast < best {
		a := w.open.pop()
		if a.cost > w.cost[a.state] {
			continue
		}
		cell, heading := a.state/4, Heading(a.state%4)
		turn := func(h Heading) float64 { return turnCosts[(h-heading)%4] }
		for i := 0; i < len(to) && a.atLeast == a.cost; i++ {
			if exits[i] == cell {
				if total := a.cost + turn(to[i].Outward.reverse()) + g.entry(to[i], m.stub(to[i])); total < best {
					best, bestState, bestPort = total, a.state, to[i]
				}
			}
		}
		column, row := cell%len(g.xs), cell/len(g.xs)
		for h := range Heading(4) {
			if h == heading.reverse() {
				continue
			}
			next, price, ok := g.move(cell, column, row, h)
			if state, total := 4*next+int(h), a.cost+price+turn(h); ok && total < w.cost[state] {
				w.reach(state, total, a.state)
			}
		}
	}
	if bestState < 0 {
		return nil
	}
	route, state := []Point{bestPort.At}, bestState
	for ; state >= 0; state = int(w.came[state]) {
		route = appendCorner(route, g.point(state/4))
	}
	route = appendCorner(route, from[-1-state].At)
	slices.Reverse(route)
	return route
}

// stub is where a route is free to turn after it leaves a port.
func (m *Maze) stub(p Port) Point { return p.At.Add(p.Outward.Step().Scale(m.Stub)) }

func appendCorner(route []Point, p Point) []Point {
	if n := len(route); n > 1 && (route[n-2].X == p.X && route[n-1].X == p.X || route[n-2].Y == p.Y && route[n-1].Y == p.Y) {
		route = route[:n-1]
	}
	return append(route, p)
}
