package jsontree

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"widgetlint/internal/base/span"
)

const sample = `{"a/b": [1, -2.5e3, {"c~": "x\n\u00e9\ud83d\ude00"}], "d": null, "d": true}`

func parse(text string) (*Value, *Error) { return NewParser(text, 0).Next() }

func TestPointersLeadBackToEachValue(t *testing.T) {
	root, err := parse(sample)
	if err != nil {
		t.Fatal(err)
	}
	var pointers []string
	for _, v := range root.All() {
		pointers = append(pointers, Pointer(root.StepsTo(v.Start)))
	}
	if want := []string{"", "/a~1b", "/a~1b/0", "/a~1b/1", "/a~1b/2", "/a~1b/2/c~0", "/d", "/d"}; !slices.Equal(pointers, want) {
		t.Errorf("got %q", pointers)
	}
	if got := root.At("/a~1b/2/c~0").Str(); got != "x\né😀" {
		t.Errorf("got %q", got)
	}
	if root.At("/d").Raw != "true" || root.At("/a~1b/3") != nil || root.At("/e/f") != nil {
		t.Error("the last duplicate must win, and what is absent be nil")
	}
}

func TestPrefixesAreUnfinished(t *testing.T) {
	whole, _ := parse(sample)
	for n := range len(sample) {
		root, err := parse(sample[:n])
		if err == nil || !err.Unfinished {
			t.Fatalf("%q gives %v", sample[:n], err)
		}
		if root == nil {
			continue
		}
		for _, v := range root.All() {
			if steps := whole.StepsTo(v.Start); !v.Open && steps[len(steps)-1].Value.Raw != v.Raw {
				t.Errorf("in %q, %s counts as finished", sample[:n], v.Raw)
			}
		}
	}
}

func repaired(text string) string {
	for _, e := range slices.Backward(Repair(text, 0)) {
		text = text[:e.Start] + e.Text + text[e.End:]
	}
	return text
}

func TestErrorsAndRepairs(t *testing.T) {
	for _, c := range []struct{ text, reason, repaired string }{
		{`{"a": [1,], "b": ",]",}`, "a comma comes before", `{"a": [1], "b": ",]"}`},
		{"[\"a\nb\"]", "raw line break", `["a\nb"]`},
		{"[\"a\tb\"]", "raw tab", `["a\tb"]`},
		{`["it\'s"]`, "no JSON escape", ""},
		{`{"a": "say "hi""}`, "a quote inside", ""},
		{`[1,,]`, "a comma", ""},
		{"{\"a\": [1,]\n{}}", "a comma", ""},
		{strings.Repeat("[", MaxDepth+2), "deeper than the limit", ""},
	} {
		if _, err := parse(c.text); err == nil || !strings.Contains(err.Reason, c.reason) {
			t.Errorf("%.20q gives %v", c.text, err)
		}
		if got := repaired(c.text); c.repaired != "" && got != c.repaired || c.repaired == "" && got != c.text {
			t.Errorf("%.20q is repaired to %q", c.text, got)
		}
	}
}

func TestContentMapsBackThroughEscapes(t *testing.T) {
	const text = `["a\"\u00e9b"]`
	root, _ := parse(text)
	content := root.Items[0].Content(span.Plain(text))
	if at := strings.Index(content.Value, "é"); content.Value != `a"éb` || content.Span(at, at+len("é")).Of(text) != `\u00e9` {
		t.Errorf("got %q", content.Value)
	}
}

func TestEscapeKeepsTheWritersStyle(t *testing.T) {
	for written, want := range map[string]string{`"<a>"`: `</é>\n`, `"<\/a>"`: `<\/é>\n`, `"\u003ca"`: `\u003c/\u00e9\u003e\n`} {
		v, _ := parse(written)
		if got := Escape("</é>\n", v.EscapeStyle()); got != want {
			t.Errorf("after %s: got %s, want %s", written, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{sample, `[1,]`, `{"a": "\ud83d`, "[\"a\nb\"] 2"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parser := NewParser(text, 0)
		root, err := parser.Next()
		if valid := err == nil && !parser.More(); valid != json.Valid([]byte(text)) && (err == nil || !err.TooDeep) {
			t.Fatalf("valid is %v, unlike in encoding/json", valid)
		}
		if fixedText := repaired(text); fixedText != text {
			if _, err := parse(fixedText); err != nil {
				t.Fatalf("the repair %q gives %v", fixedText, err)
			}
		}
		if root == nil {
			return
		}
		for _, v := range root.All() {
			if v.Raw != v.Of(text) || !root.Contains(v.Span) {
				t.Fatalf("%q is not at %v", v.Raw, v.Span)
			}
			if v.Kind == String {
				if content := v.Content(span.Plain(text)); !v.Open && utf8.ValidString(text) && content.Value != v.Str() {
					t.Fatalf("the content is %q, and the string %q", content.Value, v.Str())
				}
			}
		}
	})
}
