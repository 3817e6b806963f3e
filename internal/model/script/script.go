// Package script reads a widget's JavaScript as a syntax tree with scopes, and recovers the markup
// and styles that it builds from string literals. It never runs the code.
package script

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/base/bloom"
	"widgetlint/internal/base/span"
	"widgetlint/internal/model/markup"
)

// Script is the code of one <script> element or event handler.
type Script struct {
	Node     *markup.Node
	Handler  *markup.Attr // the on* attribute; nil for a <script>
	Module   bool
	Source   span.Text
	Tokens   []Token     // up to the first thing that is no token
	Comments []span.Span // offsets in Source
	Tree     *Node
	Opaque   bool // its names cannot all be resolved: it has a "with", or chains too long to follow

	names   bloom.Filter
	lexedTo int // where tokenizing stopped
	syntax  *Syntax
}

// Scripts is all of a widget's code, and what it builds.
type Scripts struct {
	All []*Script // in document order
	// BuiltHandlers are the event handlers in Markup.
	BuiltHandlers []*Script
	Variables     []*Variable

	Markup   []*markup.Document
	Styles   []Style
	Sheets   []span.Text // stylesheets put into a new <style>
	Classes  []span.Text // class lists given to elements
	Elements []span.Text // names given to createElement and its kin
	Colors   []Color     // colours that reach no element's style: a canvas's or a chart's
	// MaySpellColors says that there are Colors, or strings such as "#333" that may be something else.
	MaySpellColors bool
	// ComputesBackground says that a script gives an element a background or a fill that is no literal.
	ComputesBackground bool

	globals        map[string]*Variable
	byKey, methods map[string][]*Node
	naming         *Naming
	observed       *Observed
	strings        map[string]bool
	placesThings   bool // a script sets a position or a transform
}

// Read parses the scripts and handlers of doc. It fails only past a limit.
func Read(doc *markup.Document) (*Scripts, error) {
	all := arena.Keep(doc.Arena, &Scripts{})
	for _, n := range doc.Written() {
		if Runs(n) && Address(n) == nil {
			s := newScript(n, n.Code())
			s.Module, all.All = scriptType(n) == "module", append(all.All, s)
		}
		all.All = appendHandlers(all.All, n)
	}
	if all.All == nil {
		return all, nil
	}
	all.globals = arena.Map[string, *Variable](doc.Arena)
	r := resolver{
		all: all, variables: arena.Of[Variable](doc.Arena), lists: arena.Of[*Node](doc.Arena),
		variableLists: arena.Of[*Variable](doc.Arena), visible: arena.Map[string, *Variable](doc.Arena),
	}
	tokens := 0
	if err := parseAll(all.All, doc.Arena, &tokens); err != nil {
		return nil, err
	}
	r.resolve(all.All)
	if err := all.findBuilt(); err != nil {
		return all, err
	}
	for _, piece := range all.Markup {
		handlers, err := readHandlers(piece, &tokens)
		if all.BuiltHandlers = append(all.BuiltHandlers, handlers...); err != nil {
			return nil, err
		}
	}
	r.resolve(all.BuiltHandlers)
	return all, nil
}

// Handlers parses the event handlers in built markup. Their names are not resolved.
func Handlers(piece *markup.Document) ([]*Script, error) { return readHandlers(piece, new(0)) }

func readHandlers(piece *markup.Document, tokens *int) (handlers []*Script, err error) {
	for _, n := range piece.Written() {
		handlers = appendHandlers(handlers, n)
	}
	if handlers == nil {
		return nil, nil
	}
	return handlers, parseAll(handlers, piece.Arena, tokens)
}

func parseAll(scripts []*Script, memory *arena.Arena, tokens *int) error {
	p := parser{nodes: arena.Of[Node](memory), lists: arena.Of[*Node](memory)}
	p.pending = p.lists.Reserve(64)
	for _, s := range scripts {
		if err := s.tokenize(tokens); err != nil {
			return err
		}
		p.parse(s)
	}
	return nil
}

// HoleName stands for a [Hole] in the code of a handler. It is a name, and just as long.
const HoleName = "$_$"

// QuotedHoles returns where the expressions stand that fill in the string literals of a built handler.
func (s *Script) QuotedHoles() (holes []span.Span) {
	for _, t := range s.Tokens {
		for i := range t.Text {
			if from := int(t.start) + i; t.Type == js.StringToken && strings.HasPrefix(t.Text[i:], HoleName) {
				holes = append(holes, s.Source.Span(from, from+len(HoleName)))
			}
		}
	}
	return holes
}

func newScript(n *markup.Node, source span.Text) *Script {
	s := arena.Of[Script](n.Doc.Arena).New()
	s.Node, s.Source = n, source
	return s
}

func appendHandlers(scripts []*Script, n *markup.Node) []*Script {
	for i := range n.Attrs {
		if a := &n.Attrs[i]; strings.HasPrefix(a.Name, "on") && isHandler(a.Name) {
			source := a.Value
			if n.Doc.Piece {
				source.Value = strings.ReplaceAll(source.Value, Hole, HoleName)
			}
			s := newScript(n, source)
			s.Handler, scripts = a, append(scripts, s)
		}
	}
	return scripts
}

// Built reports whether s is a handler in markup that a script builds.
func (s *Script) Built() bool { return s.Node.Doc.Piece }

// Runs reports whether n is a script that a browser executes, and not a data block or an import map.
func Runs(n *markup.Node) bool {
	if n.Name != "script" {
		return false
	}
	kind := scriptType(n)
	return kind == "" || kind == "module" || strings.HasSuffix(kind, "javascript") || strings.HasSuffix(kind, "ecmascript")
}

// Address returns the attribute that a script element loads its code from, or nil.
func Address(n *markup.Node) *markup.Attr {
	if n.Space == markup.SVG && n.Href() != nil {
		return n.Href()
	}
	return n.Attr("src")
}

func scriptType(n *markup.Node) string { return strings.ToLower(strings.TrimSpace(n.Get("type"))) }

// isHandler tells event handlers from the few other attributes that start with "on".
func isHandler(attr string) bool {
	return len(attr) > len("once") && attr != "online" && !strings.ContainsAny(attr, "-:")
}

// Mentions reports whether a string literal in any script has word as a whole word:
// an id, a class or a variable that the script may act on.
func (all *Scripts) Mentions(word string) bool {
	if word == "" || len(all.All) == 0 {
		return false
	}
	if all.strings == nil {
		all.strings = arena.Map[string, bool](all.All[0].Node.Doc.Arena)
		for _, s := range all.All {
			for i := range s.Tokens {
				if s.Tokens[i].Textual() {
					for w := range strings.FieldsFuncSeq(s.Tokens[i].Text, endsWord) {
						all.strings[w] = true
					}
				}
			}
		}
	}
	return all.strings[word]
}

// NamesElement reports whether a script names n by its id or by one of its classes.
func (all *Scripts) NamesElement(n *markup.Node) bool {
	return len(all.All) > 0 && (all.Mentions(n.Get("id")) || slices.ContainsFunc(n.Classes, all.Mentions))
}

// MayMove reports whether a script names an element by its id, and positions something.
func (all *Scripts) MayMove(n *markup.Node) bool {
	return all.placesThings && all.Mentions(n.Get("id"))
}

func endsWord(r rune) bool {
	return !(r == '-' || r == '_' || r > 0x7f || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z')
}
