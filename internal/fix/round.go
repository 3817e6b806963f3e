package fix

import (
	"maps"
	"slices"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/rules"
)

// workLimit bounds the bytes that one round lints in its search for harmful fixes. Tests lower it.
var workLimit = 48 << 20

// round is one step from a version to a better one.
type round struct {
	from  *version
	stage engine.Stage
	work  int // the bytes that it may still lint

	harmful     map[string]bool // the codes that were tried and do harm
	objected    map[string]bool // the rules that gained a finding in some try
	checksImage bool            // quick tries compare the images too, which takes a model more
}

func newRound(from *version, stage engine.Stage) *round {
	return &round{from: from, stage: stage, work: workLimit, harmful: map[string]bool{}, objected: map[string]bool{}}
}

// apply returns the change that some fixes make. It reports false if they make none, or one that is known to fail.
func (r *round) apply(fixes []*candidate) (c change, ok bool) {
	edits := join(fixes)
	code := edits.Apply(r.from.Code)
	r.work -= len(code) + 1<<12
	if code == r.from.Code || r.harmful[code] {
		return c, false
	}
	next, ok := newVersion(r.from.engine, r.from.source, code, r.from.Unfinished)
	return change{r.from, next, newRewind(edits)}, ok
}

// try applies fixes and checks all that they could harm. If they do harm, next is nil.
func (r *round) try(fixes []*candidate) (next *version, verdicts []verdict) {
	c, ok := r.apply(fixes)
	if !ok {
		return nil, nil
	}
	var harms []harm
	if c.after.lint(c.after.engine) {
		added := newProblems(c.before.found.Problems, c.after.found.Problems, c.back)
		if r.stage == engine.Layout { // it changes no paint, and a box that it uncovers may have colours for the next round to fix
			added = slices.DeleteFunc(added, func(p engine.Problem) bool {
				return p.Rule().OfColor() && p.Rule().Impact == rules.Guideline && p.Fixable()
			})
		}
		for i := range added {
			r.objected[added[i].RuleID()] = true
		}
		if harms = c.harmsInHost(added, r.stage == engine.Hues); len(harms) == 0 {
			if harms = c.redrawn(r.stage); len(harms) == 0 {
				return c.after, nil
			}
			r.checksImage = true
		}
	}
	r.harmful[c.after.Code] = true
	c.after.release()
	return nil, r.from.blame(fixes, harms)
}

// passes is a quicker try. It stops at the first harm, and runs only the rules of the given engine.
func (r *round) passes(fixes []*candidate, e *engine.Engine) bool {
	c, ok := r.apply(fixes)
	if !ok {
		return false
	}
	defer c.after.release()
	ok = c.faded(r.stage == engine.Hues) == nil && c.noticed() == nil && c.after.lint(e) &&
		len(newProblems(c.before.found.Problems, c.after.found.Problems, c.back)) == 0 && (!r.checksImage || c.redrawn(r.stage) == nil)
	if !ok {
		r.harmful[c.after.Code] = true
	}
	return ok
}

// harmless returns as many of the fixes as can be applied together, and their outcome.
// Fixes often depend on each other, so it tries them all and drops those that are suspected of a harm.
// If that leads nowhere, it bisects those that are not certain to have done one.
func (r *round) harmless(all []*candidate) ([]*candidate, *version) {
	latest, accusations := map[site]verdict{}, map[*candidate]int{}
	for pool := all; len(pool) > 0 && r.work > workLimit/2; {
		fixes := compatible(pool, len(r.from.Code))
		next, verdicts := r.try(fixes)
		if next != nil {
			return fixes, next
		}
		for _, v := range verdicts {
			latest[v.site] = v
			for _, fix := range v.suspects {
				fix.objection = v.reason
			}
		}
		accused := suspectsOf(slices.Values(verdicts))
		if len(accused) == 0 {
			break
		}
		for fix := range accused {
			accusations[fix]++
		}
		// If a harm stayed although its suspects were left out, they were blamed wrongly. Each may be tried once more.
		pool = without(all, suspectsOf(maps.Values(latest)))
		pool = slices.DeleteFunc(pool, func(fix *candidate) bool { return accused[fix] || accusations[fix] > 1 })
	}
	guilty := map[*candidate]bool{}
	for _, v := range latest {
		if v.certain {
			guilty[v.suspects[0]] = true
		}
	}
	return r.bisect(without(all, guilty))
}

// bisect searches for the harmless fixes with only the rules that have objected, and then checks its answer with all.
// If another rule objects to that, it searches again, and in the end with all rules.
func (r *round) bisect(all []*candidate) ([]*candidate, *version) {
	const quickSearches = 2
	work := r.work
	for search := 0; search <= quickSearches && len(all) > 0; search++ {
		e := r.from.engine
		if r.work = work; search < quickSearches {
			e = r.objectors()
		} else {
			r.checksImage = true
		}
		kept := r.byHalves(e, nil, all)
		// A search that was cut short goes on in the next round. Those stay few only if each halves the fixes that are left.
		if len(kept) == 0 || r.work <= 0 && 2*len(kept) < len(all) {
			break
		}
		if next, _ := r.try(kept); next != nil {
			return kept, next
		}
	}
	return nil, r.from
}

// objectors returns an engine with only the rules that have objected.
func (r *round) objectors() *engine.Engine {
	e := *r.from.engine
	e.Rules = slices.DeleteFunc(slices.Clone(e.Rules), func(rule engine.Enabled) bool { return !r.objected[rule.ID] })
	return &e
}

// byHalves bisects fixes, and returns kept with the ones added that pass an engine's rules.
func (r *round) byHalves(e *engine.Engine, kept, fixes []*candidate) []*candidate {
	if r.work <= 0 {
		return kept
	}
	together := slices.Concat(kept, fixes)
	if len(compatible(together, len(r.from.Code))) == len(together) && r.passes(together, e) {
		return together
	}
	if len(fixes) > 1 {
		kept = r.byHalves(e, kept, fixes[:len(fixes)/2])
		return r.byHalves(e, kept, fixes[len(fixes)/2:])
	}
	return kept
}

// compatible returns the fixes that overlap no earlier one. The others wait for the next round.
func compatible(fixes []*candidate, size int) (kept []*candidate) {
	// Even slots are the gaps between bytes, where insertions go; odd ones are the bytes.
	claimed := make([]bool, 2*size+1)
	slots := func(e span.Edit) []bool {
		if e.Len() == 0 {
			return claimed[2*e.Start : 2*e.Start+1]
		}
		return claimed[2*e.Start+1 : 2*e.End]
	}
	for _, fix := range fixes {
		if slices.ContainsFunc(fix.Edits, func(e span.Edit) bool { return slices.Contains(slots(e), true) }) {
			continue
		}
		kept = append(kept, fix)
		for _, e := range fix.Edits {
			for i := range slots(e) {
				slots(e)[i] = true
			}
		}
	}
	return kept
}

func join(fixes []*candidate) (edits edit.Edits) {
	for _, fix := range fixes {
		edits = append(edits, fix.Edits...)
	}
	return edits.Sorted()
}

func setOf(fixes []*candidate) map[*candidate]bool {
	set := map[*candidate]bool{}
	for _, fix := range fixes {
		set[fix] = true
	}
	return set
}

func without(fixes []*candidate, dropped map[*candidate]bool) []*candidate {
	return slices.DeleteFunc(slices.Clone(fixes), func(fix *candidate) bool { return dropped[fix] })
}
