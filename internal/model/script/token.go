package script

import (
	"errors"
	"fmt"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/base/span"
)

// The limits on a widget's scripts.
const (
	MaxDepth  = 512       // of brackets
	MaxTokens = 1_500_000 // in all of them, with their comments; an inlined Mermaid has fewer
	// scriptTokens is what each script or handler counts besides its tokens, since it costs as much.
	scriptTokens = 10
)

var (
	errTooDeep = fmt.Errorf("a script is nested deeper than the limit of %d levels", MaxDepth)
	errTooMany = errors.New("the scripts have more than the limit of 1.5 million tokens")
)

// Token is one token, linked to the brackets around it. A template with
// substitutions is a bracket too, from its head to its tail.
type Token struct {
	Text    string
	Type    js.TokenType
	Newline bool // a line break comes before it

	taken  bool // its text is accounted for as markup or style
	start  int32
	pair   int32 // the matching bracket, or the token itself
	parent int32 // the bracket around it, or -1
	node   *Node // that a name or a literal became
	starts *Node // the argument or value that starts here
}

// Name reports whether t is an identifier or a keyword.
func (t *Token) Name() bool { return js.IsIdentifierName(t.Type) }

// Textual reports whether t is a string or a part of a template.
func (t *Token) Textual() bool { return js.StringToken <= t.Type && t.Type <= js.TemplateEndToken }

func (t *Token) opens() bool {
	return t.Type == js.OpenParenToken || t.Type == js.OpenBracketToken || t.Type == js.OpenBraceToken || t.Type == js.TemplateStartToken
}

func (t *Token) closes() bool {
	return t.Type == js.CloseParenToken || t.Type == js.CloseBracketToken || t.Type == js.CloseBraceToken || t.Type == js.TemplateEndToken
}

// endsOperand reports whether an expression can end with t.
func (t *Token) endsOperand() bool {
	switch t.Type {
	case js.StringToken, js.TemplateToken, js.RegExpToken, js.PrivateIdentifierToken, js.IncrToken, js.DecrToken,
		js.ThisToken, js.SuperToken, js.NullToken, js.TrueToken, js.FalseToken:
		return true
	}
	return t.closes() || js.IsIdentifier(t.Type) || js.IsNumeric(t.Type)
}

var noToken = Token{parent: -1}

// At returns token i, or an empty token when there is none.
func (s *Script) At(i int) *Token {
	if i < 0 || i >= len(s.Tokens) {
		return &noToken
	}
	return &s.Tokens[i]
}

// Span returns where the tokens of r stand in the widget.
func (s *Script) Span(r Range) span.Span { return s.Source.Span(s.offsets(r)) }

func (s *Script) offsets(r Range) (from, to int) {
	last := s.At(min(r.To, len(s.Tokens)) - 1)
	to = int(last.start) + len(last.Text)
	if r.From >= min(r.To, len(s.Tokens)) {
		return to, to
	}
	return int(s.Tokens[r.From].start), to
}

// tokenize stops at the first error: the lexer is very slow to go past one.
// count is the tokens of the widget's scripts so far.
func (s *Script) tokenize(count *int) error {
	*count += scriptTokens
	src, memory := s.Source.Value, s.Node.Doc.Arena
	buffer := append(arena.Of[byte](memory).Reserve(len(src)+1), src...) // the lexer copies one that has no room for a NUL
	lexer := js.NewLexer(parse.NewInputBytes(buffer))
	s.Tokens = arena.Of[Token](memory).Reserve(min(len(src)/3+4, MaxTokens))
	open, depth, newline := int32(-1), 0, false
	for at := 0; *count+len(s.Tokens)+len(s.Comments) <= MaxTokens; {
		kind, data := lexer.Next()
		if (kind == js.DivToken || kind == js.DivEqToken) && s.expectsOperand() {
			kind, data = lexer.RegExp()
		}
		from := at
		at = min(at+len(data), len(src))
		switch kind {
		case js.ErrorToken:
			s.lexedTo, *count = from, *count+len(s.Tokens)+len(s.Comments)
			s.Tokens = arena.Of[Token](memory).Trim(s.Tokens)
			s.closeAll(open)
			return nil
		case js.CommentToken, js.CommentLineTerminatorToken:
			s.Comments = append(s.Comments, span.Span{Start: from, End: at})
			fallthrough
		case js.WhitespaceToken, js.LineTerminatorToken:
			newline = newline || kind == js.LineTerminatorToken || kind == js.CommentLineTerminatorToken
			continue
		}
		i := int32(len(s.Tokens))
		s.Tokens = append(s.Tokens, Token{})
		t := &s.Tokens[i]
		t.Text, t.Type, t.Newline, t.start, t.pair, t.parent = src[from:at], kind, newline, int32(from), i, open
		if t.Name() {
			if s.names.Add(t.Text); s.IsMember(int(i)) {
				t.Type = js.IdentifierToken // "a.default" has no keyword
			}
		}
		if t.opens() {
			if open, depth = i, depth+1; depth > MaxDepth {
				return errTooDeep
			}
		} else if t.closes() && open >= 0 {
			s.Tokens[open].pair, t.pair, t.parent = i, open, s.Tokens[open].parent
			open, depth = t.parent, depth-1
		}
		newline = false
	}
	return errTooMany
}

// expectsOperand reports whether a slash here starts a regular expression.
func (s *Script) expectsOperand() bool {
	last := s.At(len(s.Tokens) - 1)
	before := s.At(int(last.pair) - 1)
	switch last.Type {
	case js.CloseParenToken:
		return before.Type == js.IfToken || before.Type == js.WhileToken || before.Type == js.ForToken || before.Type == js.WithToken
	case js.CloseBraceToken: // an object is never divided
		return true
	}
	return !last.endsOperand()
}

// closeAll ends the brackets that are still open where the tokens end.
func (s *Script) closeAll(open int32) {
	for ; open >= 0; open = s.Tokens[open].parent {
		s.Tokens[open].pair = int32(len(s.Tokens))
	}
}
