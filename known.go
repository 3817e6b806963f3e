package widgetlint

import (
	"widgetlint/internal/engine"
	"widgetlint/rules"
)

// Rules returns every rule that l knows, whether or not it runs: the built-in ones, and then the custom ones.
func (l *Linter) Rules() []*rules.Rule { return describe(l.known) }

// RuleByID returns a built-in or a custom rule, or an error that names the nearest one.
func (l *Linter) RuleByID(id string) (*rules.Rule, error) {
	rule, err := l.known.ByID(id)
	if err != nil {
		return nil, err
	}
	return &rule.Rule, nil
}

func describe(set engine.Set) (all []*rules.Rule) {
	for _, rule := range set {
		all = append(all, &rule.Rule)
	}
	return all
}
