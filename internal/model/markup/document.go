package markup

import (
	"slices"
	"sort"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/base/bloom"
	"widgetlint/internal/base/span"
)

// Document is a parsed widget, or a piece of markup that one of its scripts builds.
type Document struct {
	Source span.Text
	Arena  *arena.Arena // for the later stages too
	Piece  bool         // a script builds it
	Size   Size

	// Page is the host's <html>. It holds <body>, which holds Root, which holds the widget.
	// Selectors such as ":root" and "body" need the three; they are Elements[:3].
	Page, Root *Node
	Elements   []*Node // in document order
	Comments   []*Node // without an XML prolog, although a browser parses that as a comment

	// PageTags are the doctype (named "!doctype") and the start and end tags of html, head and
	// body. They are not in the tree, but the host's <html> and <body> take their attributes, as in a page that is loaded whole.
	PageTags []*Node
	Faults   []Fault
	Open     []*Node   // elements still open at the end of the input, outermost first
	Cut      span.Span // an unfinished tag or comment at the end of the input

	lists     *arena.Store[*Node]
	ids       map[string]*Node
	names     map[string]*[]*Node // pointers, so that each element takes one lookup
	mayHave   bloom.Filter        // of names
	nameLists *arena.Store[[]*Node]
	codeRuns  map[*Node][]textRun
}

// Fault is a place where the browser's tree is not the one that the source suggests.
type Fault struct {
	Kind FaultKind
	Span span.Span // the tag or text at fault
	Name string    // its element name, or "" for text
	Node *Node     // the SVG that was ended, the table that was left, or the element left open
}

// FaultKind says what the parser had to do.
type FaultKind uint8

const (
	// EndsSVG is an HTML tag that closed the SVG around it.
	EndsSVG FaultKind = iota
	// SlashIgnored is "<div/>": HTML ignores the slash and leaves the element open.
	SlashIgnored
	// MovedOutOfTable is content that the parser put before its table.
	MovedOutOfTable
	// TagDropped is a start tag that is not allowed here, such as <td> outside a table.
	TagDropped
)

// Written returns the widget's own elements, without the host's three around them.
func (d *Document) Written() []*Node { return d.Root.Descendants() }

// First returns the widget's first element, or nil.
func (d *Document) First() *Node {
	if written := d.Written(); len(written) > 0 {
		return written[0]
	}
	return nil
}

// ElementAt returns the element whose start tag holds a span, or nil.
func (d *Document) ElementAt(s span.Span) *Node {
	elements := d.Written()
	i := sort.Search(len(elements), func(i int) bool { return elements[i].Tag.End > s.Start })
	if i == len(elements) || !elements[i].Tag.Contains(s) {
		return nil
	}
	return elements[i]
}

// ByID returns the first element with the id, or nil.
func (d *Document) ByID(id string) *Node { return d.ids[id] }

// ByName returns those of [Document.Elements] that have one of the names, in document order. The list is shared.
func (d *Document) ByName(names ...string) (found []*Node) {
	for _, name := range names {
		if !d.mayHave.MayHave(name) {
			continue
		}
		if list := d.names[name]; list != nil && found == nil {
			found = slices.Clip(*list)
		} else if list != nil {
			found = slices.Concat(found, *list)
			slices.SortFunc(found, func(a, b *Node) int { return a.Index - b.Index })
		}
	}
	return found
}

// indexAll numbers and links the elements once the tree has its final shape.
func (d *Document) indexAll() {
	d.ids, d.names = arena.Map[string, *Node](d.Arena), arena.Map[string, *[]*Node](d.Arena)
	d.nameLists = arena.Of[[]*Node](d.Arena)
	d.index(d.Page)
}

func (d *Document) index(n *Node) {
	n.Index = len(d.Elements)
	d.Elements = append(d.Elements, n)
	named := d.names[n.Name]
	if named == nil {
		named = d.nameLists.New()
		d.names[n.Name] = named
		d.mayHave.Add(n.Name)
	}
	*named = d.lists.Append(*named, n)
	if id := n.Get("id"); id != "" && d.ids[id] == nil {
		d.ids[id] = n
	}
	var prev *Node
	for child := range n.Elements() {
		child.Prev, child.Nth = prev, 1
		if prev != nil {
			prev.Next, child.Nth = child, prev.Nth+1
		}
		d.index(child)
		prev = child
	}
	n.Last = len(d.Elements) - 1
}
