package engine

import (
	"cmp"
	"sort"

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
	source *markup.Document
	said   map[sameFault]bool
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
			if state.Markup != "" && !judged[key] {
				judged[key] = true
				found, failure := j.one(&state, themes)
				problems, err = append(problems, found...), cmp.Or(err, failure)
			}
		}
	}
	return problems, err
}

func (j *stateJudge) one(state *live.State, themes []spec.Theme) (problems []Problem, err error) {
	e := j.engine
	e.Themes = themes
	m, err := model.New(state.Markup, j.widget, false, e.Env, nil)
	if err != nil {
		return nil, err
	}
	found, err := e.CheckModel(m, j.widget)
	for _, p := range found.Problems {
		n := elementAt(m.Doc, p.Span)
		isGeometry := p.rule.Concern == rules.Drawing || p.rule.Concern == rules.Diagram
		if n == nil || isGeometry && state.Moving || isByMermaid(n) && p.rule.Concern != rules.Color {
			continue
		}
		at, shows := live.Site(n.Get(live.SiteAttribute)).In(j.source)
		if !shows {
			continue
		}
		// A fix or a mention would be about text that is not in the file.
		if p.Span, p.Fix, p.Plan, p.Related = at, nil, nil, nil; j.isNew(&p) {
			tieToState(&p, state, j.source)
			problems = append(problems, p)
		}
	}
	return problems, err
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

// isByMermaid reports whether an element is in one of Mermaid's drawings, whose layout a widget has no say in.
func isByMermaid(n *markup.Node) bool {
	drawing := n.Closest("svg")
	return drawing != nil && drawing.Attr("aria-roledescription") != nil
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
