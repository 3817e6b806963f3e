package relayout

import (
	"math"
	"slices"

	"widgetlint/internal/model/geom"
)

// headGap is the room that an arrowhead needs between the end of its line and a node.
const headGap = 2

func (e *arrowEnd) gap() float64 {
	if e.headed {
		return headGap
	}
	return 0
}

// fitted returns a path with each end cut back, or carried on, to the outline of what it is to be on. It is nil if that cannot be done.
func (a *arrow) fitted(path geom.Path) geom.Path {
	for end := 1; end >= 0 && path != nil; end-- {
		if e := &a.ends[end]; !e.fixed {
			path = fitFinish(path, e.on, e.gap())
		}
		path = path.Reversed()
	}
	return path
}

// arrives reports whether an end of a way is at the outline of a shape, and points across it.
func arrives(way geom.Outline, end int, on *part) bool {
	at, heading := way.Ends()[end], way.Direction(end)
	return math.Abs(on.depth(at)+2) <= 4 && on.depth(at.Add(heading.Scale(headGap+6))) > 1
}

// fitFinish ends a path where it first comes within a gap of a shape, going straight on past its end if need be.
func fitFinish(path geom.Path, on *part, gap float64) geom.Path {
	const step, farthest, mostSteps = 2, 160, 500
	way := path.Flatten(geom.Identity)
	end, heading := way.Ends()[1], way.Direction(1)
	if arrives(way, 1, on) && !passes(way, on) {
		return path
	}
	if on.depth(path[0].To) > -gap {
		return nil
	}
	longer := slices.Clone(path)
	if last := &longer[len(longer)-1]; last.Op == 'L' {
		last.To = end.Add(heading.Scale(farthest))
	}
	for j := 1; j < len(longer); j++ {
		from, segment := longer[j-1].To, longer[j]
		steps := min(math.Ceil(from.Distance(segment.To)/step)+1, mostSteps)
		for i := 1.; i <= steps; i++ {
			if on.depth(segment.Until(from, i/steps).To) <= -gap {
				continue
			}
			low, high := (i-1)/steps, i/steps
			for range 8 {
				if middle := (low + high) / 2; on.depth(segment.Until(from, middle).To) <= -gap {
					low = middle
				} else {
					high = middle
				}
			}
			cut := append(longer[:j], segment.Until(from, low))
			way = cut.Flatten(geom.Identity)
			if end = way.Ends()[1]; on.depth(end.Add(way.Direction(1).Scale(gap+6))) < 2 || from.Distance(end) < 6 {
				return nil // it would run along the side
			}
			cut[j].To = geom.Point{X: math.Round(2*end.X) / 2, Y: math.Round(2*end.Y) / 2}
			return cut
		}
	}
	return nil
}

// ports returns where a way may meet what an end is on.
func (a *arrow) ports(end int) (ports []geom.Port) {
	const moveCost, corner = 1.5 * geom.BendCost, 10
	e, other := &a.ends[end], &a.ends[1-end]
	if e.fixed {
		return []geom.Port{{At: e.at, Outward: geom.HeadingOf(a.way.Direction(end).Scale(-1))}}
	}
	box := e.on.box
	inward := e.on.isFrame() && !e.on.isNode() && e.on.depth(other.at) > 0 // it comes from inside this container
	for side := range geom.Heading(4) {
		along, outward := axis(1-side%2), side
		if inward {
			outward = (side + 2) % 4
		}
		extent := along.of(box)
		places := []float64{extent.middle()}
		if e.on.isRect() {
			places = append(places, along.at(e.at))
		}
		if e.on.isRect() && !a.sketchy {
			places = append(places, along.at(other.at), extent.low+extent.size()/4, extent.high-extent.size()/4,
				extent.middle()-12, extent.middle()+12)
			if other.on != nil {
				across := along.of(other.on.box)
				places = append(places, across.middle(), (max(across.low, extent.low)+min(across.high, extent.high))/2)
			}
		}
		for i, place := range places {
			place = math.Round(place)
			at := box.Center().Add(along.step(place - extent.middle())).Add(side.Step().Scale(along.other().of(box).size() / 2))
			at = at.Add(outward.Step().Scale(e.gap()))
			isOwn := i == 1 && at.Distance(e.at) < 6
			if a.sketchy && i == 1 && !isOwn {
				continue
			}
			if inset := min(place-extent.low, extent.high-place); inset < min(corner, extent.size()/2-1) && !isOwn || e.on.depth(at) < -6 ||
				a.isTaken(at, e, isOwn) || slices.ContainsFunc(ports, func(p geom.Port) bool { return p.At == at && !isOwn }) {
				continue
			}
			port := geom.Port{At: at, Outward: outward}
			if !isOwn {
				port.Cost = moveCost + at.Distance(e.at)/4 + 1.5*math.Abs(place-extent.middle())
			}
			ports = append(ports, port)
		}
	}
	return ports
}

// isTaken reports whether another line ends at a point, so that the two would read as one. A fan may go on sharing its port.
func (a *arrow) isTaken(at geom.Point, e *arrowEnd, isOwn bool) bool {
	const apart = 8
	for _, other := range a.lines {
		if !other.box.Grow(apart, apart).Has(at) {
			continue
		}
		for end, there := range other.outline.Ends() {
			if !other.afloat && !a.has(other) && there.Distance(at) < apart && !(isOwn && other.HeadAt(end) == e.headed) {
				return true
			}
		}
	}
	return false
}

// straightWays returns the ways that a straight line could take with its ends slid along their sides.
func (a *arrow) straightWays() (ways [][]geom.Point) {
	if len(a.way[0]) != 2 {
		return nil
	}
	slanted := !flat(horizontal, a.ends[0].at, a.ends[1].at) && !flat(vertical, a.ends[0].at, a.ends[1].at)
	faces := func(p geom.Port, to geom.Point) bool {
		const steep = .45 // the cosine of the widest angle at which a line may leave a side
		way := to.Sub(p.At)
		return way.X*p.Outward.Step().X+way.Y*p.Outward.Step().Y > steep*to.Distance(p.At)
	}
	finishes := a.ports(1)
	for _, from := range a.ports(0) {
		for _, to := range finishes {
			if faces(from, to.At) && faces(to, from.At) && (slanted || flat(horizontal, from.At, to.At) || flat(vertical, from.At, to.At)) {
				ways = append(ways, []geom.Point{from.At, to.At})
			}
		}
	}
	return ways
}
