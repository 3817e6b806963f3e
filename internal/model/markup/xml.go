package markup

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"widgetlint/internal/base/span"
)

// XMLFault is a place at which an XML parser gives up.
type XMLFault struct {
	Span          span.Span
	Cause, Remedy string
}

// CheckXML returns the first place where src, which has one root and no text beside it, is not well-formed XML with namespaces, or nil.
// Text that is only cut off has none. It builds no tokens, as encoding/xml would, since it reads every SVG file.
// https://www.w3.org/TR/xml/#sec-well-formed
func CheckXML(src string) *XMLFault {
	x := xmlScanner{src: src, open: make([]xmlElement, 0, 16), attrs: make([]string, 0, fewAttrs)}
	for x.at < len(src) && x.fault == nil {
		x.next()
	}
	if at := indexControl(src); at >= 0 && x.fault == nil {
		x.fail(at, 1, "XML allows no control character", "remove it")
	}
	return x.fault
}

type xmlScanner struct {
	src      string
	at       int
	open     []xmlElement
	attrs    []string // the names in the present tag
	prefixes []string // those that the open elements declare
	doctype  bool     // it may declare any entity
	fault    *XMLFault
}

type xmlElement struct {
	name     string
	at       int
	prefixes int // how many are declared outside it
}

func (x *xmlScanner) fail(at, size int, cause, remedy string) {
	if x.fault == nil {
		x.fault = &XMLFault{span.Span{Start: at, End: min(at+size, len(x.src))}, cause, remedy}
	}
}

func (x *xmlScanner) next() {
	switch rest := x.src[x.at:]; {
	case rest[0] != '<':
		x.text()
	case strings.HasPrefix(rest, "</"):
		x.endTag()
	case strings.HasPrefix(rest, "<!--"):
		if x.at += sizeThrough(rest, len("<!--"), "--"); x.at < len(x.src) && x.src[x.at] != '>' {
			x.fail(x.at-2, 2, `XML allows no "--" in a comment`, "remove the comment")
		}
		x.at++
	case strings.HasPrefix(rest, "<![CDATA["):
		x.at += sizeThrough(rest, 0, "]]>")
	case strings.HasPrefix(rest, "<?"):
		if x.at > 0 && startsName(rest[len("<?"):], "xml") {
			x.fail(x.at, len("<?xml"), "the XML declaration is not at the very start", "remove it, or all that comes before it")
		}
		x.at += sizeThrough(rest, 0, "?>")
	case strings.HasPrefix(rest, "<!DOCTYPE") && len(x.open) == 0:
		size := sizeThrough(rest, 0, ">")
		if strings.Contains(rest[:size], "[") {
			size = sizeThrough(rest, sizeThrough(rest, 0, "]")-1, ">")
		}
		x.at, x.doctype = x.at+size, true
	case strings.HasPrefix(rest, "<!") && !strings.Contains(rest, ">"): // it is cut off
		x.at = len(x.src)
	default:
		x.startTag()
	}
}

func (x *xmlScanner) text() {
	text := upTo(x.src[x.at:], '<')
	if i := strings.Index(text, "]]>"); i >= 0 {
		x.fail(x.at+i, len("]]>"), `XML allows no "]]>" in text`, "write ]]&gt;")
	}
	x.references(x.at, text)
	x.at += len(text)
}

// references checks each "&" in a text or a value that starts at an offset.
func (x *xmlScanner) references(from int, text string) {
	for at := 0; x.fault == nil; {
		i := strings.IndexByte(text[at:], '&')
		if i < 0 {
			return
		}
		at += i + 1
		if strings.HasPrefix(text[at:], "quot;") { // in every font-family of an exported diagram
			continue
		}
		digits, numeric := strings.CutPrefix(text[at:], "#")
		end := len(text) - len(digits) + nameSize(digits)
		switch name := text[at:end]; {
		case from+end == len(x.src): // it is cut off
		case name == "" || !strings.HasPrefix(text[end:], ";"):
			x.fail(from+at-1, 1, `this "&" starts no reference`, "write &amp;")
		case numeric && !isCharacter(name[1:]):
			x.fail(from+at-1, len(name)+2, "this reference is to no character of XML", "write the character itself, or remove it")
		case !numeric && !x.doctype && !slices.Contains([]string{"amp", "lt", "gt", "apos"}, name):
			remedy := "write &amp; for its first sign"
			if value, size := reference(text[at-1:], inAttribute); utf8.RuneCountInString(value) == 1 && size == len(name)+2 {
				remedy = "write &#" + strconv.Itoa(int([]rune(value)[0])) + ";"
			}
			x.fail(from+at-1, len(name)+2, "XML does not have this entity", remedy)
		}
	}
}

func isCharacter(number string) bool {
	base := 10
	if hex, ok := strings.CutPrefix(number, "x"); ok {
		number, base = hex, 16
	}
	code, err := strconv.ParseUint(number, base, 31)
	return err == nil && utf8.ValidRune(rune(code)) && code|1 != 0xFFFF && (code >= ' ' || !isControl(byte(code)))
}

func isControl(c byte) bool { return c < ' ' && c != '\n' && c != '\t' && c != '\r' }

// indexControl passes over 32 bytes at a time where none is under a space.
func indexControl(s string) int {
	const block, each = 32, 0x0101010101010101
	below := func(s string) uint64 {
		word := binary.LittleEndian.Uint64([]byte(s))
		return (word - ' '*each) &^ word
	}
	for at := 0; at < len(s); at += block {
		b := s[at:min(at+block, len(s))]
		if len(b) == block && (below(b[:8])|below(b[8:16])|below(b[16:24])|below(b[24:]))&(0x80*each) == 0 {
			continue
		}
		for i := range len(b) {
			if isControl(b[i]) {
				return at + i
			}
		}
	}
	return -1
}

// upTo returns what comes before the first c in s, or all of s.
func upTo(s string, c byte) string {
	if i := strings.IndexByte(s, c); i >= 0 {
		return s[:i]
	}
	return s
}

func nameSize(s string) int {
	for i := range len(s) {
		if c := s[i]; (c < 'a' || c > 'z') && !isAlnum(c) && c != '-' && c != ':' && c != '_' && c != '.' && c < utf8.RuneSelf {
			return i
		}
	}
	return len(s)
}

// name reads a name. It is empty if none starts here.
func (x *xmlScanner) name() string {
	rest := x.src[x.at:]
	if rest == "" || !isLetter(rest[0]) && rest[0] != '_' && rest[0] < utf8.RuneSelf {
		return ""
	}
	size := nameSize(rest)
	x.at += size
	return rest[:size]
}

// skipSpace reports whether anything follows the white space.
func (x *xmlScanner) skipSpace() bool {
	for x.at < len(x.src) && IsSpace(x.src[x.at]) {
		x.at++
	}
	return x.at < len(x.src)
}

func (x *xmlScanner) startTag() {
	element := xmlElement{at: x.at, prefixes: len(x.prefixes)}
	x.at++
	if element.name = x.name(); element.name == "" && x.at < len(x.src) {
		x.fail(element.at, 1, `this "<" starts no tag`, "write &lt;, or put a script or a stylesheet in <![CDATA[ … ]]>")
	}
	for x.attrs = x.attrs[:0]; x.fault == nil && x.skipSpace(); x.attribute() {
		if rest := x.src[x.at:]; rest[0] == '>' || strings.HasPrefix(rest, "/>") || rest == "/" {
			x.checkPrefixes(element)
			x.at, x.open = x.at+sizeThrough(rest, 0, ">"), append(x.open, element)
			if rest[0] == '/' {
				x.pop()
			}
			return
		}
	}
}

func (x *xmlScanner) attribute() {
	from := x.at
	name := x.name()
	if name == "" || !IsSpace(x.src[from-1]) {
		x.fail(from, max(len(name), 1), "XML expects a space and an attribute here", `write each attribute as name="value", after a space`)
		return
	}
	assigned := x.skipSpace() && x.src[x.at] == '='
	if assigned {
		x.at++
	}
	if !x.skipSpace() {
		return
	}
	quote := x.src[x.at]
	if !assigned || quote != '"' && quote != '\'' {
		x.fail(from, len(name), "this attribute has no value in quotes", `write it as name="value"`)
		return
	}
	value := upTo(x.src[x.at+1:], quote)
	if slices.Contains(x.attrs[:min(len(x.attrs), fewAttrs)], name) {
		x.fail(from, len(name), "the tag has this attribute twice", "keep the first, which is the one that HTML reads")
	} else if i := strings.IndexByte(value, '<'); i >= 0 {
		x.fail(x.at+1+i, 1, `XML allows no "<" in a value`, "write &lt;")
	}
	x.references(x.at+1, value)
	if prefix, ok := strings.CutPrefix(name, "xmlns:"); ok {
		x.prefixes = append(x.prefixes, prefix)
	}
	x.attrs, x.at = append(x.attrs, name), x.at+len(value)+2
}

func (x *xmlScanner) checkPrefixes(element xmlElement) {
	const mostPrefixes = 64 // the bound keeps the work linear
	for _, name := range append(x.attrs, element.name) {
		prefix := upTo(name, ':')
		if prefix == name || prefix == "xml" || prefix == "xmlns" || len(x.prefixes) > mostPrefixes || slices.Contains(x.prefixes, prefix) {
			continue
		}
		remedy := "remove it, or declare its namespace on the <svg>"
		if name == "xlink:href" {
			remedy = "write href"
		}
		x.fail(element.at+strings.Index(x.src[element.at:], name), len(name), "nothing declares the prefix of this name", remedy)
	}
}

func (x *xmlScanner) pop() {
	last := len(x.open) - 1
	x.open, x.prefixes = x.open[:last], x.prefixes[:x.open[last].prefixes]
}

func (x *xmlScanner) endTag() {
	from := x.at
	x.at += len("</")
	name := x.name()
	if !x.skipSpace() {
		return
	}
	switch last := len(x.open) - 1; {
	case x.src[x.at] == '>' && last >= 0 && x.open[last].name == name:
		x.pop()
	case x.src[x.at] == '>' && slices.ContainsFunc(x.open, func(e xmlElement) bool { return e.name == name }):
		x.fail(x.open[last].at, len(x.open[last].name)+1, "this element is not closed", "give it an end tag")
	default:
		x.fail(from, x.at+1-from, "this end tag matches no start tag", "spell it as its start tag is, in the same letter case, or remove it")
	}
	x.at++
}
