package report

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"widgetlint/internal/base/ascii"
)

// jsonBuffer builds the JSON that a report has once for each finding, where reflection would take a quarter of a run.
// Each method takes the JSON that stands before its value.
type jsonBuffer struct{ out []byte }

func (b *jsonBuffer) raw(json string) *jsonBuffer {
	b.out = append(b.out, json...)
	return b
}

// comma starts the item of an array that has an index.
func (b *jsonBuffer) comma(index int) *jsonBuffer {
	if index > 0 {
		b.raw(",")
	}
	return b
}

func (b *jsonBuffer) number(before string, n int) *jsonBuffer {
	b.out = strconv.AppendInt(append(b.out, before...), int64(n), 10)
	return b
}

func (b *jsonBuffer) text(before, text string) *jsonBuffer {
	b.raw(before)
	isPlain := ascii.Printable(text)
	if isPlain && !holdsAny(text, `"\`) {
		return b.raw(`"`).raw(text).raw(`"`)
	}
	start := len(b.out)
	var invalid error
	if b.out, invalid = jsontext.AppendQuote(b.out, text); invalid != nil { // it has written U+FFFD, which encoding/json escapes
		b.out = append(b.out[:start], bytes.ReplaceAll(b.out[start:], []byte("\ufffd"), []byte(`\ufffd`))...)
	}
	if !isPlain && bytes.IndexFunc(b.out[start:], steers) >= 0 {
		b.out = appendDisarmed(b.out[:start], bytes.Clone(b.out[start:]))
	}
	return b
}

// optional leaves out a member whose text is empty.
func (b *jsonBuffer) optional(before, text string) *jsonBuffer {
	if text == "" {
		return b
	}
	return b.text(before, text)
}

func (b *jsonBuffer) flush(w io.Writer) error {
	_, err := w.Write(b.out)
	b.out = b.out[:0]
	return err
}

const fullBuffer = 256 << 10

// flushIfFull keeps the buffer small for a file with very many findings.
func (b *jsonBuffer) flushIfFull(w io.Writer) error {
	if len(b.out) < fullBuffer {
		return nil
	}
	return b.flush(w)
}

// jsonList is an array with a line for each item. Its buffer starts with all that comes before the first.
type jsonList struct {
	jsonBuffer
	items int
}

// next starts an item.
func (l *jsonList) next() *jsonBuffer {
	l.items++
	return l.comma(l.items - 1).raw("\n")
}

// flushItems writes nothing before the first item, so that a run which fails early leaves no start of a report.
func (l *jsonList) flushItems(w io.Writer) error {
	if l.items == 0 {
		return nil
	}
	return l.flush(w)
}

func (l *jsonList) end() *jsonBuffer {
	if l.items > 0 {
		l.raw("\n")
	}
	return l.raw("]")
}

// appendDisarmed appends encoded JSON, and escapes the control characters that JSON lets stand but a terminal would obey.
func appendDisarmed(out, encoded []byte) []byte {
	for {
		i := bytes.IndexFunc(encoded, steers)
		if i < 0 {
			return append(out, encoded...)
		}
		r, size := utf8.DecodeRune(encoded[i:])
		out, encoded = fmt.Appendf(append(out, encoded[:i]...), `\u%04x`, r), encoded[i+size:]
	}
}
