package engine

import (
	"cmp"
	"iter"
	"sync"

	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/gate"
)

// Rules find, and planners fix. A rule whose fault has no local cure reports it as a value of the planner's.

// Fault is what is wrong, in the terms of a planner.
type Fault interface {
	// Remedy lets the planner fill in a problem's hint and fix. It runs while linting, so it leaves any search for edits to the plan.
	Remedy(*Pass, *Problem)
}

// Fixable reports whether there is something to apply.
func (p *Problem) Fixable() bool {
	return p.Withheld == "" && (p.Fix != nil || p.Plan != nil && p.Plan.Tries != nil)
}

// Withhold keeps the fix from being applied, if there is a reason. It reports whether there is.
func (p *Problem) Withhold(reason gate.Reason) bool {
	p.Withheld = cmp.Or(p.Withheld, reason)
	return reason != ""
}

// Plan is one change that may end many problems, of several rules.
type Plan struct {
	Stage Stage
	// Tries, if set, yields edits that end some faults, the best first. Only the fixer calls it, and takes the first that do no harm.
	Tries func([]Fault) iter.Seq[edit.Edits]
}

// PlanOf returns a plan with one try.
func PlanOf(edits func() edit.Edits) *Plan {
	return &Plan{Tries: func([]Fault) iter.Seq[edit.Edits] {
		return func(yield func(edit.Edits) bool) { yield(edits()) }
	}}
}

// Stage says when a fix has its turn. A stage starts once those before it have nothing left to do.
type Stage uint8

const (
	// Ordinary fixes come first.
	Ordinary Stage = iota
	// Colors is for the colour plan, which goes by the picture without its gradients, shadows and undefined variables.
	Colors
	// Hues is for the last resorts on colour, which may change hues on purpose.
	Hues
	// Layout comes last, when each text has its final size.
	Layout
)

// Together returns the plan that the rule's problems with one key share.
func (p *Pass) Together(key int) *Plan {
	if p.together == nil {
		p.together = map[togetherKey]*Plan{}
	}
	k := togetherKey{p.rule, key}
	if p.together[k] == nil {
		p.together[k] = &Plan{}
	}
	return p.together[k]
}

type togetherKey struct {
	rule *Enabled
	key  int
}

// Analysis is work on a widget that several rules or planners share, as with Requires in go/analysis.
// It is done on first use, and its result does not depend on who asks.
type Analysis[T any] struct{ run func(*Pass) T }

// NewAnalysis returns an analysis that is to be kept in a package's variable.
func NewAnalysis[T any](run func(*Pass) T) *Analysis[T] { return &Analysis[T]{run} }

// Of returns the result for the widget of a pass.
func (a *Analysis[T]) Of(p *Pass) T {
	for _, done := range p.results {
		if r, ok := done.(*result[T]); ok && r.of == a {
			return r.value
		}
	}
	asker := p.Setup
	p.Module, p.Options = p.module, nil
	r := &result[T]{a, a.run(p)}
	p.Setup, p.results = asker, append(p.results, r)
	return r.value
}

type analysed interface{ isResult() }

type result[T any] struct {
	of    *Analysis[T]
	value T
}

func (*result[T]) isResult() {}

// Memos holds what is worked out once for all of an engine's widgets. The zero value is ready.
type Memos struct{ byType sync.Map }

// Memo returns the engine's one value of a type, which has to be safe for concurrent use.
func Memo[T any](p *Pass) *T {
	value, known := p.engine.Memos.byType.Load((*T)(nil))
	if !known {
		value, _ = p.engine.Memos.byType.LoadOrStore((*T)(nil), new(T))
	}
	return value.(*T)
}
