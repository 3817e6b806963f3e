// Package engine runs rules on a widget's model, or on A2UI messages, and turns their problems into findings.
package engine

import (
	"cmp"
	"fmt"
	"slices"

	"widgetlint/internal/a2ui"
	"widgetlint/internal/base/arena"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

// Engine runs rules. It is safe for concurrent use.
type Engine struct {
	Rules []Enabled
	// Settings has the options of any rule, also of one that does not run.
	Settings map[string]rules.Setting
	style.Env
	// Narrower are further widths that each widget is judged at, the widest first.
	Narrower []style.Column
	// SuitOneWidth are the rules that a widget need meet at only one of the widths.
	SuitOneWidth []*Rule
	Module       spec.Module // "" lets each widget name its own
	Memos        *Memos
	// Catalogs are those that A2UI messages may name, besides the basic one.
	Catalogs a2ui.Catalogs
	// IgnoreAttribute lets data-widgetlint-ignore silence rules.
	IgnoreAttribute bool
	// TrustModels extends IgnoreAttribute to a model's output.
	TrustModels bool
	// Trace makes each finding list the elements on which it shows.
	Trace bool

	named *style.Host // the configured host, where Host is only assumed from a widget's variables
}

// Runs reports whether a rule is enabled.
func (e *Engine) Runs(id string) bool {
	return slices.ContainsFunc(e.Rules, func(r Enabled) bool { return r.ID == id })
}

// Wary returns an engine that runs only [Rule.Wary].
func (e *Engine) Wary() *Engine {
	wary := *e
	wary.Rules = nil
	for _, r := range e.Rules {
		if r.Wary != nil {
			r.Rule = new(*r.Rule)
			r.Check, wary.Rules = r.Wary, append(wary.Rules, r)
		}
	}
	return &wary
}

// Checked is what checking a widget gave.
type Checked struct {
	Problems []Problem // in the order of the code
	Skipped  []rules.Skip
	Env      style.Env // that it was judged in
	Scripted bool      // it has a <script>
	Refused  error     // the limit that it is past, if any
}

// Release hands the memory of the problems to a later check. They must not be used again.
func (c *Checked) Release() {
	spareProblems.Put(c.Problems)
	c.Problems = nil
}

// Own returns a copy of what an engine with more rules found, with only what e's rules say. That does not depend on the others.
func (e *Engine) Own(c Checked) Checked {
	c.Problems = slices.DeleteFunc(slices.Clone(c.Problems), func(p Problem) bool { return !e.Runs(p.rule.ID) })
	skipped := c.Skipped
	c.Skipped = nil
	for _, skip := range skipped {
		for _, rule := range skip.Rules {
			if e.Runs(rule) {
				c.Skipped = withSkip(c.Skipped, rule, skip.Reason)
			}
		}
	}
	return c
}

var spareProblems arena.Spare[Problem]

// CheckWidget lints a widget. With an error, which is a limit or a
// rule's failure, the problems are those of the rules that did finish.
func (e *Engine) CheckWidget(w *input.Widget) (c Checked, err error) {
	if e.Narrower != nil {
		return e.AtEachWidth(func(one *Engine) (Checked, error) { return one.CheckWidget(w) })
	}
	defer guard("reading the widget", &err)
	c.Env = e.Env
	memory := arena.Borrow()
	defer memory.Return() // problems hold only spans and text
	m, err := model.New(w.Text.Value, w, w.Unfinished, e.Env, memory)
	if err != nil {
		return Checked{Env: e.Env, Refused: err}, err
	}
	if other := e.For(w, m); other != e {
		e = other
		m, _ = model.New(w.Text.Value, w, w.Unfinished, e.Env, memory) // it has just been parsed
	}
	c.Env = e.Env
	c, failure := e.CheckModel(m, w)
	c, err = e.Conclude(m, c)
	return c, cmp.Or(err, failure)
}

// Conclude makes what [Engine.CheckWidget] returns from what [Engine.CheckModel] did. It may change the problems.
func (e *Engine) Conclude(m *model.Widget, c Checked) (Checked, error) {
	if !e.Trace {
		return c, nil
	}
	if m.Scenes(); m.Err() != nil {
		return Checked{Env: e.Env, Refused: m.Err()}, m.Err()
	}
	traceElements(m, c.Problems)
	c.Scripted = slices.ContainsFunc(m.Doc.Written(), func(n *markup.Node) bool { return n.Name == "script" })
	return c, nil
}

// CheckModel is [Engine.CheckWidget] for a model that the caller keeps, at its width alone. w says where its code came from.
func (e *Engine) CheckModel(m *model.Widget, w *input.Widget) (c Checked, err error) {
	defer guard("reading the widget", &err)
	c.Env = e.Env
	named, misnamed := m.NamedModule()
	pass := arena.Keep(m.Doc.Arena, &Pass{
		Setup: Setup{Env: e.Env, Module: cmp.Or(e.Module, named)}, Widget: m, Picture: picture.Of(m),
	})
	pass.Sandbox = sandboxFor(e.Host.Sandbox, w)
	pass.Gate, pass.silenced = gate.New(m, w), e.silenced(m, w.Generated)
	pass.ownPage = e.Host.Documents && m.WholePage()
	pass.selfExcused = w.Generated && e.Module == "" && named.Pictorial()
	err = e.run(pass, Widgets, w.Unfinished)
	if m.Err() != nil {
		return c, m.Err()
	}
	settled := m.Settled()
	c.Problems = inOrder(slices.DeleteFunc(pass.reported, func(p *Problem) bool {
		return p.Span.End > settled || pass.Silenced(p.rule.ID, p.Span.Start)
	}), w.Unfinished, m.Doc.Arena)
	if !w.Unfinished { // it is the caller who leaves the rest unchecked
		c.Skipped = e.withBlindSpots(pass.skipped, m)
	}
	return c, cmp.Or(err, misnamed)
}

// CheckDropped returns the problem with an envelope that a host would drop.
func (e *Engine) CheckDropped(d *input.Dropped) ([]Problem, error) {
	pass := &Pass{Setup: Setup{Env: e.Env}, Dropped: d}
	err := e.run(pass, Envelopes, false)
	return inOrder(pass.reported, false, nil), err
}

// CheckMessages returns the problems of a file's A2UI messages, which are one stream.
func (e *Engine) CheckMessages(messages []*input.Message, unfinished bool) (problems []Problem, err error) {
	defer guard("reading the A2UI messages", &err)
	pass := &Pass{Setup: Setup{Env: e.Env}, Stream: a2ui.Read(messages, e.Catalogs)}
	err = e.run(pass, Messages, unfinished)
	if unfinished {
		for _, p := range pass.reported {
			p.Withhold(gate.Unfinished)
		}
	}
	return inOrder(pass.reported, unfinished, nil), err
}

// run applies the rules for a subject, and leaves their problems in the pass, in the order of the rules.
func (e *Engine) run(pass *Pass, subject Subject, unfinished bool) (err error) {
	var memory *arena.Arena
	if pass.Widget != nil {
		memory = pass.Doc.Arena
	}
	pass.engine, pass.store, pass.lists = e, arena.Of[Problem](memory), arena.Of[*Problem](memory)
	pass.module = pass.Module
	byRule := arena.Of[[]*Problem](memory).Make(len(e.Rules))
	for _, pictured := range []bool{false, true} {
		for i := range e.Rules {
			rule := &e.Rules[i]
			if rule.judgesPicture() != pictured || !rule.looksAt(subject) || rule.FragmentsOnly && pass.ownPage || unfinished && !rule.Streams {
				continue
			}
			pass.rule, pass.Options, pass.Module = rule, e.Settings[rule.ID].Options, pass.module
			if pass.selfExcused && rule.Impact == rules.Broken {
				pass.Module = ""
			}
			first := len(pass.reported)
			err = cmp.Or(err, check(pass))
			if pass.Widget != nil && pass.Err() != nil {
				return pass.Err()
			}
			byRule[i] = pass.reported[first:]
		}
	}
	pass.reported = pass.lists.Reserve(len(pass.reported))
	for _, problems := range byRule {
		pass.reported = append(pass.reported, problems...)
	}
	return err
}

func check(pass *Pass) (err error) {
	defer func() {
		if failure := recover(); failure == errTooManyProblems {
			err = errTooManyProblems
		} else if failure != nil {
			err = internalError("rule "+pass.rule.ID, failure)
		}
	}()
	pass.rule.Check(pass)
	return nil
}

// guard turns a panic into an error, so that a bug can neither stop the other files nor pass for a clean one.
func guard(doing string, err *error) {
	if failure := recover(); failure != nil {
		*err = internalError(doing, failure)
	}
}

func internalError(doing string, failure any) error {
	return fmt.Errorf("internal error in %s: %v", doing, failure)
}

// inOrder sorts problems by position. It drops repeats, which markup gives that is read once for each branch of a script.
func inOrder(reported []*Problem, unfinished bool, memory *arena.Arena) []Problem {
	// Offset and index in one number sort several times faster than the problems would.
	order := arena.Of[uint64](memory).Make(len(reported))
	for i, p := range reported {
		order[i] = uint64(p.Span.Start)<<32 | uint64(i)
	}
	slices.Sort(order)
	sorted := slices.Grow(spareProblems.Get(), len(reported))
	for i := range order {
		p, last := reported[uint32(order[i])], reported[uint32(order[max(i-1, 0)])]
		if unfinished && p.Provisional ||
			i > 0 && last.rule == p.rule && last.In == p.In && last.Span.Start == p.Span.Start && last.Message == p.Message {
			continue
		}
		if len(p.Fix) > 1 {
			p.Fix = p.Fix.Sorted()
		}
		if len(p.Fix) == 0 || p.Fix.Overlap() {
			p.Fix = nil // it cannot be written
		}
		sorted = append(sorted, *p)
	}
	return sorted
}
