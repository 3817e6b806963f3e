package model

import (
	"slices"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
)

// No list of template syntaxes is complete, so a fix does not rely on this one alone: see prose.go.

// Authored reports whether the code is a file that a person or a build keeps. A model's output is only ever a widget.
func (w *Widget) Authored() bool { return !w.Generated && !w.Carrier.Envelope() }

// Template reports whether the code is the source of a server's or a framework's template, which no browser sees as it stands.
func (w *Widget) Template() bool { return w.TemplateSign() != "" }

// TemplateSign returns the first piece of a template's syntax in the code, or "".
func (w *Widget) TemplateSign() string {
	if w.template == nil {
		if w.template = new(""); w.Authored() {
			*w.template = w.findTemplateSign()
		}
	}
	return *w.template
}

func (w *Widget) findTemplateSign() string {
	if strings.HasPrefix(w.Code, "---") {
		return "---"
	}
	if hasOpener(w.Code, "<", '?') {
		for _, opener := range []string{"<?php", "<?="} {
			if strings.Contains(w.Code, opener) {
				return opener
			}
		}
	}
	for _, n := range w.Doc.Comments {
		if isDirective(n.Tag.Of(w.Code)) {
			return n.Tag.Of(w.Code)
		}
	}
	suspect := w.markupMayHavePlaceholder()
	for _, n := range w.Doc.Elements {
		sign := bindingOn(n)
		if n.Is("script", "style") {
			code := n.Code().Value
			sign = nextCodePlaceholder(code, 0).Of(code)
		} else if sign == "" && suspect {
			sign = w.PlaceholderIn(n)
		}
		if sign != "" {
			return sign
		}
	}
	return ""
}

// hasOpener reports whether a sign follows one of some brackets. It searches for the sign, which is much rarer than a "<".
func hasOpener(code, brackets string, sign byte) bool {
	for at := 1; at < len(code); at++ {
		i := strings.IndexByte(code[at:], sign)
		if i < 0 {
			break
		}
		if at += i; strings.IndexByte(brackets, code[at-1]) >= 0 {
			return true
		}
	}
	return false
}

// markupMayHavePlaceholder searches all the code outside scripts and stylesheets, which is faster than to search each text.
func (w *Widget) markupMayHavePlaceholder() bool {
	from := 0
	for _, n := range w.Doc.ByName("script", "style") {
		if len(n.Descendants()) == 0 && from <= n.Tag.Start {
			if mayHavePlaceholder(w.Code[from:n.Tag.Start]) {
				return true
			}
			from = n.End
		}
	}
	return mayHavePlaceholder(w.Code[from:])
}

// bindingOn returns the attribute or the tag name by which a framework takes over an element, or "".
func bindingOn(n *markup.Node) string {
	for i := range n.Attrs {
		if isBinding(n.Attrs[i].Name) {
			return n.Attrs[i].Name
		}
	}
	if n.Space == markup.HTML && strings.Contains(n.Name, ":") { // <c:if>, <th:block>
		return "<" + n.Name + ">"
	}
	return ""
}

// PlaceholderIn returns the first placeholder in an element's attributes and its own texts, or "".
func (w *Widget) PlaceholderIn(n *markup.Node) string {
	if mayHavePlaceholder(n.Tag.Of(w.Code)) {
		for i := range n.Attrs {
			value := n.Attrs[i].Value.Value
			found := placeholderIn(value, false)
			if strings.HasPrefix(n.Attrs[i].Name, "on") {
				found = nextCodePlaceholder(value, 0).Of(value)
			}
			if found != "" {
				return found
			}
		}
	}
	for _, c := range n.Children {
		if c.Kind == markup.Element || c.Blank() {
			continue
		}
		text := strings.TrimPrefix(c.Tag.Of(w.Code), "<!") // as written, so that a sample with entities does not count
		if placeholderIn(text, false) == "" || n.Closest("pre", "code", "kbd", "samp") != nil {
			continue
		}
		if found := placeholderIn(text, c.Kind == markup.Comment || w.Styles().Of(n).Monospace); found != "" {
			return found
		}
	}
	return ""
}

// isBinding knows the attributes of Vue, Angular, Alpine, Thymeleaf, Knockout, Svelte and their kin.
func isBinding(name string) bool {
	switch name[0] {
	case ':', '@', '*', '[', '(', '#', '{':
		return true
	case 'a':
		return strings.HasPrefix(name, "asp-")
	case 'b':
		return strings.HasPrefix(name, "bind:")
	case 'd':
		return name == "data-bind"
	case 'n':
		return strings.HasPrefix(name, "ng-")
	case 'o':
		return strings.HasPrefix(name, "on:")
	case 't':
		return strings.HasPrefix(name, "th:") || strings.HasPrefix(name, "tal:")
	case 'v':
		return strings.HasPrefix(name, "v-")
	case 'w':
		return strings.HasPrefix(name, "wire:")
	case 'x':
		return strings.HasPrefix(name, "x-") && name != "x-height"
	}
	return false
}

// templateTags open and close the tags of Go, Handlebars, Jinja, Liquid, ERB, JSP, PHP, Svelte, FreeMarker and Template Toolkit.
var templateTags = [][2]string{
	{"{{", "}}"}, {"{%", "%}"}, {"{#", "}"}, {"<%", ""}, {"<#", ""}, {"[%", "%]"}, {"{$", "}"}, {"{!!", "!!}"},
}

// keywords start the statements of Razor, Blade and Angular.
var keywords = []string{
	"@if", "@for", "@model ", "@using ", "@section", "@extends", "@include", "@yield", "@switch", "@Html.", "@Model", "@{",
}

// mayHavePlaceholder makes a few quick searches, which spare nearly all texts the slow ones.
func mayHavePlaceholder(text string) bool {
	for _, after, found := strings.Cut(text, "@"); found; _, after, found = strings.Cut(after, "@") {
		if keywordAt(text[len(text)-len(after)-len("@"):]) != "" {
			return true
		}
	}
	return strings.Contains(text, "{") || hasOpener(text, "[<", '%') || hasOpener(text, "<", '#')
}

func keywordAt(text string) string {
	if i := slices.IndexFunc(keywords, func(k string) bool { return strings.HasPrefix(text, k) }); i >= 0 {
		return keywords[i]
	}
	return ""
}

// placeholderIn returns the first placeholder in a text, or "". In a sample of code, {name} and ${name} are the code's own.
func placeholderIn(text string, isSample bool) string {
	if !mayHavePlaceholder(text) {
		return ""
	}
	for _, tag := range templateTags {
		if _, rest, found := strings.Cut(text, tag[0]); found {
			if inside, _, closed := strings.Cut(rest, tag[1]); closed {
				return tag[0] + inside + tag[1]
			}
		}
	}
	for line := range strings.Lines(text) {
		if keyword := keywordAt(strings.TrimSpace(line)); keyword != "" {
			return keyword
		}
	}
	if isSample || strings.Contains(text, "`") {
		return ""
	}
	return fieldIn(text)
}

// fieldIn returns the first ${expression} or {name} in a text, as format strings, Svelte and Astro write them, or "".
func fieldIn(text string) string {
	for from := 0; ; {
		end := strings.IndexByte(text[from:], '}')
		if end < 0 {
			return ""
		}
		part := text[from : from+end+1]
		from += len(part)
		switch open := strings.LastIndexByte(part, '{'); {
		case open > 0 && part[open-1] == '$':
			return part[open-1:]
		case open >= 0 && isField(part[open+1:len(part)-1]) &&
			(open == 0 || !strings.Contains("/:_^", part[open-1:open])) && !strings.Contains(text, `\`): // not a route, a key or TeX
			return part[open:]
		}
	}
}

// isField tells "name", "price:.2f" and "rows[0]" from what a set or a CSS rule has in its braces.
func isField(inside string) bool {
	n := nameLength(inside)
	rest := inside[n:]
	return n > 1 && (rest == "" || strings.Contains("[(|!", rest[:1]) || strings.HasPrefix(rest, ":.") || strings.HasPrefix(rest, ":,"))
}

// nameLength returns the length of the name, with any dots, that a text starts with.
func nameLength(text string) (n int) {
	for n < len(text) && (isLetter(text[n]) || text[n] == '_' || n > 0 && (text[n] == '.' || '0' <= text[n] && text[n] <= '9')) {
		n++
	}
	return n
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// nextCodePlaceholder finds a placeholder in a script or a stylesheet, where braces and "${" are at home.
// The span is empty if there is none from an offset on.
func nextCodePlaceholder(code string, from int) (first span.Span) {
	const longest = 200
	for _, tag := range [][2]string{{"{{", "}}"}, {"{%", "%}"}, {"<%", "%>"}, {"<?", "?>"}} {
		for at := from; ; {
			i := strings.Index(code[at:], tag[0])
			if i < 0 || first.Len() > 0 && at+i > first.Start {
				break
			}
			at += i + len(tag[0])
			inside, _, closed := strings.Cut(code[at:min(at+longest, len(code))], tag[1])
			if closed && (tag[0] != "{{" || isExpression(inside)) && !strings.HasPrefix(inside, "xml") {
				first = span.Span{Start: at - len(tag[0]), End: at + len(inside) + len(tag[1])}
				break
			}
		}
	}
	return first
}

// isExpression tells what a template has in double braces from a block in a block. Only a filter or a call has a ":" or "=".
func isExpression(inside string) bool {
	if at := strings.IndexAny(inside, "|("); at >= 0 && !strings.ContainsAny(inside[at:], ";{}\n") {
		inside = inside[:at]
	}
	return !strings.ContainsAny(inside, ";{}:=\n")
}

// PlaceholderInCode returns a placeholder that stands for a part of a script's code, or "".
// One inside a string or a comment is left out: however it is filled, the code parses as it does now.
func (w *Widget) PlaceholderInCode(s *script.Script) string {
	if !w.Authored() {
		return ""
	}
	code := s.Source.Value
	for at := nextCodePlaceholder(code, 0); at.Len() > 0; at = nextCodePlaceholder(code, at.End) {
		if !s.InText(at) {
			return at.Of(code)
		}
	}
	return ""
}
