package css

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	tokens "github.com/tdewolff/parse/v2/css"
	numbers "github.com/tdewolff/parse/v2/strconv"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/base/span"
)

// The limits on what one [Reader] reads.
const (
	MaxDepth  = 512       // of brackets
	MaxValues = 1_000_000 // some megabytes of real CSS
)

var (
	errTooDeep = fmt.Errorf("CSS is nested deeper than the limit of %d levels", MaxDepth)
	errTooMany = errors.New("the CSS has more than the limit of 1 million tokens")
)

// Parsed is a piece of CSS as a tree of component values.
type Parsed struct {
	Values   []Value
	Comments []span.Span
}

// Parse reads src. It fails only past a limit.
func Parse(src string) (Parsed, error) { return NewReader(nil).Parse(src) }

// Reader parses many small texts with few allocations.
type Reader struct {
	selectorReader
	src          string
	buffer       []byte // ends with a copy of src, which the lexer needs
	input        parse.Input
	lexer        *tokens.Lexer // reads input
	at           int
	pending      []Value // the values of every bracket that is still open
	bytes        *arena.Store[byte]
	values       *arena.Store[Value]
	declarations *arena.Store[Declaration]
	rules        *arena.Store[Rule]
	comments     []span.Span
	count        int
	err          error // once set, it stays
}

// NewReader returns a reader whose results live in an arena, which may be nil.
func NewReader(memory *arena.Arena) *Reader {
	r := arena.Keep(memory, &Reader{
		bytes: arena.Of[byte](memory), values: arena.Of[Value](memory), declarations: arena.Of[Declaration](memory),
		rules: arena.Of[Rule](memory), selectorReader: newSelectorReader(memory),
	})
	r.lexer = tokens.NewLexer(&r.input)
	return r
}

// Parse is like the function [Parse].
func (r *Reader) Parse(src string) (Parsed, error) {
	r.feed(src)
	r.src, r.at, r.pending, r.comments = src, 0, r.pending[:0], nil
	if r.readUntil(tokens.ErrorToken, 0); r.err != nil {
		return Parsed{}, r.err
	}
	const large = 1 << 12
	if values := r.pending; len(values) > large { // not worth a copy
		r.pending = nil
		return Parsed{values, r.comments}, nil
	}
	return Parsed{r.values.Clone(r.pending), r.comments}, nil
}

// feed gives the lexer a text. A new input for each would be an allocation, so the text goes at the end of one buffer.
func (r *Reader) feed(src string) {
	if r.buffer == nil || len(src) > len(r.buffer) {
		size := max(len(src), 2*len(r.buffer), 64)
		r.buffer = r.bytes.Reserve(size + 1)[:size] // with room for the NUL that ends it
		r.input = *parse.NewInputBytes(r.buffer)
	}
	start := len(r.buffer) - len(src)
	copy(r.buffer[start:], src)
	r.input.Reset()
	r.input.Move(start)
	r.input.Skip()
}

func (r *Reader) readUntil(closer tokens.TokenType, depth int) {
	if depth > MaxDepth {
		r.err = errTooDeep
	}
	for space := false; r.err == nil; {
		kind, data := r.lexer.Next()
		start := r.at
		r.at = min(start+len(data), len(r.src))
		switch kind {
		case closer, tokens.ErrorToken:
			return
		case tokens.WhitespaceToken, tokens.CDOToken, tokens.CDCToken:
			space = true
			continue
		case tokens.CommentToken:
			r.comments = append(r.comments, span.Span{Start: start, End: r.at})
			continue
		}
		if r.count++; r.count > MaxValues {
			r.err = errTooMany
		}
		r.pending = r.values.Extend(r.pending)
		v := &r.pending[len(r.pending)-1]
		v.SpaceBefore, v.Start, v.End, v.Text, space = space, start, r.at, r.src[start:r.at], false
		switch kind {
		case tokens.FunctionToken:
			v.Kind, v.Text = Function, Unprefixed(unescape(v.Text[:len(v.Text)-1]))
			r.readArgs(tokens.RightParenthesisToken, depth)
		case tokens.LeftParenthesisToken:
			v.Kind, v.Text = Parens, ""
			r.readArgs(tokens.RightParenthesisToken, depth)
		case tokens.LeftBracketToken:
			v.Kind, v.Text = Brackets, ""
			r.readArgs(tokens.RightBracketToken, depth)
		case tokens.LeftBraceToken:
			v.Kind, v.Text = Braces, ""
			r.readArgs(tokens.RightBraceToken, depth)
		default:
			v.readToken(kind, data)
		}
	}
}

// readArgs reads what the last value holds.
func (r *Reader) readArgs(closer tokens.TokenType, depth int) {
	from := len(r.pending)
	r.readUntil(closer, depth+1)
	v := &r.pending[from-1]
	v.Args, v.End = r.values.Clone(r.pending[from:]), r.at
	r.pending = r.pending[:from]
}

func (v *Value) readToken(kind tokens.TokenType, data []byte) {
	switch kind {
	case tokens.IdentToken, tokens.CustomPropertyNameToken:
		v.Kind, v.Text = Ident, unescape(v.Text)
	case tokens.AtKeywordToken:
		v.Kind, v.Text = AtKeyword, Unprefixed(v.Text[1:])
	case tokens.HashToken:
		v.Kind, v.Text = Hash, unescape(v.Text[1:])
	case tokens.StringToken:
		v.Kind, v.Text = String, unescape(strings.TrimSuffix(v.Text[1:], v.Text[:1]))
	case tokens.URLToken, tokens.BadURLToken:
		_, address, _ := strings.Cut(v.Text, "(")
		v.Kind, v.Text = URL, strings.Trim(strings.TrimSuffix(address, ")"), " \t\r\n'\"")
	case tokens.NumberToken, tokens.PercentageToken, tokens.DimensionToken:
		var size int
		v.Number, size = numbers.ParseFloat(data)
		switch v.Kind, v.Text = Dimension, lower(v.Text[size:]); v.Text {
		case "":
			v.Kind = Number
		case "%":
			v.Kind, v.Text = Percentage, ""
		}
	default:
		v.Kind = Delim
	}
}

// Unprefixed returns a name in lower case and without its vendor prefix.
func Unprefixed(name string) string {
	name = lower(name)
	if len(name) > 2 && name[0] == '-' && name[1] != '-' {
		if _, rest, ok := strings.Cut(name[1:], "-"); ok {
			return rest
		}
	}
	return name
}

func unescape(s string) string {
	if strings.IndexByte(s, '\\') < 0 {
		return s
	}
	var b strings.Builder
	for {
		before, after, _ := strings.Cut(s, `\`)
		b.WriteString(before)
		if after == "" {
			return b.String()
		}
		head := after[:min(len(after), 6)]
		digits := len(head) - len(strings.TrimLeft(head, "0123456789abcdefABCDEF"))
		if code, err := strconv.ParseInt(head[:digits], 16, 32); err == nil {
			b.WriteRune(rune(code))
			s = strings.TrimPrefix(after[digits:], " ")
		} else {
			b.WriteByte(after[0])
			s = after[1:]
		}
	}
}

// lower is strings.ToLower with a fast path for text without ASCII capitals, which is nearly all CSS.
func lower(s string) string {
	for i := range len(s) {
		if s[i]-'A' <= 'Z'-'A' {
			return strings.ToLower(s)
		}
	}
	return s
}
