package layout

import (
	"math"
	"slices"

	"widgetlint/internal/model/css"
)

// Track sizing follows https://drafts.csswg.org/css-grid-1/#algo-track-sizing.

// track is a column of a grid or a table.
type track struct {
	min, max length  // a grid's sizing functions; of a table's column, max is the width that it asks for
	fr       float64 // if positive, it stands for max

	x, size float64
	limit   float64 // the growth limit; of a table's column, the max-content width
}

// appendTrack reads one track of a template, and reports whether it understands it.
func (b *Box) appendTrack(tracks []track, v *css.Value) ([]track, bool) {
	if v.Kind == css.Brackets {
		return tracks, true // the names of a line
	}
	least, most := v, v
	if v.IsFunction("minmax") && len(v.Args) == 3 {
		least, most = &v.Args[0], &v.Args[2]
	}
	var t track
	isFlexible := func(v *css.Value) bool { return v.Kind == css.Dimension && v.Text == "fr" && v.Number > 0 }
	minOK, maxOK := true, true
	if !isFlexible(v) {
		t.min, minOK = b.readLength(least)
	}
	if isFlexible(most) {
		t.fr = most.Number
	} else {
		t.max, maxOK = b.readLength(most)
	}
	return append(tracks, t), minOK && maxOK
}

// sizeColumns sizes a grid's columns and returns their width, with the gaps. A grid that is sized
// by its content has an indefinite width, and either no space or no end of it.
func (b *Box) sizeColumns(inner, space float64) float64 {
	gap := b.amount(b.gap, inner)
	gaps := gap * float64(len(b.columns)-1)
	for i := range b.columns {
		c := &b.columns[i]
		c.size, c.limit = or(b.resolve(c.min, inner), 0), or(b.resolve(c.max, inner), 0)
	}
	for _, spans := range [...]bool{false, true} {
		for _, item := range b.Children {
			if item.cell.span > 1 == spans {
				b.makeRoom(item, gap, inner)
			}
		}
	}
	spreadEvenly(b.columns, space-gaps-totalSize(b.columns))
	if space > 0 {
		b.expandFlexible(space-gaps, gap)
	}
	if free := inner - gaps - totalSize(b.columns); free > 0 && b.justifyContent <= stretch {
		addEvenly(b.columns, free, (*track).stretches, func(c *track) *float64 { return &c.size })
	}
	return totalSize(b.columns) + gaps
}

func (c *track) stretches() bool { return c.fr == 0 && c.max.kind <= auto }

func totalSize(columns []track) (total float64) {
	for i := range columns {
		total += columns[i].size
	}
	return total
}

// addEvenly shares out an amount among the chosen columns.
func addEvenly(columns []track, amount float64, chosen func(*track) bool, field func(*track) *float64) {
	count := 0.
	for i := range columns {
		if chosen(&columns[i]) {
			count++
		}
	}
	for i := range columns {
		if amount > 0 && chosen(&columns[i]) {
			*field(&columns[i]) += amount / count
		}
	}
}

// makeRoom grows those of an item's columns that are sized by their content.
func (b *Box) makeRoom(item *Box, gap, inner float64) {
	columns := b.columns[item.cell.first:][:item.cell.span]
	flexible := slices.ContainsFunc(columns, func(c track) bool { return c.fr > 0 })
	least, most := item.Least(), item.widest()
	switch first := columns[0]; {
	case first.min.kind == maxContent:
		least = most
	case first.min.kind == minContent:
	case item.overflow != visible, item.minWidth.kind > auto, flexible && len(columns) > 1:
		least = item.contribution(0)
	case len(columns) == 1:
		least = min(least, max(or(b.resolve(first.max, inner), least), item.contribution(0)))
	}
	if columns[0].max.kind == minContent {
		most = item.Least()
	}
	gaps, limits := gap*float64(len(columns)-1), 0.
	addEvenly(columns, least-gaps-totalSize(columns),
		func(c *track) bool { return !definite(b.resolve(c.min, inner)) && (c.fr > 0 || !flexible) },
		func(c *track) *float64 { return &c.size })
	for i := range columns {
		columns[i].limit = max(columns[i].limit, columns[i].size)
		limits += columns[i].limit
	}
	if !flexible {
		addEvenly(columns, most-gaps-limits,
			func(c *track) bool { return !definite(b.resolve(c.max, inner)) }, func(c *track) *float64 { return &c.limit })
	}
}

// spreadEvenly grows the columns alike, each up to its limit.
func spreadEvenly(columns []track, free float64) {
	var headroom []float64
	for i := range columns {
		if c := &columns[i]; c.limit > c.size {
			headroom = append(headroom, c.limit-c.size)
		}
	}
	slices.Sort(headroom)
	share := math.Inf(1)
	for i, room := range headroom {
		if even := max(free, 0) / float64(len(headroom)-i); even <= room {
			share = even
			break
		}
		free -= room
	}
	for i := range columns {
		columns[i].size += min(max(columns[i].limit-columns[i].size, 0), share)
	}
}

func (b *Box) expandFlexible(space, gap float64) {
	var fraction float64
	if math.IsInf(space, 1) {
		for _, c := range b.columns {
			if c.fr > 0 {
				fraction = max(fraction, c.size/max(c.fr, 1))
			}
		}
		for _, item := range b.Children {
			columns := b.columns[item.cell.first:][:item.cell.span]
			fraction = max(fraction, fractionOf(columns, item.widest()-gap*float64(item.cell.span-1)))
		}
	} else {
		fraction = fractionOf(b.columns, space)
	}
	for i := range b.columns {
		b.columns[i].size = max(b.columns[i].size, b.columns[i].fr*fraction)
	}
}

// fractionOf returns the size of 1fr when columns fill a space. A column that needs more than its share is left out.
func fractionOf(columns []track, space float64) float64 {
	for fraction := math.Inf(1); ; {
		free, shares := space, 0.
		for i := range columns {
			if c := &columns[i]; c.fr > 0 && c.fr*fraction >= c.size {
				shares += c.fr
			} else {
				free -= c.size
			}
		}
		next := free / max(shares, 1)
		if shares == 0 {
			return 0
		} else if !(next < fraction) {
			return fraction
		}
		fraction = next
	}
}
