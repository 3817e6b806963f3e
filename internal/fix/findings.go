package fix

import (
	"slices"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
)

// newProblems returns the problems that some edits introduced.
// A problem is not new if an old one of the same rule has the same start, the same message or the same end.
// The end matters when an edit removes the start of a span, such as the emoji in front of a title.
// Each old problem accounts for one new one at most, and one that became an error or spread to another width counts as new.
func newProblems(before, after []engine.Problem, back rewind) (added []engine.Problem) {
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
	added = slices.Clone(after)
	for way := range 3 {
		added = slices.DeleteFunc(added, func(p engine.Problem) bool {
			k := keys(&p, back.span(p.Span))[way]
			for len(old[k]) > 0 {
				i := old[k][0]
				if old[k] = old[k][1:]; !taken[i] && (p.WarnOnly || !before[i].WarnOnly) && p.Within(&before[i]) {
					taken[i] = true
					return true
				}
			}
			return false
		})
	}
	return added
}
