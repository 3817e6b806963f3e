package jsontree

import (
	"strings"

	"widgetlint/internal/base/span"
)

// explain names the mistakes that models make in JSON, and leaves the rest to the decoder's reason.
func explain(text string, offset int, reason string) string {
	before, rest := strings.TrimRight(text[:offset], " \t\r\n"), text[offset:]
	switch {
	case trailingComma(rest) || strings.HasSuffix(before, ",") && closes(rest):
		return "a comma comes before the closing bracket"
	case strings.Contains(reason, "in string") && strings.IndexAny(rest, "\r\n") == 0:
		return `a string holds a raw line break, not \n`
	case strings.Contains(reason, "in string") && strings.HasPrefix(rest, "\t"):
		return `a string holds a raw tab, not \t`
	case strings.HasPrefix(rest, `\'`):
		return `\' is no JSON escape; an apostrophe needs none`
	case strings.HasSuffix(text[:offset], `"`) && strings.Contains(reason, "after object value"):
		return `a quote inside a string is not written as \", so it ends the string, or a quote or a comma is missing`
	}
	return reason
}

func closes(text string) bool { return strings.HasPrefix(text, "}") || strings.HasPrefix(text, "]") }

func trailingComma(text string) bool {
	return strings.HasPrefix(text, ",") && closes(strings.TrimLeft(text[1:], " \t\r\n"))
}

// Repair returns the edits that make the array or object at text[from] valid, if all that
// is wrong with it is trailing commas, and raw line breaks or tabs in strings. Otherwise it returns nil.
func Repair(text string, from int) []span.Edit {
	edits, _ := RepairValue(text, from)
	return edits
}

// RepairValue is like [Repair], and with the edits returns where the value ends. Each edit replaces one byte.
func RepairValue(text string, from int) (edits []span.Edit, end int) {
	var repaired strings.Builder
	depth, inString, copied := 0, false, from
	replace := func(i int, with string) {
		edits = append(edits, span.Edit{Span: span.Span{Start: i, End: i + 1}, Text: with})
		repaired.WriteString(text[copied:i] + with)
		copied = i + 1
	}
	for i := from; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case inString && c < ' ':
			replace(i, Escape(text[i:i+1], EscapeStyle{}))
		case inString:
		case c == ',' && trailingComma(text[i:]):
			replace(i, "")
		case c == '`', c == '\\', c == '{' && i > from && StartsAnew(text[from:i]): // the value was never closed
			return nil, 0
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			if depth--; depth == 0 {
				if _, err := NewParser(repaired.String()+text[copied:i+1], 0).Next(); err != nil {
					return nil, 0
				}
				return edits, i + 1
			}
		}
	}
	return nil, 0
}

// StartsAnew reports whether what follows some JSON starts a line, and cannot be an item or a member's value.
func StartsAnew(before string) bool {
	if !strings.HasSuffix(before, "\n") {
		return false
	}
	before = strings.TrimRight(before, " \t\r\n")
	return before == "" || !strings.ContainsAny(before[len(before)-1:], ",[:")
}
