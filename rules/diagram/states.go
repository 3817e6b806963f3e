package diagram

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/model"
	"widgetlint/internal/model/live"
	"widgetlint/internal/model/markup"
	"widgetlint/rules"
)

// reviewer allows for what a running drawing does on purpose, and for what Mermaid decides.
type reviewer struct {
	// uncovered has the labels that lie open in some state, so that a cover on them is there to be lifted.
	uncovered map[string]bool
}

// NewReviewer returns the reviewer for the states of one widget.
func NewReviewer() engine.Reviewer { return reviewer{map[string]bool{}} }

func (r reviewer) InState(state *live.State, m *model.Widget, problems []engine.Problem) (standing []engine.Problem) {
	for _, s := range m.Scenes() {
		for _, label := range s.Labels {
			isCovered := func(p engine.Problem) bool { return p.Rule() == TextCovered && p.Span == label.Source().Tag }
			r.uncovered[label.Text] = r.uncovered[label.Text] || !slices.ContainsFunc(problems, isCovered)
		}
	}
	for _, p := range problems {
		isPassing := isGeometry(&p) && (state.Moving || hasGhost(m, &p))
		if n := m.Doc.ElementAt(p.Span); n != nil && !isPassing && adaptToMermaid(&p, n) {
			standing = append(standing, p)
		}
	}
	return standing
}

// InAll lets a widget with controls dim an arrow, or cover a label, until its turn comes.
func (r reviewer) InAll(runs [][]live.State, problems []engine.Problem) []engine.Problem {
	return slices.DeleteFunc(problems, func(p engine.Problem) bool {
		return p.Rule() == TextCovered && r.uncovered[p.Subject] || p.Rule() == ArrowContrast && p.WarnOnly && len(runs[0]) > 1
	})
}

func isGeometry(p *engine.Problem) bool {
	return (p.Rule().Concern == rules.Drawing || p.Rule().Concern == rules.Diagram) && p.Rule() != ArrowContrast
}

// hasGhost reports whether a party to a problem has been faded into the background, as a step that is not the current one is.
func hasGhost(m *model.Widget, p *engine.Problem) bool {
	const faded = .3
	return slices.ContainsFunc(append([]engine.Mention{{Span: p.Span}}, p.Related...), func(party engine.Mention) bool {
		n := m.Doc.ElementAt(party.Span)
		return n != nil && m.Styles().Of(n).Opacity < faded
	})
}

// adaptToMermaid rewords a problem in one of Mermaid's drawings, whose coordinates a widget has no say in.
// It reports whether the problem stands: only some kinds of diagram are plain boxes and arrows.
func adaptToMermaid(p *engine.Problem, n *markup.Node) bool {
	drawing := n.Closest("svg")
	switch {
	case drawing == nil || drawing.Attr("aria-roledescription") == nil || p.Rule().Concern == rules.Color:
		return true
	case p.Rule() == ArrowContrast:
		p.Hint = "give mermaid.initialize a theme by matchMedia('(prefers-color-scheme: dark)'), " +
			"or a mid-tone as themeVariables.lineColor"
		return true
	}
	p.WarnOnly, p.Hint = true, "Mermaid lays this out: try another direction or order of statements, fewer subgraphs, or shorter labels"
	kind, _, _ := strings.Cut(strings.TrimSuffix(drawing.Get("aria-roledescription"), "Diagram"), "-")
	return isGeometry(p) && slices.Contains([]string{"flowchart", "state", "c4"}, kind)
}
