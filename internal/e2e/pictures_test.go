package e2e

import (
	"os"
	"strings"
	"testing"

	"widgetlint"
)

// The browser test holds these fixtures to the promises on colour. What an arrow or a legend means is checked here.
func TestFixesKeepTheStory(t *testing.T) {
	for _, c := range []struct{ name, keeps, lacks, hint string }{
		{name: "reroute-arrives-from-inside.svg", keeps: `d="M80 42H18V250H28"`},
		{name: "reroute-leaves-its-label.svg", keeps: `d="M560 120V42H162"`, lacks: `y="268"`},
		{name: "reroute-orphans-a-step.svg", keeps: `d="M400 172 L100 172 L100 76"`, hint: `it bends inside "Cool"`},
		{name: "hint-moves-caption-out-of-container.svg", keeps: `x="52" y="218"`, lacks: "<tspan"},
		{name: "legend-left-behind.svg", keeps: `<rect class="c-teal" x="40" y="100"`, lacks: "#E1F5EE"},
		{name: "two-hues-one-ramp.svg", keeps: `class="c-green"`, lacks: "#"},
		{name: "withheld-fix-patchwork.svg", keeps: "--color-background-secondary", lacks: "#"},
		{name: "dark-mockup-inverted.html", keeps: "#2b2b30", lacks: "var("},
		{name: "script-badge-half-themed.html", keeps: "--color-background-danger", lacks: "#dc2828"},
		{name: "amber-variable-goes-dark.svg", keeps: `stroke="#BA7517"`},
		{name: "baked-style-beats-own-variable.svg", keeps: "stroke:var(--color-border-secondary)"},
		{name: "safe-fix-blackens-standalone.svg", keeps: `fill="#E1F5EE"`},
	} {
		content, err := os.ReadFile("../../testdata/pictures/" + c.name)
		if err != nil {
			t.Fatal(err)
		}
		fixed, left := newLinter(t, widgetlint.Options{}).Fix(c.name, content, widgetlint.AllFixes)
		text := string(fixed)
		if !strings.Contains(text, c.keeps) || c.lacks != "" && strings.Contains(text, c.lacks) ||
			!strings.Contains(describe(left.Findings), c.hint) {
			t.Errorf("%s is fixed to\n%s%s", c.name, text, describe(left.Findings))
		}
	}
}

func TestManyLateDefinitionsSettleInOneRun(t *testing.T) {
	content := `<svg viewBox="0 0 680 100">` +
		repeat(300, `<rect class="box" x="%[1]d" width="9" height="9"/><defs><marker id="m%[1]d"/></defs>`) + "</svg>"
	if fixed, left := newLinter(t, widgetlint.Options{}).Fix("a.svg", []byte(content), widgetlint.SafeFixes); len(left.Findings) > 0 ||
		len(fixed) != len(content) {
		t.Errorf("%d findings are left, and %d bytes of %d", len(left.Findings), len(fixed), len(content))
	}
}
