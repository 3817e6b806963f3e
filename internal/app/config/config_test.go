package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"widgetlint"
	"widgetlint/rules"
	"widgetlint/spec"
)

func TestEveryKeyOpens(t *testing.T) {
	c, err := Load("testdata/every-key.toml", widgetlint.RuleByID)
	if err != nil {
		t.Fatal(err)
	}
	in := func(path string) string { return filepath.Join(c.Dir, path) }
	for path, want := range map[string]bool{
		"widgets/a.html": true, "widgets/old/a.html": false, "a.html": false, "../widgets/a.html": false,
	} {
		if c.Covers(in(path)) != want {
			t.Errorf("Covers(%s) is not %v", path, want)
		}
	}
	s, _ := c.For(in("widgets/a.html"))
	if ramps := s.Rules["max-color-ramps"]; s.Host != in("team.toml") || s.Module != "diagram" || s.Catalogs[0] != in("catalog.json") ||
		*s.IgnoreAttribute ||
		s.Rules["no-comment"].Severity != rules.Off || ramps.Options["max"] != rules.Int(4) ||
		ramps.Options["count-gray"] != rules.Bool(false) || s.Rules["no-hardcoded-color"].Options["allow-palette"] != rules.Bool(false) {
		t.Errorf("got %+v", s)
	}
	if s.Width != 720 || c.Baseline != in("ci/baseline") || !slices.Equal(s.Tools, []spec.Tool{{Name: "draw_card", Code: "markup"}}) {
		t.Errorf("got %+v", s)
	}
	s, _ = c.For(in("widgets/art/a.html"))
	if ramps := s.Rules["max-color-ramps"]; s.Host != "pi" || s.Width != 380 || s.Module != "art" || len(s.Catalogs) != 2 || !*s.IgnoreAttribute ||
		ramps.Options["max"] != rules.Int(9) || ramps.Severity != rules.Warning {
		t.Errorf("with the override, got %+v", s)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		"hots = 'pi'":                                `:1:1: unknown key "hots"; did you mean "host"?`,
		"[[overrides]]\npath = ['a']":                `did you mean "paths"?`,
		"[rules.max-color-ramps]\nmaks = 2":          `did you mean "max"?`,
		"host = 'claud'":                             `did you mean "claude"?`,
		"module = 'chrat'":                           `did you mean "chart"?`,
		"[rules]\nno-shadows = 'off'":                `did you mean "no-shadow"?`,
		"[rules]\nno-shadow = 'warn'":                `did you mean "warning"?`,
		"[rules]\nno-shadow = false":                 `severity`,
		"[rules]\nno-shadow.max = 2":                 `no option "max"`,
		"include = 'widgets'":                        `:1:11: expected a list`,
		"include = ['[']":                            `not a valid glob`,
		"[[overrides]]\nmodule = 'art'":              `has no paths`,
		"host = \n":                                  `:1:`,
		"[rules.max-color-ramps]\nmax = 'three'":     `expected a whole number`,
		"[rules.no-shadow]\nseverity = 'fatalerror'": `did you mean "error"?`,
	} {
		path := filepath.Join(t.TempDir(), FileName)
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path, widgetlint.RuleByID); err == nil || !strings.Contains(err.Error(), want) ||
			!strings.Contains(err.Error(), FileName) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}
