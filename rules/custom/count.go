package custom

import (
	"fmt"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
)

// absenceTest makes each match a finding.
type absenceTest struct{}

func (absenceTest) demand(selector string) string { return "Nothing may match " + code(selector) + "." }

func (absenceTest) check(j *judge) {
	for _, m := range j.matches {
		j.report("select", j.doubt(m), engine.Problem{Span: m.Tag, Hint: "change this <" + engine.Brief(m.Name) + ">, so that it no longer matches " + j.rule.selecting})
	}
}

// countTest is the most matches that a widget may have. It reports the first that is too many.
type countTest int

func (most countTest) demand(selector string) string {
	return fmt.Sprintf("At most %d may match %s.", most, code(selector))
}

func (most countTest) check(j *judge) {
	var sure, unsure []match
	counted := map[int]bool{} // the built ones, by the offset of the start tag
	var walk func(*markup.Node)
	walk = func(n *markup.Node) {
		if m, ok := j.matched[n]; ok && j.doubt(m) != "" {
			unsure = append(unsure, m)
		} else if ok {
			copies := 1
			if j.rule.parts {
				copies = max(partsOf.Of(j.Pass)[n].copies, 1)
			}
			// A row whose text is not known stands for any number of them.
			sure, counted[n.Tag.Start] = append(sure, slices.Repeat([]match{m}, copies)...), n.Doc.Piece && !script.HasHole(n.ShownText())
		}
		children, isFilled := j.filled[n]
		if !isFilled {
			children = n.Children
		}
		for _, child := range children {
			walk(child)
		}
	}
	walk(j.Doc.Root)
	switch {
	case len(sure) > int(most):
		j.report("max", "", engine.Problem{
			Span: sure[most].Tag, Once: true, Message: fmt.Sprintf("%d where the most is %d", len(sure), most),
			Hint: fmt.Sprintf("keep to %d that match %s", most, j.rule.selecting),
		})
	case len(sure)+len(unsure) > int(most):
		j.Skip(j.doubt(unsure[0]))
	case slices.ContainsFunc(j.matches, func(m match) bool { return m.origin >= placed && !counted[m.Tag.Start] }):
		j.Skip("it is not known how many elements a script builds")
	}
}
