package rules

import (
	"cmp"
	"fmt"
	"slices"
)

// Setting is what a user configures for one rule. In TOML it is a table, or just the severity.
type Setting struct {
	Severity Severity `toml:"severity"`
	Options
}

// Options are the settings that only some rules take. A nil field has its default.
type Options struct {
	Max          *int  `toml:"max"`
	CountGray    *bool `toml:"count-gray"`
	AllowPalette *bool `toml:"allow-palette"`
}

// Option documents one of a rule's options.
type Option struct{ Key, Meaning string }

// UnmarshalText reads the short form.
func (s *Setting) UnmarshalText(text []byte) error {
	s.Severity = Severity(text)
	return s.Severity.Check()
}

// Over returns s with what it leaves unset taken from base.
func (s Setting) Over(base Setting) Setting {
	return Setting{cmp.Or(s.Severity, base.Severity), Options{
		cmp.Or(s.Max, base.Max), cmp.Or(s.CountGray, base.CountGray), cmp.Or(s.AllowPalette, base.AllowPalette),
	}}
}

// Check reports a setting that makes no sense for the rule.
func (s Setting) Check(rule *Rule) error {
	for _, option := range []struct {
		key string
		set bool
	}{{"max", s.Max != nil}, {"count-gray", s.CountGray != nil}, {"allow-palette", s.AllowPalette != nil}} {
		if option.set && !slices.ContainsFunc(rule.Takes, func(o Option) bool { return o.Key == option.key }) {
			return fmt.Errorf("rule %s has no option %q", rule.ID, option.key)
		}
	}
	if s.Max != nil && *s.Max < 0 {
		return fmt.Errorf("rule %s: max is %d, below 0", rule.ID, *s.Max)
	}
	return s.Severity.Check()
}

// Or returns an option's value, or its default.
func Or[T any](option *T, unset T) T {
	if option == nil {
		return unset
	}
	return *option
}
