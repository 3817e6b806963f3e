package style_test

import (
	"testing"

	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

func queryHolds(t *testing.T, query string, width style.Column, theme spec.Theme) bool {
	t.Helper()
	inRule := subjectIn(t, "<style>@media "+query+`{p{display:none}}</style><p id="x">`, testEnv(width, theme)).Undisplayed
	inAttribute := subjectIn(t, `<style media="`+query+`">p{display:none}</style><p id="x">`, testEnv(width, theme)).Undisplayed
	if inRule != inAttribute {
		t.Errorf("%s is %v in a rule and %v in an attribute", query, inRule, inAttribute)
	}
	return inRule
}

func TestMediaQueriesFollowTheWidth(t *testing.T) {
	widths := [3]style.Column{360, 680, 900}
	for query, want := range map[string][3]bool{
		"(max-width: 680px)":                       {true, true, false},
		"(min-width: 42.5em)":                      {false, true, true},
		"(width < 680px)":                          {true, false, false},
		"(400px <= width < 900px)":                 {false, true, false},
		"(680px < width)":                          {false, false, true},
		"screen and (max-width: 400px)":            {true, false, false},
		"not all and (max-width: 400px)":           {false, true, true},
		"(max-width: 400px), (min-width: 800px)":   {true, false, true},
		"(max-width: 400px) or (min-width: 800px)": {true, false, true},
		"(not (width: 680px)) and (width > 400px)": {false, false, true},
		"print":                            {},
		"(prefers-reduced-motion: reduce)": {},
	} {
		for i, width := range widths {
			if got := queryHolds(t, query, width, spec.Light); got != want[i] {
				t.Errorf("%s at %g px is %v", query, width, got)
			}
		}
	}
}

func TestLengthsFollowTheWidth(t *testing.T) {
	for width, want := range map[style.Column]float64{200: 12, 360: 18, 680: 30} {
		code := `<p id="x" style="font-size:clamp(12px, 5vw, 30px)">`
		if got := subjectIn(t, code, testEnv(width, spec.Light)).FontSize; !near(got, want) {
			t.Errorf("at %g px the size is %g, want %g", width, got, want)
		}
	}
}

// A host is shared, and keeps its parsed stylesheet.
func TestOneHostServesSeveralWidths(t *testing.T) {
	env := testEnv(680, spec.Light)
	for _, c := range []struct {
		width style.Column
		size  float64
	}{{680, 16}, {360, 12}, {680, 16}} {
		env.Width = c.width
		if got := subjectIn(t, `<p id="x" class="host">`, env); got.FontSize != c.size || got.Color.Color.String() != "#0000aa" {
			t.Errorf("at %g px got %g px in %v, want %g px in the host's colour", c.width, got.FontSize, got.Color.Color, c.size)
		}
	}
}

func TestThemes(t *testing.T) {
	const code = `<style>p{background:light-dark(#111111,#222222)}
		@media (prefers-color-scheme: dark){p{font-size:20px}}</style><p id="x">`
	type look struct {
		color, background string
		size              float64
	}
	want := map[spec.Theme]look{spec.Light: {"#000000", "#111111", 16}, spec.Dark: {"#ffffff", "#222222", 20}}
	for _, themes := range [][]spec.Theme{{spec.Light}, {spec.Dark}, {spec.Light, spec.Dark}, {spec.Dark, spec.Light}} {
		w := read(t, code, testEnv(680, themes...))
		n := w.Doc.ByID("x")
		for _, theme := range themes {
			c := w.Styles().In(n, theme)
			if got := (look{c.Color.Color.String(), c.Background.Color.String(), c.FontSize}); got != want[theme] {
				t.Errorf("%s of %v: got %v, want %v", theme, themes, got, want[theme])
			}
		}
		if got := w.Styles().Of(n).FontSize; got != want[themes[0]].size {
			t.Errorf("%v: the size is %g, which is not that of the first theme", themes, got)
		}
	}
}
