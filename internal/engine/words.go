package engine

import (
	"math"
	"strconv"
	"strings"

	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/script"
)

// Brief shortens a user's text for a message, on one line.
func Brief(text string) string {
	const longest = 60
	if len(text) <= longest && isPlain(text) {
		return text
	}
	if len(text) > 8*longest {
		text = strings.ToValidUTF8(text[:8*longest], "")
	}
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' }) || strings.Contains(text, "  ") {
		text = strings.Join(strings.Fields(text), " ")
	}
	text = strings.ReplaceAll(text, script.Hole, "${…}")
	if len(text) > longest {
		if runes := []rune(text); len(runes) > longest {
			return string(runes[:longest-1]) + "…"
		}
	}
	return text
}

// isPlain reports whether text is printable ASCII with single spaces, and nothing that needs escaping in quotes.
func isPlain(text string) bool {
	for i := range len(text) { // for so short a text, one loop is faster than three searches
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' || c == ' ' && i > 0 && text[i-1] == ' ' {
			return false
		}
	}
	return true
}

// Quote returns a user's text, shortened and in quotes.
func Quote(text string) string {
	if text = Brief(text); isPlain(text) {
		return `"` + text + `"`
	}
	return strconv.QuoteToGraphic(text)
}

// List joins words as prose does: "a, b and c".
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

// Pixels writes a length as a whole number.
func Pixels(x float64) string { return geom.Format(math.Round(x)) }

// Extent describes where a box lies.
func Extent(b geom.Box) string {
	return "x " + Pixels(b.Left) + " to " + Pixels(b.Right) + ", y " + Pixels(b.Top) + " to " + Pixels(b.Bottom)
}

// Clause makes a library's message, which may quote a user's text, fit into one of ours.
func Clause(text string) string {
	const longest = 120
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}
