package markup

import (
	"strings"

	"golang.org/x/net/html"

	"widgetlint/internal/base/span"
)

// textRun is a stretch of source text and the way its character references are read.
type textRun struct {
	from, to int
	mode     textMode
}

type textMode uint8

const (
	inText textMode = iota
	inAttribute
	inRawText
)

func (p *parser) decode(run textRun) span.Text {
	if run.to < p.ampersand || run.mode == inRawText || !p.hasAmpersand(run) {
		return p.src.Slice(run.from, run.to)
	}
	return p.decodeReferences(run)
}

func (p *parser) decodeReferences(run textRun) span.Text {
	written := p.src.Slice(run.from, run.to)
	key := escapedText{written.Value, run.mode}
	if earlier, ok := p.decoded[key]; ok {
		return earlier.Again(written)
	}
	b := span.NewBuilder(written)
	b.Grow(len(written.Value), 2*strings.Count(written.Value, "&")+1)
	appendDecoded(b, written.Value, textRun{0, len(written.Value), run.mode})
	const mostKept = 64
	text := b.Text()
	if len(p.decoded) < mostKept && text.Value != written.Value {
		p.decoded[key] = text
	}
	return text
}

// escapedText is what a decoding depends on. An exported diagram has the same few on every element.
type escapedText struct {
	written string
	mode    textMode
}

// hasAmpersand searches far ahead, so that most runs need no search of their own. Runs come in the order of the source.
func (p *parser) hasAmpersand(run textRun) bool {
	if p.ampersand <= run.from {
		p.ampersand = run.from + sizeThrough(p.src.Value[run.from:], 0, "&")
	}
	return p.ampersand <= run.to
}

func appendDecoded(b *span.Builder, src string, run textRun) {
	copied := run.from
	for at := run.from; run.mode != inRawText; {
		i := strings.IndexByte(src[at:run.to], '&')
		if i < 0 {
			break
		}
		at += i
		value, size := reference(src[at:run.to], run.mode)
		if value != "" {
			b.Copy(copied, at)
			b.Replace(at, at+size, value)
			copied = at + size
		}
		at += size
	}
	b.Copy(copied, run.to)
}

// reference decodes the character reference that starts s. The value is "" if there is none.
func reference(s string, mode textMode) (value string, size int) {
	if strings.HasPrefix(s, "&quot;") { // in every font-family of an exported diagram
		return `"`, len("&quot;")
	}
	size = 1
	for size < len(s) && (isAlnum(s[size]) || size == 1 && s[size] == '#') {
		size++
	}
	if size < len(s) && s[size] == ';' {
		size++
	}
	written := s[:size]
	if value = html.UnescapeString(written); value == written {
		return "", size
	}
	if mode == inAttribute && s[1] != '#' {
		// In "?a&copy=1" and "&notes" the old names without a semicolon stay as written.
		partly := len([]rune(value)) > 1 && value[len(value)-1] == written[size-1]
		if partly || written[size-1] != ';' && strings.HasPrefix(s[size:], "=") {
			return "", size
		}
	}
	return value, size
}

func isAlnum(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
