package layout

import (
	"slices"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
)

// builder makes the tree of boxes, and measures each once its children are there.
type builder struct {
	Input
	scripted
	boxes *arena.Store[Box]
	lists *arena.Store[*Box]
}

// newBox returns an element's box with its properties, and as yet no content.
func (b *builder) newBox(n *markup.Node, parent *Box) *Box {
	box := b.boxes.New()
	box.Node, box.Parent, box.text, box.shrink = n, parent, parent.text, 1
	if n.Metadata() {
		box.display = none
		return box
	}
	if n.Doc.Piece {
		box.style = b.Styles.Under(n, parent.style)
	} else {
		box.style = b.Styles.Of(n)
	}
	box.setDefaults()
	for d := range b.Styles.Cascaded(n) {
		if d.Property != "display" || css.Keyword(d.Values) != "none" || !b.reveal(box, d) {
			box.apply(d.Declaration)
		}
	}
	for i := range b.Patch[n] {
		box.apply(&b.Patch[n][i])
	}
	startsAtZero := (box.width.kind == absolute || box.width.kind == percentage) && box.width.px == 0
	mayGrow := startsAtZero && (box.moves || n.Doc.Piece) // a bar, by an animation or a timer
	box.unknown = box.unknown || mayGrow || n.Doc.Piece && slices.ContainsFunc(n.Classes, script.HasHole)
	if box.outOfFlow || n.ForScreenReaders() {
		box.display = none
	}
	return box
}

// reveal reports whether a reader can bring up a box that d hides, as with a tab, and gives it the display that it then has.
// It does so only in a block, where showing one child leaves the others as they are.
func (b *builder) reveal(box *Box, d style.Declaration) bool {
	n := box.Node
	switch {
	case box.Parent.display != block:
		return false
	case d.Block.Origin == style.HostSheet && n.Parent.Name == "details":
		return true
	case d.Block.Origin == style.Inline:
		return b.Scripts.NamesElement(n)
	}
	// One of the panels shows at first, by a rule that overrides d.
	for _, other := range d.Targets() {
		if shown := b.Styles.Winner(other, b.Styles.Theme(), "display"); other.Parent == n.Parent && shown != d &&
			shown.Exists() && css.Keyword(shown.Values) != "none" && len(b.Scripts.All) > 0 {
			box.apply(shown.Declaration)
			return true
		}
	}
	return false
}

func (b *builder) adopt(parent, child *Box) {
	child.Parent, parent.Children = parent, b.lists.Append(parent.Children, child)
}

// fill gives a box its kind and its content, and measures it.
func (b *builder) fill(box *Box) {
	known := !box.unknown && !(box.relative && box.offset) && !b.resizes(box)
	switch {
	case !known:
	case isReplaced(box.Node):
		box.Kind = Replaced
		b.measureReplaced(box)
	case box.display == table:
		box.Kind = Table
		if box.collapsed {
			box.padding = [2]length{}
		}
		known = (&tableBuilder{builder: b, table: box}).addRows(box)
	case box.display == tableGroup || box.display == tableRow || box.display == tableCell && box.cell.span == 0:
		known = false
	default:
		box.Kind = box.containerKind()
		f := flow{builder: b, container: box}
		f.addContent(box)
		f.endLines()
		known = box.Kind != Grid || !slices.ContainsFunc(box.Children, func(item *Box) bool { return item.unknownArea })
		holdsNothing := len(box.Children) <= 1 || !slices.ContainsFunc(box.Children, func(item *Box) bool { return item.max > 0 })
		box.awaited = holdsNothing && len(box.Node.Descendants()) == 0 && b.Scripts.NamesElement(box.Node)
	}
	if !known {
		*box = Box{Node: box.Node, Kind: Unknown, Parent: box.Parent, cell: box.cell, style: box.style, properties: properties{
			placement: box.placement, unknownArea: box.unknownArea, inline: box.inline, grow: box.grow, shrink: 1,
		}}
	}
	box.measure()
}

func (b *Box) containerKind() Kind {
	switch {
	case b.display == grid:
		return Grid
	case b.display == flexbox && b.vertical:
		return Column
	case b.display == flexbox:
		return Row
	}
	return Block
}

// flow sorts the content of a container into its child boxes and its lines.
type flow struct {
	*builder
	container *Box
	lines     lineBuilder
}

// addChildren adds the content of the container, or of an inline element in it.
func (f *flow) addChildren(parent *Box) {
	for _, n := range f.childrenOf(parent.Node) {
		switch {
		case n.Kind == markup.Element:
			f.addElement(f.newBox(n, parent))
		case n.Kind == markup.Text && (!n.Blank() || f.lines.box != nil):
			f.line().addText(n.Data.Value, parent)
		}
	}
}

func (f *flow) addElement(box *Box) {
	inLine := box.inline && box.float == normal && f.container.Kind == Block
	switch {
	case box.display == none:
	case box.display == contents:
		f.addChildren(box)
	case box.Node.Name == "br":
		f.line().endLine()
	case box.Node.Name == "wbr":
		f.line().mayBreak()
	case inLine && box.display == inline && !isReplaced(box.Node) && box.Node.Name != "button" && !box.unknown:
		f.line().advance(box.amount(box.margin[left], 0) + box.edge(left, 0))
		f.addContent(box)
		f.line().advance(box.amount(box.margin[right], 0) + box.edge(right, 0))
	case inLine:
		in := box.Parent
		f.fill(box)
		f.line().addAtom(box, in)
		f.adopt(f.lines.box, box)
	default:
		f.endLines()
		f.fill(box)
		f.adopt(f.container, box)
	}
}

// addContent adds an element's icon, which is one em wide, its children, and the texts before and after them.
func (f *flow) addContent(box *Box) {
	if class := f.Styles.Host.Icons.Class(); class != "" && box.Node.HasClass(class) {
		f.line().advance(or(box.style.FontSize, 0))
		f.lines.last = '\uf000' // where icon fonts have their glyphs
	}
	f.addGenerated(box, "before")
	f.addChildren(box)
	f.addGenerated(box, "after")
}

// addGenerated adds the text of a pseudo-element, if that runs on in its element's lines.
func (f *flow) addGenerated(owner *Box, name string) {
	g := f.Styles.Generated(owner.Node, name, owner.style)
	if g == nil || f.container.Kind != Block {
		return
	}
	box := f.boxes.New()
	box.Node, box.Parent, box.text, box.style, box.inline = owner.Node, owner, owner.text, g.Style, true
	for _, d := range g.Declarations {
		box.apply(d)
	}
	if box.display == inline && box.float == normal && !box.outOfFlow && !box.unknown {
		f.line().advance(box.amount(box.margin[left], 0) + box.edge(left, 0))
		f.line().addText(g.Text, box)
		f.line().advance(box.amount(box.margin[right], 0) + box.edge(right, 0))
	}
}

// line returns the stretch of inline content that is being built, and starts one if need be.
func (f *flow) line() *lineBuilder {
	if f.lines.box == nil {
		box, in := f.boxes.New(), f.container
		box.Node, box.Kind, box.style, box.text, box.shrink = in.Node, Lines, in.style, in.text, 1
		f.adopt(in, box)
		f.lines = lineBuilder{box: box, textScale: f.TextScale}
	}
	return &f.lines
}

func (f *flow) endLines() {
	if f.lines.box != nil {
		f.lines.endLine()
		f.lines.box = nil
	}
}
