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
