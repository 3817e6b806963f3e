package script

import (
	"errors"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"widgetlint/internal/base/span"
)

// Syntax is the verdict of a strict parser on a script.
type Syntax struct{ Error *SyntaxError }

// SyntaxError is the first place where a script does not parse.
type SyntaxError struct {
	Span   span.Span
	Reason string
}

// Syntax parses the script, once. A script that is too much for the parser is taken to be right.
func (s *Script) Syntax() Syntax {
	if s.syntax == nil {
		s.syntax = &Syntax{s.parseStrictly()}
	}
	return *s.syntax
}

func (s *Script) parseStrictly() *SyntaxError {
	if !s.safeToParse() {
		return nil
	}
	buffer := append(make([]byte, 0, len(s.Source.Value)+1), s.Source.Value...)
	if _, err := js.Parse(parse.NewInputBytes(buffer), js.Options{Inline: s.Handler != nil}); err != nil {
		return s.describe(err)
	}
	return s.moduleOnlySyntax()
}

// BrokenHoweverFilled reports whether a built handler that does not parse is beyond the help of what goes into its holes.
func (s *Script) BrokenHoweverFilled() bool {
	code := s.Source.Value
	before, _, partly := strings.Cut(code, HoleName)
	if !partly {
		return true
	}
	if strings.TrimSpace(before) == "" || HasHole(code) {
		return false
	}
	for _, filling := range []string{"", ";", "'", "')", ")", ",0"} {
		other := Script{Handler: s.Handler, Source: span.Plain(strings.ReplaceAll(code, HoleName, filling))}
		if other.Syntax().Error == nil {
			return false
		}
	}
	return true
}

// safeToParse guards the parser, which overflows the stack on millions of nested patterns.
// Tokenizing has limited the nesting that it saw; this bounds the brackets that it did not.
func (s *Script) safeToParse() bool {
	const mostUnseen = 100_000
	unseen := strings.Count(s.Source.Value, "[") + strings.Count(s.Source.Value, "{")
	for i := 0; i < len(s.Tokens) && unseen > mostUnseen; i++ {
		if kind := s.Tokens[i].Type; kind == js.OpenBracketToken || kind == js.OpenBraceToken {
			unseen--
		}
	}
	return unseen <= mostUnseen
}

func (s *Script) describe(err error) *SyntaxError {
	located, ok := errors.AsType[*parse.Error](err)
	if !ok || strings.Contains(located.Message, "too many nested") {
		return nil
	}
	src := s.Source.Value
	at := offsetOf(src, located.Line, located.Column)
	if strings.Contains(located.Message, "unterminated") { // point at where it opens, not at where it gives out
		at = s.lexedTo
	}
	end := at + len(src[at:]) - len(strings.TrimLeftFunc(src[at:], func(r rune) bool { return r > ' ' }))
	reason := strings.Replace(located.Message, "EOF", "end of script", 1)
	return &SyntaxError{s.Source.Span(at, end), reason}
}

// offsetOf undoes the parser's count of lines and characters.
func offsetOf(src string, line, column int) int {
	for i, r := range src {
		switch {
		case line == 1 && column <= 1:
			return i
		case line == 1:
			column--
		case r == '\n', r == '\r' && !strings.HasPrefix(src[i:], "\r\n"), r == '\u2028', r == '\u2029':
			line--
		}
	}
	return len(src)
}

// moduleOnlySyntax finds what the parser accepts anywhere and a browser only in a module.
func (s *Script) moduleOnlySyntax() *SyntaxError {
	if s.Module || !slices.ContainsFunc([]string{"import", "export", "await"}, s.names.MayHave) {
		return nil
	}
	for i := range s.Tokens {
		t, next := &s.Tokens[i], s.At(i+1)
		imports := t.Type == js.ImportToken && next.Type != js.OpenParenToken && t.parent < 0
		awaits := t.Type == js.AwaitToken && next.Name() && !next.Newline && s.atTopLevel(i)
		if imports || awaits || t.Type == js.ExportToken && t.parent < 0 {
			return &SyntaxError{s.Span(One(i)), `"` + t.Text + `" at the top level needs <script type="module">`}
		}
	}
	return nil
}

// atTopLevel reports whether token i is outside all functions.
func (s *Script) atTopLevel(i int) bool {
	for i < len(s.Tokens) && s.Tokens[i].node == nil {
		i++
	}
	return i < len(s.Tokens) && s.Tokens[i].node.Function() == nil
}
