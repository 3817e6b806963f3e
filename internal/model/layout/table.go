package layout

import (
	"iter"
	"strconv"

	"widgetlint/internal/model/markup"
)

// Tables follow https://drafts.csswg.org/css-tables-3/#width-distribution.

// tableBuilder gathers a table's cells.
type tableBuilder struct {
	*builder
	table    *Box
	row      int
	freeFrom []int // the first row in which each column is free
	cols     int   // the <col> elements so far
}

// addRows adds what a table, or a group in it, holds. It reports false for anything that needs anonymous table boxes.
func (t *tableBuilder) addRows(parent *Box) bool {
	for n := range t.elementsOf(parent.Node) {
		part := t.newBox(n, parent)
		switch {
		case part.display == none || n.Name == "caption":
		case part.display == tableGroup && t.addRows(part):
		case part.display == tableRow && t.addCells(part):
		case n.Name == "col":
			for range spanOf(n, "span") {
				t.widen(t.cols + 1)
				t.table.columns[t.cols].max = part.width
				t.cols = min(t.cols+1, maxColumns)
			}
		default:
			return false
		}
	}
	return len(t.table.columns) <= maxColumns
}

func (t *tableBuilder) elementsOf(parent *markup.Node) iter.Seq[*markup.Node] {
	return func(yield func(*markup.Node) bool) {
		for _, n := range t.childrenOf(parent) {
			if n.Kind == markup.Element && !yield(n) {
				return
			}
		}
	}
}

func (t *tableBuilder) widen(columns int) {
	for len(t.freeFrom) < columns {
		t.freeFrom, t.table.columns = append(t.freeFrom, 0), append(t.table.columns, track{})
	}
}

func (t *tableBuilder) addCells(row *Box) bool {
	at := 0
	for n := range t.elementsOf(row.Node) {
		cell := t.newBox(n, row)
		if cell.display == none {
			continue
		}
		if cell.display != tableCell && !n.Is("td", "th") || cell.display == block || at > maxColumns {
			return false
		}
		for at < len(t.freeFrom) && t.freeFrom[at] > t.row {
			at++
		}
		cell.cell, cell.collapsed, cell.margin = area{at, spanOf(n, "colspan")}, t.table.collapsed, [2]length{}
		t.widen(at + cell.cell.span)
		for ; at < cell.cell.first+cell.cell.span; at++ {
			t.freeFrom[at] = t.row + spanOf(n, "rowspan")
		}
		t.fill(cell)
		t.adopt(t.table, cell)
		t.request(cell)
	}
	t.row++
	return true
}

// request lets a cell's width stand for that of its columns.
func (t *tableBuilder) request(cell *Box) {
	fixed, wanted := t.table.isFixedTable(), cell.width
	if wanted.kind == absolute {
		wanted.px = cell.size(wanted, indefinite)
	}
	if wanted.kind != absolute && wanted.kind != percentage || fixed && t.row > 0 || !fixed && cell.cell.span > 1 {
		return
	}
	wanted.px /= float64(cell.cell.span)
	for i := range cell.cell.span {
		asked := &t.table.columns[cell.cell.first+i].max
		stronger := wanted.kind > asked.kind || wanted.kind == asked.kind && wanted.px > asked.px
		if asked.kind <= auto || stronger && !fixed {
			*asked = wanted
		}
	}
}

func spanOf(n *markup.Node, attribute string) int {
	a := n.Attr(attribute)
	if a == nil {
		return 1
	}
	span, _ := strconv.Atoi(a.Value.Value)
	return min(max(span, 1), maxColumns)
}

func (b *Box) isFixedTable() bool { return b.fixedLayout && b.width.kind > auto }

// spacing returns the space between a table's cells, and around them.
func (b *Box) spacing() float64 {
	if b.collapsed {
		return 0
	}
	return b.amount(b.gap, 0)
}

// measureTable gives each column its min-content width as its size, and its max-content width as its limit.
func (b *Box) measureTable() {
	for _, spans := range [...]bool{false, true} {
		for _, cell := range b.Children {
			if cell.cell.span > 1 == spans && !b.isFixedTable() {
				b.holdCell(cell)
			}
		}
	}
	b.min = b.spacing() * float64(len(b.columns)+1)
	b.max = b.min
	for i := range b.columns {
		c := &b.columns[i]
		if c.max.kind == absolute {
			if c.limit = max(c.size, c.max.px); b.isFixedTable() {
				c.size = c.limit
			}
		}
		c.min = pixels(c.size)
		b.min, b.max = b.min+c.size, b.max+c.limit
	}
	if b.isFixedTable() && b.width.isRelative() {
		b.max = 1e6 - b.edges(indefinite) // Chromium lets it take all the room there is
	}
}

// holdCell widens a cell's columns until it fits, in proportion to what they hold already.
func (b *Box) holdCell(cell *Box) {
	columns, edges := b.columns[cell.cell.first:][:cell.cell.span], cell.edges(indefinite)
	between, limits := b.spacing()*float64(len(columns)-1), 0.
	for i := range columns {
		limits += columns[i].limit
	}
	short := max(cell.clamp(cell.min+edges, indefinite)-between-totalSize(columns), 0)
	wanted := max(cell.clamp(cell.max+edges, indefinite)-between-limits, 0)
	for i := range columns {
		c, share := &columns[i], 1/float64(len(columns))
		if limits > 0 {
			share = c.limit / limits
		}
		c.size += short * share
		c.limit = max(c.limit+wanted*share, c.size)
	}
}

func (b *Box) placeTable(x, inner float64) {
	spacing := b.spacing()
	space := inner - spacing*float64(len(b.columns)+1)
	for i := range b.columns {
		b.columns[i].size = b.columns[i].min.px
	}
	// Each kind of column in turn grows towards the width that it asks for.
	for _, kind := range [...]lengthKind{percentage, absolute, auto} {
		b.shareOut(space, false, func(c *track) float64 {
			switch {
			case max(c.max.kind, auto) != kind:
				return 0
			case kind == percentage:
				return max(c.max.px*space/100-c.size, 0)
			}
			return c.limit - c.size
		})
	}
	// What is left goes to the columns that ask for no width, if there are any.
	for _, kind := range [...]lengthKind{auto, absolute, percentage} {
		b.shareOut(space, true, func(c *track) float64 {
			if max(c.max.kind, auto) != kind {
				return 0
			}
			return max(c.size, rounding)
		})
	}
	b.Need = inner
	b.startColumns(x+spacing, spacing)
	for _, cell := range b.Children {
		x, width := b.extent(cell.cell)
		cell.place(x, width, width)
	}
}

// shareOut gives the free space to a table's columns by their claims, which they may exceed or not.
func (b *Box) shareOut(space float64, exceed bool, claim func(*track) float64) {
	free, claims := space-totalSize(b.columns), 0.
	for i := range b.columns {
		claims += claim(&b.columns[i])
	}
	if free <= 0 || claims == 0 {
		return
	}
	if !exceed {
		free = min(free, claims)
	}
	for i := range b.columns {
		b.columns[i].size += free * claim(&b.columns[i]) / claims
	}
}
