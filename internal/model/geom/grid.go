package geom

import (
	"math"
	"slices"
	"sort"
)

// grid has a line along each side of each obstacle and through each port; a best route needs no others.
type grid struct {
	xs, ys      []float64
	east, south []float64 // by cell: the surcharge on the step to its neighbour
	gaps        []float64 // by cell
	lines       []Edge
}

// layOut makes g the grid of a maze.
func (g *grid) layOut(m *Maze, ports []Port) {
	g.xs, g.ys, g.lines = g.xs[:0], g.ys[:0], m.Lines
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
	for _, line := range m.Lines {
		if b, lane := line.box, math.Ceil(laneWidth)+1; b.Height() == 0 {
			g.ys = append(g.ys, math.Round(b.Top)-lane, math.Round(b.Top)+lane)
		} else if b.Width() == 0 {
			g.xs = append(g.xs, math.Round(b.Left)-lane, math.Round(b.Left)+lane)
		}
	}
	within := func(list []float64, low, high float64) []float64 {
		slices.Sort(list)
		return slices.DeleteFunc(slices.Compact(list), func(x float64) bool { return x < low || x > high })
	}
	g.xs, g.ys = within(g.xs, m.Bounds.Left, m.Bounds.Right), within(g.ys, m.Bounds.Top, m.Bounds.Bottom)
	g.east, g.south = filled(g.east, len(g.xs)*len(g.ys), 0), filled(g.south, len(g.xs)*len(g.ys), 0)
	for _, b := range m.Obstacles {
		const give = 2.5 // an arrow may start a little inside its node
		blocked := func(Point, Point) float64 { return math.Inf(1) }
		g.surcharge(b.Grow(m.Clearance-give, m.Clearance-give), blocked)
	}
	for _, line := range m.Lines {
		g.surcharge(line.box.Grow(laneWidth, laneWidth), func(p, q Point) float64 { return crowding(&line, p, q) })
	}
}

// filled returns n copies of a value, in the memory of room if they fit.
func filled[T any](room []T, n int, value T) []T {
	list := slices.Grow(room[:0], n)[:n]
	for i := range list {
		list[i] = value
	}
	return list
}

// measureGaps notes for each cell the length of the shortest orthogonal way to goal.
func (g *grid) measureGaps(goal Box) {
	g.gaps = g.gaps[:0]
	for _, y := range g.ys {
		down := max(goal.Top-y, y-goal.Bottom, 0)
		for _, x := range g.xs {
			g.gaps = append(g.gaps, max(goal.Left-x, x-goal.Right, 0)+down)
		}
	}
}

// surcharge adds a price to each step that passes through the inside of b.
func (g *grid) surcharge(b Box, price func(p, q Point) float64) {
	left := max(sort.SearchFloat64s(g.xs, b.Left)-1, 0)
	for j := max(sort.SearchFloat64s(g.ys, b.Top)-1, 0); j < len(g.ys) && g.ys[j] < b.Bottom; j++ {
		for i := left; i < len(g.xs) && g.xs[i] < b.Right; i++ {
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
	near := Around(p.At, stub).Grow(laneWidth, laneWidth)
	for i := range g.lines {
		if line := &g.lines[i]; p.Cost > 0 && near.Touches(line.box) {
			price += crowding(line, p.At, stub)
		}
	}
	return price
}

// crowding prices the step from p to q for crossing a line or running along it.
func crowding(line *Edge, p, q Point) float64 {
	switch b := &line.box; {
	case p.Y == q.Y && b.Height() == 0 && math.Abs(b.Top-p.Y) < laneWidth:
		return overlapCost * max(min(max(p.X, q.X), b.Right)-max(min(p.X, q.X), b.Left), 0)
	case p.X == q.X && b.Width() == 0 && math.Abs(b.Left-p.X) < laneWidth:
		return overlapCost * max(min(max(p.Y, q.Y), b.Bottom)-max(min(p.Y, q.Y), b.Top), 0)
	}
	if _, crosses := intersection(p, q, line.from, line.to); crosses {
		return CrossingCost
	}
	return 0
}

// cell returns the cell at p, or -1 if p is not on the grid.
func (g *grid) cell(p Point) int {
	i, onX := slices.BinarySearch(g.xs, p.X)
	j, onY := slices.BinarySearch(g.ys, p.Y)
	if !onX || !onY {
		return -1
	}
	return j*len(g.xs) + i
}

func (g *grid) point(cell int) Point { return Point{g.xs[cell%len(g.xs)], g.ys[cell/len(g.xs)]} }

// move prices the step from a cell, which is in column i and row j.
func (g *grid) move(cell, i, j int, h Heading) (next int, price float64, ok bool) {
	switch width := len(g.xs); {
	case h == East && i+1 < width:
		return cell + 1, g.xs[i+1] - g.xs[i] + g.east[cell], true
	case h == West && i > 0:
		return cell - 1, g.xs[i] - g.xs[i-1] + g.east[cell-1], true
	case h == South && j+1 < len(g.ys):
		return cell + width, g.ys[j+1] - g.ys[j] + g.south[cell], true
	case h == North && j > 0:
		return cell - width, g.ys[j] - g.ys[j-1] + g.south[cell-width], true
	}
	return 0, 0, false
}
