package script

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/markup"
)

// finder collects what one script builds.
type finder struct {
	*Script
	all   *Scripts
	taken []bool // tokens whose text is accounted for as markup or style
}

func (all *Scripts) findBuilt() error {
	writesMarkup := slices.ContainsFunc(all.All, (*Script).writesMarkup)
	for _, s := range all.All {
		f := finder{s, all, make([]bool, len(s.Tokens))}
		makesSheet := s.makesStylesheet()
		for i := range s.Tokens {
			switch t := &s.Tokens[i]; {
			case t.Name():
				f.findStyle(i)
			case t.Type == js.HexadecimalToken:
				f.findNumericColor(i)
			case !t.Textual() || f.taken[i] || t.Type == js.TemplateMiddleToken || t.Type == js.TemplateEndToken:
			case writesMarkup && f.startsMarkup(i):
				if err := f.addMarkup(i); err != nil {
					return err
				}
			case makesSheet && f.startsStylesheet(i):
				all.Sheets = append(all.Sheets, f.take(f.concatenation(i))...)
			default:
				f.findColor(i)
			}
		}
	}
	return nil
}

// writesMarkup reports whether the script parses any string as markup. Without
// that, a string with tags in it is only text, such as a code sample.
func (s *Script) writesMarkup() bool {
	for i := range s.Tokens {
		switch s.Tokens[i].Text {
		case "innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "createContextualFragment", "parseFromString":
			return true
		case "html", "write":
			if s.IsMember(i) && s.Reads(i+1, "(") {
				return true
			}
		}
	}
	return false
}

func (s *Script) makesStylesheet() bool {
	for i := range s.Tokens {
		if name := s.Tokens[i].Text; name == "insertRule" || name == "replaceSync" {
			return true
		} else if name == "createElement" {
			if element, _ := s.Literal(One(i + 2)); strings.EqualFold(element, "style") {
				return true
			}
		}
	}
	return false
}

func (f *finder) startsMarkup(i int) bool {
	switch f.Owner(i) {
	case "textContent", "innerText", "value", "placeholder", "code", "snippet":
		return false
	}
	switch callee := f.Callee(i); callee {
	case "text", "createTextNode", "log", "writeText", "sendPrompt", "__widgetSendMessage":
		return false
	default:
		if strings.HasPrefix(callee, "esc") || strings.HasPrefix(callee, "highlight") {
			return false
		}
	}
	return f.anyPart(i, hasTag)
}

func (f *finder) startsStylesheet(i int) bool {
	return f.anyPart(i, func(text string) bool {
		_, body, _ := strings.Cut(strings.TrimSuffix(text, "${"), "{")
		return strings.Contains(body, ":")
	})
}

// anyPart reports whether the string at token i, or a part of the template there, satisfies test.
func (f *finder) anyPart(i int, test func(string) bool) bool {
	for j := i; j <= f.Pair(i) && j < len(f.Tokens); j++ {
		if t := &f.Tokens[j]; (j == i || j == f.Pair(i) || t.Type == js.TemplateMiddleToken && f.Parent(j) == i) && test(t.Text) {
			return true
		}
		if j > i {
			j = max(j, f.Pair(j))
		}
	}
	return false
}

func hasTag(text string) bool {
	for i := 0; i+1 < len(text); i++ {
		if c := text[i+1] | 0x20; text[i] == '<' && 'a' <= c && c <= 'z' {
			return true
		}
	}
	return false
}

func (f *finder) addMarkup(i int) error {
	for _, text := range f.take(f.concatenation(i)) {
		doc, err := markup.ParsePiece(text, f.Node.Doc.Arena)
		if err != nil {
			return err
		}
		f.all.Markup = append(f.all.Markup, doc)
	}
	return nil
}

// concatenation returns the run of "+" operands that starts at token i.
func (f *finder) concatenation(i int) Range {
	r := f.Expression(i)
	for j := i; j < r.To; j = f.next(j) {
		switch f.Tokens[j].Type {
		case js.QuestionToken, js.ColonToken, js.OrToken, js.AndToken, js.NullishToken, js.EqEqToken, js.EqEqEqToken,
			js.NotEqToken, js.NotEqEqToken:
			return Range{i, j}
		}
	}
	return r
}

// take returns the readings of an expression, and marks its literals as accounted for.
func (f *finder) take(r Range) []span.Text {
	var texts []span.Text
	for _, parts := range f.readings(r, 0) {
		known := false
		for _, p := range parts {
			if !p.hole {
				f.taken[p.From], known = true, true
			}
		}
		if known {
			texts = append(texts, f.join(parts))
		}
	}
	for i := r.From; i < r.To && f.Tokens[i].Type != js.EqToken; i = f.next(i) {
		f.taken[i] = true
	}
	return texts
}
