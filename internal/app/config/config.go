// Package config reads .widgetlint.toml.
package config

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"widgetlint"
	"widgetlint/internal/base/tomlfile"
	"widgetlint/internal/model/host"
	"widgetlint/rules"
	"widgetlint/spec"
)

// FileName is what a config is called.
const FileName = ".widgetlint.toml"

// Config is one config file, under the flags of a run. Its globs and paths are relative to Dir.
// The doc tags go into its JSON Schema.
type Config struct {
	Settings
	Include   []string      `toml:"include" doc:"Globs of the files to lint; without it, all"`
	Exclude   []string      `toml:"exclude" doc:"Globs of the files to leave out"`
	Baseline  string        `toml:"baseline" doc:"The file of accepted findings"`
	Custom    []spec.Custom `toml:"custom" doc:"Rules of your own"`
	Overrides []Override    `toml:"overrides" doc:"Other settings for some paths; later ones win"`

	Path string `toml:"-"` // as it is shown
	Dir  string `toml:"-"` // absolute

	flags widgetlint.Options
	known map[string]*widgetlint.Linter // for each host that a file may get: a profile has rules of its own
}

// Settings are what may differ from path to path.
type Settings struct {
	Host            string                   `toml:"host" doc:"A built-in host, or the path of a .toml profile or a .css stylesheet"`
	Module          spec.Module              `toml:"module" doc:"The kind of widget, for its exceptions"`
	Widths          spec.Widths              `toml:"width" doc:"The width of the widget's column in px, or a list of widths"`
	Tools           []spec.Tool              `toml:"tools" doc:"Widget tools of your own"`
	Catalogs        []string                 `toml:"catalogs" doc:"The paths of A2UI catalogs"`
	IgnoreAttribute *bool                    `toml:"ignore-attribute" doc:"Whether data-widgetlint-ignore counts everywhere, or nowhere"`
	Rules           map[string]rules.Setting `toml:"-"`
	RuleTables      map[string]ruleTable     `toml:"rules" doc:"The severity and the options of each rule"`
}

// Override changes the settings for some paths. Later ones win.
type Override struct {
	Paths []string `toml:"paths" doc:"Globs of the files that it is for"`
	Settings
}

// Load reads and checks a config. flags are the options that win over it.
func Load(path string, flags widgetlint.Options) (*Config, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("config: %w", err)
	}
	c := &Config{Path: path, flags: flags, known: map[string]*widgetlint.Linter{}}
	if err := tomlfile.Decode(path, data, c); err != nil {
		return nil, err
	}
	if c.Dir, err = filepath.Abs(filepath.Dir(path)); err != nil {
		return nil, err
	}
	if err := c.check(tomlfile.Top(path, data)); err != nil {
		return nil, err
	}
	return c, nil
}

// section is some settings, and where they stand in the file.
type section struct {
	*Settings
	at tomlfile.Place
}

func (c *Config) check(top tomlfile.Place) error {
	if err := cmp.Or(top.Key("include").Wrap(CheckGlobs(c.Include)), top.Key("exclude").Wrap(CheckGlobs(c.Exclude))); err != nil {
		return err
	}
	sections := []section{{&c.Settings, top}}
	for i := range c.Overrides {
		o, at := &c.Overrides[i], top.Key("overrides").Item(i)
		if len(o.Paths) == 0 {
			return at.Wrap(fmt.Errorf("override %d has no paths", i+1))
		}
		if err := CheckGlobs(o.Paths); err != nil {
			return at.Key("paths").Wrap(err)
		}
		sections = append(sections, section{&o.Settings, at})
	}
	if c.Baseline != "" {
		resolve(c.Dir, &c.Baseline)
	}
	for _, s := range sections {
		s.resolvePaths(c.Dir)
		if err := s.check(); err != nil {
			return err
		}
	}
	spec.PlaceCustom(c.Custom, top)
	for i := range c.Custom { // whichever host an override or a flag gives to a file
		c.Custom[i].ExampleHost = cmp.Or(c.Host, c.flags.Host, spec.DefaultHost)
	}
	for _, s := range sections {
		if err := cmp.Or(c.learnRules(cmp.Or(s.Host, c.Host)), c.learnRules(cmp.Or(c.flags.Host, c.Host))); err != nil {
			return err
		}
	}
	for _, s := range sections {
		if err := c.readRules(s); err != nil {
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

func (s section) check() error {
	if s.Host != "" {
		if _, err := host.Open(nil, s.Host); err != nil {
			return s.at.Key("host").Wrap(err)
		}
	}
	return cmp.Or(
		s.at.Key("module").Wrap(s.Module.Check()), s.at.Key("width").Wrap(s.Widths.Check()), s.at.Key("tools").Wrap(spec.CheckTools(s.Tools)))
}

// Covers reports whether the include and exclude globs let a file, given by its absolute path, be linted.
func (c *Config) Covers(path string) bool {
	return (len(c.Include) == 0 || Match(c.Include, c.Dir, path)) && !Match(c.Exclude, c.Dir, path)
}
