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
	c, err := Load("testdata/every-key.toml", widgetlint.Options{})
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
	s, _ := c.Options(in("widgets/a.html"))
	if ramps := s.Rules["max-color-ramps"]; s.Host != in("team.toml") || s.Module != "diagram" || s.Catalogs[0] != in("catalog.json") ||
		!s.NoIgnoreAttribute ||
		s.Rules["no-comment"].Severity != rules.Off || ramps.Options["max"] != rules.Int(4) ||
		ramps.Options["count-gray"] != rules.Bool(false) || s.Rules["no-hardcoded-color"].Options["allow-palette"] != rules.Bool(false) {
		t.Errorf("got %+v", s)
	}
	if !slices.Equal(s.Widths, []int{720}) || c.Baseline != in("ci/baseline") || !slices.Equal(s.Tools, []spec.Tool{{Name: "draw_card", Code: "markup"}}) {
		t.Errorf("got %+v", s)
	}
	s, _ = c.Options(in("widgets/art/a.html"))
	if ramps := s.Rules["max-color-ramps"]; s.Host != "pi" || !slices.Equal(s.Widths, []int{380}) || s.Module != "art" || len(s.Catalogs) != 2 || !s.TrustIgnoreAttribute ||
		ramps.Options["max"] != rules.Int(9) || ramps.Severity != rules.Warning {
		t.Errorf("with the override, got %+v", s)
	}
	s, _ = c.Options(in("widgets/phone/a.html"))
	if !slices.Equal(s.Widths, []int{680, 360}) || len(s.Custom) != 1 || s.Rules["house-style"].Severity != rules.Error ||
		s.Rules["min-font-size"].Options["min"] != rules.Number(12.5) {
		t.Errorf("with several widths and a custom rule, got %+v", s)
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
		if _, err := Load(path, widgetlint.Options{}); err == nil || !strings.Contains(err.Error(), want) ||
			!strings.Contains(err.Error(), FileName) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestMistakesHaveTheirLine(t *testing.T) {
	const first, second = "[[custom]]\nid = 'a'\nmessage = 'no'\nselect = 'hr'\n", "[[custom]]\nid = 'b'\nmessage = 'no'\n"
	for content, want := range map[string]string{
		first + second + "select = 'a:not('":                                 `:8:1: custom rule "b": select: "a:not(" is not a valid selector`,
		first + second + "select = ':nodes'":                                 `:8:1: custom rule "b": select: unknown pseudo-class "nodes"; did you mean "node"?`,
		first + second + "selct = 'a'":                                       `:8:1: unknown key "selct"; did you mean "select"?`,
		first + second + "text = 'click'":                                    `:8:1: custom rule "b": text: "click" is no pattern`,
		first + second + "text = '/a(?=b)/'":                                 `:8:1: custom rule "b": text: invalid or unsupported Perl syntax`,
		first + second + "property = 'color'\ndeny = [\n'red',\n'hue:rad']":  `:11:1: custom rule "b": deny: unknown hue "rad"`,
		first + second + "property = 'color'":                                `:8:1: custom rule "b": property: it needs values`,
		first + second + "allow = ['0']":                                     `:5:3: custom rule "b": property: it is missing`,
		first + second + "max = -1":                                          `:8:1: custom rule "b": max: -1 is below 0`,
		first + second:                                                       `:5:3: custom rule "b": select: it is missing`,
		first + first:                                                        `:6:1: custom rule "a": id: another rule has it`,
		first + "bad = '<p>a</p>'":                                           `:5:1: custom rule "a": bad: the rule finds nothing`,
		first + "good = '<hr>'":                                              `:5:1: custom rule "a": good: the rule reports this example`,
		first + "severity = 'warn'":                                          `:5:1: custom rule "a": severity: unknown severity "warn"`,
		first + "impact = 'brokn'":                                           `:5:1: custom rule "a": impact: unknown impact`,
		first + "[rules]\na.max = 1":                                         `:6:1: rule a has no option "max"`,
		"\ufeffcustom = [\r\n{ message = 'no', id = 'no-shadow', max = 1 }]": `:2:19: custom rule "no-shadow": id: another rule has it`,
		"\n[[custom]]\nmessage = 'no'":                                       `:2:3: a custom rule has no id`,
		"[[custom]]\nid = 'a b'":                                             `:2:1: custom rule "a b": id:`,
		"[[custom]]\nid = 'a'":                                               `:1:3: custom rule "a": message: it is missing`,
		"[rules]\nmin-font-size = { min = 0 }":                               `:2:1: rule min-font-size: min is 0, not between 1 and 100`,
		"\nwidth = [680, 36]":                                                `:2:1: a width of 36 px`,
		"[[overrides]]\npaths = ['a']\n[[overrides]]\npaths = ['b']\n[overrides.rules]\nnope = 'off'": `:6:1: unknown rule "nope"`,
	} {
		path := filepath.Join(t.TempDir(), FileName)
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path, widgetlint.Options{}); err == nil || !strings.Contains(err.Error(), FileName+want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}
