package report

import (
	"strings"

	"github.com/clipperhouse/displaywidth"

	"widgetlint/rules"
)

// The room that an excerpt may take, in terminal cells.
const (
	excerptWidth = 100
	contextWidth = 30 // kept before a finding on a line that is too long
)

// layOut fits an excerpt into its room. It returns the line, and the cells before and under the marked part.
func layOut(x rules.Line) (line string, indent, marks int) {
	before, marked, after := Printable(x.Before), Printable(x.Marked), Printable(x.After)
	if !x.CutBefore {
		before = strings.TrimLeft(before, " ")
	}
	rest := cells(marked) + cells(after)
	if room := max(contextWidth, excerptWidth-rest); cells(before) > room || x.CutBefore {
		before = "…" + lastCells(before, room-1)
	}
	indent = cells(before)
	tail := marked + after
	if room := excerptWidth - indent; rest > room || x.CutAfter {
		tail = firstCells(tail, room-1) + "…"
	}
	return before + tail, indent, max(min(cells(marked), cells(tail)), 1)
}

// cells returns how wide printable text is on a terminal.
func cells(text string) int {
	if plain(text) {
		return len(text)
	}
	return displaywidth.String(text)
}

// firstCells returns the start of text that fits into width cells.
func firstCells(text string, width int) string {
	if plain(text) {
		return text[:min(len(text), width)]
	}
	return displaywidth.TruncateString(text, width, "")
}

// lastCells returns the end of text that fits into width cells.
func lastCells(text string, width int) string {
	if plain(text) {
		return text[max(len(text)-width, 0):]
	}
	excess, skipped := cells(text)-width, 0
	for graphemes := displaywidth.StringGraphemes(text); excess > 0 && graphemes.Next(); {
		excess, skipped = excess-graphemes.Width(), skipped+len(graphemes.Value())
	}
	return text[skipped:]
}
