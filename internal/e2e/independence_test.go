package e2e

import (
	"fmt"
	"slices"
	"testing"

	"widgetlint"
	"widgetlint/internal/input"
	"widgetlint/rules"
)

// sayings returns all that one rule's findings tell a reader.
func sayings(findings []widgetlint.Finding, rule string) (all []string) {
	for _, f := range findings {
		if f.Rule == rule {
			all = append(all, fmt.Sprintf("%d:%d-%d:%d %s %s: %s / %s %v, fix %+v, withheld %q",
				f.Line, f.Column, f.EndLine, f.EndColumn, f.Severity, f.Impact, f.Message, f.Hint, f.Related, f.Fix, f.Withheld))
		}
	}
	return all
}

func TestWhatARuleSaysDoesNotDependOnOtherRules(t *testing.T) {
	compared := 0
	for _, c := range fixtures(t) {
		// A rule that others silence would be missing from all, so the case's own selection is asked too.
		fired := ruleIDs(newLinter(t, c.options).Lint(c.name, c.content).Findings)
		lint := func(selected ...string) []widgetlint.Finding {
			c.options.Select, c.options.Ignore = selected, nil
			return newLinter(t, c.options).Lint(c.name, c.content).Findings
		}
		all := lint(widgetlint.RuleIDs()...)
		fired = append(fired, ruleIDs(all)...)
		for _, rule := range slices.Compact(slices.Sorted(slices.Values(fired))) {
			compared++
			if alone, together := sayings(lint(rule), rule), sayings(all, rule); !slices.Equal(alone, together) {
				t.Errorf("%s/%s: %s alone says\n%q\nand with all rules\n%q", c.set, c.name, rule, alone, together)
			}
		}
	}
	if compared == 0 {
		t.Error("no rule fired")
	}
}

// applyEdits does what a bot does with the edits of one finding.
func applyEdits(t *testing.T, content []byte, edits []rules.Edit) (edited []byte) {
	t.Helper()
	encoding, _ := input.EncodingOf(content)
	copied := 0
	for _, e := range edits {
		text, err := encoding.Codec().NewEncoder().String(e.Text)
		if err != nil || e.Start < copied || e.End < e.Start || e.End > len(content) {
			t.Fatalf("the edits %+v cannot be applied in order: %v", edits, err)
		}
		edited, copied = append(append(edited, content[copied:e.Start]...), text...), e.End
	}
	return append(edited, content[copied:]...)
}

func TestTheEditsOfAFindingAreHarmlessAlone(t *testing.T) {
	applied := 0
	for _, c := range fixtures(t) {
		c.options.Select, c.options.Ignore = widgetlint.RuleIDs(), nil
		l := newLinter(t, c.options)
		before := l.Lint(c.name, c.content)
		for _, f := range before.Findings {
			if f.Fix == nil || len(f.Fix.Edits) == 0 {
				continue
			}
			applied++
			edited := applyEdits(t, c.content, f.Fix.Edits)
			after := l.Lint(c.name, edited)
			if len(after.Errors) > len(before.Errors) {
				t.Errorf("%s/%s: the edits of %s bring %v", c.set, c.name, f.Rule, after.Errors)
			}
			if f.Rule == "invalid-envelope" {
				continue // faults come to light that were there, in the JSON that it repairs
			}
			allowed := map[string]int{f.Rule: -1}
			for _, old := range before.Findings {
				allowed[old.Rule]++
			}
			for _, left := range after.Findings {
				if allowed[left.Rule]--; allowed[left.Rule] < 0 {
					t.Errorf("%s/%s: the edits of%s\nleave or bring%s\n%s", c.set, c.name,
						describe([]widgetlint.Finding{f}), describe([]widgetlint.Finding{left}), edited)
				}
			}
		}
	}
	if applied == 0 {
		t.Error("no finding has edits")
	}
}
