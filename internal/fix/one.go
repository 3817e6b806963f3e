package fix

import (
	"slices"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/input"
)

// FixOne returns the checked edits that end a rule's problem at a span of the widget, or nil.
// If no change ends it alone, the problems that share its plan are fixed with it.
func (f Fixer) FixOne(w *input.Widget, rule string, at span.Span) edit.Edits {
	v, ok := f.firstVersion(w)
	if !ok {
		return nil
	}
	defer v.release()
	all := v.found.Problems
	isChosen := func(p engine.Problem) bool { return p.RuleID() == rule && p.Span == at && p.Fixable() }
	i := slices.IndexFunc(all, isChosen)
	if i < 0 {
		return nil
	}
	plan, inPlan := all[i].Plan, func(p engine.Problem) bool { return p.Plan == all[i].Plan }
	var choices []func(engine.Problem) bool
	if plan == nil || all[i].Fault != nil { // only a planner can end some of its problems and not the others
		choices = append(choices, isChosen)
	}
	if plan != nil {
		choices = append(choices, inPlan)
	}
	for _, chosen := range choices {
		v.found.Problems = slices.Clone(all)
		for i, p := range all {
			if !chosen(p) {
				v.found.Problems[i].Withhold("it was not asked for")
			}
		}
		fixes, next := f.step(v, newEffort())
		if len(fixes) == 0 {
			continue
		}
		edits := join(fixes)
		ended := ends(all[i], all, next.found.Problems, newRewind(edits))
		if next.release(); ended {
			return edits
		}
	}
	return nil
}

// ends reports whether some edits have ended a problem, and not just moved it or changed its message.
func ends(old engine.Problem, before, after []engine.Problem, back rewind) bool {
	ofRule := Fixer{Wanted: func(rule string) bool { return rule == old.RuleID() }}
	return ofRule.count(after) < ofRule.count(before) && !slices.ContainsFunc(after, func(p engine.Problem) bool {
		return p.RuleID() == old.RuleID() && p.Message == old.Message && back.offset(p.Span.Start) == old.Span.Start
	})
}
