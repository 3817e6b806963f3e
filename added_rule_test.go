package widgetlint

import (
	"slices"
	"strings"
	"testing"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/rules"
)

// withRule returns the built-in rules and one that replaces a text.
func withRule(text, replacement string) engine.Set {
	return append(slices.Clone(allRules), &engine.Rule{
		Rule: rules.Rule{ID: "house-style", Severity: rules.Error, Impact: rules.Guideline, Fix: rules.SafeFix},
		Check: func(p *engine.Pass) {
			if i := strings.Index(p.Code, text); i >= 0 {
				at := span.Span{Start: i, End: i + len(text)}
				p.Report(engine.Problem{Span: at, Message: text, Fix: edit.Replace(at, replacement), Safe: true})
			}
		},
	})
}

func TestAnAddedRuleIsRunAndFixed(t *testing.T) {
	const code = `<p style="font-weight:700">Turnover</p>`
	sales := withRule("Turnover", "Sales")
	for name, c := range map[string]struct {
		set          engine.Set
		options      Options
		found, fixed string
	}{
		"beside the others": {sales, Options{}, "font-weight house-style", `<p style="font-weight:500">Sales</p>`},
		"selected":          {sales, Options{Select: []string{"house-style"}}, "house-style", `<p style="font-weight:700">Sales</p>`},
		"turned off": {
			sales, Options{Rules: map[string]rules.Setting{"house-style": {Severity: rules.Off}}},
			"font-weight", `<p style="font-weight:500">Turnover</p>`,
		},
		"its fix may bring no finding": {withRule("Turnover", "Sales 🚀"), Options{Select: []string{"house-style"}}, "house-style", code},
		"no fix may bring its finding": {withRule("500", "400"), Options{Select: []string{"font-weight"}}, "font-weight", code},
	} {
		l, err := newLinter(c.options, c.set)
		if err != nil {
			t.Fatal(err)
		}
		var found []string
		for _, f := range l.Lint("a.html", []byte(code)).Findings {
			found = append(found, f.Rule)
		}
		if fixed, _ := l.Fix("a.html", []byte(code), SafeFixes); strings.Join(found, " ") != c.found || string(fixed) != c.fixed {
			t.Errorf("%s: got %v and %s, want %s and %s", name, found, fixed, c.found, c.fixed)
		}
	}
	if _, err := New(Options{Select: []string{"house-style"}}); err == nil {
		t.Error("another linter knows the added rule")
	}
}
