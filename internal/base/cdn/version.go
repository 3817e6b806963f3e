package cdn

import (
	"slices"
	"strconv"
	"strings"
)

// Version is what an address asks for: a release such as 4.4.1, a range such as 4 or ^4.4, a tag, or "".
type Version string

// IsLatest reports whether the server takes the newest release.
func (v Version) IsLatest() bool { return v == "" || v == "latest" }

// numbers returns the numbers that v starts with. A tag has none.
func (v Version) numbers() (numbers []int) {
	release, _, _ := strings.Cut(strings.TrimLeft(string(v), "^~v"), "-")
	for part := range strings.SplitSeq(release, ".") {
		n, err := strconv.Atoi(part)
		if err != nil {
			break
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// AtLeast reports whether v is sure to give a release from first on, which must have been published.
func (v Version) AtLeast(first Version) bool {
	return v.IsLatest() || slices.Compare(v.numbers(), first.numbers()) >= 0
}

// Before reports whether v is sure to give a release before a major version.
func (v Version) Before(major int) bool {
	numbers := v.numbers()
	return len(numbers) > 0 && numbers[0] < major
}

// Accepts reports whether a release has all that v promises: it has the same major version, and no lower minor one.
// Below 1.0 the minor version must be the same. A tag accepts any release.
func (v Version) Accepts(release Version) bool {
	wanted, have := v.numbers(), release.numbers()
	switch {
	case len(wanted) == 0:
		return true
	case len(have) < 2 || have[0] != wanted[0]:
		return false
	}
	return len(wanted) == 1 || have[1] == wanted[1] || have[0] > 0 && have[1] > wanted[1]
}
