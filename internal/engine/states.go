package engine

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/live"
	"widgetlint/internal/model/markup"
	"widgetlint/rules"
	"widgetlint/spec"
)

// stateJudge applies static rules to the markup of each state, and traces their problems back to the source.
type stateJudge struct {
	engine Engine
	widget *input.Widget
	source *model.Widget
	said   map[sameFault]bool
	// uncovered has the labels that lie open in some state, so that a cover on them is there to be lifted.
	uncovered map[string]bool
}

func newStateJudge(e *Engine, applied []*Rule, w *input.Widget, source *model.Widget, static []Problem) *stateJudge {
	j := &stateJudge{engine: *e, widget: w, source: source, said: map[sameFault]bool{}, uncovered: map[string]bool{}}
	j.engine.Rules = slices.DeleteFunc(slices.Clone(e.Rules), func(r Enabled) bool { return !slices.Contains(applied, r.Rule) })
	for i := range static {
		j.isNew(&static[i])
	}
	return j
}

func (j *stateJudge) all(runs [][]live.State) (problems []Problem, err error) {
	type view struct {
		markup string
		run    int
	}
	if len(j.engine.Rules) == 0 {
		return nil, nil
	}
	shown, judged := map[view]bool{}, map[view]bool{}
	for run, states := range runs {
		for _, state := range states {
			shown[view{state.Markup, run}] = true
		}
	}
	for run, states := range runs {
		for _, state := range states {
			key, themes := view{state.Markup, run}, j.engine.Themes[run:run+1]
			if other := len(runs) - 1 - run; shown[view{state.Markup, other}] {
				key.run, themes = 0, j.engine.Themes
			}
			isSource := state.After == nil && !hasCode(j.source)
			if state.Markup != "" && !isSource && !judged[key] {
				judged[key] = true
				found, failure := j.one(&state, themes)
				problems, err = append(problems, found...), cmp.Or(err, failure)
			}
		}
	}
	// A widget with controls may dim an arrow, or cover a label, until its turn comes.
	return slices.DeleteFunc(problems, func(p Problem) bool {
		return p.rule.ID == "text-covered" && j.uncovered[p.Subject] || p.rule.ID == "arrow-contrast" && p.WarnOnly && len(runs[0]) > 1
	}), err
}

func (j *stateJudge) one(state *live.State, themes []spec.Theme) (problems []Problem, err error) {
	e := j.engine
	e.Themes = themes
	m, err := model.New(state.Markup, j.widget, false, e.Env, nil)
	if err != nil {
		return nil, err
	}
	found, err := e.CheckModel(m, j.widget)
	j.noteUncovered(m, found.Problems)
	for _, p := range found.Problems {
		n := elementAt(m.Doc, p.Span)
		if n == nil || isGeometry(&p) && (state.Moving || hasGhost(m, &p)) || !adaptToMermaid(&p, n) {
			continue
		}
		at, shows := live.Site(n.Get(live.SiteAttribute)).In(j.source.Doc)
		if !shows {
			continue
		}
		// A fix or a mention would be about text that is not in the file.
		if p.Span, p.Fix, p.Plan, p.Related = at, nil, nil, nil; j.isNew(&p) {
			tieToState(&p, state, j.source.Doc)
			problems = append(problems, p)
		}
	}
	return problems, err
}

func (j *stateJudge) noteUncovered(m *model.Widget, problems []Problem) {
	for _, s := range m.Scenes() {
		for _, label := range s.Labels {
			isCovered := func(p Problem) bool { return p.rule.ID == "text-covered" && p.Span == label.Source().Tag }
			j.uncovered[label.Text] = j.uncovered[label.Text] || !slices.ContainsFunc(problems, isCovered)
		}
	}
}

func isGeometry(p *Problem) bool {
	return (p.rule.Concern == rules.Drawing || p.rule.Concern == rules.Diagram) && p.rule.ID != "arrow-contrast"
}

// hasGhost reports whether a party to a problem has been faded into the background, as a step that is not the current one is.
func hasGhost(m *model.Widget, p *Problem) bool {
	const faded = .3
	return slices.ContainsFunc(append([]Mention{{Span: p.Span}}, p.Related...), func(party Mention) bool {
		n := elementAt(m.Doc, party.Span)
		return n != nil && m.Styles().Of(n).Opacity < faded
	})
}

// elementAt returns the element whose start tag has a span, or nil.
func elementAt(doc *markup.Document, s span.Span) *markup.Node {
	elements := doc.Written()
	i := sort.Search(len(elements), func(i int) bool { return elements[i].Tag.End > s.Start })
	if i == len(elements) || !elements[i].Tag.Contains(s) {
		return nil
	}
	return elements[i]
}

// adaptToMermaid rewords a problem in one of Mermaid's drawings, whose coordinates a widget has no say in.
// It reports whether the problem stands: only some kinds of diagram are plain boxes and arrows.
func adaptToMermaid(p *Problem, n *markup.Node) bool {
	drawing := n.Closest("svg")
	switch {
	case drawing == nil || drawing.Attr("aria-roledescription") == nil || p.rule.Concern == rules.Color:
		return true
	case p.rule.ID == "arrow-contrast":
		p.Hint = "give mermaid.initialize a theme by matchMedia('(prefers-color-scheme: dark)'), " +
			"or a mid-tone as themeVariables.lineColor"
		return true
	}
	p.WarnOnly, p.Hint = true, "Mermaid lays this out: try another direction or order of statements, fewer subgraphs, or shorter labels"
	kind, _, _ := strings.Cut(strings.TrimSuffix(drawing.Get("aria-roledescription"), "Diagram"), "-")
	return isGeometry(p) && slices.Contains([]string{"flowchart", "state", "c4"}, kind)
}

// sameFault is what two problems share if they are one mistake.
type sameFault struct {
	rule, subject string
	behind        color.Color
	start         int
}

// isNew reports whether no earlier problem was the same mistake, and remembers this one.
func (j *stateJudge) isNew(p *Problem) bool {
	here := sameFault{rule: p.rule.ID, start: p.Span.Start}
	anywhere := sameFault{rule: p.rule.ID, subject: p.Subject, behind: p.Behind, start: -1}
	if p.Behind != 0 { // an element may have another colour in another state
		here.subject = p.Subject
	}
	isNew := !j.said[here] && (p.Subject == "" || !j.said[anywhere])
	j.said[here], j.said[anywhere] = true, true
	return isNew
}
