// Package geom is the plane geometry behind a diagram: boxes, transforms,
// SVG paths as polygons, a spatial index and a router for arrows.
package geom

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// Point is a position or a displacement.
type Point struct{ X, Y float64 }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Scale returns p·k.
func (p Point) Scale(k float64) Point { return Point{p.X * k, p.Y * k} }

// Distance returns how far p is from q.
func (p Point) Distance(q Point) float64 { return math.Sqrt((p.X-q.X)*(p.X-q.X) + (p.Y-q.Y)*(p.Y-q.Y)) }

// Toward returns the point that is a share t of the way from p to q.
func (p Point) Toward(q Point, t float64) Point { return p.Add(q.Sub(p).Scale(t)) }

// Box is a rectangle with upright sides.
type Box struct{ Left, Top, Right, Bottom float64 }

// NoBox is the box around nothing; a union starts from it.
var NoBox = Box{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}

// Rect returns the box at x, y of the given size.
func Rect(x, y, width, height float64) Box { return Box{x, y, x + width, y + height} }

// Around returns the smallest box that holds the points.
func Around(points ...Point) Box {
	b := NoBox
	for _, p := range points {
		if math.IsNaN(p.X + p.Y) {
			return NoBox
		}
		b.Include(&Box{p.X, p.Y, p.X, p.Y})
	}
	return b
}

// Width returns the horizontal size.
func (b Box) Width() float64 { return b.Right - b.Left }

// Height returns the vertical size.
func (b Box) Height() float64 { return b.Bottom - b.Top }

// Area returns width times height.
func (b Box) Area() float64 { return b.Width() * b.Height() }

// Center returns the middle.
func (b Box) Center() Point { return Point{(b.Left + b.Right) / 2, (b.Top + b.Bottom) / 2} }

// Corners returns the corners, clockwise from the top left.
func (b Box) Corners() []Point {
	return []Point{{b.Left, b.Top}, {b.Right, b.Top}, {b.Right, b.Bottom}, {b.Left, b.Bottom}}
}

// Border returns the corners, and the first one again.
func (b Box) Border() []Point { return append(b.Corners(), Point{b.Left, b.Top}) }

// Grow returns b with a margin on each side. A negative margin shrinks it.
func (b Box) Grow(x, y float64) Box { return Box{b.Left - x, b.Top - y, b.Right + x, b.Bottom + y} }

// Whole returns the smallest box around b whose sides are on whole numbers.
func (b Box) Whole() Box {
	const dust = 1e-6
	return Box{math.Floor(b.Left + dust), math.Floor(b.Top + dust), math.Ceil(b.Right - dust), math.Ceil(b.Bottom - dust)}
}

// Shifted returns b moved by a displacement.
func (b Box) Shifted(by Point) Box {
	return Box{b.Left + by.X, b.Top + by.Y, b.Right + by.X, b.Bottom + by.Y}
}

// Beyond returns, for each heading, how far b reaches past that side of frame. It is negative inside.
func (b Box) Beyond(frame Box) [4]float64 {
	return [...]float64{
		East: b.Right - frame.Right, South: b.Bottom - frame.Bottom, West: frame.Left - b.Left, North: frame.Top - b.Top,
	}
}

// Exits returns the four straight moves, in whole pixels, that take b off an obstacle. The shortest is first.
func (b Box) Exits(obstacle Box) []Point {
	moves := []Point{
		{X: math.Ceil(obstacle.Right - b.Left)}, {Y: math.Ceil(obstacle.Bottom - b.Top)},
		{X: -math.Ceil(b.Right - obstacle.Left)}, {Y: -math.Ceil(b.Bottom - obstacle.Top)},
	}
	slices.SortStableFunc(moves, func(p, q Point) int { return cmp.Compare(p.Distance(Point{}), q.Distance(Point{})) })
	return moves
}

// Distance returns how far p is from b, which is 0 inside it.
func (b Box) Distance(p Point) float64 {
	return math.Hypot(max(b.Left-p.X, p.X-b.Right, 0), max(b.Top-p.Y, p.Y-b.Bottom, 0))
}

// Gap returns the distance between two boxes, which is 0 if they touch.
func (b Box) Gap(o Box) float64 {
	return math.Hypot(max(b.Left-o.Right, o.Left-b.Right, 0), max(b.Top-o.Bottom, o.Top-b.Bottom, 0))
}

// Union returns the smallest box that holds both.
func (b Box) Union(o Box) Box {
	return Box{min(b.Left, o.Left), min(b.Top, o.Top), max(b.Right, o.Right), max(b.Bottom, o.Bottom)}
}

// Include grows b to hold o. It is Union for a hot loop, where min and max are slow for minding NaN.
func (b *Box) Include(o *Box) {
	if !(b.Left <= o.Left) {
		b.Left = o.Left
	}
	if !(b.Top <= o.Top) {
		b.Top = o.Top
	}
	if !(b.Right >= o.Right) {
		b.Right = o.Right
	}
	if !(b.Bottom >= o.Bottom) {
		b.Bottom = o.Bottom
	}
}

// Intersect returns what both cover. Its width or height is negative if they are apart.
func (b Box) Intersect(o Box) Box {
	return Box{max(b.Left, o.Left), max(b.Top, o.Top), min(b.Right, o.Right), min(b.Bottom, o.Bottom)}
}

// Touches reports whether the boxes share a point.
func (b Box) Touches(o Box) bool {
	return b.Left <= o.Right && o.Left <= b.Right && b.Top <= o.Bottom && o.Top <= b.Bottom
}

// Has reports whether p is inside b or on its edge.
func (b Box) Has(p Point) bool {
	return b.Left <= p.X && p.X <= b.Right && b.Top <= p.Y && p.Y <= b.Bottom
}

// Holds reports whether all of inner is inside b.
func (b Box) Holds(inner Box) bool {
	return b.Left <= inner.Left && inner.Right <= b.Right && b.Top <= inner.Top && inner.Bottom <= b.Bottom
}

// Sane reports whether b is finite and of a size that a browser can draw.
func (b Box) Sane() bool {
	const far = 1e9
	return Box{-far, -far, far, far}.Holds(b) && b.Left <= b.Right
}

// Clip returns the shares of the way from p to q between which the segment is inside b.
func (b Box) Clip(p, q Point) (from, to float64, ok bool) {
	from, to = 0, 1
	axis := func(start, delta, low, high float64) bool {
		if delta == 0 {
			return low <= start && start <= high
		}
		enter, leave := (low-start)/delta, (high-start)/delta
		from, to = max(from, min(enter, leave)), min(to, max(enter, leave))
		return low <= high && from <= to
	}
	ok = axis(p.X, q.X-p.X, b.Left, b.Right) && axis(p.Y, q.Y-p.Y, b.Top, b.Bottom)
	return from, to, ok
}

// Format writes a number with at most one decimal.
func Format(x float64) string {
	if x = math.Round(x*10)/10 + 0; math.Abs(x) < 1e9 && x == math.Trunc(x) {
		return strconv.Itoa(int(x))
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
