package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"widgetlint"
)

// A case in testdata/cases is a line "== FILE [FLAG...] => EXPECTATION...", then the file's text.
// docs/architecture.md lists the expectations. A finding that no expectation accounts for fails the case.
type testCase struct {
	set, name string
	options   widgetlint.Options
	flags     []string // as the command takes them
	wants     []string
	content   []byte
}

var (
	caseWord = regexp.MustCompile(`'[^']*'|\S+`)
	ruleWant = regexp.MustCompile(`^(\+?)([a-z0-9-]+)(?:@(\d+)(?::(\d+))?)?(?:\*(\d+))?$`)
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
	for i, word := range flags {
		if strings.HasPrefix(word, "testdata/") { // a path is relative to the repository's root
			flags[i] = "../../" + word
		}
	}
	c.flags = flags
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
		case "--ignore":
			c.options.Ignore = strings.Split(flags[i+1], ",")
		case "--catalog":
			c.options.Catalogs = append(c.options.Catalogs, flags[i+1])
		case "--width":
			for width := range strings.SplitSeq(flags[i+1], ",") {
				px, _ := strconv.Atoi(width) // the command rejects what is no number
				c.options.Widths = append(c.options.Widths, px)
			}
		case "--fail-on": // only the command reads it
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
	command := buildCommand(t)
	for _, c := range loadCases(t) {
		t.Run(c.set+"/"+c.name, func(t *testing.T) {
			l := newLinter(t, c.options)
			result := l.Lint(c.name, c.content)
			if len(result.Errors) > 0 {
				t.Fatal(result.Errors)
			}
			for _, problem := range c.judge(result.Findings, c.exitCode(t, command)) {
				t.Error(problem)
			}
			c.checkSkipped(t, result)
			if slices.Contains(c.wants, "fix") || slices.Contains(c.wants, "unsafe") {
				c.checkFix(t, l, ruleIDs(result.Findings))
			}
		})
	}
}

// buildCommand compiles cmd/widgetlint and returns the program's path.
func buildCommand(t *testing.T) string {
	t.Helper()
	// The test cache knows only what this process reads, and these folders are not among its imports.
	for _, dir := range []string{"../../cmd", "../app", "../../report"} {
		if err := filepath.WalkDir(dir, func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(t.TempDir(), "widgetlint.exe") // Windows needs the suffix, and no other system minds it
	build := exec.Command("go", "build", "-buildvcs=false", "-o", path, "widgetlint/cmd/widgetlint")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building the command: %v\n%s", err, out)
	}
	return path
}

// exitCode runs the command on the case's file. An empty config keeps it from finding one on this machine.
func (c *testCase) exitCode(t *testing.T, command string) int {
	t.Helper()
	dir := t.TempDir()
	config, file := filepath.Join(dir, "empty.toml"), filepath.Join(dir, filepath.Base(c.name))
	if err := errors.Join(os.WriteFile(config, nil, 0o600), os.WriteFile(file, c.content, 0o600)); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(command, append([]string{"--config", config, file}, c.flags...)...)
	out, err := cmd.CombinedOutput()
	code := cmd.ProcessState.ExitCode()
	if code != 0 && code != 1 {
		t.Fatalf("the command could not do its job: %v\n%s", err, out)
	}
	return code
}

// expectation is "RULE@LINE:COLUMN*COUNT". A number that is left out is 0 and stands for any.
type expectation struct {
	rule                string
	line, column, count int
	remains             bool // written "+RULE": the fixes need not end it
}

func parseExpectation(want string) (e expectation, ok bool) {
	m := ruleWant.FindStringSubmatch(want)
	if m == nil || !slices.Contains(widgetlint.RuleIDs(), m[2]) {
		return e, false
	}
	e.remains, e.rule = m[1] != "", m[2]
	e.line, _ = strconv.Atoi(m[3])
	e.column, _ = strconv.Atoi(m[4])
	e.count, _ = strconv.Atoi(m[5])
	return e, true
}

func (e expectation) matches(f widgetlint.Finding) bool {
	return f.Rule == e.rule && (e.line == 0 || e.line == f.Line) && (e.column == 0 || e.column == f.Column)
}

func (c *testCase) expects(test func(expectation) bool) bool {
	return slices.ContainsFunc(c.wants, func(want string) bool {
		e, ok := parseExpectation(want)
		return ok && test(e)
	})
}

// judge returns the expectations that do not hold and the findings that none accounts for.
func (c *testCase) judge(findings []widgetlint.Finding, exitCode int) (problems []string) {
	for _, want := range c.wants {
		if !holds(want, findings, exitCode) {
			problems = append(problems, fmt.Sprintf("want %s, got exit code %d and:%s", want, exitCode, describe(findings)))
		}
	}
	for _, f := range findings {
		if !c.expects(func(e expectation) bool { return e.matches(f) }) {
			problems = append(problems, fmt.Sprintf("unexpected %s@%d:%s", f.Rule, f.Line, describe([]widgetlint.Finding{f})))
		}
	}
	if len(findings) == 0 && exitCode != 0 {
		problems = append(problems, fmt.Sprintf("exit code %d with no finding", exitCode))
	}
	return problems
}

func holds(want string, findings []widgetlint.Finding, exitCode int) bool {
	switch key, value, _ := strings.Cut(want, "="); key {
	case "fix", "unsafe", "keeps", "lacks", "unchanged": // see checkFix
		return true
	case "skipped", "!skipped": // see checkSkipped
		return true
	case "only": // true of every case that passes
		return true
	case "clean":
		return len(findings) == 0
	case "exit":
		return value == strconv.Itoa(exitCode)
	case "says":
		return slices.ContainsFunc(findings, func(f widgetlint.Finding) bool {
			return strings.Contains(strings.ToLower(f.Message+" "+f.Hint), strings.ToLower(value))
		})
	}
	want, never := strings.CutPrefix(want, "!")
	e, ok := parseExpectation(want)
	if !ok {
		return false
	}
	hits := 0
	for _, f := range findings {
		if e.matches(f) {
			hits++
		}
	}
	if never {
		return hits == 0
	}
	return hits > 0 && (e.count == 0 || e.count == hits)
}

func TestCasesAreJudgedExactly(t *testing.T) {
	findings := []widgetlint.Finding{
		{Rule: "no-comment", Line: 1, Column: 4}, {Rule: "no-comment", Line: 2, Column: 1}, {Rule: "no-emoji", Line: 2, Column: 9},
	}
	for wants, problems := range map[string]int{
		"no-comment no-emoji exit=1":                0,
		"no-comment*2 +no-emoji@2:9 only":           0,
		"no-comment@1:4 no-comment@2 no-emoji":      0,
		"no-comment":                                1, // another rule reports
		"no-comment@1 no-emoji":                     1, // the same rule reports elsewhere
		"no-comment*3 no-emoji":                     1,
		"no-comment no-emoji exit=0":                1,
		"no-comment no-emoji no-shadow":             1,
		"no-comment no-emoji !no-such-rule":         1,
		"no-comment no-emoji !no-emoji !no-comment": 2,
		"!no-shadow":                                3,
	} {
		c := testCase{wants: strings.Fields(wants)}
		if got := c.judge(findings, 1); len(got) != problems {
			t.Errorf("%s: got %q, want %d problems", wants, got, problems)
		}
	}
}

// checkSkipped holds a result to "skipped=RULE" and "!skipped".
func (c *testCase) checkSkipped(t *testing.T, result widgetlint.Result) {
	var skipped []string
	for _, widget := range result.Checked {
		for _, skip := range widget.Skipped {
			skipped = append(skipped, skip.Rules...)
		}
	}
	for _, want := range c.wants {
		rule, some := strings.CutPrefix(want, "skipped=")
		if some && !slices.Contains(skipped, rule) || want == "!skipped" && skipped != nil {
			t.Errorf("want %s, got the skipped rules %v", want, skipped)
		}
	}
}

func (c *testCase) checkFix(t *testing.T, l *widgetlint.Linter, before []string) {
	fixes := widgetlint.Fixes(slices.Contains(c.wants, "unsafe"))
	fixed, result := l.Fix(c.name, c.content, fixes)
	for _, f := range result.Findings {
		shouldEnd := c.expects(func(e expectation) bool { return e.rule == f.Rule && !e.remains })
		if shouldEnd || !slices.Contains(before, f.Rule) {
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
