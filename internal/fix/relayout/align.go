package relayout

import (
	"cmp"
	"slices"

	"widgetlint/internal/base/lp"
	"widgetlint/internal/model/scene"
)

// align keeps rows level, columns in line, equal boxes equal, and even gaps even.
func (pl *placer) align() {
	var frames, texts []*part
	for _, p := range pl.parts {
		if p.afloat {
			continue
		} else if p.isFrame() && p.Line == nil {
			frames = append(frames, p)
		} else if p.isText() && p.Line == nil && p.Matrix.Upright() {
			texts = append(texts, p)
		}
	}
	a := pl.axis
	for _, share := range []float64{0, .5, 1} {
		edge := func(p *part) float64 { return a.of(p.ref).low + share*a.of(p.ref).size() }
		neighbours(frames, a.other(), func(p, q *part) bool { return same(edge(p), edge(q)) }, func(p, q *part) {
			pl.Equal(pl.span(p).at(share).Sub(pl.span(q).at(share)), edge(p)-edge(q), pl.lineUpCost(p, q, share))
		})
	}
	pl.keepEqual(frames)
	pl.keepEven(frames)
	if a == vertical {
		pl.keepOrder(frames)
	}
	if a == horizontal {
		pl.keepFlush(texts)
		// A label in the middle of its node goes by that. Any other may be in a column, as in a table.
		pl.keepGuides(slices.Concat(frames, slices.DeleteFunc(texts, func(p *part) bool {
			return !p.isFree() && same(p.ref.Center().X, p.parent.ref.Center().X)
		})))
		return
	}
	neighbours(texts, horizontal, func(p, q *part) bool {
		sideBySide := p.parent == q.parent && a.of(p.ref).shared(a.of(q.ref)) > min(p.ref.Height(), q.ref.Height())/2 &&
			pl.goalOf[[2]*part{p, q}] == nil
		return p.isFree() && q.isFree() && same(p.ref.Top, q.ref.Top) || sideBySide && (!p.isFree() || p.ref.Gap(q.ref) < widestKept)
	}, func(p, q *part) {
		pl.Equal(pl.span(p).low.Sub(pl.span(q).low), p.box.Top-q.box.Top, lineUpCost+firmCost*float64(count(p.Inline)))
	})
}

// keepFlush keeps one left margin for the lines of a box that have one, so that a long line does not slide out from under its heading.
func (pl *placer) keepFlush(texts []*part) {
	neighbours(texts, vertical, func(p, q *part) bool {
		return p.parent == q.parent && !p.parent.isRoot() && anchorOf(p, horizontal) == 0 && anchorOf(q, horizontal) == 0 && same(p.ref.Left, q.ref.Left)
	}, func(p, q *part) {
		pl.Equal(pl.span(p).low.Sub(pl.span(q).low), p.ref.Left-q.ref.Left, equalCost)
	})
}

// keepGuides keeps the left edges, the middles and the right edges that line up on their upright guide. One that has to leave it leaves alone.
func (pl *placer) keepGuides(parts []*part) {
	for _, share := range []float64{0, .5, 1} {
		edge := func(p *part) float64 { return p.ref.Left + share*p.ref.Width() }
		members := slices.DeleteFunc(slices.Clone(parts), func(p *part) bool {
			return (p.isText() || !p.isRect()) && anchorOf(p, horizontal) != share
		})
		slices.SortStableFunc(members, func(p, q *part) int { return cmp.Compare(edge(p), edge(q)) })
		for size := 0; len(members) > 0; members = members[size:] {
			for size = 1; size < len(members) && same(edge(members[0]), edge(members[size])); size++ {
			}
			if size == 1 {
				continue
			}
			guide := pl.shift(false)
			for _, p := range members[:size] {
				cost := edgeCost
				if p.isText() || share == .5 {
					cost = roomyCost + .5
				}
				pl.Equal(pl.span(p).at(share).Sub(guide), edge(p), cost)
			}
		}
	}
}

// neighbours visits each part with the next one along an axis that it matches.
func neighbours(parts []*part, along axis, match func(p, q *part) bool, visit func(p, q *part)) {
	parts = slices.Clone(parts)
	slices.SortStableFunc(parts, func(p, q *part) int { return cmp.Compare(along.of(p.ref).middle(), along.of(q.ref).middle()) })
	for i, p := range parts {
		if j := slices.IndexFunc(parts[i+1:], func(q *part) bool { return match(p, q) && !p.within(q) && !q.within(p) }); j >= 0 {
			visit(p, parts[i+1+j])
		}
	}
}

func (pl *placer) lineUpCost(p, q *part, share float64) float64 {
	a := pl.axis
	twins := a.of(p.ref).same(a.of(q.ref)) && p.isRect() == q.isRect()
	if g := pl.goalOf[[2]*part{p, q}]; g != nil && g.axis == a {
		return 0
	}
	switch {
	case a == vertical && twins && share == 0:
		return firmCost
	case a == vertical && share < 1:
		return snugCost
	case a == horizontal && share == .5 && slices.ContainsFunc(pl.lines, func(ln *line) bool {
		return ln.joins(p, q) && ln.box.Width() < 1
	}):
		return firmCost
	case twins && p.ref.Gap(q.ref) <= frameGap[a].snug: // the rows of a table
		return firmCost
	case twins:
		return roomyCost
	case a == vertical:
		return driftCost
	}
	return 0
}

// keepEqual keeps one size for the boxes of a row, and for those of a column.
func (pl *placer) keepEqual(frames []*part) {
	a := pl.axis
	for _, along := range []axis{horizontal, vertical} {
		neighbours(frames, along, func(p, q *part) bool {
			inLine := along.other().of(p.ref).same(along.other().of(q.ref))
			return inLine && same(a.of(p.ref).size(), a.of(q.ref).size()) && p.isNode() == q.isNode() && p.Element.Name == q.Element.Name
		}, func(p, q *part) {
			pl.Equal(pl.span(p).size().Sub(pl.span(q).size()), a.of(p.ref).size()-a.of(q.ref).size(), equalCost)
		})
	}
}

// keepEven keeps each run of boxes about its middle, with its equal gaps equal. Gaps that must open become equal.
func (pl *placer) keepEven(frames []*part) {
	a := pl.axis
	next, follows := map[*part]*part{}, map[*part]bool{}
	neighbours(frames, a, func(p, q *part) bool {
		return p.parent == q.parent && same(a.other().of(p.ref).middle(), a.other().of(q.ref).middle())
	}, func(p, q *part) { next[p], follows[q] = q, true })
	gap := func(p *part) (lp.Expr, float64) {
		return pl.span(next[p]).low.Sub(pl.span(p).high), a.of(next[p].ref).low - a.of(p.ref).high
	}
	for _, p := range frames {
		if next[p] != nil && next[next[p]] != nil {
			first, firstWas := gap(p)
			second, secondWas := gap(next[p])
			if same(firstWas, secondWas) || max(firstWas, secondWas) <= 0 {
				pl.Equal(first.Sub(second), 0, roomyCost/2)
			}
		}
		if last := next[p]; last != nil && !follows[p] && a == horizontal {
			for next[last] != nil {
				last = next[last]
			}
			row := span{pl.span(p).low, pl.span(last).high, interval{p.ref.Left, last.ref.Right}}
			pl.follow(&row, pl.span(p.parent), .5, roomyCost/2)
		}
	}
}

// keepOrder keeps each box below the one that ends last above it, even where the two are far apart sideways.
func (pl *placer) keepOrder(frames []*part) {
	for _, p := range frames {
		var above *part
		for _, q := range frames {
			if q.parent == p.parent && q.ref.Bottom <= p.ref.Top && (above == nil || q.ref.Bottom > above.ref.Bottom) {
				above = q
			}
		}
		if above != nil {
			pl.AtLeast(pl.span(p).low.Sub(pl.span(above).high), min(p.ref.Top-above.ref.Bottom, frameGap[vertical].snug), roomyCost)
		}
	}
}

// anchorOf returns the share of a part's span that keeps its place when its size changes.
func anchorOf(p *part, a axis) float64 {
	switch {
	case !p.isText() || !p.Matrix.Upright():
		return .5
	case a == vertical:
		return 0
	}
	return scene.AnchorShare(p.Style)
}
