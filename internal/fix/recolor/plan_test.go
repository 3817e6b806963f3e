package recolor_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"widgetlint/internal/analysis/hardcoded"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/recolor"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

func parse(t *testing.T, code string) *model.Widget {
	t.Helper()
	host, err := spec.LoadHost(spec.DefaultHost)
	if err != nil {
		t.Fatal(err)
	}
	w, err := model.New(code, &input.Widget{Carrier: input.File}, false, style.NewHost(host).Env(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// recolored applies the plan for a widget's literals, and returns the changed widget and what was found in the first.
func recolored(t *testing.T, code string) (*model.Widget, []engine.Problem) {
	t.Helper()
	reportAll := func(p *engine.Pass) {
		for i, l := range hardcoded.Analysis.Of(p).HardCoded {
			p.Report(engine.Problem{Span: l.SpanOf(l.Value), Fault: recolor.HardCoded(i)})
		}
	}
	w := parse(t, code)
	e := engine.Engine{Rules: []engine.Enabled{{Rule: &engine.Rule{Check: reportAll}}}, Env: w.Styles().Env, Memos: &engine.Memos{}}
	found, err := e.CheckModel(w, &input.Widget{})
	if err != nil {
		t.Fatal(err)
	}
	var edits edit.Edits
	for _, p := range found.Problems {
		if p.Fixable() {
			edits = append(edits, slices.Collect(p.Plan.Tries(nil))[0]...)
		}
	}
	return parse(t, edits.Sorted().Apply(code)), found.Problems
}

// colorsOf returns the colour of the element with the id "x", and what is behind it.
func colorsOf(w *model.Widget, theme spec.Theme) (foreground, background color.Color) {
	n := w.Doc.ByID("x")
	background = w.Styles().Behind(n, theme).Color
	return w.Styles().In(n, theme).Color.Color.Over(background, 1), background
}

func TestOnlyTheVeryColorIsSafe(t *testing.T) {
	exact := parse(t, "").Styles().Host.VariableColor("--color-text-primary", spec.Light).String()
	for literal, safe := range map[string]bool{exact: true, "#1a1a1a": false} {
		w, remedies := recolored(t, `<p style="color:`+literal+`">Sales</p>`)
		if w.Code != `<p style="color:var(--color-text-primary)">Sales</p>` || remedies[0].Safe != safe {
			t.Errorf("%s gives %s (safe: %v)", literal, w.Code, remedies[0].Safe)
		}
	}
}

func TestTextKeepsItsHueAndReadsInBothThemes(t *testing.T) {
	for _, declarations := range []string{
		"color:#333", "color:#991b1b", "color:#1e40af", "color:#166534;background:#f0fdf4", "color:#111;background:#fff",
	} {
		code := `<p>Orders</p><p id="x" style="` + declarations + `">Sales</p>`
		old, _ := colorsOf(parse(t, code), spec.Light)
		w, _ := recolored(t, code)
		for _, theme := range []spec.Theme{spec.Light, spec.Dark} {
			foreground, background := colorsOf(w, theme)
			if contrast := color.Contrast(foreground, background); contrast < picture.Readable {
				t.Errorf("%s has a contrast of %.1f in the %s theme", w.Code, contrast, theme)
			}
			if foreground.Look().L > background.Look().L != (theme == spec.Dark) {
				t.Errorf("%s is %v on %v in the %s theme", w.Code, foreground, background, theme)
			}
			if old.Look().Chromatic() && old.Look().HueGap(foreground.Look()) > 30*color.Degree {
				t.Errorf("%v became %v in the %s theme", old, foreground, theme)
			}
		}
	}
}

func TestTextAndItsBackgroundChangeTogether(t *testing.T) {
	_, remedies := recolored(t, `<p>Orders</p><p style="color:#166534;background:#f0fdf4">Sales</p>`)
	if text, background := remedies[0], remedies[1]; text.Plan == nil || text.Plan != background.Plan {
		t.Errorf("the plans are %p and %p, want one", text.Plan, background.Plan)
	}
}

func TestCategoriesStayApart(t *testing.T) {
	code := "<p>Sales</p>"
	for _, literal := range []string{"#2563eb", "#16a34a", "#dc2626", "#2563eb"} {
		code += `<div style="height:8px;background:` + literal + `"></div>`
	}
	w, _ := recolored(t, code)
	var bars []color.Color
	for _, n := range w.Doc.Written()[1:] {
		bars = append(bars, w.Styles().Of(n).Background.Color)
	}
	if w.Code == code || bars[0] != bars[3] || len(slices.Compact(slices.Clone(bars))) != 4 {
		t.Errorf("got %v from %s, want three new colours and the first again", bars, w.Code)
	}
}

func TestWhatLiesUnderACanvasStays(t *testing.T) {
	const code = `<p>Sales</p><div style="background:#fff;height:200px"><canvas></canvas></div>`
	if w, remedies := recolored(t, code); w.Code != code || remedies[0].Hint == "" {
		t.Errorf("got %s with the hint %q", w.Code, remedies[0].Hint)
	}
}

func TestAnImageKeepsItsColorAsAFallback(t *testing.T) {
	w, _ := recolored(t, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 680 99">
		<text y="50" fill="#1a1a1a">Sales</text></svg>`)
	if !strings.Contains(w.Code, "var(--color-text-primary,#1a1a1a)") {
		t.Errorf("got %s", w.Code)
	}
}

// Whatever the colours, the light picture stays as it was, and the dark one reads as well, with the same hues.
func TestThePictureCarriesOver(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		hue := color.Color(random.Uint32()).Opaque().Look()
		ink, tint := hue.With(.25+.27*random.Float64(), .16*random.Float64()), hue.With(.92+.07*random.Float64(), .04*random.Float64())
		code := fmt.Sprintf(`<p>Orders</p><p id="x" style="color:%v;background:%v">Sales</p>`, ink, tint)
		w, _ := recolored(t, code)
		text, surface := colorsOf(w, spec.Light)
		darkText, darkSurface := colorsOf(w, spec.Dark)
		switch {
		case surface.Look().Difference(tint.Look()) > .07 || ink.Look().Chromatic() && text.Look().Difference(ink.Look()) > .07:
			t.Errorf("%s is %v on %v in the light theme", code, text, surface)
		case color.Contrast(darkText, darkSurface) < 4:
			t.Errorf("%s is %v on %v in the dark theme", code, darkText, darkSurface)
		case ink.Look().Chroma > .07 && !picture.KeepsHue(ink, darkText):
			t.Errorf("%s has the text %v in the dark theme", code, darkText)
		}
	}
}
