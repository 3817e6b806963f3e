package script

import (
	"slices"
	"strings"
	"testing"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/markup"
)

func read(code string) (*Scripts, error) {
	doc, err := markup.Parse(span.Plain("<script>"+code+"</script>"), nil)
	if err != nil {
		return nil, err
	}
	return Read(doc)
}

func mustRead(t *testing.T, code string) *Scripts {
	t.Helper()
	all, err := read(code)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestSlashes(t *testing.T) {
	for code, comments := range map[string]int{
		"a=b/c/d//x": 1, "a=(b)/2/*x*/": 1, "a.default/2//x": 1, "a++/2//x": 1,
		`if(a)/\/*/.test(b)`: 0, `return/[//]/`: 0, `{}/\//.test(a)`: 0, "`//${a/*x*/}//`": 1,
	} {
		if got := len(mustRead(t, code).All[0].Comments); got != comments {
			t.Errorf("%s has %d comments, want %d", code, got, comments)
		}
	}
}

func TestTexts(t *testing.T) {
	for code, want := range map[string][]string{
		`'a\x41\u{42}\ud83d\ude00\''`: {"aAB😀'"},
		"'a'+f(1,'x')+`b${c}d`":       {"a_b_d"},
		"`a${b?1:c?'2':d}`":           {"a1", "a2", "a_"},
		"(a||'b')+'c'\nnext()":        {"bc", "_c"},
	} {
		s := mustRead(t, code).All[0]
		var got []string
		for _, text := range s.Texts(s.Expression(0)) {
			got = append(got, strings.ReplaceAll(text.Value, Hole, "_"))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s reads as %q, want %q", code, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("o.innerHTML=`<p style='a:${b?1:'\\x41'}'>`+c;o.style.top=/[/]/;new Chart(a,{font:{weight:7}})//d")
	f.Fuzz(func(t *testing.T, code string) {
		all, err := read(code)
		if err != nil {
			return
		}
		size := len("<script></script>") + len(code)
		for _, s := range all.All {
			if fault := s.Syntax().Error; fault != nil && (fault.Span.Len() < 0 || fault.Span.End > size) {
				t.Fatalf("error at %v", fault.Span)
			}
			for i := range min(len(s.Tokens), 200) {
				for _, text := range s.Texts(s.Expression(i)) {
					if at := text.Whole(); at.Len() < 0 || at.End > size {
						t.Fatalf("%q at %v", text.Value, at)
					}
				}
			}
		}
	})
}
