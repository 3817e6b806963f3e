package style

import (
	"slices"
	"strings"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/spec"
)

// pseudoRule is a selector for a pseudo-element, with its declarations.
type pseudoRule struct {
	name     string
	selector *css.Selector
	owner    css.Selector // without the pseudo-element: it matches the elements that have one as the widget first shows
	block    *Block
	spells   bool // it has a content that is some text
}

// rulesForPseudoElements returns a sample of the rules for the pseudo-elements that are judged.
func (s *Styles) rulesForPseudoElements() []pseudoRule {
	if s.pseudoRules != nil {
		return s.pseudoRules
	}
	s.pseudoRules, s.generatedWork = []pseudoRule{}, newBudget(0)
	for _, b := range s.Sheets {
		for i := 0; i < len(b.Selectors) && b.Themes != 0 && len(s.pseudoRules) < Sample; i++ {
			switch name := strings.TrimPrefix(b.Selectors[i].PseudoElement(), "input-"); name {
			case "before", "after", "placeholder":
				owner := css.Selector{Compounds: slices.Clone(b.Selectors[i].Compounds)}
				subject := &owner.Compounds[len(owner.Compounds)-1]
				subject.Tests = slices.DeleteFunc(slices.Clone(subject.Tests), func(t css.Test) bool { return t.Kind == css.PseudoElement })
				spells := slices.ContainsFunc(b.Declarations, func(d css.Declaration) bool { return contentOf(&d) != "" })
				s.pseudoRules = append(s.pseudoRules, pseudoRule{name, &b.Selectors[i], owner, b, spells})
			}
		}
	}
	return s.pseudoRules
}

// contentOf returns the strings that a declaration of content spells out.
func contentOf(d *css.Declaration) (text string) {
	for i := 0; d.Property == "content" && i < len(d.Values) && !d.Values[i].IsDelim("/"); i++ { // the rest is for screen readers
		if d.Values[i].Kind == css.String {
			text += d.Values[i].Text
		}
	}
	return text
}

func (s *Styles) owns(n *markup.Node, r *pseudoRule, theme spec.Theme, work *budget) bool {
	m := matcher{work: work}
	return m.themes(&r.owner, n, s.Host.Root)&r.block.Themes&only(theme) != 0
}

// pseudoEntries returns the declarations for one of an element's pseudo-elements, weakest first.
func (s *Styles) pseudoEntries(n *markup.Node, name string, theme spec.Theme, work *budget) (entries []entry) {
	rules := s.rulesForPseudoElements()
	for i := range rules {
		if r, first := &rules[i], len(entries); r.name == name && s.owns(n, r, theme, work) {
			entries = appendEntries(entries, r.block, unlayeredLevel, first)
			for j := first; j < len(entries); j++ {
				entries[j].weight += weight(r.selector.Specificity)
			}
		}
	}
	slices.SortStableFunc(entries, compareEntries)
	return entries
}

// Placeholder returns the style of a field's ::placeholder, or nil unless the widget gives that a colour.
func (s *Styles) Placeholder(field *markup.Node, theme spec.Theme) *Computed {
	entries := s.pseudoEntries(field, "placeholder", theme, s.work)
	if entries == nil {
		return nil
	}
	around := s.In(field, theme)
	if c := s.computer.compute(field, entries, around, nil); c.Color.From != around.Color.From {
		return c
	}
	return nil
}

// Generated is the text of a ::before or an ::after.
type Generated struct {
	Text         string
	Style        *Computed
	Declarations []*css.Declaration // weakest first
}

// Generated returns the text of an element's pseudo-element, "before" or "after", or nil if it has none that is known.
// around is the element's style.
func (s *Styles) Generated(n *markup.Node, name string, around *Computed) *Generated {
	rules, spelt := s.rulesForPseudoElements(), false
	for i := 0; i < len(rules) && !spelt; i++ {
		spelt = rules[i].spells && rules[i].name == name && s.owns(n, &rules[i], s.Theme(), s.generatedWork)
	}
	if !spelt {
		return nil
	}
	entries := s.pseudoEntries(n, name, s.Theme(), s.generatedWork)
	g := &Generated{Style: s.computer.compute(n, entries, around, nil)}
	for _, e := range entries {
		if g.Declarations = append(g.Declarations, e.Declaration.Declaration); e.Property == "content" {
			g.Text = contentOf(e.Declaration.Declaration)
		}
	}
	return g
}
