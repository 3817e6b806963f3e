package markup

import "strings"

// The tokenizer follows https://html.spec.whatwg.org/multipage/parsing.html#tokenization.
// It works on the source in place, which is what gives attributes their positions; x/net/html has none.

// step handles the token at src[from] and returns where it ends.
func (p *parser) step(from int) (end int) {
	src := p.src.Value
	rest := src[from:]
	switch {
	case p.rawText && !startsEndTag(rest, p.top().Name):
		end = from + rawTextSize(rest, p.top().Name)
	case !opensMarkup(rest):
		end = from + textSize(rest)
	case isLetter(rest[1]), rest[1] == '/' && isLetter(rest[2]):
		return p.tag(from)
	case p.top().Space != HTML && strings.HasPrefix(rest, "<![CDATA["):
		end = from + sizeThrough(rest, len("<![CDATA["), "]]>")
	default:
		end = from + declarationSize(rest)
		p.token = p.src.Span(from, end)
		p.declaration(from, end)
		return end
	}
	p.token = p.src.Span(from, end)
	p.text(from, end)
	return end
}

// opensMarkup reports whether s starts with a "<" that is not just text.
func opensMarkup(s string) bool {
	return len(s) > 1 && s[0] == '<' && (isLetter(s[1]) || s[1] == '!' || s[1] == '?' || s[1] == '/' && len(s) > 2)
}

func textSize(s string) int {
	for at := 1; ; at++ {
		i := strings.IndexByte(s[at:], '<')
		if i < 0 {
			return len(s)
		}
		if at += i; opensMarkup(s[at:]) {
			return at
		}
	}
}

// sizeThrough returns the size of s up to and including the first closer after an offset, or all of s.
func sizeThrough(s string, offset int, closer string) int {
	if i := strings.Index(s[offset:], closer); i >= 0 {
		return offset + i + len(closer)
	}
	return len(s)
}

// declarationSize measures a comment, a doctype, or something else in "<!" or "<?" that a browser takes for a comment.
func declarationSize(s string) int {
	if !strings.HasPrefix(s, "<!--") {
		return sizeThrough(s, len("<!"), ">")
	}
	size := sizeThrough(s, len("<!"), "-->") // "<!-->" is whole
	return sizeThrough(s[:size], len("<!--"), "--!>")
}

func startsName(s, name string) bool {
	return len(s) > len(name) && strings.EqualFold(s[:len(name)], name) && endsName(s[len(name)])
}

func startsEndTag(s, name string) bool {
	return strings.HasPrefix(s, "</") && startsName(s[2:], name) && name != "plaintext"
}

// rawTextSize measures the content of an element such as <style>. In a script,
// "<!--" and then "<script" make the next "</script>" a part of the text.
func rawTextSize(s, name string) int {
	commented, nested := false, false
	for at := 0; at < len(s); at++ {
		if !commented {
			i := strings.IndexByte(s[at:], '<')
			if i < 0 {
				break
			}
			at += i
		}
		switch rest := s[at:]; {
		case startsEndTag(rest, name) && !nested:
			return at
		case startsEndTag(rest, name):
			nested = false
		case name == "script" && strings.HasPrefix(rest, "<!--"):
			commented = true
		case strings.HasPrefix(rest, "-->"):
			commented, nested = false, false
		case commented && rest[0] == '<' && startsName(rest[1:], name):
			nested = true
		}
	}
	return len(s)
}
