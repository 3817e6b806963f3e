package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"widgetlint"
	"widgetlint/rules"
)

// learnRules checks the custom rules beside those of a host, and keeps them all for look-ups.
func (c *Config) learnRules(host string) (err error) {
	if c.known[host] == nil {
		c.known[host], err = widgetlint.New(widgetlint.Options{Host: host, Custom: c.Custom})
	}
	return err
}

// ruleByID returns a rule that is known with any of the hosts, or an error that names the nearest.
func (c *Config) ruleByID(id string) (*rules.Rule, error) {
	for _, l := range c.known {
		if rule, err := l.RuleByID(id); err == nil {
			return rule, nil
		}
	}
	return c.known[cmp.Or(c.flags.Host, c.Host)].RuleByID(id)
}

func (c *Config) readRules(s section) error {
	s.Rules = map[string]rules.Setting{}
	for _, id := range slices.Sorted(maps.Keys(s.RuleTables)) {
		rule, err := c.ruleByID(id)
		if err == nil {
			s.Rules[id], err = s.RuleTables[id].setting(rule)
		}
		if err != nil {
			return s.at.Key("rules").Key(id).Wrap(err)
		}
	}
	return nil
}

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
