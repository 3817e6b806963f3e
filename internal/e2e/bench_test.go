package e2e

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"widgetlint"
	"widgetlint/internal/base/span"
	"widgetlint/internal/input"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/report"
	"widgetlint/spec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// sample is one of our widgets, with each stage done once for the next to start from.
type sample struct {
	code    string
	doc     *markup.Document
	scripts *script.Scripts
	styles  *style.Styles
	result  widgetlint.Result
}

// BenchmarkStage times each stage over all the sample widgets.
func BenchmarkStage(b *testing.B) {
	host, linter := style.NewHost(spec.AnyHost()).Env(), newLinter(b, widgetlint.Options{})
	var samples []sample
	size := 0
	for _, path := range must(filepath.Glob("../../testdata/widgets/*/*.*")) {
		s := sample{code: string(must(os.ReadFile(path)))}
		s.doc = must(markup.Parse(span.Plain(s.code), nil))
		s.scripts = must(script.Read(s.doc))
		s.styles = must(style.Read(s.doc, s.scripts, span.Text{}, host))
		s.result = linter.Lint(path, []byte(s.code))
		samples, size = append(samples, s), size+len(s.code)
	}
	stage := func(name string, run func(sample)) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(size))
			b.ReportAllocs()
			for b.Loop() {
				for _, s := range samples {
					run(s)
				}
			}
		})
	}
	stage("source", func(s sample) {
		for range input.Scan("a.md", strings.NewReader(string(envelopes["reply.md"]([]byte(s.code)))), false) {
		}
	})
	stage("markup", func(s sample) { must(markup.Parse(span.Plain(s.code), nil)) })
	stage("script", func(s sample) {
		for _, code := range must(script.Read(s.doc)).All {
			code.Syntax()
		}
	})
	stage("style", func(s sample) {
		styles := must(style.Read(s.doc, s.scripts, span.Text{}, host))
		for _, n := range s.doc.Elements {
			styles.In(n, spec.Light)
			styles.In(n, spec.Dark)
		}
	})
	stage("scene", func(s sample) { must(scene.Build(s.doc, s.scripts, s.styles)) })
	stage("lint", func(s sample) { linter.Lint("a.html", []byte(s.code)) })
	stage("fix", func(s sample) { linter.Fix("a.html", []byte(s.code), widgetlint.AllFixes) })
	for _, format := range []string{"text", "json"} {
		w := must(report.New(format, io.Discard, report.Options{}))
		stage(format, func(s sample) { _ = w.Write(s.result) })
	}
}

func grid(n int, arrow string) string {
	var b strings.Builder
	fmt.Fprintf(&b, `<svg width="100%%" viewBox="0 0 680 %d">`, 25*n+100)
	for i := range n {
		x, y := 20+165*(i%4), 20+100*(i/4)
		fmt.Fprintf(&b, `<g class="c-teal"><rect x="%d" y="%d" width="120" height="44"/><text class="th" x="%d" y="%d">Step %d</text></g>`, x, y, x+10, y+27, i)
		fmt.Fprintf(&b, `<path class="arr" d="M%d %d%s" marker-end="url(#arrow)"/>`+"\n", x+60, y+44, arrow)
	}
	return b.String() + "</svg>"
}

// BenchmarkScale shows that the time for each item stays level as a widget grows.
func BenchmarkScale(b *testing.B) {
	linter := newLinter(b, widgetlint.Options{})
	for _, shape := range []struct {
		name  string
		build func(n int) string
	}{
		{"diagram", func(n int) string { return grid(n, "v54") }},
		{"crossings", func(n int) string { return grid(n, "v154") }},
		{"rules", func(n int) string {
			return "<style>" + repeat(n, ".a%[1]d p{color:var(--p)}") + "</style>" + repeat(n, `<div class="a%[1]d"><p>Sales</p></div>`)
		}},
		{"one-line", func(n int) string { return repeat(n, `<p style="font-weight:700;color:#333">é%[1]d</p>`) }},
	} {
		for _, n := range []int{200, 2000, 20000} {
			content := []byte(shape.build(n))
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if result := linter.Lint("a.html", content); result.Errors != nil {
						b.Fatal(result.Errors)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/item")
			})
		}
	}
}
