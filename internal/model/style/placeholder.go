package style

import (
	"slices"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/spec"
)

// Placeholder returns the style of a field's ::placeholder, or nil unless the widget gives that a colour.
func (s *Styles) Placeholder(field *markup.Node, theme spec.Theme) *Computed {
	var entries []entry
	m := matcher{work: s.work}
	for _, r := range s.rulesForPseudoElements() {
		if r.name != "placeholder" {
			continue
		}
		// Without the pseudo-element, the selector tells whether the rule is for this field as it first shows.
		owner := css.Selector{Compounds: slices.Clone(r.selector.Compounds)}
		subject := &owner.Compounds[len(owner.Compounds)-1]
		subject.Tests = slices.DeleteFunc(slices.Clone(subject.Tests), func(t css.Test) bool { return t.Kind == css.PseudoElement })
		if m.themes(&owner, field, s.Host.Root)&only(theme) != 0 {
			first := len(entries)
			entries = appendEntries(entries, r.block, unlayeredLevel, first)
			for i := first; i < len(entries); i++ {
				entries[i].weight += weight(r.selector.Specificity)
			}
		}
	}
	if entries == nil {
		return nil
	}
	slices.SortStableFunc(entries, compareEntries)
	around := s.In(field, theme)
	if c := s.computer.compute(field, entries, around, nil); c.Color.From != around.Color.From {
		return c
	}
	return nil
}
