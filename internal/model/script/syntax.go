package script

import (
	"iter"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// Range is the tokens from From up to, and not including, To.
type Range struct{ From, To int }

// One returns the range of token i alone.
func One(i int) Range { return Range{i, i + 1} }

// Empty reports whether r has no token.
func (r Range) Empty() bool { return r.From >= r.To }

// Reads reports whether the tokens from i on are written as texts. "." also matches "?.".
func (s *Script) Reads(i int, texts ...string) bool {
	for j, text := range texts {
		if got := s.At(i + j).Text; got != text && (text != "." || got != "?.") {
			return false
		}
	}
	return true
}

// IsMember reports whether token i follows a dot.
func (s *Script) IsMember(i int) bool {
	kind := s.At(i - 1).Type
	return kind == js.DotToken || kind == js.OptChainToken
}

// Pair returns the bracket that matches token i, or i for any other token.
func (s *Script) Pair(i int) int { return int(s.Tokens[i].pair) }

// Parent returns the opening bracket around token i, or -1.
func (s *Script) Parent(i int) int { return int(s.At(i).parent) }

// next returns the token after i, or after the bracket that i opens.
func (s *Script) next(i int) int { return max(s.Pair(i), i) + 1 }

// Expression returns the expression that starts at token i.
func (s *Script) Expression(i int) Range {
	if i >= len(s.Tokens) {
		return Range{i, i}
	}
	return Range{i, int(s.Tokens[i].exprEnd)}
}

// Assigned returns the expression that is assigned or appended to what ends at token i.
func (s *Script) Assigned(i int) (Range, bool) {
	if kind := s.At(i + 1).Type; kind != js.EqToken && kind != js.AddEqToken {
		return Range{}, false
	}
	return s.Expression(i + 2), true
}

// Items yields the comma-separated expressions in the bracket that token open opens.
func (s *Script) Items(open int) iter.Seq[Range] {
	return func(yield func(Range) bool) {
		if !s.At(open).opens() {
			return
		}
		for i := open + 1; i < s.Pair(open); {
			item := s.Expression(i)
			if !item.Empty() && !yield(item) {
				return
			}
			i = item.To + 1
		}
	}
}

// Arguments returns the arguments of a call whose callee ends at token i, or nil.
func (s *Script) Arguments(i int) []Range {
	if s.At(i+1).Type != js.OpenParenToken {
		return nil
	}
	return slices.Collect(s.Items(i + 1))
}

// Key returns the name of token i if it is a key in an object literal, or "".
func (s *Script) Key(i int) string {
	before := s.At(i - 1).Type
	if s.At(i+1).Type != js.ColonToken || before != js.OpenBraceToken && before != js.CommaToken {
		return ""
	}
	if text, ok := s.Literal(One(i)); ok {
		return text
	}
	return s.At(i).Text
}

// Property returns the value of a key in the object literal that token open opens.
func (s *Script) Property(open int, key string) (Range, bool) {
	for item := range s.Items(open) {
		if s.Key(item.From) == key {
			return Range{item.From + 2, item.To}, true
		}
	}
	return Range{}, false
}

// Owner returns the name that the value starting at token i is given to: the key
// before it, or the variable or property that it is assigned to. It is "" if there is none.
func (s *Script) Owner(i int) string {
	if kind := s.At(i - 1).Type; kind == js.EqToken || kind == js.AddEqToken {
		return s.At(i - 2).Text
	}
	return s.Key(i - 2)
}

// Callee returns the name of the function that token i is a direct argument of, or "".
func (s *Script) Callee(i int) string {
	if open := s.Parent(i); s.At(open).Type == js.OpenParenToken && s.At(open-1).Name() {
		return s.At(open - 1).Text
	}
	return ""
}

// Names yields each token, in any script, that is one of the names.
func (all *Scripts) Names(names ...string) iter.Seq2[*Script, int] {
	return func(yield func(*Script, int) bool) {
		for _, s := range all.All {
			if !slices.ContainsFunc(names, func(name string) bool { return strings.Contains(s.Source.Value, name) }) {
				continue // far quicker than a walk over the tokens
			}
			for i := range s.Tokens {
				if t := &s.Tokens[i]; t.Name() && slices.Contains(names, t.Text) && !yield(s, i) {
					return
				}
			}
		}
	}
}
