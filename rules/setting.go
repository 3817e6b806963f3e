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

// Value is the value of an option: an [Int], a [Number] or a [Bool].
type Value interface{ Type() ValueType }

// The values.
type (
	// Int is a count, which cannot be below 0.
	Int int
	// Number is a size or a ratio. An Int may stand for one.
	Number float64
	// Bool is a switch.
	Bool bool
)

// ValueType is the type of an option's value, in words.
type ValueType string

// Type returns "a whole number".
func (Int) Type() ValueType { return "a whole number" }

// Type returns "a number".
func (Number) Type() ValueType { return "a number" }

// Type returns "true or false".
func (Bool) Type() ValueType { return "true or false" }

// Option describes one of a rule's options.
type Option struct {
	Key     string
	Type    ValueType
	Meaning string
	// Least and Most bound a Number.
	Least, Most Number
}

// Convert returns a value in the option's own type if it can stand for one, and else as it is.
func (o Option) Convert(value Value) Value {
	if whole, ok := value.(Int); ok && o.Type == Number(0).Type() {
		return Number(whole)
	}
	return value
}

func (o Option) check(value Value) error {
	if value = o.Convert(value); value == nil || value.Type() != o.Type {
		return fmt.Errorf("expected %s for %s", o.Type, o.Key)
	}
	if count, ok := value.(Int); ok && count < 0 {
		return fmt.Errorf("%s is %d, below 0", o.Key, count)
	}
	if number, ok := value.(Number); ok && !(number >= o.Least && number <= o.Most) {
		return fmt.Errorf("%s is %v, not between %v and %v", o.Key, number, o.Least, o.Most)
	}
	return nil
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
		if err != nil {
			return err
		}
		if err := option.check(s.Options[key]); err != nil {
			return fmt.Errorf("rule %s: %w", rule.ID, err)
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
