package e2e

import (
	"strings"
	"testing"

	"widgetlint"
)

// The parsers have fuzz targets of their own. These two take an input through all of them and through the rules.

var fuzzNames = []string{"a.html", "a.md", "a.json", "a.jsonl", "a.css", "stdin"}

func addSeeds(f *testing.F) {
	for _, c := range loadCases(f) {
		for i, name := range fuzzNames {
			if strings.HasSuffix(c.name, name[1:]) || i == 0 && c.isMarkup() {
				f.Add(uint8(i), c.content)
			}
		}
	}
}

func failOnPanics(t *testing.T, result widgetlint.Result) {
	for _, err := range result.Errors {
		if strings.Contains(err.Error(), "internal error") {
			t.Fatal(err)
		}
	}
}

func FuzzLint(f *testing.F) {
	addSeeds(f)
	linters := []*widgetlint.Linter{
		newLinter(f, widgetlint.Options{Select: widgetlint.RuleIDs()}),
		newLinter(f, widgetlint.Options{Host: "codepilot", Partial: true}),
	}
	f.Fuzz(func(t *testing.T, kind uint8, content []byte) {
		for _, l := range linters {
			result := l.Lint(fuzzNames[int(kind)%len(fuzzNames)], content)
			failOnPanics(t, result)
			for _, finding := range result.Findings {
				if finding.Column < 1 || finding.EndLine < finding.Line ||
					finding.EndLine == finding.Line && finding.EndColumn < finding.Column {
					t.Fatalf("misplaced: %+v", finding)
				}
			}
		}
	})
}

func FuzzFix(f *testing.F) {
	addSeeds(f)
	l := newLinter(f, widgetlint.Options{})
	f.Fuzz(func(t *testing.T, kind uint8, content []byte) {
		name := fuzzNames[int(kind)%len(fuzzNames)]
		checkFixGuarantees(t, l, name, content, widgetlint.AllFixes)
		_, result := l.Fix(name, content, widgetlint.AllFixes)
		failOnPanics(t, result)
	})
}
