package input

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"widgetlint/internal/base/ascii"
	"widgetlint/internal/base/span"
	"widgetlint/internal/input/jsontree"
)

// Chunk is a decoded part of a file that starts a line: all of it, or one line of a transcript.
// Or it is derived from the file, as joined deltas and decoded base64 are.
type Chunk struct {
	Text string

	origin     origin // only of a derived chunk
	encoding   Encoding
	start      Position
	newline    byte
	stride     int
	marks      []Position // at every stride bytes, so that a long line costs no more than a short one
	last       Position
	lastOffset int
	written    map[*jsontree.Value]jsontree.EscapeStyle
}

// Position is a place in the file as the user gave it.
type Position struct {
	Line, Column int // from 1; columns count code points
	Byte         int
}

// origin returns where an offset in a derived text lies in the file.
// Between two pieces, that is the end of the earlier one if isEnd is set, or else the start of the later.
type origin func(offset int, isEnd bool) Position

// Positions returns where a span of Text starts and ends in the file.
func (c *Chunk) Positions(s span.Span) (start, end Position) {
	start = c.Position(s.Start)
	switch {
	case s.Len() == 0:
		return start, start
	case c.origin != nil:
		return start, c.origin(s.End, true)
	case s.Len() <= c.stride: // the next span may start inside this one, so the cursor stays
		return start, c.advance(start, s.Of(c.Text))
	}
	return start, c.Position(s.End)
}

// Position returns where an offset in Text lies in the file.
func (c *Chunk) Position(offset int) Position {
	if c.origin != nil {
		return c.origin(offset, false)
	}
	if c.marks == nil {
		c.newline, c.stride, c.last = '\n', 512+len(c.Text)>>16, c.start
		if !strings.Contains(c.Text, "\n") {
			c.newline = '\r'
		}
		c.marks = []Position{c.start}
	}
	// Findings come in order, so the last position is usually the nearest.
	if offset < c.lastOffset || offset-c.lastOffset > 8*c.stride {
		n := offset / c.stride
		c.marks = slices.Grow(c.marks, len(c.Text)/c.stride+1-len(c.marks))
		for i := len(c.marks); i <= n; i++ {
			c.marks = append(c.marks, c.advance(c.marks[i-1], c.Text[c.markOffset(i-1):c.markOffset(i)]))
		}
		c.last, c.lastOffset = c.marks[n], c.markOffset(n)
	}
	c.last, c.lastOffset = c.advance(c.last, c.Text[c.lastOffset:offset]), offset
	return c.last
}

func (c *Chunk) markOffset(n int) int { return runeStart(c.Text, n*c.stride) }

// runeStart moves an offset back to the start of the character that it is in.
func runeStart(text string, offset int) int {
	for back := 0; back < utf8.UTFMax && offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]); back++ {
		offset--
	}
	return offset
}

func (c *Chunk) advance(p Position, over string) Position {
	p.Byte += c.encoding.size(over)
	if short := 64; len(over) <= short && ascii.Printable(over) {
		p.Column += len(over)
		return p
	}
	if lines := strings.Count(over, string(c.newline)); lines > 0 {
		p.Line, p.Column, over = p.Line+lines, 1, over[strings.LastIndexByte(over, c.newline)+1:]
	}
	p.Column += ascii.CountRunes(over)
	return p
}

func (e Encoding) size(text string) int {
	if e == UTF8 {
		return len(text)
	}
	units := 0
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return 2 * units
}

func (c *Chunk) escapeStyle(v *jsontree.Value) jsontree.EscapeStyle {
	if c.written == nil {
		c.written = map[*jsontree.Value]jsontree.EscapeStyle{}
	}
	h, ok := c.written[v]
	if !ok {
		h = v.EscapeStyle()
		c.written[v] = h
	}
	return h
}

// Byte returns the offset in the file of an offset in Text.
func (c *Chunk) Byte(offset int) int {
	if c.encoding == UTF8 && c.origin == nil {
		return c.start.Byte + offset
	}
	return c.Position(offset).Byte
}

// checkEncoding returns an error that names the first byte which is not valid UTF-8.
func (c *Chunk) checkEncoding() error {
	if utf8.ValidString(c.Text) {
		return nil
	}
	for i, r := range c.Text {
		if r == utf8.RuneError && !strings.HasPrefix(c.Text[i:], string(utf8.RuneError)) {
			at := c.Position(i)
			return fmt.Errorf("line %d, column %d: byte 0x%02X is not valid UTF-8; save the file as UTF-8", at.Line, at.Column, c.Text[i])
		}
	}
	return nil
}
