package e2e

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"widgetlint"
	"widgetlint/rules"
)

var update = flag.Bool("update", false, "write docs/rules.md")

func TestRulesAreComplete(t *testing.T) {
	ids := widgetlint.RuleIDs()
	for i, r := range widgetlint.Rules() {
		if slices.Index(ids, r.ID) != i {
			t.Errorf("%s is listed twice", r.ID)
		}
		if r.Summary == "" || r.Reason == "" || r.Severity == "" || r.Impact == "" || strings.HasSuffix(r.Summary, ".") {
			t.Errorf("%s needs a severity, an impact, a reason, and a summary without a full stop", r.ID)
		}
	}
}

func TestExamples(t *testing.T) {
	for _, r := range widgetlint.Rules() {
		t.Run(r.ID, func(t *testing.T) {
			if r.NeedsBrowser {
				t.Skip("package browser runs this example")
			}
			name := cmp.Or(r.Example.File, "example.html")
			l := newLinter(t, widgetlint.Options{Host: r.Example.Host, Rules: map[string]rules.Setting{r.ID: {Severity: rules.Error}}})
			if bad := l.Lint(name, []byte(r.Example.Bad)); !slices.Contains(ruleIDs(bad.Findings), r.ID) {
				t.Errorf("the bad example gives:%s %v", describe(bad.Findings), bad.Errors)
			}
			if good := l.Lint(name, []byte(r.Example.Good)); len(good.Findings)+len(good.Errors) > 0 || good.Widgets == 0 {
				t.Errorf("the good example gives:%s %v", describe(good.Findings), good.Errors)
			}
		})
	}
}

func TestFixesKeepToTheirClass(t *testing.T) {
	for _, c := range loadCases(t) {
		for _, f := range newLinter(t, c.options).Lint(c.name, c.content).Findings {
			r, _ := widgetlint.RuleByID(f.Rule)
			if f.Fix != nil && (r.Fix == rules.NoFix || r.Fix == rules.UnsafeFix && f.Fix.Safe) {
				t.Errorf("%s: %s declares the fix class %q, and offers %+v", c.name, r.ID, r.Fix, f.Fix)
			}
			if f.Message == "" || f.Hint == "" {
				t.Errorf("%s: %s gives no message or no hint", c.name, r.ID)
			}
		}
	}
}

func reference() string {
	var b strings.Builder
	b.WriteString("# Rules\n\n<!-- Generated from the rules: go test ./internal/e2e -run Reference -update -->\n\n")
	b.WriteString("`widgetlint explain RULE` prints an entry of this page. [What the rules see](model.md) defines node, " +
		"label and connector.\n")
	for _, family := range widgetlint.Families() {
		fmt.Fprintf(&b, "\n| %s | Default | Fix | Flags |\n|---|---|---|---|\n", family.Name)
		for _, r := range family.Rules {
			fmt.Fprintf(&b, "| [`%s`](#%[1]s) | %s | %s | %s |\n", r.ID, r.Severity, r.Fix, r.Summary)
		}
	}
	for _, family := range widgetlint.Families() {
		fmt.Fprintf(&b, "\n## %s\n", family.Name)
		for _, r := range family.Rules {
			fmt.Fprintf(&b, "\n### %s\n\n%s", r.ID, r.Explain())
		}
	}
	return b.String()
}

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/rules.md"
	if *update {
		if err := os.WriteFile(path, []byte(reference()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if written, err := os.ReadFile(path); err != nil || string(written) != reference() {
		t.Errorf("%s is stale; run go test ./internal/e2e -run Reference -update", path)
	}
}

func TestRampsAtOnePlaceKeepOneOrder(t *testing.T) {
	profile := filepath.Join(t.TempDir(), "team.toml")
	const flag = "color: #7c3aed; background: #16a34a; border-color: #dc2626; outline-color: #2563eb"
	if err := os.WriteFile(profile, []byte("extends = 'claude'\n[classes]\nflag = '"+flag+"'\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	linter := newLinter(t, widgetlint.Options{Host: profile, Select: []string{"max-color-ramps"}})
	for range 20 {
		got := describe(linter.Lint("a.html", []byte(`<p class="flag">a</p>`)).Findings)
		if !strings.Contains(got, "purple, blue, red and teal") {
			t.Fatalf("got:%s", got)
		}
	}
}
