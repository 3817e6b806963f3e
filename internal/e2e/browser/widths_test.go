package browser

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/layout"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

var layoutCount = flag.Int("layouts", 400, "how many generated layouts to compare with Chromium")

// widthTolerance is how far an edge may be from Chromium's, in px: its tables round each column to whole pixels.
const widthTolerance = 2

// measureWidths returns, for each widget, the left edge and the width of each element.
const measureWidths = `(codes => codes.map(code => {
	const root = document.querySelector('div');
	root.innerHTML = '<style>* { box-sizing: border-box }</style>' + code;
	return [...root.querySelectorAll(':not(style)')].map(el => el.getBoundingClientRect()).map(box => [box.left, box.width]);
}))`

func widthsInChromium(t *testing.T, codes []string) (*style.Host, [][][2]float64) {
	page := newTab(t)
	host, err := spec.LoadHost("claude")
	if err != nil {
		t.Fatal(err)
	}
	page.showHost(host, spec.Light)
	const probe = `new FontFace('probe', 'local("Inter Regular"), local("Inter")').load().then(() => true, () => false)`
	if !evaluate[bool](page, probe) {
		t.Skip("the font Inter is not installed")
	}
	argument, err := json.Marshal(codes)
	if err != nil {
		t.Fatal(err)
	}
	return style.NewHost(host), evaluate[[][][2]float64](page, fmt.Sprintf("%s(%s)", measureWidths, argument))
}

// elementBoxes lays out a widget, and returns the boxes of its elements by their place in the markup.
func elementBoxes(t *testing.T, code string, host *style.Host) map[int]*layout.Box {
	w, err := model.New(code, &input.Widget{Carrier: input.File}, false, host.Env(), nil)
	if err != nil {
		t.Fatal(err)
	}
	boxes := map[int]*layout.Box{}
	in := layout.Input{Doc: w.Doc, Scripts: w.Scripts(), Styles: w.Styles(), Width: float64(style.DefaultColumn), TextScale: 1}
	for b := range layout.Build(in).All() {
		if i := b.Node.Index - w.Doc.Root.Index - 1; i >= 0 && b.Kind != layout.Lines {
			boxes[i] = b
		}
	}
	return boxes
}

func TestWidthsAgreeWithChromium(t *testing.T) {
	codes := make([]string, *layoutCount)
	for seed := range codes {
		g := layoutGenerator{rand.New(rand.NewPCG(uint64(seed), 1))}
		const least, most, phone = "width:min-content", "width:max-content;max-width:2000px", "width:380px"
		codes[seed] = g.container(g.oneOf(least, most, phone, phone, "", ""), 2)
	}
	host, measured := widthsInChromium(t, codes)
	for seed, code := range codes {
		for i, b := range elementBoxes(t, code, host) {
			x, width := measured[seed][i][0], measured[seed][i][1]
			placed := b.Parent.Kind != layout.Lines // where a line puts a box is not worked out
			differs := math.Abs(b.Width-width) > widthTolerance || placed && math.Abs(b.X-x) > widthTolerance
			if differs || b.Kind == layout.Unknown {
				t.Errorf("seed %d: %s is at %.1f and %.1f wide, and in Chromium at %.1f and %.1f wide, in\n%s",
					seed, b.Node.Tag.Of(code), b.X, b.Width, x, width, code)
				break
			}
		}
	}
}

func TestGeneratedTextIsAsWideAsInChromium(t *testing.T) {
	var codes []string
	for _, rule := range []string{
		`p::after{content:" and rye"}`, `p::before{content:"No" ". ";font-size:22px;margin-right:6px}`, `b:after{content:"!";padding:0 9px}`,
		`p::after{content:"tip";position:absolute}`, `p::after{content:"gone"}p::after{content:none}`, `p:hover::after{content:"later"}`,
		`p::after{content:"shown" / "spoken"}`, `p::after{content:"hidden";display:none}`,
	} {
		codes = append(codes, `<p style="width:max-content">Spelt <b>loaf</b></p><style>`+rule+`</style>`)
	}
	host, measured := widthsInChromium(t, codes)
	for i, code := range codes {
		if got, want := elementBoxes(t, code, host)[0].Width, measured[i][0][1]; math.Abs(got-want) > widthTolerance {
			t.Errorf("%s is %.1f wide, and %.1f in Chromium", code, got, want)
		}
	}
}

// A field's width depends on metrics of the font that the model lacks, so it only has to err on the narrow side.
func TestFieldsAreNoWiderThanInChromium(t *testing.T) {
	codes := []string{
		`<input>`, `<input size="6">`, `<input type="number">`, `<input type="number" min="0" max="1000">`,
		`<textarea></textarea>`, `<select><option>Rye<option>Wholemeal spelt</select>`,
		`<progress></progress>`, `<meter></meter>`,
	}
	host, measured := widthsInChromium(t, codes)
	for i, code := range codes {
		if got, want := elementBoxes(t, code, host)[0].Width, measured[i][0][1]; got > want+.5 || got < want/3 {
			t.Errorf("%s is %.1f wide, and %.1f in Chromium", code, got, want)
		}
	}
}

// layoutGenerator writes random nested layouts from the styles that widgets use.
type layoutGenerator struct{ *rand.Rand }

func (g layoutGenerator) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

// sometimes returns one of the declarations, one time in n.
func (g layoutGenerator) sometimes(n int, declarations ...string) string {
	if g.IntN(n) > 0 {
		return ""
	}
	return ";" + g.oneOf(declarations...)
}

func (g layoutGenerator) several(most int, write func() string) string {
	var all strings.Builder
	for range 1 + g.IntN(most) {
		all.WriteString(write())
	}
	return all.String()
}

func (g layoutGenerator) words() string {
	return g.several(4, func() string {
		return g.oneOf("Rye ", "of ", "$1,204,300 ", "well-baked ", "Sourdough ", "18.4% ", "example.org/a/long/path ",
			"<b>Oven</b>, ", "月間売上 ", `<span style="padding:0 8px">in stock</span> `, "one<br>two ", "f(x)=g(y) ")
	})
}

func (g layoutGenerator) boxStyle() string {
	return g.sometimes(2, "padding:12px", "padding:4px 1rem", "padding-left:20px", "padding:0 4px 0 10px") +
		g.sometimes(4, "border:1px solid", "border-left:3px solid", "border:.5px solid") +
		g.sometimes(6, "margin:0 8px", "margin-left:auto", "margin:0 auto", "margin-right:12px") +
		g.sometimes(5, "width:120px", "width:50%", "width:100%", "width:420px", "width:calc(100% - 20px)",
			"width:fit-content", "width:6em") +
		g.sometimes(8, "min-width:0", "min-width:140px") + g.sometimes(8, "max-width:100%", "max-width:160px") +
		g.sometimes(10, "overflow:hidden", "overflow-x:auto") + g.sometimes(10, "box-sizing:content-box") +
		g.sometimes(4, "font-size:13px", "font-size:22px", "font-weight:500", "white-space:nowrap", "letter-spacing:1px",
			"text-transform:uppercase", "overflow-wrap:break-word")
}

func (g layoutGenerator) item(style string, depth int) string {
	switch n := g.IntN(12); {
	case depth > 0 && n < 5:
		return g.container(style+g.boxStyle(), depth-1)
	case n == 5: // a canvas that is stretched grows wider with its height, which is not known
		return fmt.Sprintf(g.oneOf(`<input type="range" style="%s">`, `<button style="%s">Add a loaf</button>`,
			`<canvas width="240" style="margin-block:auto%s"></canvas>`), style+g.sometimes(3, "width:100%", "width:90px"))
	}
	return `<div style="` + style + g.boxStyle() + `">` + g.words() + "</div>"
}

func (g layoutGenerator) container(style string, depth int) string {
	itemStyle := func() string { return "" }
	switch g.IntN(8) {
	case 0:
		return `<div style="` + style + `">` + g.table() + "</div>"
	case 1:
		style += ";display:flex;flex-direction:column" + g.sometimes(2, "align-items:center", "align-items:flex-start")
	case 2, 3, 4:
		style += ";display:flex" + g.sometimes(2, "gap:12px", "gap:4px 8px") + g.sometimes(3, "flex-wrap:wrap") +
			g.sometimes(3, "justify-content:space-between", "justify-content:center", "justify-content:flex-end") +
			g.sometimes(12, "flex-direction:row-reverse")
		itemStyle = func() string {
			return g.sometimes(2, "flex:1", "flex:2", "flex:none", "flex-shrink:0", "flex:1 1 160px", "flex:0 0 30%")
		}
	case 5, 6:
		style += ";display:grid" + g.sometimes(2, "gap:12px") + ";grid-template-columns:" + g.oneOf(
			"repeat(3,1fr)", "1fr 1fr", "3fr 2fr", "120px 1fr auto",
			"repeat(4,minmax(0,1fr))", "repeat(auto-fit,minmax(140px,1fr))", "repeat(auto-fill,minmax(90px,1fr))",
			"auto auto", "repeat(3,150px)", "max-content 1fr", "minmax(80px,200px) 1fr", "none")
		if strings.HasSuffix(style, "1fr))") {
			style += ";min-width:auto;max-width:none" // the model does not count repetitions by these
			itemStyle = func() string { return g.sometimes(5, "grid-column:1/-1", "grid-row:span 2") }
		}
	}
	return `<div style="` + style + `">` + g.several(4, func() string { return g.item(itemStyle(), depth) }) + "</div>"
}

func (g layoutGenerator) table() string {
	columns, cell := 2+g.IntN(4), g.sometimes(2, "padding:8px 12px")+g.sometimes(3, "white-space:nowrap")
	rows := g.several(3, func() string {
		row := "<tr>"
		for range columns {
			row += `<td style="` + cell + g.sometimes(10, "width:90px") + `">` + g.words()
		}
		return row
	})
	return `<table style="` + g.sometimes(2, "width:100%", "width:100%;max-width:900px;table-layout:fixed") +
		g.sometimes(2, "border-collapse:collapse") + `">` + rows + "</table>"
}
