package markup

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/base/span"
)

// MaxDepth is how deeply elements may nest.
const MaxDepth = 512

var (
	errTooDeep   = fmt.Errorf("markup is nested deeper than the limit of %d levels", MaxDepth)
	errReopening = errors.New("unclosed formatting tags are reopened more often than the limit of once per byte of markup")
)

// parser follows the tree construction stage of the HTML standard, for a fragment:
// https://html.spec.whatwg.org/multipage/parsing.html#tree-construction
type parser struct {
	src        span.Text
	doc        *Document
	token      span.Span // the token being handled
	stack      []*Node   // open elements; stack[0] is doc.Root
	formatting []*Node   // active formatting elements; nil is a marker
	form       *Node
	rawText    bool // the next text belongs to an element such as <script>
	clones     int

	nodes      *arena.Store[Node]
	decoded    map[escapedText]span.Text
	classLists *arena.Store[string]
	ampersand  int // the offset after the next "&", or the end of the source
	attrLists  *arena.Store[Attr]
	attrNames  map[string]bool // of the tag being read, past its first few
}

// Parse builds the tree of a widget, in an arena that may be nil. It fails only past a limit.
func Parse(src span.Text, memory *arena.Arena) (*Document, error) {
	return parse(arena.Keep(memory, &Document{Source: src, Arena: memory}), "div", HTML)
}

// ParsePiece builds the tree of markup that a script will put somewhere.
// Its first tag tells what the place must be: a <rect> goes into an SVG, a <td> into a row.
func ParsePiece(src span.Text, memory *arena.Arena) (*Document, error) {
	piece, first := arena.Keep(memory, &Document{Source: src, Arena: memory, Piece: true}), ""
	for i := 0; i+1 < len(src.Value) && first == ""; i++ {
		if src.Value[i] == '<' && isLetter(src.Value[i+1]) {
			first, _, _ = scanName(src.Value, i+1, 0)
		}
	}
	switch first {
	case "g", "rect", "circle", "ellipse", "line", "polyline", "polygon", "path", "text", "tspan",
		"defs", "use", "marker", "filter", "lineargradient", "radialgradient", "stop":
		return parse(piece, "svg", SVG)
	case "td", "th":
		return parse(piece, "tr", HTML)
	case "tr":
		return parse(piece, "tbody", HTML)
	case "thead", "tbody", "tfoot", "caption":
		return parse(piece, "table", HTML)
	}
	return parse(piece, "div", HTML)
}

func parse(doc *Document, context string, space Namespace) (*Document, error) {
	src := doc.Source
	p := &parser{
		src: src, doc: doc, attrNames: map[string]bool{}, decoded: arena.Map[escapedText, span.Text](doc.Arena),
		nodes: arena.Of[Node](doc.Arena), attrLists: arena.Of[Attr](doc.Arena), classLists: arena.Of[string](doc.Arena),
	}
	doc.lists = arena.Of[*Node](doc.Arena)
	body := p.implied("body")
	doc.Page, doc.Root = p.implied("html"), p.implied(context)
	doc.Root.Space = space
	doc.Page.adopt(body)
	body.adopt(doc.Root)
	p.stack, doc.Size = []*Node{doc.Root}, Size{} // the three are the host's

	for at := 0; at < len(src.Value); {
		at = p.step(at)
		if len(p.stack)-1 > MaxDepth {
			return nil, errTooDeep
		}
		if p.clones > len(src.Value) {
			return nil, errReopening
		}
		if err := doc.Size.Add(Size{tokens: 1}); err != nil {
			return nil, err
		}
	}
	doc.Open = slices.Clone(p.stack[1:])
	for _, n := range p.stack {
		n.End = src.Whole().End
	}
	doc.Elements = doc.lists.Reserve(3 + doc.Size.elements)
	doc.indexAll()
	return doc, nil
}

func (p *parser) closeTag(name string) {
	if p.rawText {
		p.rawText = false
		p.closeAt(len(p.stack) - 1)
	} else if !p.foreignEnd(name) {
		p.endTag(name)
	}
}

func (p *parser) pageTag(name string) {
	p.doc.PageTags = p.doc.lists.Append(p.doc.PageTags, p.nodes.Copy(&Node{Name: name, Tag: p.token, End: p.token.End, Doc: p.doc}))
}

func (p *parser) declaration(from, to int) {
	raw := p.src.Value[from:to]
	written := strings.HasPrefix(raw, "<!--")
	if !strings.HasSuffix(raw, ">") || written && !strings.HasSuffix(raw, "-->") && !strings.HasSuffix(raw, "--!>") {
		p.doc.Cut = p.token
	}
	if written {
		n := p.newNode(Comment)
		p.top().adopt(n)
		p.doc.Comments = p.doc.lists.Append(p.doc.Comments, n)
	} else if len(raw) > len("<!doctype") && strings.EqualFold(raw[:len("<!doctype")], "<!doctype") && p.doc.Cut != p.token {
		p.pageTag("!doctype")
	}
}

func (p *parser) text(from, to int) {
	run, top := textRun{from, to, inText}, p.top()
	raw := p.src.Value[from:to]
	switch {
	case p.rawText && !top.Is("textarea", "title"):
		run.mode = inRawText
	case top.Space != HTML && strings.HasPrefix(raw, "<![CDATA["):
		run = textRun{from + len("<![CDATA["), from + len(strings.TrimSuffix(raw, "]]>")), inRawText}
	}
	n := p.newNode(Text)
	n.Data = p.decode(run)
	n.blank = strings.TrimSpace(n.Data.Value) == ""
	n.words = !n.blank && HasWords(n.Data.Value)
	if top.Space != HTML && (top.Name == "script" || top.Name == "style") {
		if p.doc.codeRuns == nil {
			p.doc.codeRuns = map[*Node][]textRun{}
		}
		p.doc.codeRuns[top] = append(p.doc.codeRuns[top], run)
	}
	if p.rawText || top.Space != HTML && !integrationPoint(top) || holdsOnlyTableParts(top) && n.Blank() {
		top.adopt(n)
		return
	}
	p.reopenFormatting()
	p.place(n, p.top())
}

// newNode returns a node for the token being handled.
func (p *parser) newNode(kind Kind) *Node {
	n := p.nodes.New()
	n.Kind, n.Doc, n.Tag, n.End = kind, p.doc, p.token, p.token.End
	return n
}

func (p *parser) implied(name string) *Node {
	p.doc.Size.elements++
	return p.nodes.Copy(&Node{Name: name, Implied: true, Doc: p.doc, Tag: span.At(p.token.Start), End: p.token.Start})
}

func (p *parser) fault(kind FaultKind, name string, n *Node) {
	p.doc.Faults = append(p.doc.Faults, Fault{kind, p.token, name, n})
}

func (n *Node) adopt(child *Node) {
	child.Parent = n
	n.Children = n.Doc.lists.Append(n.Children, child)
}
