package fix

import (
	"strings"
	"testing"

	"widgetlint/internal/engine"
)

func TestManyDrawingsAreLaidOutInAFewLints(t *testing.T) {
	ownPlan := func(p *engine.Problem) { p.Plan = &engine.Plan{Stage: engine.Layout} }
	many := strings.Repeat("<p>one</p>", 100)
	for name, c := range map[string]struct {
		odd   string
		lints int
	}{
		"all are cured":         {"", 2},
		"one would do harm":     {"<p>one</p><hr>", 25},
		"one would end nothing": {"<p>same</p>", 25},
	} {
		lints := 0
		f := newFixer(t, replacing("one", "1", ownPlan), replacing("(?i)same", "Same", ownPlan), forbidding("1</p><hr>"), counting(&lints))
		cured := strings.ReplaceAll(many, "one", "1")
		if got, _, _ := run(f, many+c.odd+many); got != cured+c.odd+cured || lints > c.lints {
			t.Errorf("%s: %d lints, want at most %d; got %s", name, lints, c.lints, got)
		}
	}
}
