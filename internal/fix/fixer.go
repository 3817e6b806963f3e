// Package fix applies the fixes of one widget, round by round. It compares the widget
// before and after each round, and withholds the fixes that do harm.
package fix

import (
	"slices"

	"widgetlint/internal/base/span"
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

	preview bool // the widget is unfinished
}

// Outcome is what fixing a widget gave.
type Outcome struct {
	Edits edit.Edits
	Ended int // findings
	// Unsettled says that it stopped at a limit, so that another call may do more.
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
	withheld := map[replacement]bool{}
	for range maxRounds {
		fixes, next := f.step(current, withheld)
		if settled = len(fixes) == 0; settled {
			break
		}
		history.apply(join(fixes))
		current.release()
		current = next
	}
	defer current.release()
	o := Outcome{Edits: history.edits(), Ended: found - f.count(current.found.Problems), Unsettled: !settled, Code: current.Code}
	// The host is recognised from the code, so edits may change it. Only a model made for f's own host can tell.
	if o.Edits == nil || current.engine == f.Engine && f.Engine.For(current.source, current.Widget) == f.Engine {
		o.Left = current.checked()
	}
	return o
}

// firstVersion lints the widget as it is, under the host that it is written for.
func (f Fixer) firstVersion(w *input.Widget) (*version, bool) {
	v, ok := newVersion(f.Engine, w, w.Text.Value, f.preview)
	if !ok {
		return nil, false
	}
	if other := f.Engine.For(w, v.Widget); other != f.Engine {
		v.release()
		v, ok = newVersion(other, w, w.Text.Value, f.preview)
	}
	return v, ok && v.lint(v.engine)
}

// step applies one round of fixes. Fixes that change hues on purpose get a later round of their own,
// because that round skips the check on hues, and no other fix should escape it.
//
// The fixes that were withheld before wait until no other is left. They are then judged afresh, as a second run would judge them.
func (f Fixer) step(from *version, withheld map[replacement]bool) (fixes []*candidate, next *version) {
	for _, recolors := range []bool{false, true} {
		all := f.candidates(from, recolors)
		fresh := slices.DeleteFunc(slices.Clone(all), func(fix *candidate) bool { return withheld[fix.key(from.Code)] })
		for _, pool := range slices.CompactFunc([][]*candidate{fresh, all}, slices.Equal) {
			fixes, next = newRound(from, recolors).harmless(pool)
			for _, fix := range without(compatible(pool, len(from.Code)), setOf(fixes)) {
				withheld[fix.key(from.Code)] = true
			}
			if len(fixes) > 0 {
				return fixes, next
			}
		}
	}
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

// candidate is a fix that may be applied.
type candidate struct {
	edit.Edits
	ofColor bool // its rule is about colour
}

// replacement is what a fix's first edit does. That tells the fix from most others, wherever a round has moved it to.
type replacement struct{ old, new string }

func (c *candidate) key(code string) replacement {
	return replacement{c.Edits[0].Of(code), c.Edits[0].Text}
}

// candidates returns the fixes that may be applied, each once, with those of a group joined into one.
func (f Fixer) candidates(v *version, recolors bool) (fixes []*candidate) {
	type group struct {
		rule   string
		number int
	}
	seen, places := map[span.Edit]bool{}, map[group]int{}
	for i := range v.found.Problems {
		p := &v.found.Problems[i]
		allowed := p.Fix != nil && (p.Safe || f.Unsafe) && f.Wanted(p.RuleID()) && (!f.preview || isFinal(v, p))
		if !allowed || p.Recolors != recolors || seen[p.Fix[len(p.Fix)-1]] {
			continue
		}
		seen[p.Fix[len(p.Fix)-1]] = true
		if at, known := places[group{p.RuleID(), p.Group}]; known && p.Group != 0 {
			fixes[at].Edits = append(fixes[at].Edits, p.Fix...)
		} else {
			places[group{p.RuleID(), p.Group}] = len(fixes)
			fixes = append(fixes, &candidate{slices.Clip(p.Fix), isAboutColor(v.engine, p)})
		}
	}
	for _, fix := range fixes {
		fix.Edits = fix.Sorted()
	}
	return slices.DeleteFunc(fixes, (*candidate).Overlap)
}
