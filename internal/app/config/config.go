// Package config reads .widgetlint.toml.
package config

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"widgetlint/internal/base/tomlfile"
	"widgetlint/internal/model/host"
	"widgetlint/rules"
	"widgetlint/spec"
)

// FileName is what a config is called.
const FileName = ".widgetlint.toml"

// Config is one config file. Its globs and paths are relative to Dir.
type Config struct {
	Settings
	Include   []string   `toml:"include"`
	Exclude   []string   `toml:"exclude"`
	Baseline  string     `toml:"baseline"`
	Overrides []Override `toml:"overrides"`

	Path string `toml:"-"` // as it is shown
	Dir  string `toml:"-"` // absolute
}

// Settings are what may differ from path to path.
type Settings struct {
	Host            string                   `toml:"host"`
	Module          spec.Module              `toml:"module"`
	Width           int                      `toml:"width"`
	Tools           []spec.Tool              `toml:"tools"`
	Catalogs        []string                 `toml:"catalogs"`
	IgnoreAttribute *bool                    `toml:"ignore-attribute"`
	Rules           map[string]rules.Setting `toml:"-"`
	RuleTables      map[string]ruleTable     `toml:"rules"`
}

// Override changes the settings for some paths. Later ones win.
type Override struct {
	Paths []string `toml:"paths"`
	Settings
}

// RuleFinder returns a rule by its id, or an error that names the nearest.
type RuleFinder func(id string) (*rules.Rule, error)

// Load reads and checks a config.
func Load(path string, findRule RuleFinder) (*Config, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("config: %w", err)
	}
	c := &Config{Path: path}
	if err := tomlfile.Decode(path, data, c); err != nil {
		return nil, err
	}
	if c.Dir, err = filepath.Abs(filepath.Dir(path)); err != nil {
		return nil, err
	}
	if err := c.check(findRule); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

func (c *Config) check(findRule RuleFinder) error {
	globs, all := slices.Concat(c.Include, c.Exclude), []*Settings{&c.Settings}
	for i := range c.Overrides {
		o := &c.Overrides[i]
		if len(o.Paths) == 0 {
			return fmt.Errorf("override %d has no paths", i+1)
		}
		globs, all = append(globs, o.Paths...), append(all, &o.Settings)
	}
	if err := CheckGlobs(globs); err != nil {
		return err
	}
	if c.Baseline != "" {
		resolve(c.Dir, &c.Baseline)
	}
	for _, s := range all {
		s.resolvePaths(c.Dir)
		if err := s.check(findRule); err != nil {
			return err
		}
	}
	return nil
}

func resolve(dir string, path *string) {
	if !filepath.IsAbs(*path) {
		*path = filepath.Join(dir, *path)
	}
}

func (s *Settings) resolvePaths(dir string) {
	if spec.IsProfilePath(s.Host) {
		resolve(dir, &s.Host)
	}
	for i := range s.Catalogs {
		resolve(dir, &s.Catalogs[i])
	}
}

func (s *Settings) check(findRule RuleFinder) error {
	s.Rules = map[string]rules.Setting{}
	for _, id := range slices.Sorted(maps.Keys(s.RuleTables)) {
		rule, err := findRule(id)
		if err != nil {
			return err
		}
		if s.Rules[id], err = s.RuleTables[id].setting(rule); err != nil {
			return err
		}
	}
	if s.Host != "" {
		if _, err := host.Open(nil, s.Host); err != nil {
			return err
		}
	}
	return cmp.Or(s.Module.Check(), spec.CheckWidth(s.Width), spec.CheckTools(s.Tools))
}

// Covers reports whether the include and exclude globs let a file, given by its absolute path, be linted.
func (c *Config) Covers(path string) bool {
	return (len(c.Include) == 0 || Match(c.Include, c.Dir, path)) && !Match(c.Exclude, c.Dir, path)
}

// For returns the settings for a file, and a key that is equal for files with the same overrides.
func (c *Config) For(path string) (s Settings, key string) {
	s = c.Settings
	for i, o := range c.Overrides {
		if !Match(o.Paths, c.Dir, path) {
			continue
		}
		key += fmt.Sprint(i, " ")
		merged := map[string]rules.Setting{}
		maps.Copy(merged, s.Rules)
		for id, setting := range o.Rules {
			merged[id] = setting.Over(merged[id])
		}
		s.Host, s.Module, s.IgnoreAttribute = cmp.Or(o.Host, s.Host), cmp.Or(o.Module, s.Module),
			cmp.Or(o.IgnoreAttribute, s.IgnoreAttribute)
		s.Width, s.Tools = cmp.Or(o.Width, s.Width), slices.Concat(s.Tools, o.Tools)
		s.Catalogs, s.Rules = slices.Concat(s.Catalogs, o.Catalogs), merged
	}
	return s, key
}
