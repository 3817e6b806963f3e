package span

import (
	"slices"
	"sort"
	"strings"
)

// Text is a string that remembers where each of its bytes was written.
type Text struct {
	Value string
	base  int      // where Value starts in the decoded text, or in the original if there is none
	from  *decoded // nil when Value is a plain slice of the original
}

type decoded struct {
	parent Text
	pieces []piece
}

// A piece runs from at to the next piece, and was written from start to end in the parent.
type piece struct {
	at, start, end int32 // a file is at most 1 GiB, and a state of a script has thousands of pieces
	verbatim       bool
}

func pieceOf(at, start, end int, verbatim bool) piece {
	return piece{int32(at), int32(start), int32(end), verbatim}
}

// Plain returns text that is its own original.
func Plain(value string) Text { return Text{Value: value} }

// PlainAt returns text that stands at offset in a larger original.
func PlainAt(value string, offset int) Text { return Text{Value: value, base: offset} }

// Slice returns Value[from:to] with its origin.
func (t Text) Slice(from, to int) Text { return Text{t.Value[from:to], t.base + from, t.from} }

// Whole returns where all of the text was written.
func (t Text) Whole() Span { return t.Span(0, len(t.Value)) }

// Span returns where Value[from:to] was written in the original.
// A range that splits an escape sequence grows to cover it.
func (t Text) Span(from, to int) Span {
	if t.from == nil {
		return Span{from + t.base, to + t.base}
	}
	return t.decodedSpan(from, to)
}

// decodedSpan is apart so that [Text.Span] is inlined.
func (t Text) decodedSpan(from, to int) Span {
	d, from, to := t.from, from+t.base, to+t.base
	first := d.pieceAt(from)
	start := int(first.start)
	if first.verbatim {
		start += from - int(first.at)
	}
	if to == from {
		return d.parent.Span(start, start)
	}
	if end := start + to - from; first.verbatim && from < to && end <= int(first.end) { // it lies in one piece
		return d.parent.Span(start, end)
	}
	last := d.pieceAt(to - 1)
	end := int(last.end)
	if last.verbatim {
		end = to + int(last.start-last.at)
	}
	return d.parent.Span(start, max(start, end))
}

// Verbatim reports whether Value[from:to] was written just as it reads,
// with no escape or gap, so that it can be replaced in the original.
func (t Text) Verbatim(from, to int) bool {
	if t.from == nil {
		return true
	}
	from, to = from+t.base, to+t.base
	p := t.from.pieceAt(from)
	shift := int(p.start - p.at)
	return p.verbatim && to+shift <= int(p.end) && t.from.parent.Verbatim(from+shift, to+shift)
}

func (d *decoded) pieceAt(offset int) piece {
	after := sort.Search(len(d.pieces), func(i int) bool { return int(d.pieces[i].at) > offset })
	return d.pieces[max(after-1, 0)]
}

// Builder assembles a Text from parts of another, from left to right.
type Builder struct {
	parent Text
	value  strings.Builder
	pieces []piece
}

// NewBuilder starts a text whose parts come from parent.
func NewBuilder(parent Text) *Builder { return &Builder{parent: parent} }

// Grow reserves room for more bytes, in a number of parts.
func (b *Builder) Grow(bytes, parts int) {
	b.value.Grow(bytes)
	b.pieces = slices.Grow(b.pieces, parts+1)
}

// Len returns the number of bytes so far.
func (b *Builder) Len() int { return b.value.Len() }

// Copy appends parent.Value[from:to] unchanged.
func (b *Builder) Copy(from, to int) {
	if from >= to {
		return
	}
	if last := len(b.pieces) - 1; last >= 0 && b.pieces[last].verbatim && int(b.pieces[last].end) == from {
		b.pieces[last].end = int32(to)
	} else {
		b.pieces = append(b.pieces, pieceOf(b.value.Len(), from, to, true))
	}
	b.value.WriteString(b.parent.Value[from:to])
}

// Replace appends value, which was written as parent.Value[from:to].
func (b *Builder) Replace(from, to int, value string) {
	if value != "" {
		b.pieces = append(b.pieces, pieceOf(b.value.Len(), from, to, false))
		b.value.WriteString(value)
	}
}

// Text returns what has been built.
func (b *Builder) Text() Text {
	n := len(b.pieces)
	if n == 0 {
		return b.parent.Slice(0, 0)
	}
	last := b.pieces[n-1]
	if n == 1 && last.verbatim {
		return b.parent.Slice(int(last.start), int(last.end))
	}
	// A last, empty piece gives the end of the text a position.
	pieces := append(b.pieces, piece{int32(b.value.Len()), last.end, last.end, true})
	return Text{Value: b.value.String(), from: &decoded{b.parent, pieces}}
}

// Again returns t, which was decoded from a text, as decoded from an equal text that stands elsewhere.
func (t Text) Again(parent Text) Text {
	return Text{Value: t.Value, from: &decoded{parent, t.from.pieces}}
}
