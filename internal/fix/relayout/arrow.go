package relayout

import (
	"cmp"
	"slices"

	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
)

// arrow is the lines that are drawn end to end as one, from its first end to its last.
type arrow struct {
	*layout
	pieces []piece
	way    geom.Outline // as it is now
	ends   [2]arrowEnd
}

type piece struct {
	*line
	reversed bool
}

type arrowEnd struct {
	at     geom.Point
	on     *part // nil if it has to stay where it is
	headed bool
	fixed  bool // a drawn head, or nothing, is there, so that it keeps its place and its direction
}

// arrowOf follows a line through the joints at which exactly one other goes on.
func (l *layout) arrowOf(ln *line) *arrow {
	const mostPieces = 6
	a := &arrow{layout: l, pieces: []piece{{ln, false}}}
	for side := range 2 {
		last, end := ln, side
		for len(a.pieces) < mostPieces {
			next, entry := l.nextPiece(last, end)
			if next == nil || slices.ContainsFunc(a.pieces, func(p piece) bool { return p.line == next }) {
				break
			}
			a.pieces = slices.Insert(a.pieces, side*len(a.pieces), piece{next, entry == side})
			last, end = next, 1-entry
		}
		a.ends[side] = arrowEnd{at: last.outline.Ends()[end], on: last.on[end], headed: last.HeadAt(end)}
		a.ends[side].fixed = last.on[end] == nil || last.Ends[end].Head != nil || l.endsUnderHead(last, end)
	}
	var points []geom.Point
	for _, p := range a.pieces {
		from := len(points)
		if points = append(points, p.outline[0]...); p.reversed {
			slices.Reverse(points[from:])
		}
	}
	a.way = geom.Outline{points}
	return a
}

// endsUnderHead reports whether a short arrow is drawn over an end of a line, to give it a head.
func (l *layout) endsUnderHead(ln *line, end int) bool {
	at := ln.outline.Ends()[end]
	return !ln.HeadAt(end) && slices.ContainsFunc(l.lines, func(other *line) bool {
		ends := other.outline.Ends()
		return other != ln && other.HeadAt(1) && ends[1].Distance(at) < 4 && other.on[0] == nil && ln.outline.Distance(ends[0]) < 2
	})
}

// nextPiece returns the one line that carries on from an end, and which of its ends is there.
func (l *layout) nextPiece(ln *line, end int) (next *line, entry int) {
	if ln.on[end] != nil || ln.HeadAt(end) {
		return nil, 0
	}
	joint := ln.Outline().Ends()[end]
	for _, other := range l.lines {
		if other == ln || !other.Box.Grow(2, 2).Has(joint) || other.Outline().Distance(joint) > 2 {
			continue
		}
		ends := other.Outline().Ends()
		at := slices.IndexFunc(ends[:], func(p geom.Point) bool { return p.Distance(joint) <= 2 })
		if next != nil || at < 0 || other.pinned || other.HeadAt(at) || len(other.outline) > 1 {
			return nil, 0
		}
		next, entry = other, at
	}
	return next, entry
}

func (a *arrow) has(ln *line) bool {
	return slices.ContainsFunc(a.pieces, func(p piece) bool { return p.line == ln })
}

// take shares a new way out among the pieces. The longest gets the segments that are left over.
func (a *arrow) take(corners []geom.Point) {
	for len(corners) <= len(a.pieces) { // each needs a segment
		longest := 1
		for i := range corners[1:] {
			if corners[i].Distance(corners[i+1]) > corners[longest-1].Distance(corners[longest]) {
				longest = i + 1
			}
		}
		corners = slices.Insert(corners, longest, corners[longest-1].Toward(corners[longest], .5))
	}
	a.growTo(geom.Around(corners...).Bottom)
	longest := slices.MaxFunc(a.pieces, func(p, q piece) int { return cmp.Compare(p.outline.Length(), q.outline.Length()) })
	spare := len(corners) - 1 - len(a.pieces)
	for _, p := range a.pieces {
		segments := 1 + spare*count(p == longest)
		own := slices.Clone(corners[:segments+1])
		if corners = corners[segments:]; p.reversed {
			slices.Reverse(own)
		}
		p.setPath(geom.Polyline(own...))
		p.afloat, p.redrawn = false, true
	}
}

// rejoin leads the lines that ended on the arrow straight on, or back, to its new way.
func (a *arrow) rejoin(way geom.Outline) {
	const reach = 60
	for _, other := range a.lines {
		for end, at := range other.outline.Ends() {
			if a.has(other) || other.pinned || !a.has(a.line(other.Ends[end].Joins)) || way.Distance(at) < 2 {
				continue
			}
			heading := other.outline.Direction(end)
			for by := 1.; by < reach; by++ {
				ahead, behind := at.Add(heading.Scale(by)), at.Sub(heading.Scale(min(by, other.outline.Length()-scene.Stub)))
				if way.Distance(ahead) > way.Distance(behind) {
					ahead = behind
				}
				if way.Distance(ahead) < 1 {
					path := slices.Clone(other.path)
					path[end*(len(path)-1)].To = way.Nearest(ahead)
					other.setPath(path)
					break
				}
			}
		}
	}
}
