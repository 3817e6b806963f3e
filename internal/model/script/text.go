package script

import (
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
	maxNesting  = 16 // of choices and parentheses that are looked into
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
	return s.join([]part{{Range: One(i)}})
}

// Texts returns the strings that an expression can yield, with a [Hole] for each unknown part.
// A condition with literal branches gives one reading for each.
func (s *Script) Texts(r Range) []span.Text {
	var texts []span.Text
	for _, parts := range s.readings(r, 0) {
		texts = append(texts, s.join(parts))
	}
	return texts
}

// part is one literal token, or the tokens of a hole.
type part struct {
	Range
	hole bool
}

func (s *Script) readings(r Range, nesting int) [][]part {
	unknown := [][]part{{{r, true}}}
	if r.Empty() || nesting > maxNesting {
		return unknown
	}
	var sums []int
	choice := -1
	for i := r.From; i < r.To; i = s.next(i) {
		switch s.Tokens[i].Type {
		case js.QuestionToken:
			colon := s.matchingColon(i, r.To)
			return s.either(Range{i + 1, colon}, Range{colon + 1, r.To}, nesting)
		case js.OrToken, js.NullishToken, js.AndToken:
			choice = i
		case js.AddToken:
			sums = append(sums, i)
		case js.EqToken, js.AddEqToken, js.ArrowToken:
			return unknown
		}
	}
	first := &s.Tokens[r.From]
	switch {
	case choice >= 0:
		return s.either(Range{choice + 1, r.To}, Range{r.From, choice}, nesting)
	case sums != nil:
		sum, from := [][]part{nil}, r.From
		for _, plus := range append(sums, r.To) {
			sum, from = concat(sum, s.readings(Range{from, plus}, nesting+1)), plus+1
		}
		return sum
	case s.next(r.From) != r.To:
		return unknown
	case first.Type == js.OpenParenToken:
		return s.readings(Range{r.From + 1, r.To - 1}, nesting+1)
	case first.Type == js.TemplateStartToken:
		return s.template(r, nesting)
	case first.Textual() || first.Type == js.IntegerToken || first.Type == js.DecimalToken:
		return [][]part{{{Range: r}}}
	}
	return unknown
}

func (s *Script) matchingColon(question, end int) int {
	open := 0
	for i := question; i < end; i = s.next(i) {
		switch s.Tokens[i].Type {
		case js.QuestionToken:
			open++
		case js.ColonToken:
			if open--; open == 0 {
				return i
			}
		}
	}
	return end
}

func (s *Script) either(a, b Range, nesting int) [][]part {
	both := append(s.readings(a, nesting+1), s.readings(b, nesting+1)...)
	return both[:min(len(both), maxReadings)]
}

func (s *Script) template(r Range, nesting int) [][]part {
	text, from := [][]part{{{Range: One(r.From)}}}, r.From+1
	for i := from; i < r.To; i = s.next(i) {
		if kind := s.Tokens[i].Type; kind == js.TemplateMiddleToken || kind == js.TemplateEndToken {
			text = concat(concat(text, s.readings(Range{from, i}, nesting+1)), [][]part{{{Range: One(i)}}})
			from = i + 1
		}
	}
	return text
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

func (s *Script) join(parts []part) span.Text {
	b := span.NewBuilder(s.Source)
	for _, p := range parts {
		if p.hole {
			from, to := s.offsets(p.Range)
			b.Replace(from, to, Hole)
		} else {
			from, to := s.Tokens[p.From].content()
			appendUnescaped(b, s.Source.Value[:to], from)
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
