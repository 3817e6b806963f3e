package script

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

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

// TestFreeNames holds the scopes to those of the strict parser.
func TestFreeNames(t *testing.T) {
	sources := []string{
		"var {a,b:[c=d,...e],[f]:g}=h;a+c+e+g+b", "for(const k in o)for(let [i,j] of k)i+j+z;k",
		"class A extends B{static x=y;get m(){return A+q}#p(){}static{r}}", "l:for(;;){break l}try{}catch({m}){m+n}finally{m}",
		"a=function f(p=q,...r){f+p+r};f", "x=async(a,{b})=>a+b+c;y=async d=>d+e",
		"o={a,b:c,[d]:1,e(f){f+g},get:h,async *i(){yield j}}",
		"a?.b?.[c]?.(d);new e.f(g).h;t`${u}v${w}`", "switch(a){case b:let c;c;default:d}do e;while(f)", "a\n++b\nlet c=d\n;[e]=[f]",
		"import a,{b as c,d} from 'x';import * as e from 'y';a+b+c+d+e;export const f=g;export {f}",
		"if(a)/b/.test(c);else d=e/f/g",
	}
	paths, _ := filepath.Glob("../../../testdata/*/*/*.html")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if _, code, found := strings.Cut(string(data), "<script>"); found {
			code, _, _ = strings.Cut(code, "</script>")
			sources = append(sources, code)
		}
	}
	for _, code := range sources {
		tree, err := js.Parse(parse.NewInputString(code), js.Options{})
		if err != nil {
			t.Fatalf("%.60s: %v", code, err)
		}
		var got, want []string
		for _, v := range tree.Undeclared {
			want = append(want, string(v.Data))
		}
		for _, v := range mustRead(t, code).Variables {
			if v.Decl == nil && slices.ContainsFunc(slices.Concat(v.Reads, v.Writes), func(n *Node) bool { return n.Kind == Ident }) {
				got = append(got, v.Name)
			}
		}
		if strings.HasPrefix(code, "import") { // the strict parser does not declare what is imported
			want = []string{"b", "g"}
		}
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("%.60s has the free names %v, want %v", code, got, want)
		}
	}
}

func TestLongChainsAreCutShort(t *testing.T) {
	for _, link := range []string{".b", "-b", "?b:c", "=b", "()", "=>b", "`c`", ";if(a)b;else c"} {
		all := mustRead(t, "a"+strings.Repeat(link, 50_000))
		deepest := 0
		for i := range all.All[0].Tokens {
			if i%1000 == 0 {
				depth := 0
				for n := all.All[0].NodeAt(i); n != nil; n = n.Parent {
					depth++
				}
				deepest = max(deepest, depth)
			}
		}
		if deepest > 2*maxTreeDepth {
			t.Errorf("a chain of %q is %d deep", link, deepest)
		}
	}
}
