package text

import (
	"slices"
	"strings"

	"widgetlint/internal/base/nearest"
	"widgetlint/spec"
)

// iconsLike returns the icons whose names are nearest to one that the font lacks, and whether the first means the same.
func iconsLike(font spec.IconFont, name string) (names []string, same bool) {
	const longest, offered = 64, 3
	name = strings.ToLower(name[:min(len(name), longest)])
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' })
	words = slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains([]string{"filled", "fill", "solid", "outline", "icon"}, word)
	})
	plain := strings.Join(words, "-")
	for _, spelling := range []string{plain, strings.TrimSuffix(plain, "s"), "brand-" + plain, "device-" + plain} {
		if font.Has(spelling) {
			return []string{spelling}, true
		}
	}
	var related, alike []string
	shared := map[string]int{}
	for candidate := range font.Names() {
		count, parts := 0, 0
		for part := range strings.SplitSeq(candidate, "-") {
			if parts++; slices.Contains(words, part) {
				count++
			}
		}
		switch {
		case count == parts && count == len(words):
			return []string{candidate}, true // the same words in another order
		case count > 0:
			related, shared[candidate] = append(related, candidate), 3*count-parts
		case plain != "" && candidate[0] == plain[0]:
			alike = append(alike, candidate)
		}
	}
	slices.SortStableFunc(related, func(a, b string) int { return shared[b] - shared[a] })
	// One letter may tell two things apart, as in "bell" and "bolt", so a near spelling is only offered.
	if typo, distance := nearest.Name(plain, append(alike, related...)); typo != "" && distance <= 1+len(plain)/8 {
		related = slices.Insert(slices.DeleteFunc(related, func(other string) bool { return other == typo }), 0, typo)
	}
	return related[:min(len(related), offered)], false
}
