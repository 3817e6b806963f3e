package engine

import (
	"cmp"
	"slices"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

// The limits for one problem, which keep the work linear in the size of a widget.
const (
	maxMarked = 40   // elements
	maxSteps  = 1000 // elements and declarations looked at on the way to them
)

// traceElements gives each problem the elements on which it shows.
func traceElements(w *model.Widget, problems []Problem) {
	t := newTracer(w)
	for i := range problems {
		for _, n := range t.trace(problems[i].Span.Start) {
			problems[i].elements = append(problems[i].elements, rules.Range(n.Tag))
		}
	}
}

// tracer follows a place in a widget's code to the elements on which it shows.
type tracer struct {
	styles       *style.Styles
	elements     []*markup.Node      // by position
	declarations []style.Declaration // by position
	comments     []span.Span         // by position
	uses         map[string][]*markup.Node

	found []*markup.Node
	seen  map[string]bool // the variables and ids followed so far
	steps int
}

func elementSpan(n *markup.Node) span.Span { return n.Outer() }
func ownSpan(s span.Span) span.Span        { return s }

func newTracer(w *model.Widget) *tracer {
	t := &tracer{styles: w.Styles(), comments: slices.Clone(w.Styles().Comments), uses: map[string][]*markup.Node{}}
	for _, n := range w.Doc.Written() {
		if !n.Implied {
			t.elements = append(t.elements, n)
		}
		if n.Name == "use" && n.Href() != nil {
			target := strings.TrimSpace(n.Href().Value.Value)
			t.uses[target] = append(t.uses[target], n)
		}
	}
	for _, d := range t.styles.All {
		if !d.Block.Built {
			t.declarations = append(t.declarations, d)
		}
	}
	for _, comment := range w.Doc.Comments {
		t.comments = append(t.comments, comment.Tag)
	}
	sortByStart(t.elements, elementSpan)
	sortByStart(t.declarations, style.Declaration.Span)
	sortByStart(t.comments, ownSpan)
	return t
}

func sortByStart[T any](items []T, spanOf func(T) span.Span) {
	slices.SortStableFunc(items, func(a, b T) int { return spanOf(a).Start - spanOf(b).Start })
}

// lastBefore returns the last of the sorted items that starts at or before offset, and whether it reaches it.
func lastBefore[T any](items []T, spanOf func(T) span.Span, offset int) (item T, reaches bool) {
	i, _ := slices.BinarySearchFunc(items, offset, func(item T, offset int) int { return cmp.Or(spanOf(item).Start-offset, -1) })
	if i == 0 {
		return item, false
	}
	return items[i-1], offset < spanOf(items[i-1]).End
}

func (t *tracer) trace(offset int) []*markup.Node {
	t.found, t.seen, t.steps = nil, map[string]bool{}, 0
	if _, inComment := lastBefore(t.comments, ownSpan, offset); inComment {
		return nil
	}
	if d, ok := lastBefore(t.declarations, style.Declaration.Span, offset); ok {
		t.addStyled(d)
		return t.found
	}
	n, _ := lastBefore(t.elements, elementSpan, offset)
	for n != nil && (n.Implied || n.End <= offset) {
		n = n.Parent
	}
	if n != nil {
		t.add(n)
	}
	return t.found
}

func (t *tracer) step() bool {
	t.steps++
	return t.steps <= maxSteps && len(t.found) < maxMarked
}

// addStyled adds the elements that a declaration styles; for a variable, those that use it.
func (t *tracer) addStyled(d style.Declaration) {
	if d.Custom() {
		t.addReferrers(d.Property)
		return
	}
	targets := d.Block.Targets
	if len(targets) == 0 {
		targets = t.styles.WouldMatch(d.Block) // once hovered or focused
	}
	for _, n := range targets {
		if !t.step() {
			return
		}
		t.add(n)
	}
}

// addReferrers adds the elements that refer to "#id" or to "--variable".
func (t *tracer) addReferrers(name string) {
	if t.seen[name] {
		return
	}
	t.seen[name] = true
	for _, reference := range t.styles.ReferencesTo(name) {
		if !t.step() {
			return
		}
		t.addStyled(reference.Declaration)
	}
	for _, use := range t.uses[name] {
		if !t.step() {
			return
		}
		t.add(use)
	}
}

// add adds an element or, for one that is drawn only through references, the elements that refer to it.
func (t *tracer) add(n *markup.Node) {
	if n.Implied || n.Doc.Piece || n.Metadata() {
		return
	}
	if !n.InDefinition() {
		if !slices.Contains(t.found, n) {
			t.found = append(t.found, n)
		}
		return
	}
	for ; n.InDefinition() && t.step(); n = n.Parent {
		if id := n.Get("id"); id != "" {
			t.addReferrers("#" + id)
		}
	}
}
