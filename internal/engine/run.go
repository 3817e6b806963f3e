package engine

import (
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"

	"widgetlint/internal/base/span"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/live"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/spec"
)

// CheckRun runs a widget, and returns its static problems together with those that only the run shows.
// stateRules are the rules on Widgets that also judge what the page holds in each state.
func (e *Engine) CheckRun(w *input.Widget, runner live.Runner, stateRules []*Rule, static []Problem) (all []Problem, err error) {
	all = static
	defer guard("running the widget", &err)
	m, err := model.New(w.Text.Value, w.Carrier, false, e.Env, nil)
	if err != nil || !hasCode(m) || m.Template() {
		return static, err
	}
	e = e.For(w, m)
	runs, err := e.runInThemes(w, m, runner)
	if err != nil {
		return static, err
	}
	pass := &Pass{Setup: Setup{Env: e.Env}, Widget: m, Static: static, Sandbox: e.Host.Sandbox, States: runs}
	err = e.run(pass, Runs, false)

	judge := stateJudge{engine: *e, widget: w, source: m.Doc, said: map[sameFault]bool{}}
	judge.engine.Rules = slices.DeleteFunc(slices.Clone(e.Rules), func(r Enabled) bool { return !slices.Contains(stateRules, r.Rule) })
	for i := range static {
		judge.isNew(&static[i])
	}
	found, failure := judge.all(runs)
	silenced := e.silenced(m, w.Generated)
	found = slices.DeleteFunc(append(pass.problems, found...), func(p Problem) bool { return silenced.covers(p.rule.ID, p.Span.Start) })
	all = slices.Concat(static, found)
	slices.SortStableFunc(all, func(a, b Problem) int { return a.Span.Start - b.Span.Start })
	return all, cmp.Or(err, failure)
}

// hasCode reports whether a run could show anything that the static check does not.
func hasCode(m *model.Widget) bool {
	return len(m.Scripts().All) > 0 || slices.ContainsFunc(m.Doc.Written(), script.Runs)
}

// runInThemes returns the states of a run in each theme, or of one run if the scripts cannot tell the themes apart.
func (e *Engine) runInThemes(w *input.Widget, m *model.Widget, runner live.Runner) (runs [][]live.State, err error) {
	page := live.Page{
		Doc: m.Doc, Host: e.Host.Host, Sandbox: sandboxFor(e.Host.Sandbox, w.Origins), Width: int(e.Width),
		OwnPage: e.Host.Documents && m.WholePage(),
	}
	sensesTheme := slices.ContainsFunc([]string{"matchMedia", "getComputedStyle", "documentElement", "dark", "Dark"}, func(word string) bool {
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
	nameControl(&problem, state.After, p.Doc)
	p.Report(problem)
}

func nameControl(problem *Problem, control *live.Control, source *markup.Document) {
	if control == nil {
		return
	}
	problem.Message = "after " + Brief(control.Action) + " " + Quote(control.Label) + ", " + problem.Message
	if at, ok := control.Site.In(source); ok && at != problem.Span {
		problem.Related = append(problem.Related, Mention{Span: at, Message: "the control"})
	}
}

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
	m, err := model.New(state.Markup, j.widget.Carrier, false, e.Env, nil)
	if err != nil {
		return nil, err
	}
	found, err := e.CheckModel(m, j.widget)
	for _, p := range found {
		at, ok := j.inSource(m.Doc, p.Span)
		if !ok {
			continue
		}
		// A fix or a mention would be about text that is not in the file.
		if p.Span, p.Fix, p.Related = at, nil, nil; j.isNew(&p) {
			nameControl(&p, state.After, j.source)
			problems = append(problems, p)
		}
	}
	return problems, err
}

// inSource returns the site of the element whose start tag has a span. ok is false if that element does not show.
func (j *stateJudge) inSource(state *markup.Document, s span.Span) (at span.Span, ok bool) {
	elements := state.Written()
	i := sort.Search(len(elements), func(i int) bool { return elements[i].Tag.End > s.Start })
	if i == len(elements) || !elements[i].Tag.Contains(s) {
		return at, false
	}
	return live.Site(elements[i].Get(live.SiteAttribute)).In(j.source)
}

// sameFault is what two problems share if they are one mistake: their colours, or else their place or their words.
type sameFault struct {
	rule, words string
	start       int
}

// isNew reports whether no earlier problem was the same mistake, and remembers this one.
func (j *stateJudge) isNew(p *Problem) bool {
	keys := []sameFault{{rule: p.rule.ID, start: p.Span.Start}, {rule: p.rule.ID, words: numbers().ReplaceAllString(p.Message, "")}}
	if colors := colorPair().FindString(p.Message); colors != "" {
		foreground, _, _ := strings.Cut(colors, " ")
		keys = []sameFault{{rule: p.rule.ID, words: colors}, {rule: p.rule.ID, words: foreground, start: p.Span.Start}}
	}
	isNew := !slices.ContainsFunc(keys, func(key sameFault) bool { return j.said[key] })
	for _, key := range keys {
		j.said[key] = true
	}
	return isNew
}

var (
	numbers   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\d.]+`) })
	colorPair = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`#[0-9a-f]{6} on #[0-9a-f]{6}`) })
)
