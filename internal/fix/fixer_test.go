package fix

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/input"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

// replacing returns a rule that reports each match of a pattern. adjust may change the problem, which has a safe fix.
func replacing(pattern, text string, adjust ...func(*engine.Problem)) engine.Enabled {
	check := func(p *engine.Pass) {
		for _, at := range regexp.MustCompile(pattern).FindAllStringIndex(p.Code, -1) {
			s := span.Span{Start: at[0], End: at[1]}
			problem := engine.Problem{Span: s, Message: pattern, Fix: edit.Replace(s, text), Safe: true}
			for _, change := range adjust {
				change(&problem)
			}
			p.Report(problem)
		}
	}
	return engine.Enabled{Rule: &engine.Rule{Rule: rules.Rule{ID: pattern}, Check: check}, Level: rules.Error}
}

func forbidding(pattern string) engine.Enabled {
	return replacing(pattern, "", func(p *engine.Problem) { p.Fix = nil })
}

func newFixer(t *testing.T, enabled ...engine.Enabled) Fixer {
	t.Helper()
	host, err := spec.LoadHost(spec.DefaultHost)
	if err != nil {
		t.Fatal(err)
	}
	return Fixer{Engine: &engine.Engine{Rules: enabled, Env: style.NewHost(host).Env()}, Wanted: func(string) bool { return true }}
}

func widgetOf(code string) *input.Widget {
	return &input.Widget{Place: input.Place{Text: span.Plain(code)}, Carrier: input.File}
}

func run(f Fixer, code string) (fixed string, ended int, settled bool) {
	o := f.Fix(widgetOf(code))
	return o.Edits.Apply(code), o.Ended, !o.Unsettled
}

func TestFixer(t *testing.T) {
	together := &engine.Plan{}
	grouped := func(p *engine.Problem) { p.Plan = together }
	for name, c := range map[string]struct {
		rules      []engine.Enabled
		code, want string
		ended      int
	}{
		"every fix is applied": {
			[]engine.Enabled{replacing("one", "1"), replacing("two", "2")}, "<p>one two one</p>", "<p>1 2 1</p>", 3,
		},
		"an overlapping fix waits a round": {
			[]engine.Enabled{replacing("one ", "1 "), replacing(" two", " 2")}, "<p>one two</p>", "<p>1 2</p>", 2,
		},
		"a fix that brings a finding is withheld alone": {
			[]engine.Enabled{replacing("one", "1"), forbidding("1st")}, "<p>one onest one</p>", "<p>1 onest 1</p>", 2,
		},
		"a group is withheld whole": {
			[]engine.Enabled{replacing("one", "1", grouped), forbidding("1st")}, "<p>one onest</p>", "<p>one onest</p>", 0,
		},
		"an old finding that moves is not new": {
			[]engine.Enabled{replacing("three", "3"), forbidding("bad")}, "<p>three bad</p>", "<p>3 bad</p>", 1,
		},
	} {
		if got, ended, settled := run(newFixer(t, c.rules...), c.code); got != c.want || ended != c.ended || !settled {
			t.Errorf("%s: got %s, ending %d findings (settled: %v), want %s and %d", name, got, ended, settled, c.want, c.ended)
		}
	}
}

func TestFixerAppliesOnlyWhatIsAskedFor(t *testing.T) {
	const code = "<p>one two three</p>"
	markUnsafe := func(p *engine.Problem) { p.Safe = false }
	f := newFixer(t, replacing("one", "1"), replacing("two", "2", markUnsafe), replacing("three", "3"))
	f.Wanted = func(rule string) bool { return rule != "three" }
	for unsafe, want := range map[bool]string{false: "<p>1 two three</p>", true: "<p>1 2 three</p>"} {
		f.Unsafe = unsafe
		if got, _, _ := run(f, code); got != want {
			t.Errorf("with unsafe fixes %v: got %s, want %s", unsafe, got, want)
		}
	}
}

// Each change is applied to the first widget, and withheld from the second, which differs in what would notice it.
func TestHarmfulFixesAreWithheld(t *testing.T) {
	for name, c := range map[string]struct{ old, new, harmless, harmful string }{
		"text becomes unreadable": {
			"#999", "#111", `<p style="background:#fff;color:#999">Sales</p>`, `<p style="background:#000;color:#999">Sales</p>`,
		},
		"a selector stops matching": {
			"<hr>", "", "<hr><p>Sales</p>", "<style>hr+p{margin:0}</style><hr><p>Sales</p>",
		},
		"a script loses its element": {
			`<hr id="a">`, "", `<hr id="a"><p>Sales</p>`, `<hr id="a"><p>Sales</p><script>a.remove()</script>`,
		},
		"a script compares the text": {
			">Go<", ">Run<", "<p>Go</p>", `<p onclick="if (this.textContent === 'Go') f()">Go</p>`,
		},
		"an image stops being XML": {
			"and", "&", "<p>a and b</p>", `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99"><desc>a and b</desc></svg>`,
		},
	} {
		f := newFixer(t, replacing(c.old, c.new))
		if got, _, _ := run(f, c.harmless); got != strings.Replace(c.harmless, c.old, c.new, 1) {
			t.Errorf("%s: the harmless change gives %s", name, got)
		}
		if got, _, _ := run(f, c.harmful); got != c.harmful {
			t.Errorf("%s: the harmful change gives %s", name, got)
		}
	}
}

func TestAFixThatNeverEndsStopsAtTheLimit(t *testing.T) {
	lengthen := func(p *engine.Problem) { p.Fix = edit.Insert(p.Span.End, "a") }
	got, ended, settled := run(newFixer(t, replacing("a+", "", lengthen)), "<p>a</p>")
	if strings.Count(got, "a") != 1+maxRounds || ended != 0 || settled {
		t.Errorf("got %s, ending %d findings (settled: %v)", got, ended, settled)
	}
}

// randomEdits returns sorted edits that do not overlap, and write only "+".
func randomEdits(random *rand.Rand, code string) (edits edit.Edits) {
	for at := random.IntN(6); at <= len(code); at += 1 + random.IntN(6) {
		end := min(at+random.IntN(3), len(code))
		edits, at = append(edits, edit.Replace(span.Span{Start: at, End: end}, strings.Repeat("+", random.IntN(4)))...), end
	}
	return edits
}

const alphabet = "abcdefghijklmnopqrstuvwxyz"

func TestHistoryComposesRounds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 500 {
		h, code := newHistory(alphabet), alphabet
		for range 3 {
			edits := randomEdits(random, code)
			h.apply(edits)
			code = edits.Apply(code)
		}
		composed := h.edits()
		if got := composed.Apply(alphabet); got != code {
			t.Fatalf("%v give %s, want %s", composed, got, code)
		}
		for _, e := range composed {
			if strings.Trim(e.Text, "+") != "" {
				t.Fatalf("%v rewrites text that no round touched", e)
			}
		}
	}
}

func TestRewindFindsWhereTextStood(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for range 500 {
		edits := randomEdits(random, alphabet)
		back := newRewind(edits)
		for at, letter := range edits.Apply(alphabet) {
			if before, old := back.origin(at); old != (letter != '+') || old && rune(alphabet[before]) != letter {
				t.Fatalf("after %v, %c at %d comes from %d (old: %v)", edits, letter, at, before, old)
			}
		}
	}
}
