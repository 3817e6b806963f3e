package eval

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/spec"
)

// A colour is wrong in any row and on any branch, but a width depends on which rows there are and what they say.
// So an exact run guesses nothing: controls have their first values, loops run to their end, and whatever is
// written under a condition that cannot be read is not known.

// Content is what a script puts into one of the widget's own elements.
type Content struct {
	Element  *markup.Node
	Markup   span.Text // the element's tags around the new content, with a [script.Hole] for all that is not known
	Appended bool      // it comes after the element's own children, and not in their place
}

const (
	mostExactRows = 600    // of one loop: fifty years of months
	exactSteps    = 16_000 // for such a loop, on top of a run's own
	exactBytes    = 32 << 10
)

// Contents returns what the elements hold once the page has loaded and, for those that are still empty,
// what the first event that fills them puts there.
func Contents(doc *markup.Document, scripts *script.Scripts, page Page) (contents []Content) {
	r := newRun(doc, scripts, page)
	r.exact, r.steps, r.bytes = true, r.steps+exactSteps, r.bytes+exactBytes
	p, filled := r.load(spec.Light), map[*markup.Node]bool{}
	awaits := func(n *markup.Node) bool { return !filled[n] && isEmpty(n) }
	record := func() {
		for _, e := range p.changed {
			e.changed = false
			if n := e.written; n != nil && p.steps > 0 && (p.epoch == 0 || awaits(n)) {
				if content, ok := p.contentOf(e); ok {
					contents, filled[n], p.novel = append(contents, content), true, true
				}
			}
		}
		p.changed = p.changed[:0]
	}
	record()
	mayBeFilled := func(n *markup.Node) bool { return holdsBoxes(n) && awaits(n) && scripts.Mentions(n.Get("id")) }
	if slices.ContainsFunc(doc.Written(), mayBeFilled) {
		p.steps = min(p.steps, exactSteps/2)
		p.playEvents(record)
	}
	return contents
}

func isEmpty(n *markup.Node) bool {
	return !slices.ContainsFunc(n.Children, func(c *markup.Node) bool { return !c.Blank() })
}

func holdsBoxes(n *markup.Node) bool {
	return n.Space == markup.HTML && !n.Metadata() && !n.Is("canvas", "input", "select", "textarea", "img")
}

// contentOf writes what scripts have put into e. It reports false if the markup as written says more.
func (p *pass) contentOf(e *element) (Content, bool) {
	n := e.written
	if e.doubtful || len(e.children) == 0 || !holdsBoxes(n) || p.rootOf(n) == nil {
		return Content{}, false
	}
	if only := e.children[0]; len(e.children) == 1 && only.element == nil {
		known := strings.ReplaceAll(only.content.String(), script.Hole, "")
		if isEmpty(n) && known == "" || !isEmpty(n) && only.content.vague() && !strings.Contains(known, "<") {
			return Content{}, false
		}
	}
	w := writer{pass: p, Builder: span.NewBuilder(p.doc.Source), room: p.bytes}
	w.element(e)
	p.bytes = w.room
	return Content{Element: n, Markup: w.Text(), Appended: !e.emptied}, w.room > 0
}

// guessing reports whether an exact run is in code that the reader's page may not run.
func (p *pass) guessing() bool { return p.exact && (p.blind || p.guessed) }

// sizingProperties are those of an element that set an attribute which bears on its width.
var sizingProperties = []string{"type", "size", "cols", "min", "max", "width", "height", "colSpan", "rowSpan"}

// reorders reports whether a call changes an element's children other than by adding to their end.
func reorders(c *invocation) bool {
	return slices.Contains([]string{"prepend", "insertBefore", "removeChild", "replaceChild"}, c.method) ||
		c.method == "insertAdjacentHTML" && c.arg(0).String() != "beforeend"
}

// initial returns the value of a control, or whether it is checked, before the reader has touched it.
func (p *pass) initial(e *element, property string) value {
	n := e.written
	switch {
	case n == nil || p.epoch > 0 || e.emptied || len(e.children) > 0:
	case n.Name == "input" && property == "checked":
		return truth(n.Attr("checked") != nil)
	case n.Name == "input" && n.Attr("value") != nil && !clampsValue(n):
		return textOf(n.Get("value"), nil)
	case n.Name == "select" && property == "value":
		var chosen *markup.Node
		for _, option := range n.Descendants() {
			if option.Name == "option" && (chosen == nil || option.Attr("selected") != nil) {
				chosen = option
			}
		}
		if chosen != nil && chosen.Attr("value") != nil {
			return textOf(chosen.Get("value"), nil)
		}
	}
	return p.fresh()
}

// clampsValue reports whether n is a slider that cannot take the value it is given.
func clampsValue(n *markup.Node) bool {
	read := func(name, otherwise string) float64 {
		x, _ := textOf(cmp.Or(n.Get(name), otherwise), nil).toNumber()
		return x
	}
	x, least := read("value", ""), read("min", "0")
	steps := (x - least) / read("step", "1")
	offStep := math.Abs(steps-math.Round(steps)) > 1e-6
	return strings.EqualFold(n.Get("type"), "range") && (x < least || x > read("max", "100") || offStep)
}

// disorder forgets, in an exact run, the items of a list or a record that has changed in a way that is not followed.
func (p *pass) disorder(o *object) {
	if p.exact {
		o.keys, o.cells, o.open = nil, nil, true
	}
}

// callExactly handles the methods of a list that other runs only approximate.
func (p *pass) callExactly(this value, c *invocation) (result value, handled bool) {
	o := this.object
	position := func(v value, otherwise int) (int, bool) {
		if v.kind != number {
			return otherwise, v.isUndefined()
		} else if v.number = math.Trunc(v.number); v.number < 0 {
			v.number += float64(len(o.cells))
		}
		return int(min(max(v.number, 0), float64(len(o.cells)))), true
	}
	switch c.method {
	case "at":
		if i, ok := position(c.arg(0), 0); ok && !o.open && i < len(o.cells) && c.arg(0).number >= -float64(len(o.cells)) {
			return o.cells[i].value, true
		}
	case "concat":
		all := (&object{cells: slices.Clone(o.cells), open: o.open}).as(list)
		for _, arg := range c.args {
			if all.object.open = all.object.open || arg.kind == symbol || arg.kind == native; all.object.open {
				break // where the rest would go is not known
			} else if arg.kind != list {
				all.object.push(arg)
				continue
			}
			p.steps -= len(arg.object.cells) / 4
			for _, item := range arg.object.cells {
				all.object.push(item.value)
			}
			all.object.open = all.object.open || arg.object.open
		}
		return all, true
	case "slice":
		from, fromKnown := position(c.arg(0), 0)
		if to, toKnown := position(c.arg(1), len(o.cells)); fromKnown && toKnown && !o.open {
			return (&object{cells: slices.Clone(o.cells[from:max(from, to)])}).as(list), true
		}
	case "push":
		if !p.guessing() {
			return value{}, false
		}
		o.open = true
	case "sort", "reverse", "unshift", "pop", "shift", "splice", "fill":
		p.disorder(o)
	case "flat":
	default:
		return value{}, false
	}
	return p.fresh(), true
}
