package e2e

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"widgetlint"
)

const a2uiCreate = `{"version": "v0.9", "createSurface": {"surfaceId": "s", ` +
	`"catalogId": "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"}}` + "\n"

func a2uiUpdate(components ...string) string {
	return `{"version": "v0.9", "updateComponents": {"surfaceId": "s", "components": [` + strings.Join(components, ", ") + "]}}\n"
}

func a2uiCases(t testing.TB) []testCase {
	return slices.DeleteFunc(loadCases(t), func(c testCase) bool { return c.set != "a2ui" || c.options.Partial })
}

func sameFinding(a widgetlint.Finding) func(widgetlint.Finding) bool {
	return func(b widgetlint.Finding) bool {
		return a.Rule == b.Rule && a.Line == b.Line && a.Column == b.Column && a.Message == b.Message
	}
}

func TestA2UIFindingsPointAtTheValue(t *testing.T) {
	for _, c := range []struct{ component, marked, path, message string }{
		{`{"id": "root", "component": "Txet", "text": "Hi"}`, `"Txet"`, "/components/0/component",
			`unknown component "Txet"; did you mean "Text"?`},
		{`{"id": "root", "component": "Text", "text": 3}`, `3`, "/components/0/text",
			`"text" of Text must be a string, {"path": …} or {"call": …}, not 3`},
		{`{"id": "root", "component": "Text", "text": "é", "a/b": 1}`, `"a/b"`, "/components/0/a~1b", `Text has no property "a/b"`},
		{`{"id": "root", "component": "Card"}`, `{"id": "root", "component": "Card"}`, "/components/0", `Card lacks "child"`},
		{`{"id": "root", "component": "Row", "children": ["a\nb"]}`, `"a\nb"`, "/components/0/children/0",
			`"root" has the child "a b", which no component defines`},
	} {
		findings := newLinter(t, widgetlint.Options{}).Lint("a.jsonl", []byte(a2uiCreate+a2uiUpdate(c.component))).Findings
		if len(findings) != 1 {
			t.Fatalf("%s gives:%s", c.component, describe(findings))
		}
		f := findings[0]
		got := []string{f.Excerpt.Line().Marked, f.Path, f.Message, f.SurfaceID, f.Version}
		if want := []string{c.marked, c.path, c.message, "s", "v0.9"}; !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestA2UIStreamIsOneWidgetInFileOrder(t *testing.T) {
	reply := "<a2ui-json>" + a2uiCreate + a2uiUpdate(`{"id": "root", "component": "Card", "child": "gone"}`) + "</a2ui-json>\n" +
		"```show-widget\n" + `{"title": "t", "widget_code": "<p style='font-weight:700'>Hi</p>"}` + "\n```\n" +
		"```json\n" + a2uiCreate + "```\n"
	l := newLinter(t, widgetlint.Options{Select: []string{"a2ui-reference", "font-weight", "a2ui-order"}})
	result := l.Lint("a.md", []byte(reply))
	if result.Widgets != 2 || !slices.Equal(ruleIDs(result.Findings), []string{"a2ui-reference", "font-weight", "a2ui-order"}) {
		t.Fatalf("%d widgets:%s", result.Widgets, describe(result.Findings))
	}
	if related := result.Findings[2].Related; len(related) != 1 || related[0].Line != 1 {
		t.Errorf("the first creation is given as %v", related)
	}
}

func TestA2UIPartialFindingsAreFinal(t *testing.T) {
	for _, c := range a2uiCases(t) {
		whole := newLinter(t, c.options).Lint(c.name, c.content).Findings
		c.options.Partial = true
		l := newLinter(t, c.options)
		for n := range len(c.content) + 1 {
			result := l.Lint(c.name, c.content[:n])
			if len(result.Errors) > 0 ||
				slices.ContainsFunc(result.Findings, func(f widgetlint.Finding) bool {
					return !slices.ContainsFunc(whole, sameFinding(f))
				}) {
				t.Errorf("%s: the first %d bytes give %v%s\nand all of it:%s", c.name, n, result.Errors,
					describe(result.Findings), describe(whole))
				break
			}
		}
	}
}

func TestA2UIStreamsEachFindingOnce(t *testing.T) {
	for _, c := range a2uiCases(t) {
		l := newLinter(t, c.options)
		var streamed []widgetlint.Finding
		for result := range l.Stream(c.name, iotest.OneByteReader(bytes.NewReader(c.content))) {
			streamed = append(streamed, result.Findings...)
		}
		if whole := l.Lint(c.name, c.content).Findings; len(streamed) != len(whole) {
			t.Errorf("%s streams:%s\nand whole gives:%s", c.name, describe(streamed), describe(whole))
		}
	}
}

func TestA2UILinterIsShared(t *testing.T) {
	l := newLinter(t, widgetlint.Options{Catalogs: []string{"../../testdata/a2ui/shop.json", "../../testdata/a2ui/menu.json"}})
	cases := a2uiCases(t)
	var outputs [4]string
	var group sync.WaitGroup
	for i := range outputs {
		group.Go(func() {
			for _, c := range cases {
				outputs[i] += describe(l.Lint(c.name, c.content).Findings)
			}
		})
	}
	group.Wait()
	if len(slices.Compact(outputs[:])) != 1 {
		t.Error("concurrent runs differ")
	}
}

// largeStream is an input on which a careless step would take quadratic or exponential time.
type largeStream struct {
	name, text string
	findings   int
}

func largeStreams(n int) []largeStream {
	each := func(format string) (list []string) {
		for i := range n {
			list = append(list, fmt.Sprintf(format, i, i+1))
		}
		return list
	}
	root := func(idFormat string) string {
		return `{"id": "root", "component": "Column", "children": [` + strings.Join(each(idFormat), ", ") + "]}"
	}
	texts := each(`{"id": "c%[1]d", "component": "Text", "text": "Row %[2]d"}`)
	chain := append(each(`{"id": "c%d", "component": "Card", "child": "c%d"}`),
		`{"id": "root", "component": "Card", "child": "c0"}`)
	var apart strings.Builder
	for _, text := range texts {
		apart.WriteString(a2uiUpdate(text))
	}
	const depth = 200
	nested := strings.Repeat(`{"call": "not", "args": {"value": `, depth) + "3" + strings.Repeat("}}", depth)
	legacy := func(components ...string) string {
		return `{"surfaceUpdate": {"surfaceId": "s", "components": [` + strings.Join(components, ", ") + "]}}\n" +
			`{"beginRendering": {"surfaceId": "s", "root": "c0"}}` + "\n" +
			`{"dataModelUpdate": {"surfaceId": "s", "contents": [{"key": "a` + strings.Repeat(".a", 2*n) + `", "valueNumber": 1}]}}`
	}
	templates := each(`{"id": "c%d", "component": {"List": {"children": ` +
		`{"template": {"componentId": "c%d", "dataBinding": "a"}}}}}`)
	plainPaths := each(`{"id": "c%[1]d", "component": "Text", "text": "Row ${/n%[2]d}"}`)
	return []largeStream{
		{"v0.8 templates", legacy(append(templates, fmt.Sprintf(`{"id": "c%d", "component": {"Divider": {}}}`, n))...), 1},
		{"plain paths", a2uiCreate + a2uiUpdate(append(plainPaths, root(`"c%[1]d"`))...), n},
		{"one message", a2uiCreate + a2uiUpdate(append(texts, root(`"c%[1]d"`))...), 0},
		{"a message each", a2uiCreate + a2uiUpdate(root(`"c%[1]d"`)) + apart.String(), 0},
		{"chain", a2uiCreate + a2uiUpdate(append(chain, fmt.Sprintf(`{"id": "c%d", "component": "Divider"}`, n))...), 1},
		{"ring", a2uiCreate + a2uiUpdate(append(chain, fmt.Sprintf(`{"id": "c%d", "component": "Card", "child": "root"}`, n))...), 1},
		{"all dangling", a2uiCreate + a2uiUpdate(append(texts, root(`"missing-%[1]d-child"`))...), 2 * n},
		{"all rejected", a2uiCreate +
			a2uiUpdate(append(each(`{"id": "c%[1]d", "component": "Text", "txet": "%[2]d"}`), root(`"c%[1]d"`))...), n},
		{"all broken", a2uiCreate + strings.ReplaceAll(apart.String(), "]}}", "]}"), n},
		{"commas on one line", a2uiCreate + a2uiUpdate(root(`"c%[1]d"`)) + strings.ReplaceAll(apart.String(), "]}}\n", ",]}} "), n},
		{"nested calls", a2uiCreate + a2uiUpdate(`{"id": "root", "component": "CheckBox", "label": "A", "value": `+nested+"}"), 3},
	}
}

func TestA2UILargeStreams(t *testing.T) {
	l := newLinter(t, widgetlint.Options{})
	for _, s := range largeStreams(2000) {
		if result := l.Lint("a.json", []byte(s.text)); len(result.Findings) != s.findings || result.Errors != nil {
			t.Errorf("%s gives %d findings and %v, not %d", s.name, len(result.Findings), result.Errors, s.findings)
		}
	}
}

func BenchmarkA2UI(b *testing.B) {
	l := newLinter(b, widgetlint.Options{})
	for _, s := range largeStreams(20000) {
		b.Run(s.name, func(b *testing.B) {
			b.SetBytes(int64(len(s.text)))
			for b.Loop() {
				l.Lint("a.json", []byte(s.text))
			}
		})
	}
}

func FuzzA2UI(f *testing.F) {
	for _, c := range a2uiCases(f) {
		f.Add(c.content, strings.HasSuffix(c.name, ".md"))
	}
	options := widgetlint.Options{Catalogs: []string{"../../testdata/a2ui/shop.json", "../../testdata/a2ui/menu.json"}}
	l := newLinter(f, options)
	options.Partial = true
	partial := newLinter(f, options)
	f.Fuzz(func(t *testing.T, content []byte, reply bool) {
		name := "a.json"
		if reply {
			name = "a.md"
		}
		fixed, after := l.Fix(name, content, widgetlint.SafeFixes)
		for _, result := range []widgetlint.Result{l.Lint(name, content), partial.Lint(name, content), after} {
			if text := fmt.Sprint(result.Errors); strings.Contains(text, "internal error") {
				t.Fatal(text)
			}
			for _, f := range result.Findings {
				if strings.HasPrefix(f.Rule, "a2ui-") &&
					(f.Hint == "" || f.Version == "" || !strings.HasPrefix(f.Path, "/") || strings.Contains(f.Message, "\n")) {
					t.Fatalf("%+v", f)
				}
			}
		}
		if again, _ := l.Fix(name, fixed, widgetlint.SafeFixes); !bytes.Equal(again, fixed) {
			t.Fatalf("a second fix changed %q to %q", fixed, again)
		}
	})
}
