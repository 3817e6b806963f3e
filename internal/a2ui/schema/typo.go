package schema

import (
	"slices"
	"strings"

	"widgetlint/internal/base/nearest"
)

// TypoOf returns the candidate that name is a misspelling of, or "" if none is that close.
func TypoOf(name string, candidates []string) string {
	best, distance := nearest.Name(name, candidates)
	switch {
	case best == "":
	case distance == 0, distance <= max(len(name), len(best))/3, distance == 2 && sameLetters(name, best):
		return best
	}
	// "child" for "children", or "imageUrl" for "url".
	written := strings.ToLower(name)
	for _, candidate := range candidates {
		short, long := written, strings.ToLower(candidate)
		if len(short) > len(long) {
			short, long = long, short
		}
		if len(short) >= 3 && (strings.HasPrefix(long, short) || strings.HasSuffix(long, short)) {
			return candidate
		}
	}
	return ""
}

func sameLetters(a, b string) bool {
	sorted := func(name string) []byte { return slices.Sorted(slices.Values([]byte(strings.ToLower(name)))) }
	return slices.Equal(sorted(a), sorted(b))
}
