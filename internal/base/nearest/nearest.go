// Package nearest finds the name that was probably meant.
package nearest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestName bounds the work spent on a name that is too long to be a typo.
const longestName = 200

// Name returns the candidate that is fewest edits away from name, ignoring
// letter case, and that number. Of equals, the first wins.
func Name(name string, candidates []string) (best string, distance int) {
	name = strings.ToLower(name[:min(len(name), longestName)])
	for i, candidate := range candidates {
		if d := levenshtein.ComputeDistance(name, strings.ToLower(candidate)); i == 0 || d < distance {
			best, distance = candidate, d
		}
	}
	return best, distance
}

// Unknown returns the error for a name that is not among the valid ones.
func Unknown(kind, name string, valid []string) error {
	best, _ := Name(name, valid)
	for _, candidate := range valid {
		if len(name) > 3 && strings.Contains(candidate, strings.ToLower(name)) && !strings.Contains(best, strings.ToLower(name)) {
			best = candidate // "gradient" is a part of "no-gradient", however many edits away
		}
	}
	if best == "" {
		return fmt.Errorf("unknown %s %q", kind, name)
	}
	return fmt.Errorf("unknown %s %q; did you mean %q?", kind, name, best)
}
