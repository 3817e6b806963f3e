package layout

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// The comparison with Chromium is in internal/e2e/browser. These tests need no browser.

var host = style.NewHost(spec.AnyHost())

func inputFor(code string) (in Input, err error) {
	in = Input{Width: 600, TextScale: 1}
	if in.Doc, err = markup.Parse(span.Plain(code), nil); err != nil {
		return in, err
	}
	if in.Scripts, err = script.Read(in.Doc); err != nil {
		return in, err
	}
	in.Styles, err = style.Read(in.Doc, in.Scripts, span.Text{}, host.Env())
	return in, err
}

// Each case gives where its <p> elements start, and how wide they are, in a column of 600 px.
var placements = []struct{ code, want string }{
	{`<p style="width:50%;margin:0 auto"></p>`, "150+300"},
	{`<p style="width:100px;padding:0 10px;border:2px solid;box-sizing:content-box"></p>`, "0+124"},
	{`<div style="display:flex;gap:30px"><p style="flex:1"></p><p style="flex:2"></p></div>`, "0+190 220+380"},
	{`<div style="display:flex"><p style="width:600px;min-width:500px"></p><p style="width:600px"></p></div>`, "0+500 500+100"},
	{`<div style="display:flex;flex-wrap:wrap"><p style="flex:1 400px"></p><p style="width:300px"></p></div>`, "0+600 0+300"},
	{`<div style="display:grid;grid-template-columns:1fr 1fr"><p style="width:400px"></p><p></p></div>`, "0+400 400+200"},
	{`<div style="display:grid;grid-template-columns:repeat(auto-fit,minmax(90px,1fr))"><p></p><p></p></div>`, "0+300 300+300"},
	{`<div style="display:grid;grid-template-columns:repeat(auto-fill,minmax(90px,1fr))"><p></p></div>`, "0+100"},
	{`<div style="display:grid;grid:none"><p></p></div>`, ""},
	{`<div style="display:grid;grid-template-columns:repeat(3,1fr)"><p style="grid-column:span 2"><p></div>`, "0+400 400+200"},
	{`<div style="display:grid;grid-auto-flow:column;grid-auto-columns:50px"><p></p><p></p></div>`, "0+50 50+50"},
	{`<table style="width:100%;table-layout:fixed;border-spacing:0"><tr><td width="25%"><p></p><td><p></table>`,
		"1+148 151+448"},
	{`<table style="border-spacing:0"><tr><td colspan="2"><p style="width:198px"></p><tr><td><p></p><td></table>`, "1+198 1+98"},
}

func TestPlacement(t *testing.T) {
	for _, c := range placements {
		in, err := inputFor(c.code)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for b := range Build(in).All() {
			if b.Node.Name == "p" {
				got = append(got, fmt.Sprintf("%.0f+%.0f", b.X, b.Width))
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.code, got, c.want)
		}
	}
}

func TestDrawingsHaveNoLayout(t *testing.T) {
	if in, err := inputFor(`<style>svg{width:900px}</style><svg viewBox="0 0 900 90"></svg>`); err != nil || Build(in) != nil {
		t.Errorf("a drawing was laid out, or failed: %v", err)
	}
}

func FuzzBuild(f *testing.F) {
	for _, c := range placements {
		f.Add(c.code)
	}
	f.Add(`<div style="display:grid;grid-template-columns:repeat(auto-fit,0 [a] 1e30px);gap:-9px">` +
		`<p style="grid-column:-9/200">a</div>`)
	f.Add(`<table><col span="999"><tr><td rowspan="0" colspan="-1">a<td style="display:flex;width:calc(1px/0)">b</table>`)
	f.Add(`<p id="a"></p><script>a.innerHTML="<b style='flex:1'>"+x;` +
		`$("a").textContent=y+"b";$("a").innerHTML=[].map(c).join("")</script>`)
	f.Fuzz(func(t *testing.T, code string) {
		in, err := inputFor(code)
		if err != nil {
			return
		}
		if column := Build(in); column != nil {
			for _, o := range column.Overflows() {
				if o.By <= 0 || math.IsInf(o.By, 0) || o.Cause == nil {
					t.Errorf("an overflow by %v px, caused by %v", o.By, o.Cause)
				}
			}
		}
	})
}

// BenchmarkBuild shows that the time for each card stays level as a widget grows.
func BenchmarkBuild(b *testing.B) {
	const card = `<div style="display:flex;gap:8px;padding:12px"><b>Revenue this month</b>` +
		`<span style="flex:1">$1,204,300</span></div>`
	for _, cards := range []int{20, 2000} {
		in, err := inputFor(`<div style="display:grid;grid-template-columns:1fr 1fr">` + strings.Repeat(card, cards) + "</div>")
		if err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprint(cards), func(b *testing.B) {
			for b.Loop() {
				Build(in).Overflows()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*cards), "ns/card")
		})
	}
}
