package fix

import (
	"cmp"
	"iter"
	"slices"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/gate"
)

// candidate is a fix that may be applied: a problem's own, or that of all the problems that share a plan.
type candidate struct {
	edit.Edits
	key       fixKey
	plan      *engine.Plan
	problems  []int       // of the version, which it is to end
	objection gate.Reason // the harm that it did when it was last tried
}

// fixKey tells a fix from most others, wherever a round has moved it to. It is what the
// first edit does or, since a layout takes long to plan, the message of its first problem.
type fixKey struct{ old, new string }

func (c *candidate) stage() engine.Stage { return cmp.Or(c.plan, &engine.Plan{}).Stage }

func (f Fixer) mayApply(p *engine.Problem) bool {
	return p.Fixable() && (p.Safe || f.Unsafe) && f.Wanted(p.RuleID())
}

// gather returns the fixes of a stage that may be applied, each once. They have only the problems' own edits.
func (f Fixer) gather(v *version, stage engine.Stage) (fixes []*candidate) {
	byPlan, byEdit := map[*engine.Plan]*candidate{}, map[span.Edit]*candidate{}
	for i := range v.found.Problems {
		p := &v.found.Problems[i]
		if !f.mayApply(p) || f.partial && !isFinal(v, p) || stage != cmp.Or(p.Plan, &engine.Plan{}).Stage {
			continue
		}
		fix := byPlan[p.Plan]
		if p.Plan == nil { // several problems may have the same edits
			fix = byEdit[p.Fix[len(p.Fix)-1]]
		}
		if fix == nil {
			fix = &candidate{plan: p.Plan}
			if fixes = append(fixes, fix); p.Plan == nil {
				byEdit[p.Fix[len(p.Fix)-1]], fix.Edits = fix, p.Fix
			} else {
				byPlan[p.Plan] = fix
			}
		}
		if fix.problems = append(fix.problems, i); p.Plan != nil {
			fix.Edits = append(fix.Edits, p.Fix...)
		}
	}
	return fixes
}

// tries yields the edits that a fix may consist of, the best first.
func (c *candidate) tries(v *version) iter.Seq[edit.Edits] {
	return func(yield func(edit.Edits) bool) {
		offer := func(edits edit.Edits) bool {
			edits = edits.Sorted()
			return len(edits) == 0 || edits.Overlap() || v.gate.Edits(edits) != "" || yield(edits)
		}
		if c.plan == nil || c.plan.Tries == nil {
			offer(c.Edits)
			return
		}
		var faults []engine.Fault
		for _, i := range c.problems {
			faults = append(faults, v.found.Problems[i].Fault)
		}
		own := c.Edits
		c.plan.Tries(faults)(func(planned edit.Edits) bool { return planned == nil || offer(slices.Concat(planned, own)) })
	}
}

// takeFirstTry gives a fix the edits of its first try, and reports whether it has any.
func (c *candidate) takeFirstTry(v *version) bool {
	for c.Edits = range c.tries(v) {
		return true
	}
	return false
}

// candidates returns the fixes of a stage, each with its key and, but for a layout, the edits of its first try.
func (f Fixer) candidates(v *version, stage engine.Stage) []*candidate {
	return slices.DeleteFunc(f.gather(v, stage), func(fix *candidate) bool {
		if stage == engine.Layout {
			fix.key.old = v.found.Problems[fix.problems[0]].Message
			return false
		} else if fix.takeFirstTry(v) {
			fix.key = fixKey{fix.Edits[0].Of(v.Code), fix.Edits[0].Text}
			return false
		}
		fix.objection, v.refused = "it cannot be written into this code", append(v.refused, fix)
		return true
	})
}
