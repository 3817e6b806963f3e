package e2e

import (
	"reflect"
	"testing"

	"widgetlint"
)

// Fix takes its result from the fixer's own last lint where it can.
func TestFixReportsWhatLintingItsOutputGives(t *testing.T) {
	for _, c := range fixtures(t) {
		l := newLinter(t, c.options)
		for _, fixes := range []widgetlint.Fixes{widgetlint.SafeFixes, widgetlint.AllFixes} {
			fixed, got := l.Fix(c.name, c.content, fixes)
			want := l.Lint(c.name, fixed)
			for i, f := range got.Findings { // only fixing can tell that a fix would do harm
				if i < len(want.Findings) && f.Withheld != "" && want.Findings[i].Fix != nil {
					want.Findings[i].Fix, want.Findings[i].Withheld = nil, f.Withheld
				}
			}
			if !reflect.DeepEqual(got.Findings, want.Findings) || got.Widgets != want.Widgets {
				t.Errorf("%s: got%s\nwant%s", c.name, describe(got.Findings), describe(want.Findings))
			}
		}
	}
}
