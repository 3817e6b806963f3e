package relayout

import (
	"math"

	"widgetlint/internal/model/geom"
)

// axis is a direction of the plane. Parts are placed along one at a time.
type axis uint8

const (
	horizontal axis = iota
	vertical
)

func (a axis) other() axis { return 1 - a }

func (a axis) at(p geom.Point) float64 { return [...]float64{p.X, p.Y}[a] }

// step returns a displacement along the axis.
func (a axis) step(by float64) geom.Point { return [...]geom.Point{{X: by}, {Y: by}}[a] }

func (a axis) of(b geom.Box) interval {
	return [...]interval{{b.Left, b.Right}, {b.Top, b.Bottom}}[a]
}

// with returns a box that covers another interval of the axis.
func (a axis) with(b geom.Box, i interval) geom.Box {
	if a == horizontal {
		b.Left, b.Right = i.low, i.high
	} else {
		b.Top, b.Bottom = i.low, i.high
	}
	return b
}

type interval struct{ low, high float64 }

func (i interval) size() float64   { return i.high - i.low }
func (i interval) middle() float64 { return (i.low + i.high) / 2 }

// shared returns how much two intervals overlap. It is negative for a gap.
func (i interval) shared(o interval) float64 { return min(i.high, o.high) - max(i.low, o.low) }

// shareAt returns how far along the interval x is, from 0 to 1.
func (i interval) shareAt(x float64) float64 {
	if i.size() <= 0 {
		return 0
	}
	return min(max((x-i.low)/i.size(), 0), 1)
}

// same reports whether two coordinates were meant to be equal.
func same(a, b float64) bool { return math.Abs(a-b) < 1.1 }

func (i interval) same(o interval) bool { return same(i.low, o.low) && same(i.high, o.high) }
