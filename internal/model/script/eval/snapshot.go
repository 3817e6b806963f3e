package eval

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
)

// snapshot records the parts of the page that the last event has changed, if they look new.
func (p *pass) snapshot() {
	var roots []*markup.Node
	for _, e := range p.changed {
		e.changed = false
		if !e.traced() {
			p.noteSwitch(e)
		} else if root := p.rootOf(e.written); root != nil && p.looksNew(e, 0) {
			roots = append(roots, root)
		}
	}
	p.changed, p.novel = p.changed[:0], p.novel || roots != nil
	slices.SortFunc(roots, func(a, b *markup.Node) int { return a.Index - b.Index })
	covered := 0
	for _, root := range roots {
		// An event that ran out of steps has been left half done.
		if root.Index <= covered || p.steps < 0 || p.bytes < root.Outer().Len() {
			continue
		}
		covered = root.Last
		w := writer{pass: p, Builder: span.NewBuilder(p.doc.Source), room: p.bytes}
		w.Grow(root.Outer().Len()+512, 64)
		w.node(root)
		state := State{Element: root, Markup: w.Text()}
		if p.readsTheme {
			state.Theme = p.theme
		}
		p.steps -= (p.bytes - w.room) / 64
		if key := (stateKey{state.Markup.Value, state.Theme}); !p.seen[key] && w.room > 0 {
			p.seen[key], p.States, p.bytes = true, append(p.States, state), p.bytes-len(key.markup)
		}
	}
}

func (p *pass) noteSwitch(e *element) {
	same := func(classes []string) bool { return slices.Equal(classes, e.classes) }
	byClassAlone := len(e.classes) > 0 && len(e.styles) == 0 && e.style.kind == null
	if byClassAlone && len(p.Switched) < mostItems && !p.readsTheme && !slices.ContainsFunc(p.Switched, same) {
		p.Switched = append(p.Switched, e.classes)
	}
}

// rootOf returns the outermost element that bears on how n looks and is not as written. It is nil if n is gone.
func (p *pass) rootOf(n *markup.Node) *markup.Node {
	root := n
	for around := n; around != nil; around = around.Parent {
		e := p.elements[around]
		if e != nil && (e.removed || e.emptied && around != n) || around.Metadata() {
			return nil
		}
		if e != nil && e.restyled || around.Space == markup.SVG {
			root = around
		}
	}
	return root
}

// writer turns elements back into markup whose parts point to where they were written.
type writer struct {
	*pass
	*span.Builder
	room  int
	opens bool // the last thing written opens the value of an attribute
}

func (w *writer) put(at span.Span, s string) {
	w.Replace(at.Start, at.End, s)
	w.room -= len(s)
}

func (w *writer) copy(at span.Span) {
	w.Copy(at.Start, at.End)
	w.room -= at.Len()
}

func (w *writer) node(n *markup.Node) {
	e := w.elements[n]
	switch {
	case n.Kind == markup.Text:
		w.copy(n.Tag)
	case n.Kind != markup.Element || n.Metadata() || e != nil && e.removed:
	case e != nil:
		w.element(e)
	default:
		w.copy(n.Tag)
		for _, c := range n.Children {
			w.node(c)
		}
		w.endTag(n)
	}
}

func (w *writer) endTag(n *markup.Node) {
	if n.EndTag.Len() > 0 {
		w.copy(n.EndTag)
	}
}

func (w *writer) element(e *element) {
	if w.room < 0 || script.HasHole(e.tag) || e.tag == "style" || e.tag == "script" {
		return
	}
	var at span.Span
	if e.written != nil {
		at = e.written.Tag
	} else {
		at = e.made.Span()
	}
	if e.tag != "" {
		w.startTag(e, at)
	}
	if e.written != nil && !e.emptied && !w.exact {
		for _, c := range e.written.Children {
			w.node(c)
		}
	}
	for _, c := range e.children {
		if e.doubtful && w.exact {
			break
		} else if c.element != nil {
			w.element(c.element)
		} else if c.content.kind != null {
			w.rope(w.ropeOf(c.content, c.at), at, c.isMarkup)
		}
	}
	if e.tag != "" && e.tag != "br" {
		w.put(at, "</"+e.tag+">")
	}
}

func (w *writer) startTag(e *element, at span.Span) {
	w.put(at, "<"+e.tag)
	if len(e.classes) > 0 {
		w.put(at, ` class="`+escaper.Replace(strings.Join(e.classes, " "))+`"`)
	}
	if e.style.kind != text || e.style.text.size > 0 || len(e.styles) > 0 {
		w.put(at, ` style="`)
		w.rope(w.ropeOf(e.style, nil), at, false)
		for _, s := range e.styles {
			from := at
			if s.name == "color" && e.ink != nil {
				from = e.ink.Span()
			}
			w.put(from, ";"+escaper.Replace(s.name)+":")
			w.rope(w.ropeOf(s.value, nil), at, false)
		}
		w.put(at, `"`)
	}
	for _, a := range e.attrs {
		if a.value.kind != null {
			w.put(at, " "+a.name+`="`)
			w.opens = true
			w.rope(w.ropeOf(a.value, nil), at, false)
			w.put(at, `"`)
		}
	}
	for i := 0; e.written != nil && i < len(e.written.Attrs); i++ {
		a := &e.written.Attrs[i]
		if a.Name != "class" && a.Name != "style" && !slices.ContainsFunc(e.attrs, func(s setting) bool { return s.name == a.Name }) {
			w.put(at, " ")
			w.copy(a.Span)
		}
	}
	w.put(at, " >")
	w.opens = false
}

var escaper = strings.NewReplacer(`"`, "&quot;", "<", "&lt;", "&", "&amp;")

// rope writes a text. Its parts that were written nowhere point to around.
func (w *writer) rope(r *rope, around span.Span, isMarkup bool) {
	r.each(func(leaf *rope) {
		at, s := around, leaf.leaf
		if s == "" || w.room < 0 {
			return
		}
		if leaf.symbol != 0 && w.opens {
			s += strconv.FormatUint(uint64(uint32(leaf.symbol)), 36) + offsetMark + strconv.FormatFloat(leaf.offset, 'f', -1, 32)
		}
		w.opens = isMarkup && (strings.HasSuffix(s, `="`) || strings.HasSuffix(s, `='`))
		if leaf.literal && isMarkup {
			w.literal(leaf.at.Script.Content(leaf.at.From))
			return
		} else if leaf.at != nil {
			at = leaf.at.Span()
		}
		if !isMarkup {
			s = escaper.Replace(s)
		}
		w.put(at, s)
	})
}

// literal keeps the place of each tag, also in a string that has escapes.
func (w *writer) literal(content span.Text) {
	for from := 0; from < len(content.Value); {
		to := len(content.Value)
		if content.Verbatim(from, to) {
			w.copy(content.Span(from, to))
			return
		}
		if i := strings.IndexByte(content.Value[from+1:], '<'); i >= 0 {
			to = from + 1 + i
		}
		w.put(content.Span(from, to), content.Value[from:to])
		from = to
	}
}

// offsetMark parts the number of a symbol from what is added to it, in an attribute that starts with a hole.
const offsetMark = "_"

// Coordinate is a number that is known up to a symbol. Two can be compared if their symbols are the same.
type Coordinate struct {
	Symbol string // "" if the number is wholly known
	Offset float64
}

// ReadCoordinate reads an attribute of a state's element. One that is missing is 0.
func ReadCoordinate(attribute string) (c Coordinate, ok bool) {
	if rest, symbolic := strings.CutPrefix(attribute, script.Hole); symbolic {
		if c.Symbol, attribute, ok = strings.Cut(rest, offsetMark); !ok {
			return c, false
		}
	}
	offset, err := strconv.ParseFloat(cmp.Or(strings.TrimSuffix(strings.TrimSpace(attribute), "px"), "0"), 64)
	c.Offset = offset
	return c, err == nil
}
