package script

import (
	"errors"
	"iter"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"widgetlint/internal/base/span"
)

// Syntax is what a full parse of a script tells, beyond its tokens.
type Syntax struct {
	Error    *SyntaxError
	buffer   []byte
	declared map[string]bool    // at the top level
	free     map[string]freeUse // names that the script uses and does not declare
}

// SyntaxError is the first place where a script does not parse.
type SyntaxError struct {
	Span   span.Span
	Reason string
}

type freeUse struct {
	first *byte // the tree has no positions, but a name is a slice of the buffer at its first use
	count int
}

// Syntax parses the script, once. A script that is too much for the parser is taken to be right.
func (s *Script) Syntax() *Syntax {
	if s.syntax != nil {
		return s.syntax
	}
	s.syntax = &Syntax{}
	if !s.safeToParse() {
		return s.syntax
	}
	buffer := append(make([]byte, 0, len(s.Source.Value)+1), s.Source.Value...)
	tree, err := js.Parse(parse.NewInputBytes(buffer), js.Options{Inline: s.Handler != nil})
	if err != nil {
		s.syntax.Error = s.describe(err)
		return s.syntax
	}
	s.syntax.buffer, s.syntax.declared, s.syntax.free = buffer, map[string]bool{}, map[string]freeUse{}
	for _, v := range tree.Declared {
		s.syntax.declared[string(v.Data)] = true
	}
	for _, v := range tree.Undeclared {
		s.syntax.free[string(v.Data)] = freeUse{&v.Data[0], int(v.Uses)}
	}
	s.syntax.Error = s.moduleOnlySyntax()
	return s.syntax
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
	for i := 0; i < len(s.Tokens) && !s.Module; i++ {
		t, next := &s.Tokens[i], s.At(i+1)
		imports := t.Type == js.ImportToken && next.Type != js.OpenParenToken && t.parent < 0
		awaits := t.Type == js.AwaitToken && next.Name() && !next.Newline && !s.InFunction(i)
		if imports || awaits || t.Type == js.ExportToken && t.parent < 0 {
			return &SyntaxError{s.Span(One(i)), `"` + t.Text + `" at the top level needs <script type="module">`}
		}
	}
	return nil
}

// Globals yields each use of one of the names as a global: bare and declared
// nowhere in scope, or as a property of window. What the widget defines itself is no global.
func (all *Scripts) Globals(names ...string) iter.Seq2[*Script, int] {
	return func(yield func(*Script, int) bool) {
		type use struct {
			s    *Script
			name string
		}
		counts := map[use]int{}
		own := map[string]bool{}
		for s, i := range all.Names(names...) {
			name := s.Tokens[i].Text
			if !s.IsMember(i) && s.Key(i) == "" {
				counts[use{s, name}]++
			}
			assigned := s.At(i+1).Type == js.EqToken && s.onWindow(i)
			own[name] = own[name] || assigned || s.Handler == nil && !s.Module && s.Syntax().declared[name]
		}
		for s, i := range all.Names(names...) {
			t := &s.Tokens[i]
			free := s.Syntax().free[t.Text]
			// If some uses are of a local of that name, only the first free one is known for sure.
			bare := !s.IsMember(i) && s.Key(i) == "" && free.count > 0 &&
				(free.count >= counts[use{s, t.Text}] || free.first == &s.syntax.buffer[t.start])
			if (bare || s.onWindow(i)) && !own[t.Text] && !yield(s, i) {
				return
			}
		}
	}
}

func (s *Script) onWindow(i int) bool {
	owner := s.At(i - 2).Text
	return s.IsMember(i) && (owner == "window" || owner == "globalThis" || owner == "self" && s.Syntax().free["self"].count > 0)
}
