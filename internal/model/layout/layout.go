// Package layout works out the horizontal half of CSS layout: the width that each HTML box
// is given and the least that it needs, through block, flex, grid and table layout.
// It knows no heights and breaks no lines.
//
// What cannot be known takes no room, so a width that is needed is never overstated.
package layout

import (
	"iter"
	"math"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
)

// Kind says how a box lays out its content.
type Kind uint8

const (
	// Block stacks its children.
	Block Kind = iota
	// Lines is the anonymous box around a stretch of inline content. Its children are inline blocks and controls.
	Lines
	// Replaced is a canvas, an image, a drawing or a field.
	Replaced
	// Row is a flex container whose main axis is horizontal.
	Row
	// Column is one whose main axis is vertical.
	Column
	// Grid is a grid container.
	Grid
	// Table has its cells as children.
	Table
	// Unknown is a box whose width or place cannot be known. It has no children.
	Unknown
)

// Box is an element, or a stretch of inline content, as it is laid out. Lengths are in px.
type Box struct {
	Node     *markup.Node // for Lines, the element that holds them
	Kind     Kind
	Parent   *Box
	Children []*Box

	X, Width float64 // of the border box, from the column's left edge
	Room     float64 // the width of the containing block or grid area
	Need     float64 // what the content takes up as it is laid out: the widest flex line, the columns, or Run

	// Run is the widest piece of Lines that cannot be broken.
	Run Run

	properties
	style        *style.Computed
	min, max     float64 // the min-content and max-content widths of the content box
	cell         area    // in a grid or a table
	columns      []track // of a grid or a table
	compressible bool    // it is replaced, and needs no room of a parent that is sized by it
	awaited      bool    // it is empty in the markup, and a script fills it
}

// Input is what a layout is made from.
type Input struct {
	Doc     *markup.Document
	Scripts *script.Scripts
	Styles  *style.Styles
	Width   float64 // of the column
	// TextScale multiplies the width of all text. Below 1, it allows for a host's font that is narrower than Inter.
	// Above 1, it takes back what is allowed for another family, up to Inter's width.
	TextScale float64
	// Built holds the children of the elements that scripts fill.
	Built map[*markup.Node][]*markup.Node
	// Patch holds declarations that override an element's own, so that a change can be tried before it is written.
	Patch map[*markup.Node][]css.Declaration
}

// Build lays out a widget in its column, and returns the column's box. It is nil if the widget is only drawings.
func Build(in Input) *Box {
	if OnlyDrawings(in.Doc) {
		return nil
	}
	b := &builder{Input: in, boxes: arena.Of[Box](in.Doc.Arena), lists: arena.Of[*Box](in.Doc.Arena)}
	b.readScripts()
	// A widget's rules for <body> apply to the host's.
	page := b.boxes.New()
	page.scale, page.style = 1, in.Styles.Of(in.Doc.Page)
	body := b.newBox(in.Doc.Root.Parent, page)
	b.fill(body)
	column := b.boxes.New()
	column.Node = in.Doc.Page
	b.adopt(column, body)
	column.place(0, in.Width, in.Width)
	return column
}

// OnlyDrawings reports whether a widget has no HTML to lay out.
func OnlyDrawings(doc *markup.Document) bool {
	for _, n := range doc.Root.Children {
		isHTML := n.Kind == markup.Element && n.Name != "svg" && !n.Metadata() && !n.ForScreenReaders()
		if isHTML || n.Kind == markup.Text && !n.Blank() {
			return false
		}
	}
	return true
}

// All yields b and the boxes below it, in document order.
func (b *Box) All() iter.Seq[*Box] { return func(yield func(*Box) bool) { b.walk(yield) } }

func (b *Box) walk(yield func(*Box) bool) bool {
	if !yield(b) {
		return false
	}
	for _, child := range b.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// Inner returns the width of b's content box.
func (b *Box) Inner() float64 { return max(b.Width-b.edges(b.Room), 0) }

// Outer returns the width of b's margin box.
func (b *Box) Outer() float64 { return b.Width + b.margins(b.Room) }

// Wraps reports whether b is a flex container that may start new lines.
func (b *Box) Wraps() bool { return b.wraps }

// Grows reports whether b, as a flex item, takes a share of the free space.
func (b *Box) Grows() bool { return b.grow > 0 }

// Columns returns how many columns a grid or a table has.
func (b *Box) Columns() int { return len(b.columns) }

// Gap returns the space between b's columns or items.
func (b *Box) Gap() float64 { return b.amount(b.gap, b.Inner()) }

// Painted reports whether a reader can see where b ends.
func (b *Box) Painted() bool {
	if b.Kind == Lines || b.style == nil {
		return false
	}
	background := b.style.Background
	return b.style.BackgroundImage || background.Kind == style.Unknown || background.Color.A() > 0 || b.borderWidth(right) > 0
}

// indefinite is the width of a containing block that depends on its content. A percentage of it is indefinite too.
var indefinite = math.NaN()

func definite(x float64) bool { return !math.IsNaN(x) }

// or returns x, unless it is indefinite.
func or(x, otherwise float64) float64 {
	if definite(x) {
		return x
	}
	return otherwise
}
