package eval

import (
	"regexp"
	"slices"
	"strings"

	"widgetlint/internal/model/script"
)

// replace works out String.prototype.replace on a known text, which is how scripts escape what they put into markup.
func (p *pass) replace(this value, c *invocation) (value, bool) {
	const longest = 512 // bytes
	if !this.scalar() || this.text.size > longest {
		return value{}, false
	}
	s, with := this.String(), c.arg(1)
	p.steps -= len(s) / 16
	pattern, global := p.patternOf(c)
	// After a match, Go skips an empty one and JavaScript does not.
	if pattern == nil || global && pattern.MatchString("") || strings.ContainsFunc(s, classedOtherwise) && hasClass(pattern) {
		return value{}, false
	}
	first := pattern.FindStringIndex(s)
	switch {
	case first == nil:
		return this, true
	case with.kind != text || !with.scalar() || with.text.size > mostItems || strings.Contains(with.String(), "$"):
		return value{}, false
	case global || c.method == "replaceAll":
		return textOf(pattern.ReplaceAllLiteralString(s, with.String()), c.at), true
	}
	return textOf(s[:first[0]]+with.String()+s[first[1]:], c.at), true
}

// classedOtherwise reports whether Go's dot and classes take r otherwise than JavaScript's, which also see two halves in an emoji.
func classedOtherwise(r rune) bool {
	return r == '\r' || r == '\v' || r > '~' && isSpace(r) || r > 0xffff
}

func hasClass(pattern *regexp.Regexp) bool {
	return slices.ContainsFunc([]string{".", "[^", `\s`, `\S`, `\W`, `\D`, `\B`}, func(class string) bool {
		return strings.Contains(pattern.String(), class)
	})
}

// patternOf compiles what a call looks for. It is nil if that is not known, or has a syntax or a flag that Go's engine lacks.
func (p *pass) patternOf(c *invocation) (pattern *regexp.Regexp, global bool) {
	var source, flags string
	if wanted, written := c.arg(0), c.at.Arg(0); written.Kind == script.Regexp {
		end := strings.LastIndexByte(written.Code(), '/')
		source, flags = written.Code()[1:end], written.Code()[end+1:]
	} else if wanted.kind == text && wanted.scalar() {
		source = regexp.QuoteMeta(wanted.String())
	}
	if source == "" || len(source) > mostItems || flags != "" && flags != "g" || strings.Contains(source, "{") { // a count can be costly
		return nil, false
	}
	pattern, compiled := p.patterns[source]
	if !compiled {
		p.steps -= mostItems
		pattern, _ = regexp.Compile(source) // one that does not compile is not followed
		p.patterns[source] = pattern
	}
	return pattern, flags == "g"
}
