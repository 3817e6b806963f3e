package geom

import (
	"math"
	"slices"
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

func (h Heading) reverse() Heading { return (h + 2) % 4 }

// Port is a place where a route may start or end.
type Port struct {
	At      Point
	Outward Heading // away from the node that it is on
	Cost    float64 // of choosing it, in pixels of length
}

// Maze is what a route has to get through.
type Maze struct {
	Bounds    Box
	Obstacles []Box // never entered; a route keeps Clearance from them
	Lines     []Box // other connectors and borders, as flat boxes: costly to cross or run along
	Clearance float64
}

// What a route pays besides its length, in pixels.
const (
	BendCost     = 40
	crossingCost = 25
	overlapCost  = 4 // for each pixel that runs along another line
	laneWidth    = 7 // lines closer than this read as one
)

// Route returns the corners of the cheapest orthogonal route from a port of
// one list to a port of the other, or nil if there is none.
func (m Maze) Route(from, to []Port) []Point {
	g := m.grid(slices.Concat(from, to))
	cost := make([]float64, 4*len(g.xs)*len(g.ys))
	for i := range cost {
		cost[i] = math.Inf(1)
	}
	came := make([]int32, len(cost)) // the state before; for a first state, -1 minus its port
	var open frontier
	goal := NoBox
	for _, p := range to {
		goal = goal.Union(Around(m.stub(p)))
	}
	reach := func(state int, total float64, before int) {
		if total < cost[state] {
			cost[state], came[state] = total, int32(before)
			open.push(arrival{state, total, total + goal.gap(g.point(state/4))})
		}
	}
	for i, p := range from {
		if cell, ok := g.cell(m.stub(p)); ok {
			reach(4*cell+int(p.Outward), g.entry(p, m.stub(p)), -1-i)
		}
	}
	best, bestState, bestPort := math.Inf(1), -1, Port{}
	for len(open) > 0 && open[0].atLeast < best {
		a := open.pop()
		if a.cost > cost[a.state] {
			continue
		}
		cell, heading := a.state/4, Heading(a.state%4)
		turn := func(h Heading) float64 {
			return [...]float64{0, BendCost, math.Inf(1), BendCost}[(h+4-heading)%4]
		}
		for i := 0; i < len(to) && a.atLeast == a.cost; i++ {
			if p := to[i]; g.point(cell) == m.stub(p) {
				if total := a.cost + turn(p.Outward.reverse()) + g.entry(p, m.stub(p)); total < best {
					best, bestState, bestPort = total, a.state, p
				}
			}
		}
		for h := range Heading(4) {
			if next, price, ok := g.move(cell, h); ok {
				reach(4*next+int(h), a.cost+price+turn(h), a.state)
			}
		}
	}
	if bestState < 0 {
		return nil
	}
	route, state := []Point{bestPort.At}, bestState
	for ; state >= 0; state = int(came[state]) {
		route = appendCorner(route, g.point(state/4))
	}
	route = appendCorner(route, from[-1-state].At)
	slices.Reverse(route)
	return route
}

// stub is where a route is free to turn after it leaves a port.
func (m Maze) stub(p Port) Point { return p.At.Add(p.Outward.Step().Scale(m.Clearance)) }

func appendCorner(route []Point, p Point) []Point {
	if n := len(route); n > 1 && (route[n-2].X == p.X && route[n-1].X == p.X || route[n-2].Y == p.Y && route[n-1].Y == p.Y) {
		route = route[:n-1]
	}
	return append(route, p)
}
