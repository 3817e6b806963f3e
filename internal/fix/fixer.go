// Package fix applies the fixes of one widget, round by round. It compares the widget
// before and after each round, and withholds the fixes that do harm.
package fix

import (
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/input"
)

// maxRounds stops fixes that never settle. Real widgets need few rounds, since only overlapping fixes are deferred.
const maxRounds = 40

// Fixer fixes widgets.
type Fixer struct {
	Engine *engine.Engine         // every rule that must not gain a finding
	Wanted func(rule string) bool // the rules whose fixes are applied
	Unsafe bool

	partial bool // the widget is unfinished
}

// Outcome is what fixing a widget gave.
type Outcome struct {
	Edits edit.Edits
	Ended int // findings
	// Unsettled says that it ran out of rounds, so that another call may do more.
	Unsettled bool

	// Code is the fixed widget, and Left is what the engine's CheckWidget returns for it. Left is nil if that is not known.
	Code string
	Left *engine.Checked
}

// Fix fixes a widget.
func (f Fixer) Fix(w *input.Widget) Outcome {
	first, ok := f.firstVersion(w)
	if !ok {
		return Outcome{}
	}
	return f.fixFrom(first)
}

// BothWays is [Fixer.Fix] without and with the unsafe fixes, and lints the widget as it is only once.
// found is what the engine's CheckWidget returns for it, or nil if that is not known.
func (f Fixer) BothWays(w *input.Widget) (found *engine.Checked, safe, all Outcome) {
	first, ok := f.firstVersion(w)
	if !ok {
		return nil, Outcome{}, Outcome{}
	}
	defer first.hold()()
	f.Unsafe = false
	safe = f.fixFrom(first)
	f.Unsafe = true
	all = f.fixFrom(first)
	return first.checked(), safe, all
}

// fixFrom fixes a linted version, and releases it.
func (f Fixer) fixFrom(current *version) Outcome {
	found, history, settled := f.count(current.found.Problems), newHistory(current.Code), false
	e := newEffort()
	current.refused = nil // a version that is held may have been fixed in another way
	for range maxRounds {
		fixes, next := f.step(current, e)
		if settled = len(fixes) == 0; settled {
			break
		}
		history.apply(join(fixes))
		current.release()
		if current, settled = next, e.spent(); settled { // what is left is still shown as fixable
			break
		}
	}
	defer current.release()
	o := Outcome{Edits: history.edits(), Ended: found - f.count(current.found.Problems), Unsettled: !settled, Code: current.Code}
	// The host is recognised from the code, so edits may change it. Only a model made for f's own host can tell.
	if o.Edits == nil || current.engine == f.Engine && f.Engine.For(current.source, current.Widget) == f.Engine {
		o.Left = current.withRefusals()
	}
	return o
}

// firstVersion lints the widget as it is, under the host that it is written for.
func (f Fixer) firstVersion(w *input.Widget) (*version, bool) {
	v, ok := newVersion(f.Engine, w, w.Text.Value, f.partial)
	if !ok {
		return nil, false
	}
	if other := f.Engine.For(w, v.Widget); other != f.Engine {
		v.release()
		v, ok = newVersion(other, w, w.Text.Value, f.partial)
	}
	return v, ok && v.lint(v.engine)
}

// step applies one round of fixes, of the first stage that has any. Those that were withheld before
// wait until no stage has others. They are then judged afresh, as a second run would.
func (f Fixer) step(from *version, e *effort) (fixes []*candidate, next *version) {
	apply := func(pool []*candidate) bool {
		fixes, next = newRound(f, e, from, pool[0].stage()).apply(pool)
		for _, fix := range pool {
			e.withheld[fix.key] = fix.objection != ""
		}
		return len(fixes) > 0
	}
	var tried []*candidate
	var waiting [][]*candidate
	for stage := engine.Ordinary; stage <= engine.Layout; stage++ {
		all := f.candidates(from, stage)
		fresh := slices.DeleteFunc(slices.Clone(all), func(fix *candidate) bool { return e.withheld[fix.key] })
		if len(fresh) > 0 && apply(fresh) {
			return fixes, next
		}
		if tried = append(tried, all...); len(fresh) < len(all) {
			waiting = append(waiting, all)
		}
	}
	if slices.ContainsFunc(waiting, apply) {
		return fixes, next
	}
	from.refused = append(from.refused, tried...)
	return nil, from
}

func (f Fixer) count(problems []engine.Problem) (n int) {
	for i := range problems {
		if f.Wanted(problems[i].RuleID()) {
			n++
		}
	}
	return n
}
