// Package markup builds the tree that a browser builds when a host assigns a
// widget to innerHTML, and keeps the position of every tag and attribute.
package markup

import (
	"iter"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"widgetlint/internal/base/span"
)

// Kind tells elements, text and comments apart.
type Kind uint8

const (
	Element Kind = iota
	Text
	Comment
)

// Namespace is the language that an element belongs to.
type Namespace uint8

const (
	HTML Namespace = iota
	SVG
	MathML
)

// Node is an element, a run of text or a comment. Spans are offsets in the widget.
type Node struct {
	Kind         Kind
	Space        Namespace
	SelfClosed   bool   // the start tag ends in "/>"
	Implied      bool   // the parser made this element; it has no start tag of its own
	OddAttrs     bool   // an attribute has no quotes, or an unusual name
	blank, words bool   // of a text node
	Name         string // lower case, also in SVG: "lineargradient"
	Attrs        []Attr
	attrBits     uint64 // of the names of Attrs, which spare most searches for an absent one

	Doc      *Document
	Parent   *Node
	Children []*Node
	// An element is Doc.Elements[Index]; its descendants follow it, up to and including Last.
	Index, Last int

	Classes []string
	Data    span.Text // the decoded content of a text node

	Tag    span.Span // the start tag, or all of a text node or comment
	EndTag span.Span // empty when the element has none
	End    int       // where the node's source ends

	// Prev and Next are the neighbouring elements; Nth counts element siblings from 1.
	Prev, Next *Node
	Nth        int
}

// Attr is one attribute of a start tag.
type Attr struct {
	Name  string    // lower case: "viewbox"
	Value span.Text // with character references decoded
	Span  span.Span // from the name to the closing quote
	Quote byte      // 0 when the value is bare
}

// Attr returns the named attribute, or nil.
func (n *Node) Attr(name string) *Attr {
	if n.attrBits&bitOf(name) != 0 {
		for i := range n.Attrs {
			if n.Attrs[i].Name == name {
				return &n.Attrs[i]
			}
		}
	}
	return nil
}

// bitOf hashes an attribute's name to one bit.
func bitOf(name string) uint64 {
	if name == "" {
		return 0
	}
	return 1 << ((name[0] + 7*byte(len(name))) & 63)
}

// Get returns the value of the named attribute, or "".
func (n *Node) Get(name string) string {
	if a := n.Attr(name); a != nil {
		return a.Value.Value
	}
	return ""
}

// Href returns the href attribute or, failing that, SVG's older xlink:href.
func (n *Node) Href() *Attr {
	if a := n.Attr("href"); a != nil {
		return a
	}
	return n.Attr("xlink:href")
}

// HasClass reports whether the class attribute lists class.
func (n *Node) HasClass(class string) bool { return slices.Contains(n.Classes, class) }

// Is reports whether n is an element with one of the names.
func (n *Node) Is(names ...string) bool {
	for _, name := range names {
		if n.Name == name {
			return true
		}
	}
	return false
}

// Outer returns the node's whole source, from start tag to end tag.
func (n *Node) Outer() span.Span { return span.Span{Start: n.Tag.Start, End: n.End} }

// Closest returns n or its nearest ancestor with one of the names, or nil.
func (n *Node) Closest(names ...string) *Node {
	for n != nil && !n.Is(names...) {
		n = n.Parent
	}
	return n
}

// Descendants returns the elements below n, in document order.
func (n *Node) Descendants() []*Node {
	if n.Kind != Element || n.Last <= n.Index {
		return nil
	}
	return n.Doc.Elements[n.Index+1 : n.Last+1]
}

// Subtree returns an element and those below it, in document order.
func (n *Node) Subtree() []*Node { return n.Doc.Elements[n.Index : n.Last+1] }

// Elements yields the children of n that are elements.
func (n *Node) Elements() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, child := range n.Children {
			if child.Kind == Element && !yield(child) {
				return
			}
		}
	}
}

// Blank reports whether n is a text node of white space only.
func (n *Node) Blank() bool { return n.blank }

// Metadata reports whether n is an element whose content is never drawn.
func (n *Node) Metadata() bool {
	switch n.Name {
	case "script", "style", "template", "title", "desc", "metadata", "noscript", "link", "meta", "base":
		return true
	}
	return false
}

// IsControl reports whether n is a form control.
func (n *Node) IsControl() bool { return n.Is("input", "button", "select", "textarea") }

// ForScreenReaders reports whether n has one of the usual classes that hide it visually but not from screen readers.
func (n *Node) ForScreenReaders() bool { return n.HasClass("sr-only") || n.HasClass("visually-hidden") }

// IsShape reports whether n is one of SVG's shapes.
func (n *Node) IsShape() bool {
	switch n.Name {
	case "rect", "path", "line", "circle", "ellipse", "polygon", "polyline":
		return true
	}
	return false
}

// HasWords reports whether text has a letter or a digit, or a part that a script fills in. A bullet or an arrow has none.
func HasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '\uFFFC' })
}

// OwnsWords reports whether n shows words of its own, and not only through its child elements.
func (n *Node) OwnsWords() bool {
	for _, child := range n.Children {
		if child.words {
			return !n.Metadata()
		}
	}
	return false
}

// ShownText returns the text below n that a reader sees, with white space collapsed.
func (n *Node) ShownText() string { return n.ShownStart(math.MaxInt) }

// ShownStart is [Node.ShownText], but may stop at any point after some bytes.
func (n *Node) ShownStart(enough int) string {
	var room [128]byte
	return strings.TrimSuffix(string(n.appendShown(room[:0], enough)), " ")
}

func (n *Node) appendShown(text []byte, enough int) []byte {
	for _, r := range n.Data.Value {
		if !unicode.IsSpace(r) {
			text = utf8.AppendRune(text, r)
		} else if len(text) > 0 && text[len(text)-1] != ' ' {
			if text = append(text, ' '); len(text)-1 > enough {
				break
			}
		}
	}
	for i := 0; i < len(n.Children) && len(text)-1 <= enough; i++ {
		if !n.Children[i].Metadata() {
			text = n.Children[i].appendShown(text, enough)
		}
	}
	return text
}

// Code returns the content of a script or style element as one text.
// In SVG it may be written as several runs, with entities and CDATA sections.
func (n *Node) Code() span.Text {
	if len(n.Children) == 1 && n.Children[0].Kind == Text {
		return n.Children[0].Data
	}
	joined := span.NewBuilder(n.Doc.Source)
	for _, run := range n.Doc.codeRuns[n] {
		appendDecoded(joined, n.Doc.Source.Value, run)
	}
	if code := joined.Text(); code.Value != "" {
		return code
	}
	return span.PlainAt("", n.Tag.End)
}

// InDefinition reports whether n is, or is inside, an SVG element that is drawn only where something refers to it.
func (n *Node) InDefinition() bool {
	for ; n != nil; n = n.Parent {
		switch n.Name {
		case "defs", "symbol", "marker", "pattern", "mask", "clippath", "filter", "lineargradient", "radialgradient":
			return true
		}
	}
	return false
}
