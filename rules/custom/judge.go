package custom

import (
	"cmp"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
)

// judge is one rule's look at one widget.
type judge struct {
	*engine.Pass
	*page
	rule      *rule
	selection *style.Selection
	matches   []match
	matched   map[*markup.Node]match
	reported  map[reportKey]bool
	existing  map[*css.Compound]bool // see exists
	work      int                    // the bytes of values and texts that it may still read
}

// match is an element that the rule selects.
type match struct {
	element
	themes style.Themes
	by     []*selector
}

// reportKey tells one mistake from another. The same code shows in many states, and styles many elements.
type reportKey struct {
	start int
	test  string
}

func (r *rule) check(p *engine.Pass) {
	// A value is read for each element that it styles, and a text for each match around it.
	const mostBytes, perByte = 4 << 20, 8
	j := &judge{
		Pass: p, page: pageOf.Of(p), rule: r, work: mostBytes + perByte*len(p.Code),
		matched: map[*markup.Node]match{}, reported: map[reportKey]bool{}, existing: map[*css.Compound]bool{},
	}
	j.selection = p.Styles().NewSelection(func(name string, n *markup.Node) bool {
		return slices.Contains(partNames, name) && partsOf.Of(p)[n].name == name
	})
	for _, e := range j.elements {
		if m := j.match(e); m.themes != 0 {
			j.matches, j.matched[e.Node] = append(j.matches, m), m
		}
	}
	for _, t := range r.tests {
		t.check(j)
	}
	switch {
	case j.selection.Exhausted(), j.work < 0:
		p.Skip("the rule takes too many steps on this widget")
	case r.parts && j.drawsByScript():
		p.Skip("a script draws in SVG, and the parts of what it draws are not known")
	case p.ScriptsCutShort():
		p.Skip("a script does too much to be followed")
	}
}

// match tries the rule's selectors on an element. If none fits, the match has no themes.
func (j *judge) match(e element) match {
	m := match{element: e}
	for _, s := range j.rule.selectors {
		if !s.canJudge(e) {
			continue
		}
		if themes := j.selection.Themes([]css.Selector{s.Selector}, e.Node); themes != 0 {
			m.themes, m.by = m.themes|themes, append(m.by, s)
		}
	}
	return m
}

// spend reports whether there is work left for some bytes.
func (j *judge) spend(bytes int) bool {
	j.work -= bytes
	return j.work >= 0
}

func (j *judge) drawsByScript() bool {
	return j.Scripts().HasName("createElementNS", "d3", "mermaid") ||
		slices.ContainsFunc(j.elements, func(e element) bool { return e.origin >= placed && e.Space == markup.SVG })
}

// report gives a problem the rule's words, with the offending value that its message holds so far.
// The rule's own hint, if it has one, takes the place of the problem's.
func (j *judge) report(test, doubt string, problem engine.Problem) {
	key := reportKey{problem.Span.Start, test}
	if j.reported[key] {
		return
	}
	if j.reported[key] = doubt == ""; problem.Message != "" {
		problem.Message = " (" + problem.Message + ")"
	}
	problem.Message, problem.Hint = j.rule.message+problem.Message, cmp.Or(j.rule.hint, problem.Hint)
	j.ReportUnless(doubt, problem)
}

// selectsAll reports whether the rule selects any element that a script may come by.
func (j *judge) selectsAll() bool {
	return len(j.matches) == len(j.elements) && j.match(element{Node: j.Doc.Root.Parent}).themes != 0
}

// elementOf returns the widget's own element that an expression stands for, or nil if that is not known.
func (j *judge) elementOf(expression *script.Node) *markup.Node {
	if expression.Kind == script.Word && expression.Name == "this" && expression.Script.Handler != nil &&
		!expression.Script.Built() && expression.Function() == nil {
		return expression.Script.Node
	}
	if id := expression.ElementID(); id != "" {
		return j.Doc.ByID(id)
	}
	return nil
}
