package relayout

import "slices"

// goal is two parts that are to come apart or, if the second is around the first, to fit.
type goal struct {
	a, b *part
	axis axis  // along which they come apart
	ends Fault // nil if no rule reports it
}

// want adds the goal that two parts no longer collide.
func (l *layout) want(a, b *part, fault Fault) {
	if b.within(a) {
		a, b = b, a
	}
	if a.within(b) {
		for ; a != b; a = a.parent {
			l.goals = append(l.goals, &goal{a: a, b: a.parent, ends: fault})
		}
		return
	}
	// What is in different frames comes apart if each fits its own, and those come apart.
	for !b.within(a.parent) {
		l.goals, a = append(l.goals, &goal{a: a, b: a.parent, ends: fault}), a.parent
	}
	for b.parent != a.parent {
		l.goals, b = append(l.goals, &goal{a: b, b: b.parent, ends: fault}), b.parent
	}
	if a.box.Gap(b.box) < joinedGap[vertical].least {
		l.goals = append(l.goals, &goal{a: a, b: b, axis: l.wayApart(a, b), ends: fault})
	}
}

// wayApart returns the axis along which two parts that overlap were meant to follow each other.
func (l *layout) wayApart(a, b *part) axis {
	shared := a.box.Intersect(b.box)
	across, down := shared.Width()/min(a.box.Width(), b.box.Width()), shared.Height()/min(a.box.Height(), b.box.Height())
	const mostly = .6
	switch {
	case down > mostly && across <= mostly, down > .95 && across < .95:
		return horizontal
	case across > mostly || shared.Height() < shared.Width():
		return vertical
	}
	return horizontal
}

func (g *goal) nests() bool { return g.a.parent == g.b }

func (g *goal) met() bool {
	if g.nests() {
		return g.b.box.Grow(.5, .5).Holds(g.a.box) && (g.b.isRoot() || g.b.isRect() || !g.a.isText() || g.b.holds(g.a.box))
	}
	return !overlap(g.a.box, g.b.box)
}

func (l *layout) unmet() (n int) {
	for _, g := range l.goals {
		n += count(g.ends != nil && !g.met())
	}
	return n
}

// wantClear adds, for each thing that has to come off another, the goals that it come off all. A rule reports only the first.
func (l *layout) wantClear() {
	for _, g := range l.goals {
		for _, p := range []*part{g.a, g.b} {
			for _, q := range l.parts {
				solid := q.isText() || q.isNode() && q.Line == nil && !q.isBadge() && q.isRect()
				if !g.nests() && solid && q != p && q.parent == p.parent && !q.afloat && overlap(p.box.Grow(-1, -1), q.box) &&
					(p.isText() || p.isNode()) && l.goalFor(p, q) == nil {
					l.goals = append(l.goals, &goal{a: p, b: q, axis: l.wayApart(p, q), ends: g.ends})
				}
			}
		}
	}
}

// wantTidy adds the goals that no rule insists on, for a diagram that is laid out anyway: text that touches something gets room.
func (l *layout) wantTidy() {
	for _, p := range l.parts {
		if !p.isText() || p.afloat {
			continue
		}
		if frame := p.parent; !frame.isRoot() && frame.isRect() && !frame.pinned && frame.Shape.Stroked() && !frame.isBadge() &&
			!frame.box.Grow(-3, -3).Holds(p.box) && l.goalFor(p, frame) == nil {
			l.goals = append(l.goals, &goal{a: p, b: frame})
		}
		for _, q := range l.parts {
			if along, touches := touching(p, q); touches && l.goalFor(p, q) == nil {
				l.goals = append(l.goals, &goal{a: p, b: q, axis: along})
			}
		}
	}
}

// touching reports whether a text just touches a box or a text beside it, and along which axis they follow each other.
func touching(text, other *part) (along axis, touches bool) {
	if other == text || other.parent != text.parent || other.afloat || !other.isRect() || text.Inline && other.isText() {
		return 0, false
	}
	shared := text.box.Grow(2, 1.5).Intersect(other.box)
	if shared.Width() > shared.Height() {
		along = vertical
	}
	depth := along.of(shared).size()
	return along, depth > 0 && depth < min(8, along.of(text.box).size()/2)
}

func (l *layout) goalFor(a, b *part) *goal {
	if i := slices.IndexFunc(l.goals, func(g *goal) bool { return g.a == a && g.b == b || g.a == b && g.b == a }); i >= 0 {
		return l.goals[i]
	}
	return nil
}
