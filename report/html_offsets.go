package report

import (
	"slices"
	"strings"
	"unicode/utf16"

	"widgetlint/internal/markup"
)

// utf16Offsets returns a function that turns a byte offset in code into a JavaScript string's index.
func utf16Offsets(code string) func(int) int {
	var ends, excess []int // after each character of several bytes: its end, and the bytes so far beyond the units
	total := 0
	for i, r := range code {
		// An invalid byte reads as U+FFFD, but is one byte and one unit.
		if written := string(r); len(written) > 1 && strings.HasPrefix(code[i:], written) {
			total += len(written) - utf16.RuneLen(r)
			ends, excess = append(ends, i+len(written)), append(excess, total)
		}
	}
	return func(offset int) int {
		if passed, _ := slices.BinarySearch(ends, offset+1); passed > 0 {
			return offset - excess[passed-1]
		}
		return offset
	}
}

// tagNameEnd returns where an attribute can be added to an element's start tag.
func tagNameEnd(code string, n *markup.Node) int {
	return n.Tag.Start + strings.IndexAny(n.Tag.Of(code), " \t\n\f\r/>")
}
