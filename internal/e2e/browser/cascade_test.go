package browser

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

var cascadeSeeds = flag.Int("seeds", 100, "how many generated widgets to compare in each environment")

// computedStyle is an element as testdata/computed.js reports it.
type computedStyle struct {
	Color, Background, Fill             channels
	FontSize, FontWeight, LetterSpacing float64
	Opacity                             float64 // multiplied by that of every ancestor
	Invisible, Undisplayed              bool
}

func TestCascadeAgreesWithChromium(t *testing.T) {
	host := style.NewHost(&spec.Host{Themes: []spec.Theme{spec.Light, spec.Dark}})
	for round, in := range []struct {
		width style.Column
		theme spec.Theme
	}{{680, spec.Light}, {680, spec.Dark}, {360, spec.Light}, {900, spec.Dark}} {
		t.Run(fmt.Sprint(in.width, "/", in.theme), func(t *testing.T) {
			page := newTab(t)
			page.do(chromedp.EmulateViewport(int64(in.width), 600))
			page.preferTheme(in.theme)
			page.open(`<!doctype html><html style="color-scheme: light dark">`)
			env := style.Env{Host: host, Themes: host.Themes, Width: in.width}
			differences := func(w generatedWidget) []string { return cascadeDifferences(page, w.String(), env, in.theme) }
			failures := 0
			for i := 0; i < *cascadeSeeds && failures < 3; i++ {
				seed := uint64(4*i + round)
				if w := generateWidget(seed); differences(w) != nil {
					w = w.shrink(func(smaller generatedWidget) bool { return differences(smaller) != nil })
					t.Errorf("seed %d: %s\n%s", seed, differences(w)[0], w)
					failures++
				}
			}
		})
	}
}

// cascadeDifferences lists the computed values on which the model and Chromium disagree.
func cascadeDifferences(page tab, code string, env style.Env, theme spec.Theme) (differences []string) {
	t := page.t
	w, err := model.New(code, &input.Widget{Carrier: input.File}, false, env, nil)
	if err != nil {
		t.Fatal(err)
	}
	argument, err := json.Marshal(code)
	if err != nil {
		t.Fatal(err)
	}
	elements := evaluate[[]computedStyle](page, fmt.Sprintf("%s(%s)", readFile(t, "testdata/computed.js"), argument))
	if len(elements) != len(w.Doc.Written()) {
		t.Fatalf("%d elements, and %d in Chromium:\n%s", len(w.Doc.Written()), len(elements), code)
	}
	for i, n := range w.Doc.Written() {
		if n.Metadata() {
			continue
		}
		got, want := w.Styles().In(n, theme), elements[i]
		check := func(property string, agrees bool, got, want any) {
			if !agrees {
				differences = append(differences,
					fmt.Sprintf("element %d, %s: %s is %v, and %v in Chromium", i, n.Tag.Of(code), property, got, want))
			}
		}
		paint := func(property string, got style.Paint, want channels) {
			check(property, got.Kind != style.Unknown && want.near(got.Color), got.Color, want)
		}
		number := func(property string, got, want float64) {
			check(property, math.Abs(got-want) <= .001*max(1, math.Abs(want)), got, want)
		}
		paint("color", got.Color, want.Color)
		paint("background-color", got.Background, want.Background)
		paint("fill", got.Fill, want.Fill)
		number("font-size", got.FontSize, want.FontSize)
		number("font-weight", got.FontWeight, want.FontWeight)
		number("letter-spacing", got.LetterSpacing, want.LetterSpacing)
		number("opacity", got.Opacity, want.Opacity)
		check("visibility: hidden", got.Invisible == want.Invisible, got.Invisible, want.Invisible)
		check("display: none", got.Undisplayed == want.Undisplayed, got.Undisplayed, want.Undisplayed)
	}
	if err := w.Err(); err != nil {
		t.Fatal(err)
	}
	return differences
}

// generatedWidget is a list of pieces of code, so that a failure can be cut down to what causes it.
type generatedWidget []piece

// piece is code that is valid with or without any of its children.
type piece struct {
	open, close string
	children    generatedWidget
	required    bool
}

func (w generatedWidget) String() string {
	var b strings.Builder
	for _, p := range w {
		b.WriteString(p.open + p.children.String() + p.close)
	}
	return b.String()
}

// shrink drops every piece without which the widget still fails.
func (w generatedWidget) shrink(fails func(generatedWidget) bool) generatedWidget {
	for i := len(w) - 1; i >= 0; i-- {
		if without := slices.Delete(slices.Clone(w), i, i+1); !w[i].required && fails(without) {
			w = without
			continue
		}
		w[i].children = w[i].children.shrink(func(children generatedWidget) bool {
			trial := slices.Clone(w)
			trial[i].children = children
			return fails(trial)
		})
	}
	return w
}
