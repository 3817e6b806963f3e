// Package mermaid finds the few faults that most often keep Mermaid from parsing a diagram.
//
// It is no parser. It follows the lexers of Mermaid 11 only as far as it takes to be sure that they
// refuse a text, and says nothing wherever it is not sure.
package mermaid

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"widgetlint/internal/base/span"
)

// Fault is a part of a diagram that Mermaid refuses. Spans are offsets in the diagram.
type Fault struct {
	Kind Kind
	Span span.Span   // the label, the id or the message
	Sign string      // what Mermaid stumbles over
	Fix  []span.Edit // in order; nil if what was meant is not plain
}

// Kind says what is wrong.
type Kind uint8

// The kinds of fault.
const (
	BareLabel Kind = iota // a label needs quotes
	EndAsID               // a node is called "end"
	Semicolon             // a semicolon ends a message early
)

// MaxLength is that of the longest diagram that is checked. Mermaid draws none that is longer, unless it is told to.
const MaxLength = 50_000

// Check returns the faults of a flowchart or a sequence diagram. Any other text has none.
func Check(diagram string) []Fault {
	if len(diagram) > MaxLength {
		return nil
	}
	text := masked(diagram)
	switch header := headerPattern().FindStringSubmatch(text); {
	case header == nil:
		return nil
	case header[1] == "sequenceDiagram":
		return checkSequence(text)
	default:
		return checkFlowchart(text, len(header[0]))
	}
}

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	headerPattern = pattern(`^\s*(sequenceDiagram|graph|flowchart-elk|flowchart)\b(?:[ \t]*(?:LR\b|RL\b|T[BD]\b|B[TR]\b|[<>^]))?`)
	// Front matter, directives, comments and descriptions for screen readers.
	prose = pattern(`(?ms)\A\s*---\s*$.*?^\s*---\s*$|%%\{.*?(?:\}%%|\z)|^[ \t]*%%[^\n]*|` +
		`\baccDescr\s*\{[^}]*\}?|\bacc(?:Title|Descr)\s*:\s*[^\n]*`)
	tag    = pattern(`<\w[^>]*>`)
	value  = pattern(`="[^"]*"`)
	entity = pattern(`#\w+;`)
)

// masked hides what Mermaid takes out or encodes before it parses. Every byte keeps its offset.
func masked(diagram string) string {
	text := strings.ReplaceAll(diagram, "\r\n", " \n")
	text = tag().ReplaceAllStringFunc(text, func(tag string) string {
		return value().ReplaceAllStringFunc(tag, func(value string) string { return strings.ReplaceAll(value, `"`, "'") })
	})
	text = prose().ReplaceAllStringFunc(text, func(prose string) string { return strings.Repeat(" ", len(prose)-1) + "\n" })
	return entity().ReplaceAllStringFunc(text, func(entity string) string { return strings.Repeat("_", len(entity)) })
}

// lineEnd returns the offset of the first line break from an offset on, or the text's length.
func lineEnd(text string, from int) int {
	if i := strings.IndexByte(text[from:], '\n'); i >= 0 {
		return from + i
	}
	return len(text)
}

// trimmed returns a part of a text without the white space at its ends.
func trimmed(text string, from, to int) span.Span {
	from = to - len(strings.TrimLeft(text[from:to], " \t"))
	return span.Span{Start: from, End: from + len(strings.TrimRight(text[from:to], " \t"))}
}

// escaped returns the edits that write each of a sign in a part of a text as an entity.
func escaped(text string, within span.Span, sign byte, entity string) (edits []span.Edit) {
	for i := within.Start; i < within.End; i++ {
		if text[i] == sign {
			edits = append(edits, span.Edit{Span: span.Span{Start: i, End: i + 1}, Text: entity})
		}
	}
	return edits
}

// quoted returns the edits that make one quoted string of a part of a text.
func quoted(text string, from, to int) []span.Edit {
	words := trimmed(text, from, to)
	if label := words.Of(text); len(label) > 1 && label[0] == '"' && label[len(label)-1] == '"' && !isQuotedAtBothEnds(label) {
		words = span.Span{Start: words.Start + 1, End: words.End - 1}
	}
	if words.Len() == 0 || text[words.Start] == '`' { // that would start Markdown
		return nil
	}
	return slices.Concat(
		[]span.Edit{{Span: span.Span{Start: from, End: words.Start}, Text: `"`}},
		escaped(text, words, '"', "#quot;"),
		[]span.Edit{{Span: span.Span{Start: words.End, End: to}, Text: `"`}},
	)
}

// isQuotedAtBothEnds tells `"a" or "b"` from `"say "a" now"`: its second quote closes a word.
func isQuotedAtBothEnds(label string) bool {
	second := 1 + strings.IndexByte(label[1:], '"')
	return second < len(label)-1 && label[second+1] == ' ' && label[second-1] != ' '
}
