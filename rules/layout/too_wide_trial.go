package layout

import (
	"math"
	"slices"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/layout"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
)

// trials lays a widget out again with a cure in place, so that only one that works is offered.
type trials struct {
	in       layout.Input
	causes   map[*markup.Node]bool // of the overflows that there are
	cramped  map[*markup.Node]bool
	built    []*markup.Node // the elements that scripts make
	outcomes map[string]outcome
	size     int // of the widget, in boxes
	left     int // how many more boxes may be laid out, which keeps the rule linear
}

// outcome is what is wrong with a widget after a cure.
type outcome struct {
	faults         []*layout.Box // the causes of overflows, and the boxes that have become cramped
	harms          bool          // one of them is new
	changesDesktop bool
}

func newTrials(in layout.Input, column *layout.Box, overflows []layout.Overflow) *trials {
	const budget = 20_000 // boxes
	t := &trials{
		in: in, causes: map[*markup.Node]bool{}, cramped: map[*markup.Node]bool{}, outcomes: map[string]outcome{}, left: budget,
	}
	for _, o := range overflows {
		t.causes[o.Cause.Node] = true
	}
	for b := range column.All() {
		if b.Node.Doc.Piece && b.Kind != layout.Lines {
			t.built = append(t.built, b.Node)
		}
		if t.size++; b.Cramped() {
			t.cramped[b.Node] = true
		}
	}
	return t
}

// firstThatWorks returns the first cure that ends an overflow and squeezes nothing else.
func (t *trials) firstThatWorks(o layout.Overflow, cures []cure) (cure, bool) {
	for _, c := range cures {
		key := c.key() + c.hint
		result, tried := t.outcomes[key]
		if !tried {
			if t.left -= t.size; t.left < 0 {
				break
			}
			result = t.try(c)
			t.outcomes[key] = result
		}
		if !result.harms && !slices.ContainsFunc(result.faults, func(b *layout.Box) bool { return b.Node == o.Cause.Node }) {
			c.hintOnly = c.hintOnly || result.changesDesktop
			return c, true
		}
	}
	return cure{}, false
}

func (t *trials) try(c cure) (result outcome) {
	patched := t.in
	patched.Patch = t.patchFor(c)
	column := layout.Build(patched)
	for _, o := range column.Overflows() {
		result.faults, result.harms = append(result.faults, o.Cause), result.harms || !t.causes[o.Cause.Node]
	}
	for b := range column.All() {
		if b.Cramped() {
			result.faults, result.harms = append(result.faults, b), result.harms || !t.cramped[b.Node]
		}
	}
	if desktop := float64(style.DefaultColumn); c.narrowOnly && !result.harms && t.in.Width < desktop {
		before := t.in
		before.Width, patched.Width = desktop, desktop
		was, is := slices.Collect(layout.Build(before).All()), slices.Collect(layout.Build(patched).All())
		result.changesDesktop = !slices.EqualFunc(was, is,
			func(a, b *layout.Box) bool { return math.Abs(a.X-b.X) < 1 && math.Abs(a.Width-b.Width) < 1 })
	}
	return result
}

// reachedBy returns the elements that a change bears on: those of its rule, and those that a script makes from the same source.
func (t *trials) reachedBy(c change) (nodes []*markup.Node) {
	if c.at.Exists() {
		nodes = slices.Clone(c.at.Block.Targets)
	}
	for _, n := range t.built {
		reached := !c.at.Exists() && n.Tag == c.node.Tag
		for d := range t.in.Styles.Cascaded(n) {
			reached = reached || c.at.Exists() && d.Written() && d.Span() == c.at.Span()
		}
		if reached {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// patchFor returns what a cure gives each element, once it is written.
func (t *trials) patchFor(c cure) map[*markup.Node][]css.Declaration {
	styles, patch := t.in.Styles, map[*markup.Node][]css.Declaration{}
	for _, change := range c.changes {
		parsed, _ := css.NewReader(t.in.Doc.Arena).Parse(change.value) // it is too short to meet a limit
		declaration := css.Declaration{Property: change.property, Values: parsed.Values, HasVar: css.HasVar(parsed.Values)}
		patch[change.node] = append(patch[change.node], declaration)
		for _, n := range t.reachedBy(change) {
			rival := styles.Winner(n, styles.Theme(), change.property)
			if n != change.node && (!rival.Written() || !change.at.Exists() || rival.Span() == change.at.Span()) {
				patch[n] = append(patch[n], declaration)
			}
		}
	}
	return patch
}
