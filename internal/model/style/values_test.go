package style_test

import "testing"

func TestSupportsConditions(t *testing.T) {
	for condition, want := range map[string]bool{
		"(display: grid)": true, "not (display: grid)": false, "(not (display: grid))": false, "selector(:has(a))": true,
		"(color: red) and (not (display: grid))": false, "(not (display: grid)) or (color: red)": true,
	} {
		if got := subject(t, "<style>@supports "+condition+`{p{display:none}}</style><p id="x">`).Undisplayed; got != want {
			t.Errorf("%s is %v", condition, got)
		}
	}
}

func TestKeywordsInVariables(t *testing.T) {
	for keyword, want := range map[string]string{"initial": "#0000ff", "inherit": "#008000", "unset": "#008000"} {
		got := styled(t, "--c:green; color:black", "--c:red; --c:"+keyword+"; color:var(--c, blue)").Color.Color.String()
		if got != want {
			t.Errorf("--c: %s gives %s, want %s", keyword, got, want)
		}
	}
}

func TestAMissingSemicolonVoidsTheDeclaration(t *testing.T) {
	got := styled(t, "color:green", "color:red top:0; background:red top:0; font-size:9px top:0; fill:red blue")
	if got.Color.Color.String() != "#008000" || got.Background.Shows() || got.FontSize != 16 || got.Fill.Color.String() != "#000000" {
		t.Errorf("got colour %v, background %v, size %g and fill %v", got.Color.Color, got.Background.Color, got.FontSize, got.Fill.Color)
	}
}

func TestLetterSpacingKeywords(t *testing.T) {
	for value, want := range map[string]float64{"normal": 0, "initial": 0, "inherit": 2, "wide": 1} {
		if got := styled(t, "letter-spacing:2px", "letter-spacing:1px; letter-spacing:"+value).LetterSpacing; got != want {
			t.Errorf("%s is %g, want %g", value, got, want)
		}
	}
}
