package layout

import (
	"math"
	"slices"

	"widgetlint/internal/model/css"
)

// Grids follow https://drafts.csswg.org/css-grid-1/, for their columns only.

// These bound the work on a grid or a table. One that exceeds them is Unknown.
const (
	maxColumns = 256
	maxRowSpan = 16 // of a grid's item
)

// area is the columns that an item or a cell lies in.
type area struct{ first, span int }

// placement is where an item asks to be: between two grid lines, counted from 1 or from -1, or 0 for anywhere.
type placement struct {
	from, to   int
	span, rows int // 0 for 1
}

// template is a value of grid-template-columns.
type template struct {
	tracks []track
	// tracks[repeatFrom:repeatTo] are repeated as often as they fit.
	repeatFrom, repeatTo int
	dropsEmpty           bool // auto-fit
}

// readTemplate reads a list of tracks, and reports whether it understands it.
func (b *Box) readTemplate(values []css.Value) (t template, ok bool) {
	if len(values) == 0 || values[0].IsIdent("none") {
		return t, true
	}
	for i := range values {
		v := &values[i]
		if !v.IsFunction("repeat") {
			if t.tracks, ok = b.appendTrack(t.tracks, v); !ok {
				return t, false
			}
			continue
		}
		if len(v.Args) < 3 || !v.Args[1].IsDelim(",") {
			return t, false
		}
		from, count := len(t.tracks), &v.Args[0]
		for j := range v.Args[2:] {
			if t.tracks, ok = b.appendTrack(t.tracks, &v.Args[2+j]); !ok {
				return t, false
			}
		}
		switch group := t.tracks[from:]; {
		case len(group) == 0:
			return t, false
		case count.IsIdent("auto-fit", "auto-fill"):
			t.repeatFrom, t.repeatTo, t.dropsEmpty = from, len(t.tracks), count.IsIdent("auto-fit")
		case count.Kind == css.Number && count.Number >= 1 && float64(from)+count.Number*float64(len(group)) <= maxColumns:
			t.tracks = append(t.tracks, slices.Repeat(group, int(count.Number)-1)...)
		default:
			return t, false
		}
	}
	return t, len(t.tracks) <= maxColumns
}

// explicitColumns returns the template's columns for a grid of some width.
func (b *Box) explicitColumns(inner float64) []track {
	t := &b.template
	if t.repeatTo == 0 {
		return slices.Clone(t.tracks)
	}
	gap := b.amount(b.gap, inner)
	free, group := inner+gap, 0.
	for i, column := range t.tracks {
		least := or(b.resolve(column.min, inner), 0)
		size := max(or(b.resolve(column.max, inner), 0), least, 1) + gap
		if free -= size; t.repeatFrom <= i && i < t.repeatTo {
			group += size
		}
	}
	more := int(min(max(or(math.Floor((free+rounding)/group), 0), 0), float64(maxColumns/(t.repeatTo-t.repeatFrom))))
	return slices.Concat(t.tracks[:t.repeatTo], slices.Repeat(t.tracks[t.repeatFrom:t.repeatTo], more), t.tracks[t.repeatTo:])
}

// columnsOf resolves a placement against the explicit columns. first is -1 if any will do.
func (p placement) columnsOf(explicit int) area {
	line := func(n int) int {
		if n < 0 {
			return max(explicit+1+n, 0)
		}
		return n - 1
	}
	from, to, span := line(p.from), line(p.to), max(p.span, 1)
	switch {
	case p.from != 0 && p.to != 0:
		return area{min(from, to), max(to-from, from-to, 1)}
	case p.to != 0:
		return area{max(to-span, 0), span}
	}
	return area{from, span}
}

// arrange gives each item its columns, and the grid as many as they need.
func (b *Box) arrange(inner float64) {
	b.columns = b.explicitColumns(inner)
	explicit := len(b.columns)
	count := max(explicit, 1)
	for i, item := range b.Children {
		if item.cell = item.placement.columnsOf(explicit); b.flowsDown && item.cell.first < 0 {
			item.cell.first = min(i/max(b.rowCount, 1), maxColumns)
		}
		count = max(count, max(item.cell.first, 0)+item.cell.span)
	}
	for len(b.columns) < count {
		b.columns = append(b.columns, b.autoColumn)
	}
	if !b.flowsDown {
		flowAcross(b.Children, count)
	}
	if b.template.dropsEmpty && explicit == b.template.repeatedIn(explicit) {
		used := 1
		for _, item := range b.Children {
			used = max(used, item.cell.first+item.cell.span)
		}
		b.columns = b.columns[:used]
	}
}

// repeatedIn returns how many of a grid's explicit columns come from the repetition.
func (t *template) repeatedIn(explicit int) int {
	return explicit - len(t.tracks) + t.repeatTo - t.repeatFrom
}

// flowAcross places items row by row, around those that reach down from earlier rows.
func flowAcross(items []*Box, columns int) {
	freeFrom := make([]int, columns) // the first row in which each column is free
	row, at := 0, 0
	for _, item := range items {
		cell := &item.cell
		if cell.first >= 0 {
			if cell.first < at {
				row++
			}
			row = max(row, slices.Max(freeFrom[cell.first:cell.first+cell.span]))
		} else {
			for free := 0; free < cell.span; at++ {
				if at == columns {
					row, at, free = row+1, 0, 0
				}
				if free++; freeFrom[at] > row {
					free = 0
				}
			}
			cell.first = at - cell.span
		}
		for at = cell.first; at < cell.first+cell.span; at++ {
			freeFrom[at] = row + max(item.placement.rows, 1)
		}
	}
}

func (b *Box) measureGrid() {
	b.arrange(indefinite)
	b.min, b.max = b.sizeColumns(indefinite, 0), b.sizeColumns(indefinite, math.Inf(1))
}

func (b *Box) placeGrid(x, inner float64) {
	if b.template.repeatTo > 0 {
		b.arrange(inner)
	}
	b.Need = b.sizeColumns(inner, inner)
	before, between := b.justifyContent.spread(inner-b.Need, len(b.columns))
	b.startColumns(x+before, b.Gap()+between)
	for _, item := range b.Children {
		x, room := b.extent(item.cell)
		item.placeItem(x, room, item.justifySelf, b.justifyItems)
	}
}

func (b *Box) startColumns(x, gap float64) {
	for i := range b.columns {
		b.columns[i].x = x
		x += b.columns[i].size + gap
	}
}

func (b *Box) extent(a area) (x, width float64) {
	first, last := &b.columns[a.first], &b.columns[a.first+a.span-1]
	return first.x, last.x + last.size - first.x
}

// Uniform reports whether a grid has a fixed number of columns that are all written alike, and each item takes the next one.
func (b *Box) Uniform() bool {
	tracks := b.template.tracks
	return b.template.repeatTo == 0 && len(tracks) == len(b.columns) && !b.flowsDown &&
		!slices.ContainsFunc(tracks, func(t track) bool { return t != tracks[0] }) &&
		!slices.ContainsFunc(b.Children, func(item *Box) bool { return item.placement != placement{} })
}
