package e2e

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"widgetlint"
	"widgetlint/report"
)

// These benchmarks grow an input in one direction at a time. In each, ns/item should stay level as the input grows.

// shape is an input that grows with a number n.
type shape struct {
	name  string
	texts []string // in turn written once, and n times by repeat
}

func shapeOf(name string, texts ...string) shape { return shape{name, texts} }

func (s shape) build(n int) []byte {
	var b strings.Builder
	for i, text := range s.texts {
		if i%2 == 1 {
			text = repeat(n, text)
		}
		b.WriteString(text)
	}
	return []byte(b.String())
}

func benchmarkShapes(b *testing.B, shapes []shape, run func(content []byte) widgetlint.Result) {
	for _, s := range shapes {
		for _, n := range []int{100, 1000, 10_000} {
			b.Run(fmt.Sprint(s.name, "/", n), func(b *testing.B) {
				content := s.build(n)
				b.ReportAllocs()
				for b.Loop() {
					if result := run(content); result.Errors != nil {
						b.Fatal(result.Errors)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/item")
			})
		}
	}
}

const scriptHead = `<div id="o"></div><script>const o=document.getElementById("o");`

var widgetShapes = []shape{
	shapeOf("constants", scriptHead+`const a0="<b>";`, "const a%[2]d=a%[1]d+a%[1]d;", "o.innerHTML=a99</script>"),
	shapeOf("calls", scriptHead, "function f%[1]d(x){return f%[2]d(x)}\n", "o.innerHTML=f0(1)</script>"),
	shapeOf("writes", scriptHead+`let h="";`, `h+="<p>a%[1]d</p>";o.innerHTML=h;`, "</script>"),
	shapeOf("branches", scriptHead+"let x=+o.value;", `if(x==%[1]d)o.innerHTML="<b>%[1]d";else `, "x=1</script>"),
	shapeOf("loops", scriptHead, `for(let i=0;i<1e9;i++)o.innerHTML+="<p>a</p>";`, "</script>"),
	shapeOf("typos", scriptHead, "let alpha%[1]d=alphb%[1]d;", "</script>"),
	shapeOf("handlers", "", `<button onclick="f(%[1]d)">a</button>`, scriptHead+`function f(i){o.innerHTML="<b>"+i}</script>`),
	shapeOf("restyled", "", `<p id="e%[1]d">a</p>`, "<script>", `document.getElementById("e%[1]d").style.color="#444";`, "</script>"),
	shapeOf("wide-row", `<div style="display:flex">`, `<div style="min-width:90px">a%[1]d</div>`, "</div>"),
	shapeOf("wide-rows", "", `<div style="display:flex"><p style="width:900px;flex:none">a%[1]d</p></div>`),
	shapeOf("spanning-cells", "<table>", "<tr><td rowspan=0>abcdefgh%[1]d<td colspan=900>b", "</table>"),
	shapeOf("long-line", `<p style="white-space:nowrap">`, "word%[1]d <span>b</span> ", "</p>"),
	shapeOf("repainted-node", `<svg viewBox="0 0 680 90"><g><rect width="90" height="40" style="`, "fill:#085041;stroke:#5DCAA5;",
		`"/><text x="20" y="25">Read</text></g></svg>`),
	shapeOf("faults-on-one-line", "", `<p style="font-weight:700;color:#333">é%[1]d</p>`),
	shapeOf("equal-lines", "", "<p style=\"font-weight:700\">a</p><!-- a -->\n"),
}

func BenchmarkShapesLint(b *testing.B) {
	l := newLinter(b, widgetlint.Options{})
	benchmarkShapes(b, widgetShapes, func(content []byte) widgetlint.Result { return l.Lint("a.html", content) })
}

func BenchmarkShapesFix(b *testing.B) {
	l := newLinter(b, widgetlint.Options{})
	benchmarkShapes(b, widgetShapes, func(content []byte) widgetlint.Result {
		_, result := l.Fix("a.html", content, widgetlint.AllFixes)
		return result
	})
}

func BenchmarkShapesReport(b *testing.B) {
	l := newLinter(b, widgetlint.Options{})
	benchmarkShapes(b, widgetShapes, func(content []byte) widgetlint.Result {
		result := slices.Collect(l.Preview("a.html", bytes.NewReader(content)))[0]
		if err := must(report.New("html", io.Discard, report.Options{})).Write(result); err != nil {
			b.Fatal(err)
		}
		return result
	})
}

func BenchmarkShapesHost(b *testing.B) {
	const themes = ":root{--bg:#fff;--fg:#111}.dark{--bg:#111;--fg:#eee}"
	benchmarkShapes(b, []shape{
		shapeOf("chain", themes+":root{", "--color%[1]d:var(--color%[2]d) var(--color%[2]d);", "}"),
		shapeOf("themes", themes, "[data-theme=t%[1]d]{--a%[1]d:red}\n"),
		shapeOf("scoped", themes, ".a%[1]d p{--v%[1]d:red}\n"),
		shapeOf("utilities", themes, ".a%[1]d{color:red}\n"),
		shapeOf("compound", themes+":root", ".a%[1]d", "{--a:1}"),
		shapeOf("deep", themes+strings.Repeat("@media all{", 500), ".a%[1]d{color:red}\n", strings.Repeat("}", 500)),
	}, func(sheet []byte) widgetlint.Result {
		l := newLinter(b, widgetlint.Options{Host: "a.css", FS: fstest.MapFS{"a.css": {Data: sheet}}})
		return l.Lint("a.html", []byte(`<p class="a1" style="color:#333;background:var(--bgg)">Rye</p>`))
	})
}

func BenchmarkShapesStream(b *testing.B) {
	const (
		start = `{"type":"tool-input-start","toolCallId":"c%[1]d","toolName":"show_widget"}` + "\n"
		delta = `{"type":"tool-input-delta","toolCallId":"c%[1]d","inputTextDelta":"{\"widget_code\":\"<p>a"}` + "\n"
		more  = `{"type":"tool-input-delta","toolCallId":"c0","inputTextDelta":"<p style='font-weight:700'>%[1]d"}` + "\n"
		end   = `{"object":"chat.completion.chunk","choices":[{"index":0,"delta":{"content":"a"},"finish_reason":"stop"}]}` + "\n"
		text  = `{"type":"text-delta","id":"a","delta":"Some words of a reply. "}` + "\n"
		whole = `{"role":"assistant","content":"@@@VIZ-START\n<p>a</p>\n@@@VIZ-END"}` + "\n"
	)
	l := newLinter(b, widgetlint.Options{})
	benchmarkShapes(b, []shape{
		shapeOf("deltas", repeat(1, start+delta), more),
		shapeOf("open-calls", "", start+delta, "", end),
		shapeOf("open-reply", "", text+whole),
	}, func(content []byte) widgetlint.Result { return l.Lint("a.jsonl", content) })
}
