package lsp

import (
	"cmp"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"widgetlint/internal/base/diff"
)

// text converts between three ways to name a place: a byte offset, a finding's line and column, and the protocol's position.
// A finding counts code points, has one kind of line end in a file, and skips a byte order mark.
// The protocol counts UTF-16 units, and ends a line at LF, CRLF or CR.
type text struct {
	content string
	newline rune     // a finding's
	marks   []cursor // one in every stride, so that a long line costs no more than a short one
}

type cursor struct {
	offset       int
	line, column int
	protocol.Position
}

const stride = 128

func newText(content string) *text {
	t := &text{content: content, newline: '\n'}
	if !strings.Contains(content, "\n") {
		t.newline = '\r'
	}
	c := cursor{line: 1, column: 1}
	if strings.HasPrefix(content, "\ufeff") {
		c.column = 0
	}
	for t.marks = []cursor{c}; c.offset < len(content); {
		if c = t.next(c); c.offset >= len(t.marks)*stride {
			t.marks = append(t.marks, c)
		}
	}
	return t
}

// next steps over a character. CRLF counts as one, since the protocol has no position inside it.
func (t *text) next(c cursor) cursor {
	r, size := utf8.DecodeRuneInString(t.content[c.offset:])
	if r == '\r' && strings.HasPrefix(t.content[c.offset:], "\r\n") {
		r, size = '\n', 2
	}
	c.offset, c.column, c.Character = c.offset+size, c.column+1, c.Character+uint32(utf16.RuneLen(r))
	if r == '\n' || r == '\r' {
		c.Line, c.Character = c.Line+1, 0
	}
	if r == t.newline {
		c.line, c.column = c.line+1, 1
	}
	return c
}

// seek returns the last cursor that is not past some place.
func (t *text) seek(isPast func(cursor) bool) cursor {
	c := t.marks[max(0, sort.Search(len(t.marks), func(i int) bool { return isPast(t.marks[i]) })-1)]
	for c.offset < len(t.content) {
		next := t.next(c)
		if isPast(next) {
			break
		}
		c = next
	}
	return c
}

// place returns the position of a finding's line and column.
func (t *text) place(line, column int) protocol.Position {
	return t.seek(func(c cursor) bool { return c.line > line || c.line == line && c.column > column }).Position
}

func (t *text) position(offset int) protocol.Position {
	return t.seek(func(c cursor) bool { return c.offset > offset }).Position
}

func (t *text) offset(p protocol.Position) int {
	return t.seek(func(c cursor) bool { return comparePositions(c.Position, p) > 0 }).offset
}

func comparePositions(a, b protocol.Position) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Character, b.Character))
}

// editsTo returns small edits that turn the text into another, so that the cursor, marks and folds stay where they are.
func (t *text) editsTo(other string) (edits []protocol.TextEdit) {
	splitsLineEnd := func(offset int) bool { return offset > 0 && strings.HasPrefix(t.content[offset-1:], "\r\n") }
	changes := diff.Words(t.content, other)
	for _, e := range changes {
		if splitsLineEnd(e.Start) || splitsLineEnd(e.End) {
			changes = diff.Lines(t.content, other)
			break
		}
	}
	for _, e := range changes {
		edits = append(edits, protocol.TextEdit{Range: protocol.Range{Start: t.position(e.Start), End: t.position(e.End)}, NewText: e.Text})
	}
	return edits
}
