package config

import (
	"fmt"

	"widgetlint/rules"
)

// ruleTable is a rule's settings as TOML has them: a table, or just the severity.
// The types of its values depend on the rule, so they are checked once that is known.
type ruleTable map[string]any

// UnmarshalText reads the short form.
func (t *ruleTable) UnmarshalText(text []byte) error {
	*t = ruleTable{"severity": string(text)}
	return rules.Severity(text).Check()
}

func (t ruleTable) setting(rule *rules.Rule) (rules.Setting, error) {
	s := rules.Setting{Options: rules.Options{}}
	for key, value := range t {
		if key == "severity" {
			s.Severity = rules.Severity(fmt.Sprint(value))
			continue
		}
		switch value := value.(type) {
		case int64:
			s.Options[key] = rules.Int(value)
		case float64:
			s.Options[key] = rules.Number(value)
		case bool:
			s.Options[key] = rules.Bool(value)
		default:
			s.Options[key] = nil // the check names the type that it needs
		}
	}
	return s, s.Check(rule)
}
