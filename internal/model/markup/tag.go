package markup

import (
	"strings"
)

// IsSpace reports whether c is white space to an HTML parser.
func IsSpace(c byte) bool {
	return c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f')
}

func endsName(c byte) bool { return c <= '>' && (c == '>' || c == '/' || IsSpace(c)) }

// scanName returns the lower-case name that starts at src[from], and where it ends. A nonzero stop also ends it.
// It is unusual if it has more than small letters, digits and hyphens.
func scanName(src string, from int, stop byte) (name string, end int, unusual bool) {
	unusual = src[from] < 'a'
	for end = from + 1; end < len(src); end++ {
		if c := src[end]; c >= 'a' {
			continue
		} else if c == stop && stop != 0 || endsName(c) {
			break
		} else {
			unusual = unusual || c != '-' && (c < '0' || c > '9')
		}
	}
	if name = src[from:end]; unusual {
		name = lowerASCII(name)
	}
	return name, end, unusual
}

// lowerASCII keeps the length of a name, which Unicode's case mapping would not.
func lowerASCII(name string) string {
	lower := []byte(name)
	for i, c := range lower {
		if isLetter(c) {
			lower[i] = c | 0x20
		}
	}
	return string(lower)
}

// tag handles the start or end tag at src[from], and returns where it ends.
func (p *parser) tag(from int) (end int) {
	src, nameAt := p.src.Value, from+len("<")
	if src[nameAt] == '/' {
		nameAt++
	}
	name, i, _ := scanName(src, nameAt, 0)
	selfClosed, odd := false, false
	var attrs []Attr
	var bits uint64
	if len(p.attrNames) > 0 {
		p.attrNames = map[string]bool{}
	}
	for i < len(src) && src[i] != '>' {
		if selfClosed = src[i] == '/'; selfClosed || IsSpace(src[i]) {
			i++
			continue
		}
		if attrs == nil {
			attrs = p.attrLists.Reserve(fewAttrs)
		}
		earlier := attrs
		attrs = p.attrLists.Extend(attrs)
		attr := &attrs[len(earlier)]
		end, unusual := p.scanAttr(attr, i)
		i, odd = end, odd || unusual || attr.Quote == 0
		bit := bitOf(attr.Name)
		if (bits&bit != 0 || len(earlier) >= fewAttrs) && p.repeats(attr.Name, earlier) {
			attrs = attrs[:len(earlier)]
		}
		bits |= bit
	}
	attrs = p.attrLists.Trim(attrs)
	if i == len(src) {
		p.doc.Cut = p.src.Span(from, i)
		return i
	}
	end = i + len(">")
	if p.token = p.src.Span(from, end); nameAt > from+len("<") {
		p.closeTag(name)
		return end
	}
	n := p.newNode(Element)
	n.Name, n.SelfClosed, n.OddAttrs, n.Attrs, n.attrBits = name, selfClosed, odd, attrs, bits
	for class := range strings.FieldsSeq(n.Get("class")) {
		n.Classes = p.classLists.Append(n.Classes, class)
	}
	p.doc.Size.addElement(n)
	if !p.foreignStart(n) {
		p.startTag(n)
	}
	return end
}

// fewAttrs is more than nearly any tag has. Past it, a scan for repeats would be quadratic.
const fewAttrs = 32

// repeats reports whether the tag being read already has the attribute; the first one wins.
func (p *parser) repeats(name string, earlier []Attr) bool {
	few := earlier[:min(len(earlier), fewAttrs)]
	for i := range few {
		if few[i].Name == name {
			return true
		}
	}
	if len(few) < fewAttrs {
		return false
	}
	seen := p.attrNames[name]
	p.attrNames[name] = true
	return seen
}

// scanAttr reads the attribute at src[from]. If the input ends first, the attribute ends there.
func (p *parser) scanAttr(attr *Attr, from int) (end int, unusualName bool) {
	src := p.src.Value
	skipSpace := func(i int) int {
		for i < len(src) && IsSpace(src[i]) {
			i++
		}
		return i
	}
	attr.Name, end, unusualName = scanName(src, from, '=')
	value := textRun{end, end, inAttribute}
	if i := skipSpace(end); i < len(src) && src[i] == '=' {
		if end = skipSpace(i + 1); end < len(src) && (src[end] == '"' || src[end] == '\'') {
			attr.Quote, value.from = src[end], end+1
			end = len(src)
			if size := strings.IndexByte(src[value.from:], attr.Quote); size >= 0 {
				end = value.from + size + 1
			}
			value.to = max(end-1, value.from)
		} else {
			for value.from = end; end < len(src) && src[end] != '>' && !IsSpace(src[end]); {
				end++
			}
			value.to = end
		}
	}
	attr.Value, attr.Span = p.decode(value), p.src.Span(from, end)
	return end, unusualName
}
