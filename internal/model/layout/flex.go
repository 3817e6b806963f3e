package layout

import "math"

// Flex rows follow https://drafts.csswg.org/css-flexbox-1/#layout-algorithm.

func (b *Box) measureRow() {
	for i, item := range b.Children {
		gap := 0.
		if i > 0 {
			gap = b.amount(b.gap, indefinite)
		}
		if b.max += gap + item.widest(); b.wraps {
			b.min = max(b.min, item.Least())
		} else {
			b.min += gap + item.Least()
		}
	}
}

// flexItem is an item's border-box widths while its line is resolved.
type flexItem struct {
	*Box
	base, least, most float64
	target            float64
	frozen            bool
}

func (f *flexItem) limit(width float64) float64 { return max(min(width, f.most), f.least) }

func newFlexItem(b *Box, room float64) flexItem {
	width, edges := b.size(b.width, room), b.edges(room)
	f := flexItem{Box: b, most: or(b.size(b.maxWidth, room), math.Inf(1))}
	f.base = or(b.size(b.basis, room), or(width, b.max+edges))
	automatic := edges
	if b.overflow == visible {
		automatic = min(b.min+edges, or(width, math.Inf(1)), f.most)
	}
	if f.least = or(b.size(b.minWidth, room), automatic); b.Kind == Table {
		f.least = max(f.least, b.min+edges)
	}
	f.target = f.limit(f.base)
	return f
}

func (b *Box) placeRow(x, inner float64) {
	var usual [8]flexItem
	line, gap, used := usual[:0], b.Gap(), 0.
	for _, child := range b.Children {
		item := newFlexItem(child, inner)
		outer := item.target + child.margins(inner)
		if b.wraps && len(line) > 0 && used+outer > inner+rounding {
			b.placeLine(line, x, inner)
			line, used = line[:0], 0
		}
		line, used = append(line, item), used+outer+gap
	}
	if len(line) > 0 {
		b.placeLine(line, x, inner)
	}
}

// rounding is the precision of a browser's layout, in px.
const rounding = 1. / 64

func (b *Box) placeLine(line []flexItem, x, inner float64) {
	gap, autoMargins := b.Gap(), 0.
	free := inner - gap*float64(len(line)-1)
	for i := range line {
		free -= line[i].margins(inner)
	}
	flex(line, free, inner)
	for i := range line {
		free -= line[i].target
		for _, margin := range line[i].margin {
			if margin.kind == auto {
				autoMargins++
			}
		}
	}
	b.Need = max(b.Need, inner-free)
	at, between := b.justifyContent.spread(free, len(line))
	if autoMargins > 0 && free > 0 {
		at, between = 0, 0
	}
	for i := range line {
		item := &line[i]
		margin := func(side int) float64 {
			if b.reversed {
				side = right - side
			}
			if item.margin[side].kind == auto {
				return max(free, 0) / autoMargins
			}
			return item.amount(item.margin[side], inner)
		}
		if at += margin(left); b.reversed {
			item.place(x+inner-at-item.target, item.target, inner)
		} else {
			item.place(x+at, item.target, inner)
		}
		at += item.target + margin(right) + gap + between
	}
}

// flex grows or shrinks the items of a line into the space for their border boxes.
func flex(line []flexItem, space, room float64) {
	total := 0.
	for i := range line {
		total += line[i].target
	}
	grows := total < space
	factor := func(f *flexItem) float64 {
		if grows {
			return f.grow
		}
		return f.shrink
	}
	weight := func(f *flexItem) float64 {
		if grows {
			return f.grow
		}
		return f.shrink * (f.base - f.edges(room))
	}
	for i := range line {
		f := &line[i]
		f.frozen = factor(f) == 0 || grows && f.base > f.target || !grows && f.base < f.target
	}
	// Each round freezes an item or more. Real rows settle in two or three, and the bound keeps any other linear.
	const mostRounds = 16
	var initiallyFree float64
	for round := range mostRounds {
		free, factors, weights := space, 0., 0.
		for i := range line {
			if f := &line[i]; f.frozen {
				free -= f.target
			} else {
				free, factors, weights = free-f.base, factors+factor(f), weights+weight(f)
			}
		}
		if round == 0 {
			initiallyFree = free
		}
		if weights == 0 {
			return
		}
		if share := initiallyFree * factors; factors < 1 && math.Abs(share) < math.Abs(free) {
			free = share
		}
		wanted := func(f *flexItem) float64 { return f.base + free*weight(f)/weights }
		violation := 0.
		for i := range line {
			if f := &line[i]; !f.frozen {
				f.target = f.limit(wanted(f))
				violation += f.target - wanted(f)
			}
		}
		if math.Abs(violation) < rounding {
			return
		}
		for i := range line {
			f := &line[i]
			f.frozen = f.frozen || (f.target-wanted(f))*violation > 0
		}
	}
}
