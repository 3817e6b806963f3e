package engine

import (
	"cmp"
	"slices"
	"strings"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/live"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/rules"
)

// RunRules says which rules on Widgets also judge a run.
type RunRules struct {
	// OnMarkup judge what the page holds in each state, as they judge source.
	OnMarkup []*Rule
	// NewReviewer is called once for each widget, to weed out their problems.
	NewReviewer func() Reviewer
	// OnMeasures have a second check, which reads what the browser has measured.
	OnMeasures map[*Rule]func(*Pass)
	// Completed leave a part of their check to another rule, so with that nothing of theirs is skipped.
	Completed map[*Rule]*Rule
}

// CheckRun runs a widget, and adds the problems that only the run shows to those of the static check.
func (e *Engine) CheckRun(w *input.Widget, runner live.Runner, also RunRules, checked *Checked) (err error) {
	static := checked.Problems
	defer guard("running the widget", &err)
	m, err := model.New(w.Text.Value, w, false, e.Env, nil)
	if err != nil || !hasCode(m) && !hasHTML(m) {
		return err
	}
	e = e.For(w, m)
	onRun := slices.DeleteFunc(slices.Clone(e.Rules), func(r Enabled) bool { return r.Subject != Runs && also.OnMeasures[r.Rule] == nil })
	if doubt := cmp.Or(templateDoubt(m), e.serverDataDoubt(m)); doubt != "" {
		for _, rule := range onRun {
			checked.Skipped = withSkip(checked.Skipped, rule.ID, doubt)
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
	found, err := newStateJudge(e, also, w, m, static).all(runs)

	module, _ := m.NamedModule() // the static check has reported a wrong name
	pass := &Pass{
		Setup: Setup{Env: e.Env, Module: cmp.Or(e.Module, module)}, Widget: m, Static: slices.Concat(static, found),
		Sandbox: e.Host.Sandbox, States: runs, engine: e, skipped: checked.Skipped,
		store: arena.Of[Problem](nil), lists: arena.Of[*Problem](nil),
	}
	for i, rule := range onRun {
		pass.rule, pass.Options = &onRun[i], e.Settings[rule.ID].Options
		if rule.Subject == Runs {
			rule.Check(pass)
		} else {
			also.OnMeasures[rule.Rule](pass)
		}
	}
	for rule, by := range also.Completed {
		if e.Runs(by.ID) {
			pass.skipped = slices.DeleteFunc(pass.skipped, func(s rules.Skip) bool { return slices.Equal(s.Rules, []string{rule.ID}) })
		}
	}
	silenced := e.silenced(m, w.Generated)
	found = slices.DeleteFunc(append(inOrder(pass.reported, false, nil), found...), func(p Problem) bool {
		return silenced.covers(p.rule.ID, p.Span.Start)
	})
	if e.Trace {
		e.photograph(page, runner, found)
	}
	checked.Problems, checked.Skipped = slices.Concat(static, found), append([]rules.Skip(nil), pass.skipped...) // nil if empty
	slices.SortStableFunc(checked.Problems, func(a, b Problem) int { return a.Span.Start - b.Span.Start })
	return err
}

func hasCode(m *model.Widget) bool {
	return len(m.Scripts().All) > 0 || slices.ContainsFunc(m.Doc.Written(), script.Runs)
}

// hasHTML reports whether a widget has boxes to measure. The static check lays out SVG by itself.
func hasHTML(m *model.Widget) bool {
	return slices.ContainsFunc(m.Doc.Written(), func(n *markup.Node) bool { return n.Space != markup.SVG && n.Name != "style" })
}

// runInThemes returns the states of a run in each theme, or of one run if the scripts cannot tell the themes apart.
func (e *Engine) runInThemes(page live.Page, m *model.Widget, runner live.Runner) (runs [][]live.State, err error) {
	signs := []string{"matchMedia", "getComputedStyle", "documentElement", "dark", "Dark"}
	sensesTheme := slices.ContainsFunc(signs, func(word string) bool {
		return slices.ContainsFunc(m.Scripts().All, func(s *script.Script) bool { return strings.Contains(s.Source.Value, word) })
	})
	for _, page.Theme = range e.Themes {
		page.Measure = runs == nil // a theme moves no box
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
	p.ReportAt(state, problem)
}

// ReportAt records a problem that shows in a state of a run, and has its span.
func (p *Pass) ReportAt(state *live.State, problem Problem) {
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
