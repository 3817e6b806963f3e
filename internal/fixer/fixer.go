// Package fixer applies the fixes of one widget, round by round, and withholds
// each one that would bring a finding that was not there.
package fixer

import (
	"slices"
	"sort"

	"widgetlint/internal/edit"
	"widgetlint/internal/source"
	"widgetlint/internal/span"
	"widgetlint/rules"
)

const (
	// maxRounds is far above need: a fix waits a round only when it overlaps another.
	maxRounds = 40
	// workLimit bounds the bytes linted in the search for harmful fixes, in each round.
	workLimit = 24 << 20
)

// Fixer mends widgets.
type Fixer struct {
	Engine *rules.Engine          // every rule that must not gain a finding
	Wanted func(rule string) bool // the rules whose fixes are applied
	Unsafe bool
}

// version is a widget's code and its problems.
type version struct {
	code     string
	problems []rules.Problem
}

// Mend returns the edits that mend a widget, and how many findings they end.
func (f Fixer) Mend(w *source.Widget) (edit.Edits, int) {
	r := round{Fixer: f, carrier: w.Carrier}
	first, ok := r.lint(w.Text.Value)
	if !ok {
		return nil, 0
	}
	current, history := first, newHistory(first.code)
	for range maxRounds {
		r.from, r.work = current, 0
		fixes, next := r.harmless(f.candidates(current.problems))
		if len(fixes) == 0 {
			break
		}
		history.apply(join(fixes))
		current = next
	}
	for i := range current.problems {
		if p := &current.problems[i]; p.Keystone && f.Unsafe && f.Wanted(p.RuleID()) {
			without := f
			without.Wanted = func(rule string) bool { return rule != p.RuleID() && f.Wanted(rule) }
			return without.Mend(w)
		}
	}
	return history.edits(), f.count(first.problems) - f.count(current.problems)
}

func (f Fixer) count(problems []rules.Problem) (n int) {
	for i := range problems {
		if f.Wanted(problems[i].RuleID()) {
			n++
		}
	}
	return n
}

// candidates returns the fixes that may be applied, each once.
func (f Fixer) candidates(problems []rules.Problem) (fixes []edit.Edits) {
	seen := map[span.Edit]bool{}
	for i := range problems {
		if p := &problems[i]; p.Fix != nil && (p.Safe || f.Unsafe) && f.Wanted(p.RuleID()) && !seen[p.Fix[len(p.Fix)-1]] {
			fixes, seen[p.Fix[len(p.Fix)-1]] = append(fixes, p.Fix), true
		}
	}
	return fixes
}

// round is one step from a version to a better one.
type round struct {
	Fixer
	carrier source.Carrier
	from    version
	work    int
}

func (r *round) lint(code string) (version, bool) {
	r.work += len(code) + 1<<12
	problems, err := r.Engine.CheckWidget(&source.Widget{Place: source.Place{Text: span.Plain(code)}, Carrier: r.carrier})
	return version{code, problems}, err == nil
}

// try applies fixes, and returns the outcome and its problems that are new.
func (r *round) try(fixes []edit.Edits) (next version, brought []rules.Problem, ok bool) {
	edits := join(fixes)
	if next, ok = r.lint(edits.Apply(r.from.code)); !ok || next.code == r.from.code {
		return next, nil, false
	}
	brought = newProblems(r.from.problems, next.problems, edits)
	return next, brought, len(brought) == 0
}

// harmless returns as many of the fixes as can be applied together, and their outcome.
// Fixes often need each other, as a background and its text do, so it starts from all of
// them and drops those that a new finding points at. Failing that, it searches by halves.
func (r *round) harmless(all []edit.Edits) ([]edit.Edits, version) {
	for pool := all; len(pool) > 0 && r.work < workLimit; {
		fixes := compatible(pool, len(r.from.code))
		next, brought, ok := r.try(fixes)
		if ok {
			return fixes, next
		}
		suspects := blame(fixes, brought)
		if len(suspects) == 0 {
			break
		}
		pool = slices.DeleteFunc(slices.Clone(pool), func(fix edit.Edits) bool { return suspects[&fix[0]] })
	}
	return r.byHalves(nil, all, r.from)
}

// byHalves adds to kept, whose outcome is given, those of the fixes that do no harm.
func (r *round) byHalves(kept, fixes []edit.Edits, outcome version) ([]edit.Edits, version) {
	if len(fixes) == 0 || r.work > 2*workLimit {
		return kept, outcome
	}
	if all := slices.Concat(kept, fixes); len(compatible(all, len(r.from.code))) == len(all) {
		if next, _, ok := r.try(all); ok {
			return all, next
		}
	}
	if len(fixes) == 1 {
		return kept, outcome
	}
	kept, outcome = r.byHalves(kept, fixes[:len(fixes)/2], outcome)
	return r.byHalves(kept, fixes[len(fixes)/2:], outcome)
}

// compatible returns the fixes that overlap no earlier one. The others wait for the next round.
func compatible(fixes []edit.Edits, size int) (kept []edit.Edits) {
	// Even slots are the gaps between bytes, where insertions go; odd ones are the bytes.
	claimed := make([]bool, 2*size+1)
	slots := func(e span.Edit) []bool {
		if e.Len() == 0 {
			return claimed[2*e.Start : 2*e.Start+1]
		}
		return claimed[2*e.Start+1 : 2*e.End]
	}
	for _, fix := range fixes {
		if slices.ContainsFunc(fix, func(e span.Edit) bool { return slices.Contains(slots(e), true) }) {
			continue
		}
		kept = append(kept, fix)
		for _, e := range fix {
			for i := range slots(e) {
				slots(e)[i] = true
			}
		}
	}
	return kept
}

func join(fixes []edit.Edits) edit.Edits { return slices.Concat(fixes...).Sorted() }

// blame returns, by their first edits, the fixes that touch a place which a new problem points at.
func blame(fixes []edit.Edits, brought []rules.Problem) map[*span.Edit]bool {
	var places []span.Span
	for _, p := range brought {
		places = append(places, p.Span)
		for _, m := range p.Related {
			places = append(places, m.Span)
		}
	}
	slices.SortFunc(places, func(a, b span.Span) int { return a.Start - b.Start })
	for i := 1; i < len(places); i++ {
		places[i].End = max(places[i].End, places[i-1].End)
	}
	suspects := map[*span.Edit]bool{}
	for _, fix := range fixes {
		for _, e := range fix {
			if i := sort.Search(len(places), func(i int) bool { return places[i].End > e.Start }); i < len(places) && places[i].Start < max(e.End, e.Start+1) {
				suspects[&fix[0]] = true
			}
		}
	}
	return suspects
}
