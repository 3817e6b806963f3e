package fix

import (
	"strings"
	"testing"

	"widgetlint/internal/engine"
)

// counting returns a rule that finds nothing, and counts how often a widget is linted in full.
func counting(lints *int) engine.Enabled {
	rule := forbidding("never")
	rule.Check = func(*engine.Pass) { *lints++ }
	return rule
}

// atTheStart moves a problem away from the edit that causes it.
func atTheStart(p *engine.Problem) { p.Fix, p.Span.Start, p.Span.End = nil, 0, 1 }

func TestTheSearchLintsInFullOnlyAFewTimes(t *testing.T) {
	const comparing = "<script>if (a.textContent === 'one more') f()</script>"
	many := strings.Repeat("<p>one</p>", 500)
	for name, c := range map[string]struct {
		code        string
		left, lints int
	}{
		"nothing to fix":                    {"<p>two</p>", 0, 1},
		"no harm":                           {many, 0, 2},
		"a recognised host":                 {`<p style="color:var(--text-strong);background:var(--card)">two</p>`, 0, 1},
		"a finding away from its cause":     {many + "<p>one</p><hr>" + many, 1, 5},
		"many texts that a script compares": {strings.Repeat("<p>one</p><p>one more</p>", 200) + comparing, 200, 4},
	} {
		lints := 0
		f := newFixer(t, replacing(`>one`, ">1"), replacing("1</p><hr>", "", atTheStart), counting(&lints))
		got, _, settled := run(f, c.code)
		if left := strings.Count(got, ">one"); left != c.left || lints > c.lints || !settled {
			t.Errorf("%s: %d left after %d lints (settled: %v), want %d after %d", name, left, lints, settled, c.left, c.lints)
		}
	}
}

func TestTheSearchHeedsARuleThatObjectsOnlyToItsAnswer(t *testing.T) {
	f := newFixer(t, replacing("one", "1"), replacing("two", "2"), replacing("three", "3"),
		replacing(" 3", "", atTheStart), replacing("2 three", "", atTheStart))
	if got, _, _ := run(f, "<p>one two three</p>"); got != "<p>1 two three</p>" {
		t.Errorf("got %s", got)
	}
}

func TestASearchThatIsCutShortStillSettles(t *testing.T) {
	defer func(usual int) { workLimit = usual }(workLimit)
	workLimit = 400 << 10
	f := newFixer(t, replacing("one", "1"), replacing("1st", "", atTheStart))
	fixed, _, settled := run(f, "<p>"+strings.Repeat("one onest ", 1000)+"</p>")
	if again, _, _ := run(f, fixed); !settled || again != fixed || strings.Contains(fixed, "1st") {
		t.Errorf("settled: %v, stable: %v", settled, again == fixed)
	}
}

func TestWithheldFixesAreTriedOnlyInTheFirstAndLastRounds(t *testing.T) {
	lints, objector := 0, forbidding("1st")
	check := objector.Check
	objector.Check = func(p *engine.Pass) { lints++; check(p) }
	f := newFixer(t, replacing("one", "1"), replacing("a -", "A -"), replacing(" - ", " -- "), replacing("- b", "- B"), objector)
	withheld := strings.Repeat("<p>onest</p>", 20)
	const search = 2 * 20 // the most tries that bisection takes
	if got, _, _ := run(f, withheld+"<p>a - b</p>"); got != withheld+"<p>A -- B</p>" || lints >= 3*search {
		t.Errorf("%d lints, which is more than two searches; got %s", lints, got)
	}
}

func TestAWithheldFixIsAppliedOnceItIsHarmless(t *testing.T) {
	f := newFixer(t, replacing("one", "1"), replacing("a -", "A -"), replacing("- b", "- B"), forbidding("1, . - b"))
	if got, _, _ := run(f, "<p>one, a - b</p>"); got != "<p>1, A - B</p>" {
		t.Errorf("got %s", got)
	}
}

func TestFixingStopsWhenItsWorkIsSpent(t *testing.T) {
	f := newFixer(t, replacing("a -", "A -"), replacing(" - ", " -- "), replacing("- b", "- B"))
	if got, _, _ := run(f, "<p>a - b</p>"); got != "<p>A -- B</p>" {
		t.Fatalf("with the usual limit, got %s", got)
	}
	defer func(usual int) { workLimit = usual }(workLimit)
	workLimit = 1 << 10
	if got, _, settled := run(f, "<p>a - b</p>"); got != "<p>A - b</p>" || !settled {
		t.Errorf("got %s, settled: %v; want the first round only, and no further pass", got, settled)
	}
}

func TestAColorThatEndsNoFindingIsNotWritten(t *testing.T) {
	swap := replacing("teal|pink", "")
	swap.Check = func(p *engine.Pass) {
		other := map[bool]string{true: "pink", false: "teal"}[strings.Contains(p.Code, "teal")]
		replacing("teal|pink", other, func(p *engine.Problem) { p.Plan = &engine.Plan{Stage: engine.Colors} }).Check(p)
	}
	if got, _, settled := run(newFixer(t, swap), "<p>teal</p>"); got != "<p>teal</p>" || !settled {
		t.Errorf("got %s, settled: %v", got, settled)
	}
}
