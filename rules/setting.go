package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"widgetlint/internal/base/nearest"
)

// Setting is what a user configures for one rule.
type Setting struct {
	Severity Severity
	Options  Options
}

// Options are the values of a rule's own options, by key. One that is missing has its default.
type Options map[string]Value

// Value is the value of an option: an [Int] or a [Bool].
type Value interface{ Type() ValueType }

// The values.
type (
	// Int is a count, which cannot be below 0.
	Int int
	// Bool is a switch.
	Bool bool
)

// ValueType is the type of an option's value, in words.
type ValueType string

// Type returns "a whole number".
func (Int) Type() ValueType { return "a whole number" }

// Type returns "true or false".
func (Bool) Type() ValueType { return "true or false" }

// Option describes one of a rule's options.
type Option struct {
	Key     string
	Type    ValueType
	Meaning string
}

// Over returns s with what it leaves unset taken from base.
func (s Setting) Over(base Setting) Setting {
	merged := Setting{cmp.Or(s.Severity, base.Severity), Options{}}
	maps.Copy(merged.Options, base.Options)
	maps.Copy(merged.Options, s.Options)
	return merged
}

// Check reports a setting that makes no sense for the rule.
func (s Setting) Check(rule *Rule) error {
	for _, key := range slices.Sorted(maps.Keys(s.Options)) {
		option, err := rule.Option(key)
		switch value := s.Options[key]; {
		case err != nil:
			return err
		case value == nil || value.Type() != option.Type:
			return fmt.Errorf("rule %s: expected %s for %s", rule.ID, option.Type, key)
		default:
			if count, ok := value.(Int); ok && count < 0 {
				return fmt.Errorf("rule %s: %s is %d, below 0", rule.ID, key, count)
			}
		}
	}
	return s.Severity.Check()
}

// Option returns one of the rule's options, or an error that names the nearest.
func (r *Rule) Option(key string) (Option, error) {
	keys := []string{"severity"} // it stands beside them in a config
	for _, option := range r.Takes {
		if option.Key == key {
			return option, nil
		}
		keys = append(keys, option.Key)
	}
	if best, distance := nearest.Name(key, keys); distance <= 2 {
		return Option{}, fmt.Errorf("rule %s has no option %q; did you mean %q?", r.ID, key, best)
	}
	return Option{}, fmt.Errorf("rule %s has no option %q", r.ID, key)
}
