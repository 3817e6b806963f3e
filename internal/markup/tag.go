package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"widgetlint/internal/span"
)

// IsSpace reports whether c is white space to an HTML parser.
func IsSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f' }

// tagName returns the lower-case name that starts at src[from], and where it ends.
func tagName(src string, from int) (string, int) {
	i := from
	for i < len(src) && !IsSpace(src[i]) && src[i] != '/' && src[i] != '>' {
		i++
	}
	return strings.ToLower(src[from:i]), i
}

// scanStartTag reads the whole start tag at src[from:to]. The tokenizer
// finds where a tag ends, but gives no positions for its attributes.
func (p *parser) scanStartTag(from, to int) *Node {
	src, n := p.src.Value[:to], p.newNode(Element, from, to)
	var i int
	n.Name, i = tagName(src, from+1)
	p.attrs = p.attrs[:0]
	clear(p.attrNames)
	for i < to-1 {
		if IsSpace(src[i]) || src[i] == '/' {
			n.SelfClosed = src[i] == '/' && i == to-2
			i++
			continue
		}
		var attr Attr
		attr, i = p.scanAttr(src, i)
		if !p.repeats(attr.Name) {
			p.attrs = append(p.attrs, attr)
		}
	}
	n.Attrs = slices.Clone(p.attrs)
	if class := n.Get("class"); class != "" {
		n.Classes = strings.Fields(class)
	}
	return n
}

// repeats reports whether the tag being read already has the attribute; the first one wins.
func (p *parser) repeats(name string) bool {
	const fewAttrs = 32 // past this a scan would be quadratic
	few := p.attrs[:min(len(p.attrs), fewAttrs)]
	if p.attrNames[name] || slices.ContainsFunc(few, func(a Attr) bool { return a.Name == name }) {
		return true
	}
	if len(few) == fewAttrs {
		p.attrNames[name] = true
	}
	return false
}

// scanAttr reads the attribute at src[from]. src ends with the tag's ">".
func (p *parser) scanAttr(src string, from int) (attr Attr, end int) {
	last := len(src) - 1
	skipSpace := func(i int) int {
		for i < last && IsSpace(src[i]) {
			i++
		}
		return i
	}
	end = from + 1
	for end < last && !IsSpace(src[end]) && src[end] != '/' && src[end] != '=' {
		end++
	}
	attr.Name, attr.Value = strings.ToLower(src[from:end]), p.src.Slice(end, end)
	if i := skipSpace(end); src[i] == '=' {
		start := skipSpace(i + 1)
		stop := start
		if quote := src[start]; quote == '"' || quote == '\'' {
			attr.Quote = quote
			start++
			stop = start + max(strings.IndexByte(src[start:], quote), 0)
			end = min(stop+1, last)
		} else {
			for stop < last && !IsSpace(src[stop]) {
				stop++
			}
			end = stop
		}
		attr.Value = p.decode(textRun{start, stop, inAttribute})
	}
	attr.Span = p.src.Span(from, end)
	return attr, end
}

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
	if run.mode == inRawText || strings.IndexByte(p.src.Value[run.from:run.to], '&') < 0 {
		return p.src.Slice(run.from, run.to)
	}
	b := span.NewBuilder(p.src)
	b.Grow(run.to - run.from)
	appendDecoded(b, p.src.Value, run)
	return b.Text()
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
