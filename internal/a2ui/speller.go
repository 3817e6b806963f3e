package a2ui

import "widgetlint/internal/a2ui/schema"

// speller finds what a name was meant to be. Past a budget it stops
// looking, so that many typos among many names still take linear time.
type speller struct{ compared int }

func (s *speller) meant(name string, candidates []string) string {
	const budget = 100_000
	if s.compared += len(candidates); s.compared > budget {
		return ""
	}
	return schema.TypoOf(name, candidates)
}
