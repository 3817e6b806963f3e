package engine

import (
	"cmp"
	"slices"

	"widgetlint/internal/base/nearest"
	"widgetlint/rules"
)

// Set is the rules that a linter knows: the built-in ones, and any that were added to them.
type Set []*Rule

// IDs returns the id of each rule.
func (s Set) IDs() (ids []string) {
	for _, rule := range s {
		ids = append(ids, rule.ID)
	}
	return ids
}

// ByID returns a rule, or an error that names the nearest one.
func (s Set) ByID(id string) (*Rule, error) {
	if i := slices.IndexFunc(s, func(r *Rule) bool { return r.ID == id }); i >= 0 {
		return s[i], nil
	}
	return nil, nearest.Unknown("rule", id, s.IDs())
}

// Enabled is a rule that runs, and how much its problems matter.
type Enabled struct {
	*Rule
	Level rules.Severity
}

// Enable returns the rules that run. If any are selected it is exactly those, even if they are off.
func (s Set) Enable(settings map[string]rules.Setting, selected, ignored []string) (enabled []Enabled) {
	for _, rule := range s {
		level := cmp.Or(settings[rule.ID].Severity, rule.Severity)
		if slices.Contains(ignored, rule.ID) || len(selected) > 0 && !slices.Contains(selected, rule.ID) ||
			len(selected) == 0 && level == rules.Off {
			continue
		}
		if level == rules.Off {
			if level = rule.Severity; level == rules.Off {
				level = rules.Warning
			}
		}
		enabled = append(enabled, Enabled{rule, level})
	}
	return enabled
}
