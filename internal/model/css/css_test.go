package css

import (
	"reflect"
	"strings"
	"testing"
)

func values(t testing.TB, src string) []Value {
	t.Helper()
	parsed, err := Parse(src)
	if err != nil {
		t.Fatal(err)
	}
	return parsed.Values
}

func outline(b Block) (s string) {
	for _, d := range b.Declarations {
		if s += d.Property + ":" + Format(d.Values); d.Important {
			s += "!"
		}
		s += ";"
	}
	for _, r := range b.Rules {
		s += r.At + "<" + Format(r.Prelude) + ">{" + outline(r.Block) + "}"
	}
	return s
}

func TestBlocksRecoverAsInABrowser(t *testing.T) {
	for src, want := range map[string]string{
		"COLOR: Red ! IMPORTANT;-webkit-Filter:BLUR(2PX)": "color:Red!;filter:blur(2px);",
		"a:hover{top:0}top:1px;#x{top:2px}":               "top:1px;<a:hover>{top:0;}<#x>{top:2px;}",
		"junk;;top:0;@media (a){top:1px}":                 "top:0;media<(a)>{top:1px;}",
		`--X:{a:b};content:"a;}\41";b:url(a;b)`:           `--X:{a:b};content:"a;}A";b:url(a;b);`,
		"top:calc(1px/* ; */ + 2em":                       "top:calc(1px + 2em);",
	} {
		if got := outline(NewReader(nil).Block(values(t, src))); got != want {
			t.Errorf("%s\n got %s\nwant %s", src, got, want)
		}
	}
}

func TestSpecificity(t *testing.T) {
	for src, want := range map[string]Specificity{
		"*": 0, "a b>c::before": 4, ".a[b=c]:hover": 3 * classWeight, "#a :where(#b)": idWeight,
		":is(a,#b):not(.c)": idWeight + classWeight, "li:nth-child(2n + 1 of .a)": 1 + 2*classWeight,
	} {
		if got := ParseSelectors(values(t, src), nil)[0].Specificity; got != want {
			t.Errorf("%s: got %#x, want %#x", src, got, want)
		}
	}
	for _, invalid := range []string{"a,", "a >", ".1", "a:::b"} {
		if got := ParseSelectors(values(t, invalid), nil); got != nil {
			t.Errorf("%s: got %+v", invalid, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`@media (a){.b:is(c,&>d):nth-child(-n+3){e:var(--f,"g\41")!important;/* h */i:url(j)}}`)
	f.Fuzz(func(t *testing.T, src string) {
		parsed, err := Parse(src)
		if err != nil {
			return
		}
		used := NewReader(nil)
		for _, text := range []string{src + `"/*(\`, src, "a", src} {
			if again, err := used.Parse(text); err != nil {
				break
			} else if text == src && !reflect.DeepEqual(again, parsed) {
				t.Fatalf("a reader that was used before gives %+v", again)
			}
		}
		Walk(parsed.Values, func(v *Value) bool {
			if v.Start < 0 || v.End < v.Start || v.End > len(src) {
				t.Fatalf("%+v is outside the source", v)
			}
			return true
		})
		for _, c := range parsed.Comments {
			if !strings.HasPrefix(c.Of(src), "/*") {
				t.Fatalf("comment %q", c.Of(src))
			}
		}
		for _, r := range append(NewReader(nil).Sheet(parsed.Values), NewReader(nil).Block(parsed.Values).Rules...) {
			ParseSelectors(r.Prelude, ParseSelectors(r.Prelude, nil))
			outline(r.Block)
		}
	})
}
