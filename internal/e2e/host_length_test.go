package e2e

import (
	"slices"
	"strings"
	"testing"

	"widgetlint"
)

func TestOpenClawLimitsLengthAsJavaScriptCountsIt(t *testing.T) {
	const room = 262144 - len("<p></p>")
	for _, c := range []struct {
		host, text string
		tooLong    bool
	}{
		{"openclaw", strings.Repeat("é", room), false},
		{"openclaw", strings.Repeat("a", room+1), true},
		{"openclaw", strings.Repeat("𠀀", room/2+1), true},
		{"claude", strings.Repeat("a", room+1), false},
	} {
		linter := newLinter(t, widgetlint.Options{Host: c.host, Select: []string{"sandbox-api"}})
		result := linter.Lint("a.html", []byte("<p>"+c.text+"</p>"))
		if slices.Contains(ruleIDs(result.Findings), "sandbox-api") != c.tooLong || result.Errors != nil {
			t.Errorf("%s, %d bytes: got%s %v", c.host, len(c.text), describe(result.Findings), result.Errors)
		}
	}
}
