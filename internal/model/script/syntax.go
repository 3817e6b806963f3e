package script

import (
	"cmp"
	"iter"
	"slices"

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

// NodeAt returns the variable, member, key or literal at token i, or an Empty node.
func (s *Script) NodeAt(i int) *Node { return cmp.Or(s.At(i).node, noNode) }

// Expression returns the argument or the value that starts at token i.
func (s *Script) Expression(i int) Range {
	if n := s.At(i).starts; n != nil {
		return n.Range
	}
	return Range{i, i}
}

// Assigned returns the expression that is assigned or appended to the name at token i.
func (s *Script) Assigned(i int) (Range, bool) {
	value := s.NodeAt(i).Assigned()
	return cmp.Or(value, noNode).Range, value != nil
}

// Arguments returns the arguments of a call of the name at token i, or nil.
func (s *Script) Arguments(i int) (args []Range) {
	if n := s.NodeAt(i); n.Leads(Call, New) {
		for _, arg := range n.Parent.Args() {
			args = append(args, arg.Range)
		}
	}
	return args
}

// Key returns the name of token i if it is a key in an object literal, or "".
func (s *Script) Key(i int) string {
	if n := s.NodeAt(i); n.Leads(Property) {
		return n.Parent.Name
	}
	return ""
}

// IsOption reports whether the key at token i belongs to a library's options or to a style.
func (s *Script) IsOption(i int) bool { return s.Key(i) != "" && s.NodeAt(i).Parent.isOption() }

// InTry reports whether the name at token i is inside a try block.
func (s *Script) InTry(i int) bool { return s.NodeAt(i).InTry() }

// Probes reports whether the global at token i is only tested for.
func (s *Script) Probes(i int) bool { return s.NodeAt(i).Probes() }

// Callee returns the name of the function that token i is a direct argument of, or "".
func (s *Script) Callee(i int) string {
	if open := s.Parent(i); s.At(open).Type == js.OpenParenToken && s.At(open-1).Name() {
		return s.At(open - 1).Text
	}
	return ""
}

// HasName reports whether any script has a token that is one of the names.
func (all *Scripts) HasName(names ...string) bool {
	for range all.Names(names...) {
		return true
	}
	return false
}

// Names yields each token, in any script, that is one of the names.
func (all *Scripts) Names(names ...string) iter.Seq2[*Script, int] {
	return func(yield func(*Script, int) bool) {
		for _, s := range all.All {
			var lengths uint64 // a bit for that of each name, which rules most tokens out
			for _, name := range names {
				if s.names.MayHave(name) {
					lengths |= 1 << (len(name) % 64)
				}
			}
			if lengths == 0 {
				continue
			}
			for i := range s.Tokens {
				t := &s.Tokens[i]
				if lengths&(1<<(len(t.Text)%64)) != 0 && t.Name() && slices.Contains(names, t.Text) && !yield(s, i) {
					return
				}
			}
		}
	}
}
