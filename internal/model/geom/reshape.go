package geom

import (
	"slices"
)

// Transformed returns where p goes.
func (p Path) Transformed(m Matrix) Path {
	moved := slices.Clone(p)
	for i := range moved {
		s := &moved[i]
		if s.To = m.Apply(s.To); s.Op == 'C' {
			s.C1, s.C2 = m.Apply(s.C1), m.Apply(s.C2)
		}
	}
	return moved
}

// Reversed returns an open path from its finish to its start.
func (p Path) Reversed() (back Path) {
	for i, s := range slices.Backward(p) {
		if back == nil {
			back = back.Through(s.To)
		}
		if i > 0 {
			back = append(back, Segment{s.Op, s.C2, s.C1, p[i-1].To})
		}
	}
	return back
}

// Until returns the first part of a segment that starts at a point, up to a share t of its parameter.
func (s Segment) Until(from Point, t float64) Segment {
	if s.Op != 'C' {
		return Segment{Op: s.Op, To: from.Toward(s.To, t)}
	}
	first, middle := from.Toward(s.C1, t), s.C1.Toward(s.C2, t)
	second := first.Toward(middle, t)
	return Segment{'C', first, second, second.Toward(middle.Toward(s.C2.Toward(s.To, t), t), t)}
}

// Corners returns the points of an orthogonal line at which it starts, turns and ends.
func Corners(points []Point) (corners []Point) {
	for _, p := range points {
		corners = appendCorner(corners, p)
	}
	return corners
}
