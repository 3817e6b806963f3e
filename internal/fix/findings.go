package fix

import (
	"slices"

	"widgetlint/internal/engine"

	"widgetlint/internal/base/span"
)

// newProblems returns the problems after some edits that were not there before, with their
// spans mapped back to the code before. A problem is an old one if it stands where that one
// stood, if it says the same, or if it ends where that one ended, as a title does that lost its emoji.
// A warning that became an error is new.
func newProblems(before, after []engine.Problem, back rewind) (brought []engine.Problem) {
	type key struct {
		rule, message string
		offset        int
	}
	old, taken := map[key][]int{}, make([]bool, len(before))
	keys := func(p *engine.Problem, at span.Span) [3]key {
		if p.Once {
			at.Start = -1
		}
		return [3]key{{p.RuleID(), "", back.editStart(at.Start)}, {p.RuleID(), p.Message, -1}, {p.RuleID(), "end", at.End}}
	}
	for i := range before {
		for _, k := range keys(&before[i], before[i].Span) {
			old[k] = append(old[k], i)
		}
	}
	brought = slices.Clone(after)
	for way := range 3 {
		brought = slices.DeleteFunc(brought, func(p engine.Problem) bool {
			k := keys(&p, back.span(p.Span))[way]
			for len(old[k]) > 0 {
				i := old[k][0]
				if old[k] = old[k][1:]; !taken[i] && (p.WarnOnly || !before[i].WarnOnly) {
					taken[i] = true
					return true
				}
			}
			return false
		})
	}
	for i := range brought {
		p := &brought[i]
		p.Span, p.Related = back.span(p.Span), slices.Clone(p.Related)
		for j := range p.Related {
			p.Related[j].Span = back.span(p.Related[j].Span)
		}
	}
	return brought
}
