package layout

import (
	"math"

	"widgetlint/internal/model/css"
)

// Sizes follow https://drafts.csswg.org/css-sizing-3/. Unless a name says otherwise, they are those of the border box.

// length is a computed length. The zero value is the property's initial one.
type length struct {
	kind     lengthKind
	px       float64    // of an absolute length; of a percentage, the number
	relative *css.Value // a calculation with a percentage in it
}

type lengthKind uint8

const (
	initial lengthKind = iota
	auto
	absolute
	percentage
	calculated
	minContent
	maxContent
	fitContent
)

func pixels(px float64) length { return length{kind: absolute, px: px} }

func (l length) isRelative() bool { return l.kind == percentage || l.kind == calculated }

// resolve returns a length given what 100% is, or indefinite for a keyword.
func (b *Box) resolve(l length, whole float64) float64 {
	switch l.kind {
	case absolute:
		return l.px
	case percentage:
		return l.px * whole / 100
	case calculated:
		return b.style.Length(l.relative, whole)
	}
	return indefinite
}

// amount resolves a margin, a padding or a gap.
func (b *Box) amount(l length, whole float64) float64 {
	if l.kind == initial {
		return 0
	}
	return or(b.resolve(l, whole), 0)
}

func (b *Box) borderWidth(side int) float64 {
	switch border := b.border[side]; {
	case !border.drawn || border.width == 0:
		return 0
	case b.collapsed:
		return max(math.Floor(border.width), 1) / 2
	default:
		return max(math.Floor(border.width), 1) // a border is a whole number of pixels wide
	}
}

func (b *Box) edge(side int, room float64) float64 {
	return b.amount(b.padding[side], room) + b.borderWidth(side)
}

func (b *Box) edges(room float64) float64 { return b.edge(left, room) + b.edge(right, room) }

func (b *Box) margins(room float64) float64 {
	return b.amount(b.margin[left], room) + b.amount(b.margin[right], room)
}

// size resolves a width, one of its limits or a flex basis. It is indefinite for auto.
func (b *Box) size(l length, room float64) float64 {
	switch l.kind {
	case initial, auto:
		return indefinite
	case minContent:
		return b.min + b.edges(room)
	case maxContent:
		return b.max + b.edges(room)
	case fitContent:
		return b.fit(room)
	}
	if b.contentBox {
		return b.resolve(l, room) + b.edges(room)
	}
	return max(b.resolve(l, room), b.edges(room))
}

// fit returns the width of a box that shrinks to fit its content.
func (b *Box) fit(room float64) float64 {
	return max(b.min, min(b.max, room-b.margins(room)-b.edges(room))) + b.edges(room)
}

// clamp applies max-width and min-width.
func (b *Box) clamp(width, room float64) float64 {
	width = max(min(width, or(b.size(b.maxWidth, room), width)), or(b.size(b.minWidth, room), 0), b.edges(room))
	if b.Kind == Table {
		return max(width, b.min+b.edges(room))
	}
	return width
}

// contribution returns how wide b's margin box is, around content of some width, in a parent that is sized by it.
func (b *Box) contribution(content float64) float64 {
	return b.clamp(or(b.size(b.width, indefinite), content+b.edges(indefinite)), indefinite) + b.margins(indefinite)
}

// Least returns b's min-content contribution: the narrowest that its margin box can be with nothing sticking out.
func (b *Box) Least() float64 {
	if b.compressible {
		return b.clamp(0, indefinite) + b.margins(indefinite)
	}
	return b.contribution(b.min)
}

// widest returns b's max-content contribution.
func (b *Box) widest() float64 { return b.contribution(b.max) }

// widthIn returns b's width in a containing block, which it fills or not.
func (b *Box) widthIn(room float64, fills bool) float64 {
	width := b.size(b.width, room)
	switch {
	case definite(width):
	case fills:
		width = room - b.margins(room)
	case b.Kind == Replaced:
		width = b.max + b.edges(room)
	default:
		width = b.fit(room)
	}
	return b.clamp(width, room)
}

// placeIn lays b out in a containing block that starts at x.
func (b *Box) placeIn(x, room float64, fills bool, align alignment) {
	width := b.widthIn(room, fills)
	free := room - width - b.margins(room)
	switch before, after := b.margin[left].kind == auto, b.margin[right].kind == auto; {
	case before && after:
		x += max(free, 0) / 2
	case before:
		x += max(free, 0)
	case !after:
		offset, _ := align.spread(free, 1)
		x += offset
	}
	b.place(x+b.amount(b.margin[left], room), width, room)
}

// placeItem lays out an item of a grid or of a flex column, which by default stretches.
func (b *Box) placeItem(x, room float64, own, parents alignment) {
	if own == normal {
		own = parents
	}
	keepsWidth := b.Kind == Replaced && b.Parent.Kind == Grid && !b.Node.IsControl()
	stretches := own == stretch || own == normal && !keepsWidth
	b.placeIn(x, room, stretches && b.margin[left].kind != auto && b.margin[right].kind != auto, own)
}

// place gives b its border box, and lays out its content.
func (b *Box) place(x, width, room float64) {
	b.X, b.Width, b.Room = x, width, room
	x, inner := x+b.edge(left, room), b.Inner()
	switch b.Kind {
	case Block:
		for _, child := range b.Children {
			child.placeIn(x, inner, child.fillsBlock(), child.float)
		}
	case Lines:
		b.Need = b.Run.Width
		for _, child := range b.Children { // where a line puts them is not known, so each starts one
			child.place(x+child.amount(child.margin[left], inner), child.widthIn(inner, false), inner)
		}
	case Column:
		for _, child := range b.Children {
			child.placeItem(x, inner, child.alignSelf, b.alignItems)
		}
	case Row:
		b.placeRow(x, inner)
	case Grid:
		b.placeGrid(x, inner)
	case Table:
		b.placeTable(x, inner)
	}
}

func (b *Box) fillsBlock() bool {
	return b.Kind == Lines || b.Kind != Replaced && b.Kind != Table && b.float == normal && b.Node.Name != "button"
}

// measure works out the min-content and max-content widths of b's content from its children's.
func (b *Box) measure() {
	switch b.Kind {
	case Block, Column:
		for _, child := range b.Children {
			b.min, b.max = max(b.min, child.Least()), max(b.max, child.widest())
		}
	case Row:
		b.measureRow()
	case Grid:
		b.measureGrid()
	case Table:
		b.measureTable()
	}
}

// alignment is a value of justify-content, align-items and their kin.
type alignment uint8

const (
	normal alignment = iota
	stretch
	start
	center
	end
	spaceBetween
	spaceAround
	spaceEvenly
)

// spread returns how much of the free space goes before the first of some items, and how much between each two.
func (a alignment) spread(free float64, items int) (before, between float64) {
	switch n := float64(items); {
	case a == center:
		return free / 2, 0
	case a == end:
		return free, 0
	case free <= 0:
	case a == spaceBetween && items > 1:
		return 0, free / (n - 1)
	case a == spaceAround:
		return free / n / 2, free / n
	case a == spaceEvenly:
		return free / (n + 1), free / (n + 1)
	}
	return 0, 0
}
