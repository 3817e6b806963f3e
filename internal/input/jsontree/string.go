package jsontree

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/go-json-experiment/json/jsontext"

	"widgetlint/internal/base/span"
)

func unquote(raw string) string {
	if strings.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1]
	}
	content, _ := jsontext.AppendUnquote(nil, raw) // the decoder has checked it
	return string(content)
}

// Content returns the content of a string, tied to the text that was parsed.
// An unfinished string yields what it has so far.
func (v *Value) Content(parsed span.Text) span.Text {
	b := span.NewBuilder(parsed)
	v.AppendContent(b, parsed)
	if content := b.Text(); content.Value != "" {
		return content
	}
	return parsed.Slice(v.Start+1, v.Start+1)
}

// Inner returns where a string stands, without its quotes.
func (v *Value) Inner() span.Span {
	if v.Open {
		return span.Span{Start: v.Start + 1, End: v.End}
	}
	return span.Span{Start: v.Start + 1, End: v.End - 1}
}

// AppendContent adds the content of a string to a text that is being built from the one that was parsed.
func (v *Value) AppendContent(b *span.Builder, parsed span.Text) {
	at, end := v.Inner().Start, v.Inner().End
	b.Grow(end-at, 2*strings.Count(parsed.Value[at:end], `\`)+1)
	for {
		i := strings.IndexByte(parsed.Value[at:end], '\\')
		if i < 0 {
			b.Copy(at, end)
			break
		}
		b.Copy(at, at+i)
		at += i
		value, size := escape(parsed.Value[at:end], v.Open)
		if size == 0 {
			break
		}
		b.Replace(at, at+size, value)
		at += size
	}
}

// escape decodes the escape sequence that starts s. Its size is 0 if it is cut short.
func escape(s string, more bool) (value string, size int) {
	const unit = len(`\u0000`)
	code := func(at int) rune {
		n, _ := strconv.ParseUint(s[at+2:at+unit], 16, 16)
		return rune(n)
	}
	switch {
	case len(s) < 2, s[1] == 'u' && len(s) < unit:
		return "", 0
	case s[1] != 'u':
		if i := strings.IndexByte("ntrbf", s[1]); i >= 0 {
			return "\n\t\r\b\f"[i : i+1], 2
		}
		return s[1:2], 2
	case !utf16.IsSurrogate(code(0)):
	case len(s) < 2*unit && more:
		return "", 0
	case len(s) >= 2*unit && s[unit:unit+2] == `\u`:
		if r := utf16.DecodeRune(code(0), code(unit)); r != unicode.ReplacementChar {
			return string(r), 2 * unit
		}
	}
	return string(code(0)), unit
}

// EscapeStyle is the set of optional escapes that a JSON writer uses.
type EscapeStyle struct{ nonASCII, angles, slashes bool }

// EscapeStyle returns the style that the string v was written with.
func (v *Value) EscapeStyle() (h EscapeStyle) {
	h.slashes = strings.Contains(v.Raw, `<\/`)
	h.angles = !strings.Contains(v.Raw, "<") && strings.Contains(strings.ToLower(v.Raw), `\u003c`)
	h.nonASCII = strings.Contains(v.Raw, `\u`) && !strings.ContainsFunc(v.Raw, func(r rune) bool { return r > unicode.MaxASCII })
	return h
}

// Escape returns text as it must stand inside a JSON string.
func Escape(text string, h EscapeStyle) string {
	var b strings.Builder
	for _, r := range text {
		switch i := strings.IndexRune("\"\\\n\t\r", r); {
		case i >= 0:
			b.WriteString(`\` + `"\ntr`[i:i+1])
		case r == '/' && h.slashes:
			b.WriteString(`\/`)
		case r < ' ' || r > unicode.MaxASCII && h.nonASCII || h.angles && strings.ContainsRune("<>&", r):
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&b, `\u%04x`, unit)
			}
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
