package jsontree

import (
	"strings"

	"widgetlint/internal/span"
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
		return `a quote inside a string is not written as \", so it ends the string`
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
	var edits []span.Edit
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
			replace(i, Escape(text[i:i+1], Habits{}))
		case inString:
		case c == ',' && trailingComma(text[i:]):
			replace(i, "")
		case c == '`': // the end of a fence: the object was never closed
			return nil
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			if depth--; depth == 0 {
				if _, err := NewParser(repaired.String()+text[copied:i+1], 0).Next(); err != nil {
					return nil
				}
				return edits
			}
		}
	}
	return nil
}
