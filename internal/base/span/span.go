// Package span ties decoded text to the bytes it was written as.
//
// A colour may sit in a CSS value, in an HTML attribute, in a JavaScript
// string, in a JSON string. Each decoding step yields a [Text], and
// [Text.Span] undoes all the steps at once.
package span

// Span is a half-open range of byte offsets.
type Span struct{ Start, End int }

// Len returns the number of bytes in s.
func (s Span) Len() int { return s.End - s.Start }

// Contains reports whether inner lies wholly inside s.
func (s Span) Contains(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// Of returns the part of text that s covers.
func (s Span) Of(text string) string { return text[s.Start:s.End] }

// At returns the empty span at offset, where an insertion goes.
func At(offset int) Span { return Span{offset, offset} }

// Edit replaces the bytes of a span with other text.
type Edit struct {
	Span
	Text string
	// MovedFrom is, for text that is moved here, the offset that its first byte had, plus one.
	MovedFrom int
}
