package geom

import "math"

// Direction returns the unit vector in which the line leaves one of its ends: 0 for its start, 1 for its finish.
func (o Outline) Direction(end int) Point {
	run, at, step := o[0], 0, 1
	if end == 1 {
		run = o[len(o)-1]
		at, step = len(run)-1, -1
	}
	for i := at + step; 0 <= i && i < len(run); i += step {
		if length := run[at].Distance(run[i]); length > 0 {
			return run[at].Sub(run[i]).Scale(1 / length)
		}
	}
	return Point{}
}

// Stretch is a piece of line that two outlines have in common.
type Stretch struct {
	From, To Point
	Opposed  bool // they run along it in opposite directions
}

// Shared returns the pieces of o that run parallel to other, and no more than gap away from it.
func (o Outline) Shared(other Outline, gap float64) (shared []Stretch) {
	const parallel = .05 // the sine of about 3°
	reach := other.Box().Grow(gap, gap)
	for p, q := range o.Edges() {
		length := p.Distance(q)
		if length == 0 || !Around(p, q).Touches(reach) {
			continue
		}
		u := q.Sub(p).Scale(1 / length)
		// local gives a point's distance along the edge as X, and its distance from it as Y.
		local := func(at Point) Point {
			d := at.Sub(p)
			return Point{d.X*u.X + d.Y*u.Y, d.Y*u.X - d.X*u.Y}
		}
		for a, b := range other.Edges() {
			a, b = local(a), local(b)
			if math.Abs(b.Y-a.Y) > parallel*math.Abs(b.X-a.X) {
				continue
			}
			if from, to, ok := (Box{0, -gap, length, gap}).Clip(a, b); ok && from < to {
				start, end := a.Toward(b, from).X, a.Toward(b, to).X
				shared = append(shared, Stretch{p.Add(u.Scale(start)), p.Add(u.Scale(end)), end < start})
			}
		}
	}
	return shared
}

// Gap returns the distance between the line and a box, which is 0 if they touch.
func (o Outline) Gap(b Box) float64 {
	gap := math.Inf(1)
	for p, q := range o.Edges() {
		if _, _, meets := b.Clip(p, q); meets {
			return 0
		}
		gap = min(gap, b.Distance(p), b.Distance(q))
	}
	for _, corner := range b.Corners() {
		gap = min(gap, o.Distance(corner))
	}
	return gap
}

// Crosses reports whether two lines pass through each other, away from their ends.
func (o Outline) Crosses(other Outline) bool {
	const nearEnd = 4
	if !o.Box().Touches(other.Box()) {
		return false
	}
	ends, otherEnds := o.Ends(), other.Ends()
	for p, q := range o.Edges() {
		for a, b := range other.Edges() {
			if at, meets := intersection(p, q, a, b); meets &&
				min(at.Distance(ends[0]), at.Distance(ends[1]), at.Distance(otherEnds[0]), at.Distance(otherEnds[1])) > nearEnd {
				return true
			}
		}
	}
	return false
}

// intersection returns where the segment from p up to q, without q, meets that from a to b.
func intersection(p, q, a, b Point) (at Point, meets bool) {
	cross := func(u, v Point) float64 { return u.X*v.Y - u.Y*v.X }
	whole := cross(q.Sub(p), b.Sub(a))
	t, u := cross(a.Sub(p), b.Sub(a))/whole, cross(a.Sub(p), q.Sub(p))/whole
	return p.Toward(q, t), 0 <= t && t < 1 && 0 <= u && u <= 1
}

// ShareAt returns how far along the line its nearest point to p is, from 0 to 1.
func (o Outline) ShareAt(p Point) float64 {
	nearest, before := o.Nearest(p), 0.
	for a, b := range o.Edges() {
		if a.Distance(nearest)+nearest.Distance(b) < a.Distance(b)+1e-6 {
			return (before + a.Distance(nearest)) / max(o.Length(), 1e-9)
		}
		before += a.Distance(b)
	}
	return 1
}
