package widgetlint

import (
	"strings"
	"testing"

	"widgetlint/rules"
)

func TestFixesAimForTheSmallestSize(t *testing.T) {
	const node = `<svg width="100%" viewBox="0 0 680 90"><g class="c-teal"><rect x="20" y="20" width="130" height="44"/>` +
		`<text class="ts" x="85" y="47" text-anchor="middle">Plan</text></g></svg>`
	for _, c := range []struct {
		min        rules.Value
		host, code string
		findings   int
		fixed      string
	}{
		{rules.Int(12), "claude", `<p style="font-size:11px">Tax</p>`, 1, "font-size:12px"},
		{rules.Number(12.25), "claude", `<p style="font-size:12px">Tax</p>`, 1, "font-size:12.3px"},
		{rules.Int(9), "claude", `<p style="font-size:9px">Tax</p>`, 0, "font-size:9px"},
		{rules.Int(12), "claude", node, 0, `<text class="ts"`},
		{rules.Int(13), "claude", node, 1, "font-size:13px"},
		{rules.Int(13), "claude", `<h6>Tax</h6><p>m<sup>2</sup></p>`, 1, `<h6 style="font-size:13px">`},
		{rules.Int(13), "codepilot", `<p class="text-xs">Tax</p>`, 1, `<p class="text-xs">`},
	} {
		settings := map[string]rules.Setting{"min-font-size": {Options: rules.Options{"min": c.min}}}
		l, err := New(Options{Host: c.host, Rules: settings, Select: []string{"min-font-size"}})
		if err != nil {
			t.Fatal(err)
		}
		found := l.Lint("a.html", []byte(c.code)).Findings
		if fixed, _ := l.Fix("a.html", []byte(c.code), AllFixes); len(found) != c.findings || !strings.Contains(string(fixed), c.fixed) {
			t.Errorf("min %v on %s: got %v and %s", c.min, c.code, found, fixed)
		}
	}
}
