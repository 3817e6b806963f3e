// Package edit expresses changes to a widget as minimal text edits.
// Each function returns nil when its change cannot be written safely.
package edit

import (
	"slices"
	"strings"

	"widgetlint/internal/base/span"
)

// Edits are changes that only make sense together. nil stands for a change that cannot be written.
type Edits []span.Edit

// Nothing is the change that succeeds with no edits.
var Nothing = Edits{}

// All appends changes to a first one. If any is impossible, so is the whole.
func All(all Edits, changes ...Edits) Edits {
	for _, change := range changes {
		if all == nil || change == nil {
			return nil
		}
		all = append(all, change...)
	}
	return all
}

// Replace puts text in the place of s.
func Replace(s span.Span, text string) Edits { return Edits{{Span: s, Text: text}} }

// Insert puts text at an offset.
func Insert(offset int, text string) Edits { return Replace(span.At(offset), text) }

// Delete removes s from code, and its line too if nothing else is on it.
func Delete(code string, s span.Span) Edits { return Replace(WithLine(code, s), "") }

// WithLine widens s to whole lines if only white space shares them.
func WithLine(code string, s span.Span) span.Span {
	before, after := strings.TrimRight(code[:s.Start], " \t"), strings.TrimLeft(code[s.End:], " \t\r")
	if (before == "" || strings.HasSuffix(before, "\n")) && strings.HasPrefix(after, "\n") {
		return span.Span{Start: len(before), End: len(code) - len(after) + 1}
	}
	return s
}

// Newline returns the line end that code uses, or "" if it is all on one line.
func Newline(code string) string {
	switch i := strings.IndexByte(code, '\n'); {
	case i < 0:
		return ""
	case i > 0 && code[i-1] == '\r':
		return "\r\n"
	}
	return "\n"
}

// Sorted returns the edits in the order of the text, each once; insertions at one offset keep their order.
func (e Edits) Sorted() Edits {
	for i := 1; i < len(e); i++ {
		if order := byPlace(e[i-1], e[i]); order > 0 || order == 0 && (e[i-1] == e[i] || i > 1 && e[i-2].Span == e[i].Span) {
			return slices.Clone(e).Sort() // several findings may share them
		}
	}
	return e
}

// Sort is [Edits.Sorted] in place.
func (e Edits) Sort() Edits {
	slices.SortStableFunc(e, byPlace)
	kept, place := 0, 0 // the kept edits from place on are at one place
	for i := range e {
		if e[place].Span != e[i].Span {
			place = kept
		} else if slices.Contains(e[place:kept], e[i]) {
			continue
		}
		if kept != i {
			e[kept] = e[i]
		}
		kept++
	}
	return e[:kept]
}

func byPlace(a, b span.Edit) int {
	if a.Start != b.Start {
		return a.Start - b.Start
	}
	return a.End - b.End
}

// Overlap reports whether any two of the sorted edits claim the same byte.
func (e Edits) Overlap() bool {
	for i := 1; i < len(e); i++ {
		if e[i].Start < e[i-1].End {
			return true
		}
	}
	return false
}

// Apply returns code with the edits, which are sorted and do not overlap.
func (e Edits) Apply(code string) string {
	var b strings.Builder
	b.Grow(len(code))
	copied := 0
	for _, edit := range e {
		b.WriteString(code[copied:edit.Start])
		b.WriteString(edit.Text)
		copied = edit.End
	}
	b.WriteString(code[copied:])
	return b.String()
}
