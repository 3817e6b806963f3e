package span

import (
	"strings"
	"testing"
)

func unescape(t Text, escape, value string) Text {
	b, at := NewBuilder(t), 0
	for {
		i := strings.Index(t.Value[at:], escape)
		if i < 0 {
			b.Copy(at, len(t.Value))
			return b.Text()
		}
		b.Copy(at, at+i)
		b.Replace(at+i, at+i+len(escape), value)
		at += i + len(escape)
	}
}

func TestSpanUndoesEveryDecoding(t *testing.T) {
	const file = `x: a\u0026lt;red\u0026lt;`
	text := unescape(unescape(Plain(file).Slice(3, len(file)), `\u0026`, "&"), "&lt;", "<")
	if text.Value != "a<red<" {
		t.Fatalf("decoded %q", text.Value)
	}
	for _, c := range []struct {
		from, to int
		written  string
		verbatim bool
	}{
		{0, 1, "a", true},
		{1, 2, `\u0026lt;`, false},
		{2, 5, "red", true},
		{2, 6, `red\u0026lt;`, false},
	} {
		if got := text.Span(c.from, c.to).Of(file); got != c.written {
			t.Errorf("Span(%d, %d) covers %q, want %q", c.from, c.to, got, c.written)
		}
		if got := text.Verbatim(c.from, c.to); got != c.verbatim {
			t.Errorf("Verbatim(%d, %d) = %v", c.from, c.to, got)
		}
	}
	if got := text.Span(6, 6); got != At(len(file)) {
		t.Errorf("the end of the text is at %v", got)
	}
}
