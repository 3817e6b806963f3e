package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"widgetlint"
	"widgetlint/rules"
	"widgetlint/spec"
)

// Options returns the options for a file, given by its absolute path, and a key that is equal for files with the same overrides.
func (c *Config) Options(path string) (o widgetlint.Options, key string) {
	s, key := c.settingsFor(path)
	o = c.flags
	o.Host, o.Module = cmp.Or(o.Host, s.Host), cmp.Or(o.Module, string(s.Module))
	o.Widths = spec.Widths(o.Widths).Or(spec.Widths{o.Width}).Or(s.Widths)
	o.Tools, o.Catalogs, o.Custom = slices.Concat(s.Tools, o.Tools), slices.Concat(s.Catalogs, o.Catalogs), slices.Concat(c.Custom, o.Custom)
	if allowed := s.IgnoreAttribute; allowed != nil {
		o.NoIgnoreAttribute, o.TrustIgnoreAttribute = !*allowed, *allowed
	}
	if o.Rules = s.Rules; len(c.known) > 1 {
		c.dropOtherHostsRules(&o)
	}
	return o, key
}

func (c *Config) settingsFor(path string) (s Settings, key string) {
	s = c.Settings
	for i, o := range c.Overrides {
		if !Match(o.Paths, c.Dir, path) {
			continue
		}
		key += fmt.Sprint(i, " ")
		merged := maps.Clone(s.Rules)
		for id, setting := range o.Rules {
			merged[id] = setting.Over(merged[id])
		}
		s.Host, s.Module, s.IgnoreAttribute = cmp.Or(o.Host, s.Host), cmp.Or(o.Module, s.Module),
			cmp.Or(o.IgnoreAttribute, s.IgnoreAttribute)
		s.Widths, s.Tools = o.Widths.Or(s.Widths), slices.Concat(s.Tools, o.Tools)
		s.Catalogs, s.Rules = slices.Concat(s.Catalogs, o.Catalogs), merged
	}
	return s, key
}

// dropOtherHostsRules leaves out what the options say of rules that only another host's profile defines.
func (c *Config) dropOtherHostsRules(o *widgetlint.Options) {
	isForeign := func(id string) bool {
		_, unknown := c.ruleByID(id)
		if unknown != nil {
			return false
		}
		_, unknown = c.known[o.Host].RuleByID(id)
		return unknown != nil
	}
	o.Rules, o.Ignore = maps.Clone(o.Rules), slices.DeleteFunc(slices.Clone(o.Ignore), isForeign)
	maps.DeleteFunc(o.Rules, func(id string, _ rules.Setting) bool { return isForeign(id) })
}
