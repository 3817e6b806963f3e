package widgetlint_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"widgetlint"
)

func countByRule(findings []widgetlint.Finding) map[string]int {
	counts := map[string]int{}
	for _, f := range findings {
		counts[f.Rule]++
	}
	return counts
}

func TestFixFindingEndsItsFindingAndBringsNone(t *testing.T) {
	linter, _ := widgetlint.New(widgetlint.Options{Host: "claude"})
	paths, _ := filepath.Glob("testdata/widgets/bad/*")
	fixedRules := map[string]bool{}
	for _, path := range paths {
		content, _ := os.ReadFile(path)
		findings := linter.Lint(path, content).Findings
		before := countByRule(findings)
		for _, f := range findings {
			fixed, ok := linter.FixFinding(path, content, &f)
			if !ok {
				continue
			}
			fixedRules[f.Rule] = true
			for rule, after := range countByRule(linter.Lint(path, fixed).Findings) {
				if after > before[rule] || rule == f.Rule && after == before[rule] {
					t.Errorf("%s:%d: the fix of %s leaves %d of %s", path, f.Line, f.Rule, after, rule)
				}
			}
		}
	}
	for _, rule := range []string{"font-weight", "no-hardcoded-color", "arrow-crosses-node"} {
		if !fixedRules[rule] {
			t.Errorf("no finding of %s was fixed", rule)
		}
	}
}

func TestFixFindingLeavesTheOthers(t *testing.T) {
	const bold = `<p style=\"font-weight:700\">Sales</p>`
	call := func(id string) string {
		return `{"id":"` + id + `","name":"show_widget","input":{"widget_code":"` + bold + `"}}` + "\n"
	}
	linter, _ := widgetlint.New(widgetlint.Options{Host: "claude", Select: []string{"font-weight", "invalid-envelope", "text-contrast", "no-hardcoded-color"}})
	for name, c := range map[string]struct {
		content string
		left    map[string]int
	}{
		"copies.jsonl":  {call("a") + call("b") + call("a"), map[string]int{"font-weight": 1}},
		"envelope.md":   {"```show-widget\n" + `{"widget_code":"<p>Sales</p>",}` + "\n```\n" + "```show-widget\n" + `{"widget_code":"` + bold + "\"}\n```", map[string]int{"font-weight": 1}},
		"contrast.html": {`<p style="color:#c2c0b6">Sales</p>` + strings.ReplaceAll(bold, `\`, ""), map[string]int{"font-weight": 1}},
	} {
		first := linter.Lint(name, []byte(c.content)).Findings[0]
		fixed, ok := linter.FixFinding(name, []byte(c.content), &first)
		if left := countByRule(linter.Lint(name, fixed).Findings); !ok || !maps.Equal(left, c.left) {
			t.Errorf("%s: %v left in %s", name, left, fixed)
		}
	}
}
