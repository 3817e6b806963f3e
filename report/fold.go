package report

import "widgetlint/rules"

// repeats are findings of one rule about one value, in order.
type repeats []*rules.Finding

// fold groups the findings that say the same, by where each first appears.
func fold(findings []rules.Finding) []repeats {
	type key struct{ rule, message, hint, widget string }
	groups := make([]repeats, 0, len(findings)/2)
	index := make(map[key]int, len(findings)/2)
	for i := range findings {
		f := &findings[i]
		k := key{f.Rule, f.Message, f.Hint, f.Widget}
		at, seen := index[k]
		if !seen {
			at, index[k], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], f)
	}
	return groups
}
