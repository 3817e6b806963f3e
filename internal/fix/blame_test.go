package fix

import (
	"strings"
	"testing"

	"widgetlint/internal/engine"
	"widgetlint/rules"
)

func recoloring(pattern, text string) engine.Enabled {
	rule := replacing(pattern, text)
	rule.Concern = rules.Color
	return rule
}

// Each widget has one harmful change among many harmless ones. Bisection would fail several times on the way to it.
func TestHarmIsTracedToItsFix(t *testing.T) {
	harmless := strings.Repeat(`<p style="background:#fff;color:#888">a</p>`, 30)
	for name, c := range map[string]struct {
		code  string
		fails int
	}{
		"its own colour":   {`<p style="background:#000;color:#999">b</p>`, 1},
		"a variable":       {`<style>p{--a:#999;--b:var(--a)}</style><p style="background:#000;color:var(--b)">b</p>`, 1},
		"a layer below":    {`<div style="background:#999"><p style="background:#0001;color:#000">b</p></div>`, 1},
		"a wrong suspect":  {`<div style="opacity:1"><p style="background:#fff;color:#888">b</p></div>`, 2},
		"another property": {`<p style="background:#000;color:#999;border-color:#888">b</p>`, 1},
	} {
		code := harmless + c.code + harmless
		f := newFixer(t, recoloring("#999", "#111"), recoloring("#888", "#222"), replacing("opacity:1", "opacity:.1"))
		first, _ := f.firstVersion(widgetOf(code))
		r := newRound(first, engine.Hues)
		_, next := r.harmless(f.candidates(first, engine.Ordinary))
		want := strings.ReplaceAll(code, "#888", "#222")
		if next.Code != want || len(r.harmful) != c.fails {
			t.Errorf("%s: %d tries failed, want %d; got %s", name, len(r.harmful), c.fails, next.Code)
		}
	}
}

func TestWithheldFixesAreTriedOnlyInTheFirstAndLastRounds(t *testing.T) {
	lints, objector := 0, forbidding("1st")
	check := objector.Check
	objector.Check = func(p *engine.Pass) { lints++; check(p) }
	f := newFixer(t, replacing("one", "1"), replacing("a -", "A -"), replacing(" - ", " -- "), replacing("- b", "- B"), objector)
	withheld := strings.Repeat("<p>onest</p>", 20)
	const want = 1 + 3 + 2 // the widget as it is, three overlapping fixes, and two tries that fail
	if got, _, _ := run(f, withheld+"<p>a - b</p>"); got != withheld+"<p>A -- B</p>" || lints != want {
		t.Errorf("%d lints, want %d; got %s", lints, want, got)
	}
}

func TestAWithheldFixIsAppliedOnceItIsHarmless(t *testing.T) {
	f := newFixer(t, replacing("one", "1"), replacing("a -", "A -"), replacing("- b", "- B"), forbidding("1, . - b"))
	if got, _, _ := run(f, "<p>one, a - b</p>"); got != "<p>1, A - B</p>" {
		t.Errorf("got %s", got)
	}
}
