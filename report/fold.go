package report

import (
	"cmp"
	"slices"

	"widgetlint/rules"
)

// repeats are findings of one rule about one value, in order.
type repeats []*rules.Finding

// fold groups the findings that say the same. Broken ones come first, and each kind is in the order of the file.
func fold(findings []rules.Finding) []repeats {
	type key struct{ rule, message, hint, widget string }
	index, groupOf := make(map[key]int32, min(len(findings)/2, 48)), make([]int32, len(findings))
	var sizes []int32
	for i := range findings {
		f := &findings[i]
		k := key{f.Rule, f.Message, f.Hint, f.Widget}
		at, seen := index[k]
		if !seen {
			at, index[k], sizes = int32(len(sizes)), int32(len(sizes)), append(sizes, 0)
		}
		groupOf[i] = at
		sizes[at]++
	}
	// The groups share one allocation.
	groups, room := make([]repeats, len(sizes)), make(repeats, len(findings))
	for i, size := range sizes {
		groups[i], room = room[:0:size], room[size:]
	}
	for i, at := range groupOf {
		groups[at] = append(groups[at], &findings[i])
	}
	slices.SortStableFunc(groups, func(a, b repeats) int { return byImpact(a[0].Impact, b[0].Impact) })
	return groups
}

// byImpact sorts what a reader sees before what only departs from the guideline.
func byImpact(a, b rules.Impact) int { return cmp.Compare(a, b) } // "broken" < "guideline"
