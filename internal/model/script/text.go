package script

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/tdewolff/parse/v2/js"

	"widgetlint/internal/base/span"
)

// Hole stands in a built string for a part that is only known at run time.
// CSS and HTML both read it as a letter, so it spoils just the word that it is in.
const Hole = "\uFFFC"

// HasHole reports whether text has a part that is only known at run time.
func HasHole(text string) bool { return strings.Contains(text, Hole) }

const (
	maxReadings = 4  // of one expression; the n-th reading takes the n-th branch of every choice
	maxNesting  = 16 // of choices, variables and calls that are looked into
)

// Literal returns the value of an expression that is a single string without substitutions.
func (s *Script) Literal(r Range) (string, bool) {
	t := s.At(r.From)
	if r.To != r.From+1 || t.Type != js.StringToken && t.Type != js.TemplateToken {
		return "", false
	}
	return s.Content(r.From).Value, true
}

// Content returns the decoded text of the string, or the part of a template, at token i.
func (s *Script) Content(i int) span.Text {
	if from, to := s.Tokens[i].content(); strings.IndexByte(s.Source.Value[from:to], '\\') < 0 {
		return s.Source.Slice(from, to)
	}
	b := span.NewBuilder(s.Source)
	s.appendContent(b, i)
	return b.Text()
}

func (s *Script) appendContent(b *span.Builder, i int) {
	from, to := s.Tokens[i].content()
	appendUnescaped(b, s.Source.Value[:to], from)
}

// Texts returns the strings that an expression can yield, with a [Hole] for each unknown part.
// A condition with literal branches gives one reading for each.
func (n *Node) Texts() (texts []span.Text) {
	for _, parts := range n.readings(0) {
		texts = append(texts, join(parts))
	}
	return texts
}

// Texts is [Node.Texts] for an argument or a value that is given by its tokens.
func (s *Script) Texts(r Range) []span.Text {
	n := cmp.Or(s.At(r.From).starts, s.At(r.From).node)
	if n == nil {
		return []span.Text{span.PlainAt(Hole, s.Span(r).Start)}
	}
	return n.Texts()
}

// part is one literal, or the expression of a hole.
type part struct {
	*Node
	hole bool
}

func (n *Node) readings(nesting int) [][]part {
	switch {
	case nesting > maxNesting:
	case n.Kind == Conditional:
		return either(n.Kids[1], n.Kids[2], nesting)
	case n.Kind == Logical:
		return either(n.Kids[1], n.Kids[0], nesting)
	case n.Kind == Sum || n.Kind == Template:
		return joined(n.Kids, nesting)
	case n.Kind == String || n.Kind == Number && (n.Op == js.IntegerToken || n.Op == js.DecimalToken):
		return [][]part{{{Node: n}}}
	}
	return [][]part{{{n, true}}}
}

func either(a, b *Node, nesting int) [][]part {
	both := append(a.readings(nesting+1), b.readings(nesting+1)...)
	return both[:min(len(both), maxReadings)]
}

func joined(operands []*Node, nesting int) [][]part {
	sum := [][]part{nil}
	for _, operand := range operands {
		sum = concat(sum, operand.readings(nesting+1))
	}
	return sum
}

// concat appends the n-th reading of right to the n-th of left; the shorter list repeats its last.
func concat(left, right [][]part) [][]part {
	for len(left) < len(right) {
		left = append(left, append([]part(nil), left[len(left)-1]...))
	}
	for n := range left {
		left[n] = append(left[n], right[min(n, len(right)-1)]...)
	}
	return left
}

func join(parts []part) span.Text {
	s := parts[0].Script
	b := span.NewBuilder(s.Source)
	for _, p := range parts {
		if p.hole {
			from, to := s.offsets(p.Range)
			b.Replace(from, to, Hole)
		} else {
			s.appendContent(b, p.From)
		}
	}
	return b.Text()
}

// content returns the offsets of a literal without its quotes.
func (t *Token) content() (from, to int) {
	from, to = int(t.start), int(t.start)+len(t.Text)
	switch {
	case t.Type == js.TemplateStartToken || t.Type == js.TemplateMiddleToken:
		return from + 1, max(to-len("${"), from+1)
	case t.Textual():
		return from + 1, max(to-1, from+1)
	}
	return from, to
}

func appendUnescaped(b *span.Builder, src string, at int) {
	for {
		i := strings.IndexByte(src[at:], '\\')
		if i < 0 || at+i+1 == len(src) {
			b.Copy(at, len(src))
			return
		}
		b.Copy(at, at+i)
		at += i
		value, size := escape(src[at:])
		b.Replace(at, at+size, value)
		at += size
	}
}

// escape decodes the escape sequence that starts s.
func escape(s string) (value string, size int) {
	hex := func(from, to int) (rune, bool) {
		if from >= to || to > len(s) {
			return 0, false
		}
		code, err := strconv.ParseUint(s[from:to], 16, 21)
		return rune(code), err == nil
	}
	if i := strings.IndexByte("ntrbfv0", s[1]); i >= 0 {
		return "\n\t\r\b\f\v\x00"[i : i+1], 2
	}
	switch {
	case strings.HasPrefix(s, "\\\r\n"):
		return "", 3
	case s[1] == '\n':
		return "", 2
	case s[1] == 'x':
		if r, ok := hex(2, 4); ok {
			return string(r), 4
		}
	case strings.HasPrefix(s, `\u{`):
		end := strings.IndexByte(s[:min(len(s), 12)], '}')
		if r, ok := hex(3, end); ok {
			return string(r), end + 1
		}
	case s[1] == 'u':
		if r, ok := hex(2, 6); ok {
			if low, ok := hex(8, 12); ok && utf16.IsSurrogate(r) && s[6:8] == `\u` {
				return string(utf16.DecodeRune(r, low)), 12
			}
			return string(r), 6
		}
	}
	return s[1:2], 2
}

// StringAt returns the content of the string that stands at a place in the code, with or without its quotes.
// It reports false, and returns the place, if no string does.
func (all *Scripts) StringAt(at span.Span) (span.Span, bool) {
	if s, i := all.tokenUpTo(at.End); s != nil {
		if _, ok := s.Literal(One(i)); ok && (s.Span(One(i)) == at || s.Content(i).Whole() == at) {
			return s.Content(i).Whole(), true
		}
	}
	return at, false
}

// ValueAfter returns the expression that yields a value in a state's markup, by where the byte before that value points:
// to the end of a text, as for c in `color:${c}` and 'color:'+c, or to all of what is assigned. It is nil if there is none.
func (all *Scripts) ValueAfter(before span.Span) (value *Node) {
	s, i := all.tokenUpTo(before.Start + 1)
	if s == nil || s.Handler != nil {
		return nil
	}
	switch t := &s.Tokens[i]; {
	case t.starts != nil && t.starts.Span() == before && t.starts.Parent.Kind == Assign:
		return t.starts
	case t.node == nil || t.node.Kind != String || before != t.node.Span() && before.End != s.Content(i).Whole().End:
	case t.node.Parent.Kind == Template || t.node.Parent.Kind == Sum:
		if parts := t.node.Parent.Kids; t.node != parts[len(parts)-1] {
			value = parts[slices.Index(parts, t.node)+1]
		}
	}
	if value != nil && (value.Kind == String || value.Kind == Sequence) {
		return nil
	}
	return value
}

// tokenUpTo returns the first token that reaches an offset in the code, and its script, which is nil if none does.
func (all *Scripts) tokenUpTo(offset int) (*Script, int) {
	for _, s := range all.All {
		if i := sort.Search(len(s.Tokens), func(i int) bool { return s.Span(One(i)).End >= offset }); i < len(s.Tokens) {
			return s, i
		}
	}
	return nil, 0
}
