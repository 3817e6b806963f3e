package baseline

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"widgetlint"
	"widgetlint/rules"
)

var everything = Scope{Runs: func(string) bool { return true }}

func lint(t testing.TB, name, text string, only ...string) rules.Result {
	t.Helper()
	r, err := widgetlint.Lint(name, []byte(text), widgetlint.Options{Select: only})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// accept returns a file's part of a baseline that holds the findings of r, after a trip through the format.
func accept(t testing.TB, r rules.Result, scope Scope) *File {
	t.Helper()
	f, files := &File{&Baseline{linted: map[string]linted{}}, "a", scope}, contents{}
	f.Accept(&r)
	f.baseline.merge(files)
	var err error
	if f.baseline.files, err = parse(files.format("\n"), false); err != nil {
		t.Fatal(err)
	}
	return f
}

func placesOf(r rules.Result) string {
	var places []string
	for _, f := range r.Findings {
		places = append(places, fmt.Sprintf("%d:%d", f.Line, f.Column))
	}
	return strings.Join(places, " ")
}

func TestOnlyNewFindingsAreLeft(t *testing.T) {
	const sales, costs = `<p style="font-weight:700">Sales</p>` + "\n", `<p style="font-weight:700">Costs</p>` + "\n"
	svg := func(shapes string) string { return "<svg viewBox=\"0 0 680 200\">\n" + shapes + "</svg>" }
	label := func(y int, text string) string { return fmt.Sprintf("<text x=\"9\" y=\"%d\">%s</text>\n", y, text) }
	script := func(code string) string { return "<script>" + code + "</script>" }
	const faint = "<style>b{color:#eee;background:#fff}</style>"
	bold := func(weight int, ids ...string) (text string) {
		for _, id := range ids {
			text += fmt.Sprintf("<p id=%s style=font-weight:%d>%[1]s</p>\n", id, weight)
		}
		return text
	}
	long := `<p style="font-weight:700;` + strings.Repeat("margin:0;", 50) + `">`
	for _, c := range []struct{ name, rule, old, now, want string }{
		{"moved", "font-weight", sales + costs, "\n\n<p>New</p>\n" + costs + sales, ""},
		{"formatted", "font-weight", sales, "<P\r\n\tSTYLE='FONT-WEIGHT: 700;'\r\n>\r\n\tSales\r\n</P>\r\n", ""},
		{"edited all around", "font-weight", sales, `<i>a</i><h2 id="b" style="margin:0;font-weight:700;padding:0">Turnover</h2>`, ""},
		{"twin below", "font-weight", sales, sales + costs, "2:11"},
		{"twin above", "font-weight", sales, costs + sales, "1:11"},
		{"twin on the same line", "font-weight", sales, strings.TrimSpace(costs) + sales, "1:11"},
		{"twin with a long tag", "font-weight", long + "a</p>", long + "b</p>\n" + long + "a</p>", "1:11"},
		{"twin, and an edit of the old one", "font-weight", sales, costs + `<p id="a" style="font-weight:700">Sales</p>`, "1:11"},
		{"exact copy", "font-weight", sales + sales, sales + sales + sales, "3:11"},
		{
			"twin rule, and an edit of the old one", "font-weight", "<style>\n.a{font-weight:700;top:0}</style>",
			"<style>\n.b{font-weight:700;top:0}\n.a{font-weight:700;top:1px}</style>", "2:4",
		},
		{"twin rule above", "font-weight", "<style>\n.a{font-weight:700}</style>", "<style>\n.b{font-weight:700}\n.a{font-weight:700}</style>", "2:4"},
		{"twin rule below", "font-weight", "<style>\n.a{font-weight:700}</style>", "<style>\n.a{font-weight:700}\n.b{font-weight:700}</style>", "3:4"},
		{
			"twin statement", "no-hardcoded-color", "<p id=a>a</p><script>\na.style.color='#333';</script>",
			"<p id=a>a</p><script>\nb.style.color='#333';\na.style.color='#333';</script>", "2:16",
		},
		{"another value", "font-weight", sales, strings.Replace(sales, "700", "800", 1), "1:11"},
		{"label moved", "text-class", svg(label(20, "One") + label(50, "Two")), svg(label(25, "One") + label(55, "Two")), ""},
		{"label reworded", "text-class", svg(label(20, "One")), svg(label(20, "Uno")), ""},
		{"label replaced", "text-class", svg(label(20, "One")), svg(label(90, "Nine")), "2:1"},
		{"label moved, and a new one", "text-class", svg(label(20, "One")), svg(label(90, "Nine") + label(25, "One")), "2:1"},
		{"comment reworded", "no-comment", "<p>a</p><!-- one --><p>b</p>", "<p>a</p><!-- uno --><p>b</p>", ""},
		{"comment elsewhere", "no-comment", "<p>a</p><!-- one --><p>b</p>", "<!-- two --><p>a</p><p>b</p>", "1:1"},
		{"another syntax error at the same token", "script-syntax", script("const total = ;"), script("draw(1, 2 +;"), "1:20"},
		{"another syntax error at the same word", "script-syntax", script("a = const b"), script("f(const c)"), "1:11"},
		{"another bracket left open", "script-syntax", script("if (a) { b();"), script("function c() { d();"), "1:28"},
		{"syntax error with code before it", "script-syntax", script("const total = ;"), script("let a;const total = ;"), ""},
		{"syntax error with code after it", "script-syntax", script("const total = ;"), script("const total = ;draw()"), ""},
		{
			"the same tag around another text", "text-contrast", faint + "<b>Oak</b><i>Elm</i>", faint + "<i>Oak</i><b>Elm</b>",
			"1:55",
		},
		{"an edited tag with another fault", "text-contrast", `<b style="color:#bbb">Oak</b>`, `<b style="color:#eee">Oak</b>`, "1:1"},
		{"label reworded beside an edit", "text-overlap", svg(label(20, "One") + label(22, "Two")), svg(label(20, "Uno") + label(22, "Dos")), ""},
		{"another widget with one value in common", "font-weight", bold(700, "a"), bold(700, "w") + bold(800, "x", "y", "z"), "1:15 2:15 3:15 4:15"},
		{"everything edited", "font-weight", bold(700, "a", "b", "c", "d"), bold(700, "w", "x", "y", "z"), ""},
		{
			"ramps reordered", "max-color-ramps", svg(`<g class="c-blue"/><g class="c-teal"/><g class="c-pink"/><g class="c-coral"/>`),
			svg(`<g class="c-coral"/><g class="c-blue"/><g class="c-teal"/><g class="c-pink"/>`), "",
		},
	} {
		old, now := lint(t, "a.html", c.old, c.rule), lint(t, "a.html", c.now, c.rule)
		if len(old.Findings) == 0 || len(now.Findings) == 0 {
			t.Errorf("%s: no findings", c.name)
		}
		if accept(t, old, everything).Filter(&now); placesOf(now) != c.want {
			t.Errorf("%s: got %q, want %q", c.name, placesOf(now), c.want)
		}
	}
}

func TestWidgetInAReplyIsKnownByItsCode(t *testing.T) {
	fence := func(title, code string) string {
		return fmt.Sprintf("```show-widget\n{\"title\":%q,\"widget_code\":\"%s\"}\n```\n", title, code)
	}
	const code, escaped = `<p style=\"font-weight:700\">a</p>`, `\n\u003cp style=\"font-weight:\t700\">a</p>`
	now := lint(t, "a.md", fence("new", code)+fence("old", escaped), "font-weight")
	accept(t, lint(t, "a.md", fence("old", code), "font-weight"), everything).Filter(&now)
	if len(now.Findings) != 1 || now.Findings[0].Widget != "new" {
		t.Errorf("got %+v", now.Findings)
	}
}

func TestWhatMayChangeInAFinding(t *testing.T) {
	type change func(*rules.Finding)
	same := func(*rules.Finding) {}
	broken := func(f *rules.Finding) { f.Impact = rules.Broken }
	inBrowser := func(f *rules.Finding) { f.State = &rules.State{} }
	for name, c := range map[string]struct {
		old, now    change
		left, stale int
	}{
		"reworded":                 {same, func(f *rules.Finding) { f.Message, f.Hint = "too heavy", "lighten it" }, 0, 0},
		"configured":               {same, func(f *rules.Finding) { f.Severity = rules.Warning }, 0, 0},
		"milder":                   {broken, same, 0, 0},
		"worse":                    {same, broken, 1, 1},
		"a run's, without browser": {inBrowser, same, 1, 0},
	} {
		const text = `<p style="font-weight:700">a</p>`
		old, now := lint(t, "a.html", text), lint(t, "a.html", text)
		c.old(&old.Findings[0])
		c.now(&now.Findings[0])
		if accept(t, old, everything).Filter(&now); len(now.Findings) != c.left || now.Stale != c.stale {
			t.Errorf("%s: %d left and %d stale", name, len(now.Findings), now.Stale)
		}
	}
}

func TestUpdateWithoutBrowserKeepsWhatARunFound(t *testing.T) {
	static, run := record{entry{identity: identity{rule: "too-wide"}}, 1}, record{entry{identity: identity{rule: "too-wide", browser: true}}, 2}
	for browser, want := range map[bool]Change{false: {Removed: 1, Total: 2}, true: {Removed: 3}} {
		b := Baseline{linted: map[string]linted{"a": {scope: Scope{everything.Runs, browser}}}}
		if got := b.merge(contents{"a": {static, run}}); got != want {
			t.Errorf("with browser %v: got %+v, want %+v", browser, got, want)
		}
	}
}

// Users keep baselines like this one, so neither the format nor a hash may change within a version.
func TestFrozenBaselineStillHolds(t *testing.T) {
	b, err := open("frozen", "testdata/version-1.txt", false)
	if err != nil {
		t.Fatal(err)
	}
	frozenRules := []string{"font-weight", "no-comment", "no-hardcoded-color", "script-syntax", "text-class"}
	for _, path := range []string{"widgets/card.html", "widgets/two words.md"} {
		text, err := os.ReadFile("testdata/" + path)
		if err != nil {
			t.Fatal(err)
		}
		got := accept(t, lint(t, path, string(text), frozenRules...), everything).baseline.files["a"]
		withoutWording := func(records []record) []record { // a release may reword a message
			for i := range records {
				records[i].context[wording] = 0
			}
			return records
		}
		if want := b.files[path]; len(want) == 0 || !slices.Equal(withoutWording(got), withoutWording(want)) {
			t.Errorf("%s: got %+v, want %+v", path, got, want)
		}
	}
	if r := b.files["widgets/zoom.html"]; len(r) != 2 || !r[0].browser || !r[0].broken || r[1].count != 3 {
		t.Errorf("got %+v", r)
	}
}

const (
	head = header + "1\n"
	line = "a.html font-weight guideline 0123abcd-0123456789abcdef01234567\n"
)

func TestBadBaselinesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "is empty",
		"# a note\n":                    "not a baseline",
		`{"version":1}`:                 "line 1: it is not a baseline",
		line:                            "not a baseline",
		header + "2\nanything\n":        "version 2, and this widgetlint reads version 1",
		head + "<<<<<<< HEAD\n" + line:  "line 2: it has a merge conflict",
		head + line + line[:40]:         "line 3: it is damaged",
		head + line[7:]:                 "damaged",
		head + `"a` + line:              "damaged",
		head + "\x00" + line:            "damaged",
		head + line[:len(line)-1] + "0": "damaged",

		head + strings.Replace(line, "\n", " x0", 1):                    "damaged",
		head + strings.Replace(line, "\n", " x99999999999999999999", 1): "damaged",
		head + strings.Replace(line, "guideline", "mild", 1):            "damaged",
		head + strings.Replace(line, "abcd", "abcz", 1):                 "damaged",
	} {
		if _, err := parse([]byte(text), false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestEncodingOrderAndRepeatsMakeNoDifference(t *testing.T) {
	other := "b" + line
	clean := head + line + other
	want, _ := parse([]byte(clean), false)
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"),
		"\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		head + other + line + head + other,
	} {
		if got, err := parse([]byte(text), false); err != nil || len(want) != 2 || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(head+line+`"a b\n" r broken,browser 0123abcd-0123456789abcdef01234567 x2`), "#a")
	f.Add([]byte("<<<<<<< a\n"+head+"=======\n"+line+">>>>>>> b\n"), "a\xff\u2028 \n")
	f.Fuzz(func(t *testing.T, data []byte, path string) {
		files, err := parse(data, true)
		if err != nil {
			return
		}
		if path != "" {
			files[path] = []record{{entry{identity: identity{rule: "r"}}, 1}}
		}
		written := files.format("\n")
		if again, err := parse(written, false); err != nil || !maps.EqualFunc(files, again, slices.Equal) {
			t.Fatalf("%v after writing %q", err, written)
		}
	})
}

// BenchmarkReadAndWrite goes from the size of a team's baseline to 100 times that.
func BenchmarkReadAndWrite(b *testing.B) {
	for _, lines := range []int{20_000, 200_000, 2_000_000} {
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			data := bytes.NewBufferString(head)
			for i := range lines {
				fmt.Fprintf(data, "widgets/card-%d.html no-hardcoded-color guideline %08x-%024x\n", i/100, i, i)
			}
			for b.Loop() {
				files, err := parse(data.Bytes(), false)
				if err != nil {
					b.Fatal(err)
				}
				files.format("\n")
			}
		})
	}
}
