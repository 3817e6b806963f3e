package color

import (
	"math"
	"testing"

	"widgetlint/internal/model/css"
	"widgetlint/spec"
)

func literal(text string) (Color, bool) {
	parsed, _ := css.Parse(text)
	return Literal(&parsed.Values[0])
}

func TestLiteral(t *testing.T) {
	for text, want := range map[string]string{
		"#F008": "#ff000088", "RebeccaPurple": "#663399", "rgb(100% 0% 0% / 50%)": "#ff000080", "rgba(300,0,0,1)": "#ff0000",
		"hsl(120deg 100% 25%)": "#008000", "color(srgb 0 0 1)": "#0000ff",
		"fade": "", "#12345": "", "currentColor": "", "hsv(0,0%,0%)": "", "rgb(var(--a))": "", "100": "",
	} {
		if got, ok := literal(text); ok != (want != "") || ok && got.String() != want {
			t.Errorf("%s is %v, %v; want %q", text, got, ok, want)
		}
	}
}

func TestContrast(t *testing.T) {
	gray, _ := Hex("767676")
	if got := Contrast(gray, White); math.Abs(got-4.54) > .01 || math.Abs(Contrast(Black, White)-21) > 1e-9 {
		t.Errorf("got %v", got)
	}
}

func TestNearestRamp(t *testing.T) {
	palette := NewPalette(spec.AnyHost().Palette)
	for text, want := range map[string]string{
		"dodgerblue": "blue", "#dc2626": "red", "#f59e0b": "amber", "#7c3aed": "purple", "#ec4899": "pink",
		"#14b8a6": "teal", "#eff6ff": "blue",
		"#64748b": "gray", "#f5f4ed": "gray", "#1e293b": "gray", "#e2e8f0": "gray",
	} {
		if c, _ := literal(text); palette.Nearest(c).Ramp != want {
			t.Errorf("%s is nearest to %s, want %s", text, palette.Nearest(c).Ramp, want)
		}
	}
}
