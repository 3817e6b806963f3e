package style

import (
	"errors"
	"math"
	"slices"
	"strings"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/spec"
)

var errTooMuchMatching = errors.New("the stylesheet's selectors match too much: past the limit of 10 million steps, " +
	"plus 20 for each byte of the widget, up to 25 million")

// budget keeps the cascade linear in the size of a widget.
type budget struct{ left int }

func newBudget(size int) *budget { return &budget{min(10_000_000+20*size, 25_000_000)} }

func (b *budget) spend(steps int) bool {
	b.left -= steps
	return b.left > 0
}

func (b *budget) err() error {
	if b.left <= 0 {
		return errTooMuchMatching
	}
	return nil
}

// matcher tests selectors on a page that no script has changed and no user has touched.
type matcher struct {
	work     *budget
	root     spec.Attributes // of the host's <html>, in the theme being tried
	sawRoot  bool            // the result depended on root, so it may differ by theme
	anyState bool            // states and pseudo-elements match
	// other, if set, decides the pseudo-classes that are not known here.
	other func(name string, n *markup.Node) bool
}

// themes returns the themes in which s matches n.
func (m *matcher) themes(s *css.Selector, n *markup.Node, root spec.Root) Themes {
	m.root, m.sawRoot = root.Light, false
	themes := themesIf(m.matches(s, n))
	if m.sawRoot {
		m.root = root.Dark
		themes = themes&LightOnly | themesIf(m.matches(s, n))&DarkOnly
	}
	return themes
}

func (m *matcher) matches(s *css.Selector, n *markup.Node) bool {
	matched, _ := m.chain(s.Compounds, n, nil)
	return matched
}

func (m *matcher) any(list []css.Selector, n *markup.Node) bool {
	return slices.ContainsFunc(list, func(s css.Selector) bool { return m.matches(&s, n) })
}

// chain matches compounds from the right, ending at anchor if there is one: the subject of a :has().
// hopeless means that no ancestor of n can match either, which keeps "a b c d" from backtracking.
func (m *matcher) chain(compounds []css.Compound, n, anchor *markup.Node) (matched, hopeless bool) {
	if len(compounds) == 0 {
		return n == anchor, false
	}
	last, rest := &compounds[len(compounds)-1], compounds[:len(compounds)-1]
	if !m.work.spend(1) {
		return false, true
	}
	if !m.compound(last, n) {
		return false, false
	}
	if len(rest) == 0 && anchor == nil {
		return true, false
	}
	upward := last.Combinator == ' ' || last.Combinator == '>'
	for {
		if upward {
			n = n.Parent
		} else {
			n = n.Prev
		}
		if n == nil {
			return false, upward
		}
		matched, hopeless = m.chain(rest, n, anchor)
		if matched || hopeless || last.Combinator == '>' || last.Combinator == '+' {
			return matched, hopeless
		}
	}
}

func (m *matcher) compound(c *css.Compound, n *markup.Node) bool {
	if c.Type != "" && c.Type != n.Name {
		return false
	}
	for i := range c.Tests {
		if !m.test(&c.Tests[i], n) {
			return false
		}
	}
	return true
}

func (m *matcher) attribute(n *markup.Node, name string) (value string, ok bool) {
	if n.Parent == nil {
		m.sawRoot = true
		value, ok = m.root[name]
	}
	if a := n.Attr(name); a != nil && !ok {
		value, ok = a.Value.Value, true
	}
	return value, ok
}

func (m *matcher) test(t *css.Test, n *markup.Node) bool {
	switch t.Kind {
	case css.ID:
		return n.Get("id") == t.Name
	case css.Class:
		if n.Parent == nil {
			list, _ := m.attribute(n, "class")
			return n.HasClass(t.Name) || slices.Contains(strings.Fields(list), t.Name)
		}
		return n.HasClass(t.Name)
	case css.Attribute:
		value, ok := m.attribute(n, t.Name)
		return ok && attributeMatches(t, value)
	case css.PseudoClass:
		return m.pseudoClass(t, n)
	}
	return m.anyState
}

func attributeMatches(t *css.Test, value string) bool {
	want := t.Value
	if t.AnyCase || t.Name == "type" {
		want, value = strings.ToLower(want), strings.ToLower(value)
	}
	switch t.Operator {
	case "=":
		return value == want
	case "~=":
		return slices.Contains(strings.Fields(value), want)
	case "|=":
		return value == want || strings.HasPrefix(value, want+"-")
	case "^=":
		return want != "" && strings.HasPrefix(value, want)
	case "$=":
		return want != "" && strings.HasSuffix(value, want)
	case "*=":
		return want != "" && strings.Contains(value, want)
	}
	return t.Operator == ""
}

func (m *matcher) pseudoClass(t *css.Test, n *markup.Node) bool {
	switch t.Name {
	case "root", "scope":
		return n.Parent == nil
	case "is":
		return m.any(t.Args, n)
	case "not":
		return !m.any(t.Args, n)
	case "has":
		return slices.ContainsFunc(t.Args, func(s css.Selector) bool { return m.has(&s, n) })
	case "empty":
		return !slices.ContainsFunc(n.Children, func(c *markup.Node) bool { return c.Kind != markup.Comment })
	case "link", "any-link":
		return n.Name == "a" && n.Href() != nil
	case "checked":
		return n.Attr("checked") != nil || n.Attr("selected") != nil
	case "disabled", "open", "required":
		return n.Attr(t.Name) != nil
	case "enabled":
		return n.Is("button", "input", "select", "textarea") && n.Attr("disabled") == nil
	}
	fromEnd := strings.Contains(t.Name, "last-")
	switch kind, _, _ := strings.Cut(t.Name, "-"); kind {
	case "first", "last":
		return m.position(t, n, fromEnd, 2) == 1
	case "only":
		return m.position(t, n, false, 2) == 1 && m.position(t, n, true, 2) == 1
	case "nth":
		if t.Args != nil && !m.any(t.Args, n) {
			return false
		}
		offset := m.position(t, n, fromEnd, len(n.Doc.Elements)) - t.At
		return offset == 0 || t.Step != 0 && offset%t.Step == 0 && offset/t.Step > 0
	}
	if m.other != nil {
		return m.other(t.Name, n)
	}
	return m.anyState // a state such as :hover, which the page does not start in
}

// position returns n's place, from 1, among the siblings that t counts. It stops counting at limit.
func (m *matcher) position(t *css.Test, n *markup.Node, fromEnd bool, limit int) int {
	ofType := strings.HasSuffix(t.Name, "-of-type")
	if !ofType && !fromEnd && t.Args == nil {
		return max(n.Nth, 1)
	}
	position := 1
	for sibling := n; position < limit && m.work.spend(1); {
		if fromEnd {
			sibling = sibling.Next
		} else {
			sibling = sibling.Prev
		}
		if sibling == nil {
			break
		}
		if (!ofType || sibling.Name == n.Name) && (t.Args == nil || m.any(t.Args, sibling)) {
			position++
		}
	}
	return position
}

func (m *matcher) has(s *css.Selector, n *markup.Node) bool {
	candidates := n.Descendants()
	if c := s.Compounds[0].Combinator; (c == '+' || c == '~') && n.Parent != nil {
		if n.Next == nil {
			return false
		}
		candidates = n.Parent.Doc.Elements[n.Next.Index : n.Parent.Last+1] // a mounted element's siblings are in another document
		if c == '+' && len(s.Compounds) == 1 {
			candidates = candidates[:min(len(candidates), 1)]
		}
	}
	for _, candidate := range candidates {
		if matched, _ := m.chain(s.Compounds, candidate, n); matched || m.work.left <= 0 {
			return matched
		}
	}
	return false
}

// AllowsShadows reports whether n is inside a part of the page where the host allows shadows.
func (h *Host) AllowsShadows(n *markup.Node) bool {
	m := matcher{work: newBudget(0)}
	for ; n != nil; n = n.Parent {
		if m.any(h.shadowsIn, n) {
			return true
		}
	}
	return false
}

// WouldMatch returns a sample of the elements that a block's selectors match once a user
// hovers over them or presses them, or whose ::before and ::after they style.
func (s *Styles) WouldMatch(b *Block) []*markup.Node { return s.matching(b.Selectors, Sample) }

// Select returns all the elements of the widget's own markup that selectors match in any state.
// The selectors may come from another widget.
func (s *Styles) Select(selectors []css.Selector) []*markup.Node {
	return s.matching(selectors, math.MaxInt)
}

func (s *Styles) matching(selectors []css.Selector, limit int) (targets []*markup.Node) {
	m := matcher{work: s.work, anyState: true}
	for i := range selectors {
		for _, n := range s.index.candidates(&selectors[i]) {
			if m.work.left <= 0 {
				return nil
			}
			if m.matches(&selectors[i], n) {
				if targets = append(targets, n); len(targets) == limit {
					return targets
				}
			}
		}
	}
	return targets
}
