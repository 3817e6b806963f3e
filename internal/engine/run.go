package engine

import (
	"cmp"
	"slices"
	"strings"

	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/live"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/rules"
)

// CheckRun runs a widget, and adds the problems that only the run shows to those of the static check.
// stateRules are the rules on Widgets that also judge what the page holds in each state.
func (e *Engine) CheckRun(w *input.Widget, runner live.Runner, stateRules []*Rule, checked *Checked) (err error) {
	static := checked.Problems
	defer guard("running the widget", &err)
	m, err := model.New(w.Text.Value, w, false, e.Env, nil)
	if err != nil || !hasCode(m) {
		return err
	}
	e = e.For(w, m)
	if doubt := cmp.Or(templateDoubt(m), e.serverDataDoubt(m)); doubt != "" {
		for _, rule := range e.Rules {
			if rule.Subject == Runs {
				checked.Skipped = withSkip(checked.Skipped, rule.ID, doubt)
			}
		}
		return nil
	}
	page := live.Page{
		Doc: m.Doc, Host: e.Host.Host, Sandbox: sandboxFor(e.Host.Sandbox, w), Width: int(e.Width),
		OwnPage: e.Host.Documents && m.WholePage() || e.Host.Sandbox.StaticDocument, SVGMode: m.SVGMode(),
	}
	runs, err := e.runInThemes(page, m, runner)
	if err != nil {
		return err
	}
	pass := &Pass{Setup: Setup{Env: e.Env}, Widget: m, Static: static, Sandbox: e.Host.Sandbox, States: runs}
	err = e.run(pass, Runs, false)

	judge := stateJudge{engine: *e, widget: w, source: m.Doc, said: map[sameFault]bool{}}
	judge.engine.Rules = slices.DeleteFunc(slices.Clone(e.Rules), func(r Enabled) bool {
		return !slices.Contains(stateRules, r.Rule)
	})
	for i := range static {
		judge.isNew(&static[i])
	}
	found, failure := judge.all(runs)
	silenced := e.silenced(m, w.Generated)
	found = slices.DeleteFunc(append(inOrder(pass.reported, false, nil), found...), func(p Problem) bool {
		return silenced.covers(p.rule.ID, p.Span.Start)
	})
	if e.Trace {
		e.photograph(page, runner, found)
	}
	checked.Problems = slices.Concat(static, found)
	slices.SortStableFunc(checked.Problems, func(a, b Problem) int { return a.Span.Start - b.Span.Start })
	return cmp.Or(err, failure)
}

// hasCode reports whether a run could show anything that the static check does not.
func hasCode(m *model.Widget) bool {
	return len(m.Scripts().All) > 0 || slices.ContainsFunc(m.Doc.Written(), script.Runs)
}

// runInThemes returns the states of a run in each theme, or of one run if the scripts cannot tell the themes apart.
func (e *Engine) runInThemes(page live.Page, m *model.Widget, runner live.Runner) (runs [][]live.State, err error) {
	signs := []string{"matchMedia", "getComputedStyle", "documentElement", "dark", "Dark"}
	sensesTheme := slices.ContainsFunc(signs, func(word string) bool {
		return slices.ContainsFunc(m.Scripts().All, func(s *script.Script) bool { return strings.Contains(s.Source.Value, word) })
	})
	for _, page.Theme = range e.Themes {
		states, err := runner.Run(page)
		if err != nil {
			return nil, err
		}
		runs = append(runs, states)
		if !sensesTheme || slices.ContainsFunc(states[len(states)-1].Failures, live.Failure.IsFatal) {
			break
		}
	}
	return runs, nil
}

// photograph runs a widget again in each theme, for pictures of the states that have problems.
func (e *Engine) photograph(page live.Page, runner live.Runner, problems []Problem) {
	const mostStates = 8
	shared := map[int]*rules.State{}
	for i, p := range problems {
		if shared[p.State.Step] == nil && len(shared) < mostStates {
			shared[p.State.Step], page.Photograph = p.State, append(page.Photograph, p.State.Step)
		}
		problems[i].State = cmp.Or(shared[p.State.Step], p.State)
	}
	if len(shared) == 0 {
		return
	}
	for _, page.Theme = range e.Themes {
		states, _ := runner.Run(page) // the findings stand without their pictures
		for _, state := range states {
			if state.Picture != nil {
				shared[state.Step].Pictures = append(shared[state.Step].Pictures, state.Picture)
			}
		}
	}
}

// ReportIn records a problem that shows in a state of a run, at a site or else at the control that leads to the state.
func (p *Pass) ReportIn(state *live.State, site live.Site, problem Problem) {
	var found bool
	if problem.Span, found = site.In(p.Doc); !found && state.After != nil {
		problem.Span, found = state.After.Site.In(p.Doc)
	}
	if !found {
		for _, n := range p.Doc.Written() {
			if script.Runs(n) {
				problem.Span = n.Tag
			}
		}
	}
	tieToState(&problem, state, p.Doc)
	p.Report(problem)
}

// tieToState notes the state in which a problem shows, and names the control that leads to it.
func tieToState(problem *Problem, state *live.State, source *markup.Document) {
	control := state.After
	if problem.State = (&rules.State{Step: state.Step}); control == nil {
		return
	}
	problem.Message = "after " + Brief(control.Action) + " " + Quote(control.Label) + ", " + problem.Message
	if at, ok := control.Site.In(source); ok && at != problem.Span {
		problem.Related = append(problem.Related, Mention{Span: at, Message: "the control"})
	}
}
