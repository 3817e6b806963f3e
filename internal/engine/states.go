package engine

import (
	"cmp"
	"slices"

	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/live"
	"widgetlint/spec"
)

// Reviewer decides which of the problems in the markup of one widget's states stand.
type Reviewer interface {
	// InState returns those of one state that do, and may reword them.
	InState(state *live.State, m *model.Widget, problems []Problem) []Problem
	// InAll returns those that still do when every state has been seen.
	InAll(runs [][]live.State, problems []Problem) []Problem
}

// stateJudge applies static rules to the markup of each state, and traces their problems back to the source.
type stateJudge struct {
	engine Engine
	widget *input.Widget
	source *model.Widget
	said   map[sameFault]bool
	review Reviewer
}

func newStateJudge(e *Engine, also RunRules, w *input.Widget, source *model.Widget, static []Problem) *stateJudge {
	j := &stateJudge{engine: *e, widget: w, source: source, said: map[sameFault]bool{}, review: also.NewReviewer()}
	j.engine.Rules = slices.DeleteFunc(slices.Clone(e.Rules), func(r Enabled) bool { return !slices.Contains(also.OnMarkup, r.Rule) })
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
	return j.review.InAll(runs, problems), err
}

func (j *stateJudge) one(state *live.State, themes []spec.Theme) (problems []Problem, err error) {
	e := j.engine
	e.Themes = themes
	m, err := model.New(state.Markup, j.widget, false, e.Env, nil)
	if err != nil {
		return nil, err
	}
	found, err := e.CheckModel(m, j.widget)
	for _, p := range j.review.InState(state, m, found.Problems) {
		n := m.Doc.ElementAt(p.Span)
		if n == nil {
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
