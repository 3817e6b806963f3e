package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"widgetlint"
	"widgetlint/rules"
)

// A case in testdata/cases is a line "== FILE [FLAG...] => EXPECTATION...", then the file's text.
// docs/architecture.md lists the expectations.
type testCase struct {
	set, name string
	options   widgetlint.Options
	failOn    rules.Threshold
	wants     []string
	content   []byte
}

var (
	caseWord = regexp.MustCompile(`'[^']*'|\S+`)
	ruleWant = regexp.MustCompile(`^([^@*]*)(?:@(\d+)(?::(\d+))?)?(?:\*(\d+))?$`)
)

func loadCases(t testing.TB) (cases []testCase) {
	t.Helper()
	paths, _ := filepath.Glob("../../testdata/cases/*.txt")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range strings.Split("\n"+strings.TrimSuffix(string(data), "\n"), "\n== ")[1:] {
			head, content, _ := strings.Cut(text, "\n")
			command, wants, _ := strings.Cut(head, " => ")
			words := strings.Fields(command)
			c := testCase{set: strings.TrimSuffix(filepath.Base(path), ".txt"), name: words[0], content: []byte(content + "\n")}
			for _, want := range caseWord.FindAllString(wants, -1) {
				c.wants = append(c.wants, strings.Trim(want, "'"))
			}
			c.readFlags(t, words[1:])
			cases = append(cases, c)
		}
	}
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	return cases
}

func (c *testCase) readFlags(t testing.TB, flags []string) {
	for i := 0; i < len(flags); i += 2 {
		switch flags[i] {
		case "--partial":
			c.options.Partial, i = true, i-1
		case "--host":
			c.options.Host = flags[i+1]
		case "--module":
			c.options.Module = flags[i+1]
		case "--select":
			c.options.Select = strings.Split(flags[i+1], ",")
		case "--catalog":
			c.options.Catalogs = append(c.options.Catalogs, flags[i+1])
		case "--fail-on":
			c.failOn = rules.Threshold(flags[i+1])
		default:
			t.Fatalf("%s: unknown flag %s", c.name, flags[i])
		}
	}
}

func newLinter(t testing.TB, options widgetlint.Options) *widgetlint.Linter {
	t.Helper()
	l, err := widgetlint.New(options)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func describe(findings []widgetlint.Finding) (text string) {
	for _, f := range findings {
		text += fmt.Sprintf("\n  %d:%d %s: %s / %s", f.Line, f.Column, f.Rule, f.Message, f.Hint)
	}
	return text
}

func ruleIDs(findings []widgetlint.Finding) (ids []string) {
	for _, f := range findings {
		ids = append(ids, f.Rule)
	}
	return ids
}

func TestCases(t *testing.T) {
	for _, c := range loadCases(t) {
		t.Run(c.set+"/"+c.name, func(t *testing.T) {
			l := newLinter(t, c.options)
			result := l.Lint(c.name, c.content)
			if len(result.Errors) > 0 {
				t.Fatal(result.Errors)
			}
			for _, want := range c.wants {
				if !c.holds(want, result.Findings) {
					t.Errorf("want %s, got:%s", want, describe(result.Findings))
				}
			}
			if slices.Contains(c.wants, "fix") || slices.Contains(c.wants, "unsafe") {
				c.checkFix(t, l, ruleIDs(result.Findings))
			}
		})
	}
}

func (c *testCase) names(rule string) bool {
	return slices.ContainsFunc(c.wants, func(want string) bool {
		m := ruleWant.FindStringSubmatch(want)
		return m != nil && m[1] == rule
	})
}

func (c *testCase) holds(want string, findings []widgetlint.Finding) bool {
	some := func(test func(widgetlint.Finding) bool) bool { return slices.ContainsFunc(findings, test) }
	switch key, value, _ := strings.Cut(want, "="); key {
	case "fix", "unsafe", "keeps", "lacks", "unchanged":
		return true
	case "clean":
		return len(findings) == 0
	case "only":
		return !some(func(f widgetlint.Finding) bool { return !c.names(f.Rule) })
	case "exit":
		return (value == "1") == c.failOn.Fails(findings)
	case "says":
		return some(func(f widgetlint.Finding) bool {
			return strings.Contains(strings.ToLower(f.Message+" "+f.Hint), strings.ToLower(value))
		})
	}
	if rule, never := strings.CutPrefix(want, "!"); never {
		_, err := widgetlint.RuleByID(rule)
		return err == nil && !slices.Contains(ruleIDs(findings), rule)
	}
	m, hits := ruleWant.FindStringSubmatch(want), 0
	for _, f := range findings {
		if f.Rule == m[1] && (m[2] == "" || m[2] == strconv.Itoa(f.Line)) && (m[3] == "" || m[3] == strconv.Itoa(f.Column)) {
			hits++
		}
	}
	return m[4] == "" && hits > 0 || m[4] == strconv.Itoa(hits)
}

func (c *testCase) checkFix(t *testing.T, l *widgetlint.Linter, before []string) {
	fixes := widgetlint.Fixes(slices.Contains(c.wants, "unsafe"))
	fixed, result := l.Fix(c.name, c.content, fixes)
	for _, f := range result.Findings {
		if c.names(f.Rule) || !slices.Contains(before, f.Rule) {
			t.Errorf("after the fix:%s\n%s", describe([]widgetlint.Finding{f}), fixed)
		}
	}
	if again, _ := l.Fix(c.name, fixed, fixes); !bytes.Equal(again, fixed) {
		t.Errorf("a second fix changed\n%s\nto\n%s", fixed, again)
	}
	for _, want := range c.wants {
		if text, ok := strings.CutPrefix(want, "keeps="); ok && !bytes.Contains(fixed, []byte(text)) {
			t.Errorf("the fixed text lacks %s:\n%s", text, fixed)
		}
		if text, ok := strings.CutPrefix(want, "lacks="); ok && bytes.Contains(fixed, []byte(text)) {
			t.Errorf("the fixed text has %s:\n%s", text, fixed)
		}
		if want == "unchanged" && !bytes.Equal(fixed, c.content) {
			t.Errorf("the fix changed the text to\n%s", fixed)
		}
	}
}
