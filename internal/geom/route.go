package geom

import (
	"container/heap"
	"math"
	"slices"
	"sort"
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
	reach := func(state int, total float64, before int) {
		if total < cost[state] {
			cost[state], came[state] = total, int32(before)
			heap.Push(&open, arrival{state, total})
		}
	}
	for i, p := range from {
		if cell, ok := g.cell(m.stub(p)); ok {
			reach(4*cell+int(p.Outward), g.entry(p, m.stub(p)), -1-i)
		}
	}
	best, bestState, bestPort := math.Inf(1), -1, Port{}
	for open.Len() > 0 && open[0].cost < best {
		a := heap.Pop(&open).(arrival)
		if a.cost > cost[a.state] {
			continue
		}
		cell, heading := a.state/4, Heading(a.state%4)
		turn := func(h Heading) float64 {
			return [...]float64{0, BendCost, math.Inf(1), BendCost}[(h+4-heading)%4]
		}
		for _, p := range to {
			if g.point(cell) == m.stub(p) {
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

// grid has a line along each side of each obstacle and through each port; a best route needs no others.
type grid struct {
	xs, ys      []float64
	east, south []float64 // by cell: the surcharge on the step to its neighbour
	lines       []Box
}

func (m Maze) grid(ports []Port) *grid {
	g := &grid{lines: m.Lines}
	add := func(b Box) {
		g.xs, g.ys = append(g.xs, b.Left, b.Right), append(g.ys, b.Top, b.Bottom)
	}
	for _, p := range ports {
		add(Around(m.stub(p)))
	}
	for _, b := range m.Obstacles {
		b = b.Grow(m.Clearance, m.Clearance)
		add(Box{math.Floor(b.Left), math.Floor(b.Top), math.Ceil(b.Right), math.Ceil(b.Bottom)})
	}
	for _, b := range m.Lines {
		if lane := math.Ceil(laneWidth) + 1; b.Height() == 0 {
			g.ys = append(g.ys, math.Round(b.Top)-lane, math.Round(b.Top)+lane)
		} else {
			g.xs = append(g.xs, math.Round(b.Left)-lane, math.Round(b.Left)+lane)
		}
	}
	within := func(list []float64, low, high float64) []float64 {
		slices.Sort(list)
		return slices.DeleteFunc(slices.Compact(list), func(x float64) bool { return x < low || x > high })
	}
	g.xs, g.ys = within(g.xs, m.Bounds.Left, m.Bounds.Right), within(g.ys, m.Bounds.Top, m.Bounds.Bottom)
	g.east, g.south = make([]float64, len(g.xs)*len(g.ys)), make([]float64, len(g.xs)*len(g.ys))
	for _, b := range m.Obstacles {
		const give = 2.5 // an arrow may start a little inside its node
		blocked := func(Point, Point) float64 { return math.Inf(1) }
		g.surcharge(b.Grow(m.Clearance-give, m.Clearance-give), blocked)
	}
	for _, line := range m.Lines {
		g.surcharge(line.Grow(laneWidth, laneWidth), func(p, q Point) float64 { return crowding(line, p, q) })
	}
	return g
}

// surcharge adds a price to each step that passes through the inside of b.
func (g *grid) surcharge(b Box, price func(p, q Point) float64) {
	for j := max(sort.SearchFloat64s(g.ys, b.Top)-1, 0); j < len(g.ys) && g.ys[j] < b.Bottom; j++ {
		for i := max(sort.SearchFloat64s(g.xs, b.Left)-1, 0); i < len(g.xs) && g.xs[i] < b.Right; i++ {
			cell, p := j*len(g.xs)+i, Point{g.xs[i], g.ys[j]}
			if i+1 < len(g.xs) && p.Y > b.Top && g.xs[i+1] > b.Left {
				g.east[cell] += price(p, Point{g.xs[i+1], p.Y})
			}
			if j+1 < len(g.ys) && p.X > b.Left && g.ys[j+1] > b.Top {
				g.south[cell] += price(p, Point{p.X, g.ys[j+1]})
			}
		}
	}
}

// entry prices a port. The arrow's own, free port may be shared with another line on purpose.
func (g *grid) entry(p Port, stub Point) float64 {
	price := p.Cost
	for _, line := range g.lines {
		if p.Cost > 0 {
			price += crowding(line, p.At, stub)
		}
	}
	return price
}

// crowding prices the step from p to q for crossing a line or running along it.
func crowding(line Box, p, q Point) float64 {
	step, level := Around(p, q), p.Y == q.Y
	switch {
	case level != (line.Height() == 0) && step.Touches(line):
		return crossingCost
	case level && line.Height() == 0 && math.Abs(line.Top-p.Y) < laneWidth:
		return overlapCost * max(step.Intersect(line).Width(), 0)
	case !level && line.Width() == 0 && math.Abs(line.Left-p.X) < laneWidth:
		return overlapCost * max(step.Intersect(line).Height(), 0)
	}
	return 0
}

func (g *grid) cell(p Point) (int, bool) {
	i, onX := slices.BinarySearch(g.xs, p.X)
	j, onY := slices.BinarySearch(g.ys, p.Y)
	return j*len(g.xs) + i, onX && onY
}

func (g *grid) point(cell int) Point { return Point{g.xs[cell%len(g.xs)], g.ys[cell/len(g.xs)]} }

func (g *grid) move(cell int, h Heading) (next int, price float64, ok bool) {
	i, j := cell%len(g.xs)+int(h.Step().X), cell/len(g.xs)+int(h.Step().Y)
	if i < 0 || i >= len(g.xs) || j < 0 || j >= len(g.ys) {
		return 0, 0, false
	}
	next, surcharges := j*len(g.xs)+i, g.south
	if h == East || h == West {
		surcharges = g.east
	}
	return next, g.point(cell).Distance(g.point(next)) + surcharges[min(cell, next)], true
}

type arrival struct {
	state int // 4 × cell + heading
	cost  float64
}

// frontier is a heap of arrivals, cheapest first.
type frontier []arrival

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].cost < f[j].cost }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(a any)        { *f = append(*f, a.(arrival)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
