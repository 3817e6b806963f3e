// Package style gathers every declaration that a widget makes, in whatever way,
// and resolves the cascade against the host's stylesheet in each theme.
package style

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/base/bloom"
	"widgetlint/internal/base/span"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
)

// Styles is a widget's declarations and their effect.
type Styles struct {
	Env
	// All is every declaration to be judged, whether it matches anything or not.
	All []Declaration
	// WithFunctions are those of All that are not [css.Declaration.Plain], or that use a variable.
	WithFunctions []Declaration
	// Comments are those in stylesheets and style attributes, outside scripts.
	Comments []span.Span
	AtRules  []AtRule
	// Sheets are the blocks of the widget's own stylesheets.
	Sheets []*Block

	definitions   map[string][]Declaration
	ownClasses    map[string]bool
	outOfSight    map[*markup.Node]bool
	pseudoRules   []pseudoRule // on first use
	generatedWork *budget      // once it is spent, generated text takes no room, like all that is not known
	properties    bloom.Filter // of All
	readings      []*scope
	references    map[string][]Reference
	reader        *css.Reader
	values        *arena.Store[css.Value] // nil outside a widget
	blocks        *arena.Store[Block]
	attributes    *arena.Store[parsedAttribute]
	lists         *arena.Store[Declaration]
	backdrops     *arena.Store[Backdrop]
	sheets        sheetReader
	parsed        map[string]*parsedAttribute // by text
	cascades      map[*markup.Document]*cascade
	literals      []Literal
	main          *cascade // that of the widget's own document
	recent        *cascade // that of the piece last asked about, which spares most lookups
	computer      computer
	// variesBeyondPaint says that some rule applies in one theme only. Without one, themes differ just in their colours.
	variesBeyondPaint bool
	index             *elementIndex // of the widget's own document
	work              *budget
	groups            []*group
	framework         *Block // see findFramework
	loadsFramework    bool
	mounting          bool // see Mount
	mountWork         *budget
	err               error
}

// Widgets repeat the same attributes many times over, so each text is parsed once.
type parsedAttribute struct {
	property     string
	declarations []css.Declaration
	comments     []span.Span
	other        *parsedAttribute // the same text as the value of another property
}

// Read gathers the styles of a widget and of what its scripts build. sheet is the text
// of a widget that is just a stylesheet, or empty. Read fails only past a limit.
func Read(doc *markup.Document, scripts *script.Scripts, sheet span.Text, env Env) (*Styles, error) {
	s := arena.Keep(doc.Arena, &Styles{
		Env: env, backdrops: arena.Of[Backdrop](doc.Arena), values: arena.Of[css.Value](doc.Arena),
		definitions: arena.Map[string, []Declaration](doc.Arena), ownClasses: arena.Map[string, bool](doc.Arena),
		outOfSight: arena.Map[*markup.Node, bool](doc.Arena), lists: arena.Of[Declaration](doc.Arena),
		parsed: arena.Map[string, *parsedAttribute](doc.Arena), attributes: arena.Of[parsedAttribute](doc.Arena),
		cascades: map[*markup.Document]*cascade{},
		reader:   css.NewReader(doc.Arena), blocks: arena.Of[Block](doc.Arena), computer: computer{results: arena.Of[Computed](doc.Arena), precedents: arena.Of[precedent](doc.Arena)},
	})
	s.sheets = sheetReader{reader: s.reader, column: env.Width, blocks: s.blocks}
	docs := append([]*markup.Document{doc}, scripts.Markup...)
	const bytesPerDeclaration = 24 // in the densest of real widgets
	s.All = s.lists.Reserve(min(len(doc.Source.Value)/bytesPerDeclaration, 12*len(doc.Elements)))
	s.addSheet(sheet, nil, false)
	for _, d := range docs {
		for _, n := range d.ByName("style") {
			s.addSheet(n.Code(), n, d.Piece)
		}
	}
	for _, text := range scripts.Sheets {
		s.addSheet(text, nil, true)
	}
	s.AtRules = s.sheets.atRules
	s.findFramework(docs)
	for _, d := range docs {
		s.newCascade(d)
	}
	s.main = s.cascades[doc]
	s.addScripted(scripts)
	s.work = newBudget(len(doc.Source.Value) + len(sheet.Value))
	s.groups = groupRules(s.sheets.rules, doc.Arena)
	for _, d := range docs {
		index := newElementIndex(d, env.Host.Root)
		s.cascades[d].match(s.groups, index)
		s.index = cmp.Or(s.index, index)
	}
	return s, cmp.Or(s.err, s.work.err())
}

func (s *Styles) parse(text string) css.Parsed {
	parsed, err := s.reader.Parse(text)
	s.err = cmp.Or(s.err, err)
	return parsed
}

func (s *Styles) addComments(b *Block, comments []span.Span) {
	if !b.Built {
		for _, c := range comments {
			s.Comments = append(s.Comments, b.Source.Span(c.Start, c.End))
		}
	}
}

func (s *Styles) add(b *Block) {
	if s.mounting {
		return
	}
	b.place, s.All = len(s.All)+1, s.lists.Grow(s.All, len(b.Declarations))
	for i := range b.Declarations {
		d := Declaration{&b.Declarations[i], b}
		if d.Custom() {
			s.definitions[d.Property] = s.lists.Append(s.definitions[d.Property], d)
		}
		if d.HasVar || !d.Plain {
			s.WithFunctions = s.lists.Append(s.WithFunctions, d)
		}
		s.All = append(s.All, d)
		s.properties.Add(d.Property)
	}
}

// MayDeclare reports false if [Styles.All] has none of the properties. It takes no search.
func (s *Styles) MayDeclare(properties ...string) bool {
	return slices.ContainsFunc(properties, s.properties.MayHave)
}

// Declaring yields those of [Styles.All] that set one of the properties.
func (s *Styles) Declaring(properties ...string) iter.Seq[Declaration] {
	return func(yield func(Declaration) bool) {
		if !s.MayDeclare(properties...) {
			return
		}
		for _, d := range s.All {
			if slices.Contains(properties, d.Property) && !yield(d) {
				return
			}
		}
	}
}

func (s *Styles) addSheet(text span.Text, element *markup.Node, built bool) {
	if text.Value == "" {
		return
	}
	parsed, themes, first := s.parse(text.Value), BothThemes, len(s.sheets.rules)
	if element != nil && element.Get("media") != "" {
		themes = s.Width.mediaThemes(s.parse(element.Get("media")).Values)
	}
	s.sheets.template = Block{Origin: Sheet, Built: built, Source: text, Node: element}
	rules := s.reader.Sheet(parsed.Values)
	s.sheets.rules, s.Sheets = slices.Grow(s.sheets.rules, len(rules)), slices.Grow(s.Sheets, len(rules))
	s.sheets.read(rules, nesting{themes: themes})
	s.addComments(&s.sheets.template, parsed.Comments)
	for _, r := range s.sheets.rules[first:] {
		s.add(r.Block)
		s.Sheets = append(s.Sheets, r.Block)
	}
	// Taken from the tokens, so that an empty rule counts and nested selectors are not walked again.
	for i := range parsed.Values {
		s.noteClasses(parsed.Values, i)
	}
}

func (s *Styles) noteClasses(values []css.Value, i int) {
	if i > 0 && values[i-1].IsDelim(".") && values[i].Kind == css.Ident {
		s.ownClasses[values[i].Text] = true
	}
	for j := range values[i].Args {
		s.noteClasses(values[i].Args, j)
	}
}

// addElements gathers the attributes of doc's elements, and returns each element's blocks.
func (s *Styles) addElements(doc *markup.Document) [][]Block {
	own := arena.Of[[]Block](doc.Arena).Make(len(doc.Elements))
	for i, n := range doc.Elements {
		// Exported diagrams carry styles on these two, where they do nothing.
		if n.Name != "title" && n.Name != "desc" && i >= doc.Root.Index {
			own[i] = s.addAttributes(n, doc.Elements[i:i+1:i+1], doc.Piece)
		}
	}
	for _, tag := range doc.PageTags {
		if i := slices.Index([]string{"html", "body"}, tag.Name); i >= 0 && own[i] == nil && !doc.Piece {
			own[i] = s.addAttributes(tag, doc.Elements[i:i+1:i+1], false)
		} else {
			s.addAttributes(tag, nil, doc.Piece)
		}
	}
	return own
}

func (s *Styles) addAttributes(n *markup.Node, targets []*markup.Node, built bool) []Block {
	blocks := s.blocks.Reserve(len(n.Attrs))
	for i := range n.Attrs {
		a := &n.Attrs[i]
		origin, property := Inline, ""
		if a.Name == "class" {
			s.addUtilities(a.Value, n, targets, built)
		}
		if a.Name != "style" {
			if origin, property = Attribute, presentationProperty(n, a.Name); property == "" {
				continue
			}
		}
		blocks = s.blocks.Extend(blocks)
		b := &blocks[len(blocks)-1]
		b.Origin, b.Built, b.Source, b.Node, b.Attr, b.Targets = origin, built, a.Value, n, a, targets
		s.addText(b, property)
	}
	return s.blocks.Trim(blocks)
}

// addText fills b from its source: the value of a property or, without one, a list of declarations.
func (s *Styles) addText(b *Block, property string) {
	parsed := s.parseAttribute(property, b.Source.Value)
	b.Declarations, b.Themes, b.ValueOnly = parsed.declarations, BothThemes, property != ""
	s.addComments(b, parsed.comments)
	s.add(b)
}

func (s *Styles) parseAttribute(property, text string) *parsedAttribute {
	const mostTried = 16 // a script may name any number of properties
	first := s.parsed[text]
	for known, tried := first, 0; known != nil && tried < mostTried; known, tried = known.other, tried+1 {
		if known.property == property {
			return known
		}
	}
	all, parsed := s.parse(text), s.attributes.New()
	parsed.property, parsed.comments, parsed.other = property, all.Comments, first
	if property == "" {
		parsed.declarations = s.reader.Block(all.Values).Declarations
	} else {
		parsed.declarations = s.reader.FromValue(property, all.Values)
	}
	s.parsed[text] = parsed
	return parsed
}

// addUtilities makes the host's classes answer for what they declare. A class
// that the widget defines itself is the widget's, and a diagram class is prescribed.
func (s *Styles) addUtilities(list span.Text, n *markup.Node, targets []*markup.Node, built bool) {
	for class := range Words(list) {
		if s.Host.Diagram.Has(class.Value) || s.ownClasses[class.Value] {
			continue
		}
		if declared := s.Host.class(class.Value); declared != nil {
			b := *declared
			b.Origin, b.Built, b.Node, b.Class, b.Targets = Utility, built, n, class, targets
			s.add(&b)
		}
	}
}

func (s *Styles) addScripted(scripts *script.Scripts) {
	origins := [...]Origin{script.Element: Scripted, script.Library: Library, script.Canvas: Canvas}
	for _, set := range scripts.Styles {
		if !set.Attribute || isPresentation(set.Property) {
			s.addText(&Block{Origin: origins[set.Target], Built: true, Source: set.Value}, set.Property)
		}
	}
	for _, list := range scripts.Classes {
		s.addUtilities(list, nil, nil, true)
	}
}

// Words yields the words of a class list, each with its position.
func Words(list span.Text) iter.Seq[span.Text] {
	return func(yield func(span.Text) bool) {
		at := 0
		for word := range strings.FieldsSeq(list.Value) {
			at += strings.Index(list.Value[at:], word)
			if !yield(list.Slice(at, at+len(word))) {
				return
			}
			at += len(word)
		}
	}
}

// Definitions returns the widget's own definitions of a variable.
func (s *Styles) Definitions(variable string) []Declaration { return s.definitions[variable] }

// Variables yields the names of the widget's own variables, in no order.
func (s *Styles) Variables() iter.Seq[string] { return maps.Keys(s.definitions) }

// Defined reports whether the host, the widget or one of its scripts defines a variable.
func (s *Styles) Defined(variable string) bool {
	if s.definitions[variable] != nil || s.Host.Defines(variable) {
		return true
	}
	return slices.ContainsFunc(s.AtRules, func(r AtRule) bool {
		return r.At == "property" && len(r.Prelude) > 0 && r.Prelude[0].Text == variable
	})
}

// OwnClass reports whether one of the widget's selectors names the class.
func (s *Styles) OwnClass(class string) bool { return s.ownClasses[class] }
