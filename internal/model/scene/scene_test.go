package scene_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

func testEnv(width style.Column, themes ...spec.Theme) style.Env {
	return style.Env{Host: style.NewHost(&spec.Host{Themes: themes}), Themes: themes, Width: width}
}

func layOut(t *testing.T, code string, env style.Env) *scene.Scene {
	t.Helper()
	w, err := model.New(code, &input.Widget{Carrier: input.File}, false, env, nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(w.Scenes()) != 1 {
		t.Fatalf("%d scenes, want 1: %v", len(w.Scenes()), w.Err())
	}
	return w.Scenes()[0]
}

func draw(t *testing.T, content string) *scene.Scene {
	t.Helper()
	return layOut(t, `<svg viewBox="0 0 600 400">`+content+"</svg>", testEnv(680, spec.Light, spec.Dark))
}

func sameBox(a, b geom.Box) bool {
	const tolerance = .5 // curves are flattened
	return max(math.Abs(a.Left-b.Left), math.Abs(a.Top-b.Top), math.Abs(a.Right-b.Right), math.Abs(a.Bottom-b.Bottom)) < tolerance
}

func TestShapeBoxes(t *testing.T) {
	const rect = `<rect x="10" y="20" width="30" height="40"/>`
	for content, want := range map[string]geom.Box{
		rect: geom.Rect(10, 20, 30, 40),
		`<rect x="10%" width="50%" height="25%"/>`:  geom.Rect(60, 0, 300, 100),
		`<circle cx="50" cy="60" r="20"/>`:          geom.Rect(30, 40, 40, 40),
		`<ellipse cx="50" cy="60" rx="20" ry="5"/>`: geom.Rect(30, 55, 40, 10),
		`<polygon points="0,10 20,0 30,40"/>`:       geom.Rect(0, 0, 30, 40),
		`<path d="M0 0Q50 100 100 0"/>`:             geom.Rect(0, 0, 100, 50),
		`<path d="m10 50a40 40 0 0 1 80 0"/>`:       geom.Rect(10, 10, 80, 40),

		`<rect height="10" style="width:calc(50% - 2em)"/>`:                     geom.Rect(0, 0, 268, 10),
		`<g transform="translate(5 5) scale(2)">` + rect + `</g>`:               geom.Rect(25, 45, 60, 80),
		`<g transform="rotate(90 10 20)">` + rect + `</g>`:                      geom.Rect(-30, 20, 40, 30),
		`<svg x="100" width="50" height="50" viewBox="0 0 100 100">` + rect:     geom.Rect(105, 10, 15, 20),
		`<defs><g id="r">` + rect + `</g></defs><use href="#r" x="100" y="1"/>`: geom.Rect(110, 21, 30, 40),
	} {
		if s := draw(t, content); len(s.Shapes) != 1 {
			t.Errorf("%s draws %d shapes", content, len(s.Shapes))
		} else if got := s.Shapes[0].Box; !sameBox(got, want) {
			t.Errorf("%s is at %v, want %v", content, got, want)
		}
	}
}

func TestWhatIsNotDrawn(t *testing.T) {
	const rect = `<rect width="30" height="40"/>`
	for _, content := range []string{
		"<defs>" + rect + "</defs>", "<clipPath>" + rect + "</clipPath>", `<g display="none">` + rect + "</g>", `<use href="#none"/>`,
	} {
		if s := draw(t, content); len(s.Shapes) != 0 {
			t.Errorf("%s draws %d shapes", content, len(s.Shapes))
		}
	}
}

func TestACopyInheritsFromItsUse(t *testing.T) {
	s := draw(t, `<defs><rect id="r" width="9" height="9"/></defs><use href="#r" fill="light-dark(red, blue)"/>`)
	shape := s.Shapes[0]
	light, dark := shape.In(spec.Light).Fill.Color.String(), shape.In(spec.Dark).Fill.Color.String()
	if light != "#ff0000" || dark != "#0000ff" || shape.Source().Name != "use" {
		t.Errorf("got %s and %s, placed by <%s>", light, dark, shape.Source().Name)
	}
}

func TestLabels(t *testing.T) {
	label := func(attributes, content string) *scene.Label {
		return draw(t, `<text x="200" y="100" `+attributes+">"+content+"</text>").Labels[0]
	}
	start := label("", "Sales").Bounds()
	width := start.Width()
	if start.Left != 200 || width < 35 || width > 45 || start.Top > 90 || start.Bottom < 100 {
		t.Fatalf("five letters of 16 px are at %v", start)
	}
	for attributes, want := range map[string][2]float64{
		`text-anchor="middle"`: {200 - width/2, 200 + width/2},
		`text-anchor="end"`:    {200 - width, 200},
		`font-size="32"`:       {200, 200 + 2*width},
		`dx="10"`:              {210, 210 + width},
	} {
		if got := label(attributes, "Sales").Bounds(); math.Abs(got.Left-want[0]) > .01 || math.Abs(got.Right-want[1]) > .01 {
			t.Errorf("with %s the label runs from %g to %g, want %v", attributes, got.Left, got.Right, want)
		}
	}
	if got := label("", "\n  Sales \n"); got.Text != "Sales" || !sameBox(got.Bounds(), start) {
		t.Errorf("white space gives %q at %v", got.Text, got.Bounds())
	}
	lines := label("", `Sales<tspan x="200" dy="1.5em">Sales</tspan>`).Lines
	if len(lines) != 2 || !sameBox(lines[1], geom.Translate(0, 24).ApplyBox(start)) {
		t.Errorf("the lines are %v, want a second one 24 px lower", lines)
	}
}

func TestPartsOfADiagram(t *testing.T) {
	s := draw(t, `<g fill="#eee" stroke="#333" text-anchor="middle">
		<rect id="group" x="10" y="10" width="580" height="200"/>
		<rect id="a" x="40" y="50" width="100" height="44"/><text x="90" y="77">Client</text>
		<rect id="b" x="240" y="50" width="100" height="44"/><text x="290" y="77">Cache</text>
		<rect id="c" x="440" y="50" width="100" height="44"/><text x="490" y="77">Store</text>
		<line id="near" x1="140" y1="60" x2="240" y2="60"/>
		<line id="far" x1="140" y1="85" x2="440" y2="85" marker-end="url(#m)"/>
		<line id="rule" x1="40" y1="300" x2="540" y2="300"/>
		<rect id="plate" x="40" y="340" width="60" height="20" stroke="none"/><text x="70" y="355">Note</text></g>`)
	want := map[string]scene.Role{
		"group": scene.Container, "a": scene.Node, "b": scene.Node, "c": scene.Node,
		"near": scene.Connector, "far": scene.Connector, "rule": scene.Mark, "plate": scene.Plate,
	}
	if len(s.Shapes) != len(want) {
		t.Fatalf("%d shapes, want %d", len(s.Shapes), len(want))
	}
	byID := map[string]*scene.Shape{}
	for _, shape := range s.Shapes {
		id := shape.Element.Get("id")
		if byID[id] = shape; shape.Role != want[id] {
			t.Errorf("%s has role %d, want %d", id, shape.Role, want[id])
		}
	}
	if got := s.Crossed(byID["far"]); !slices.Equal(got, []*scene.Shape{byID["b"]}) || got[0].Name() != "Cache" {
		t.Errorf("the long arrow crosses %d nodes, want Cache alone", len(got))
	}
	if got := s.Crossed(byID["near"]); len(got) != 0 {
		t.Errorf("the short arrow crosses %s", got[0].Name())
	}
	if s.NodeAt(geom.Point{X: 145, Y: 60}) != byID["a"] || s.NodeAt(geom.Point{X: 190, Y: 60}) != nil {
		t.Error("a line ends on a node 5 px from its edge, and on none 50 px from it")
	}
}

func TestScenesFollowTheWidth(t *testing.T) {
	const code = `<style>@media (max-width: 400px){.wide{display:none}} text{font-size:5vw}</style>
		<svg width="100%" height="100"><rect width="50%" height="10"/>
		<rect class="wide" width="9" height="9"/><text y="50">a</text></svg>`
	for width, shapes := range map[float64]int{360: 1, 900: 2} {
		s := layOut(t, code, testEnv(style.Column(width), spec.Light))
		if s.HasViewBox || s.View != geom.Rect(0, 0, width, 100) || len(s.Shapes) != shapes {
			t.Fatalf("at %g px the view is %v, with %d shapes", width, s.View, len(s.Shapes))
		}
		if half, size := s.Shapes[0].Box.Width(), s.Labels[0].Style.FontSize; half != width/2 || math.Abs(size-width/20) > .01 {
			t.Errorf("at %g px, 50%% is %g and 5vw is %g", width, half, size)
		}
	}
}

func TestSceneInOneTheme(t *testing.T) {
	const code = `<style>@media (prefers-color-scheme: dark){rect{width:80px}}</style>
		<svg viewBox="0 0 600 400"><rect width="40" height="10" fill="light-dark(red, blue)"/></svg>`
	for theme, want := range map[spec.Theme]struct {
		width float64
		fill  string
	}{spec.Light: {40, "#ff0000"}, spec.Dark: {80, "#0000ff"}} {
		shape := layOut(t, code, testEnv(680, theme)).Shapes[0]
		if shape.Box.Width() != want.width || shape.In(theme).Fill.Color.String() != want.fill || shape.Style != shape.In(theme) {
			t.Errorf("%s: %g px wide in %v, want %v", theme, shape.Box.Width(), shape.In(theme).Fill.Color, want)
		}
	}
}

func TestCopiesHaveALimit(t *testing.T) {
	code := `<svg><defs><rect id="a" width="1" height="1"/>`
	for id := "a"; len(id) < 7; id += "a" {
		code += `<g id="` + id + `a">` + strings.Repeat(`<use href="#`+id+`"/>`, 10) + "</g>"
	}
	w, err := model.New(code+`</defs><use href="#aaaaaaa"/></svg>`, &input.Widget{Carrier: input.File}, false, testEnv(680, spec.Light), nil)
	if err != nil {
		t.Fatal(err)
	}
	if scenes := w.Scenes(); scenes != nil || w.Err() == nil || !strings.Contains(w.Err().Error(), "limit") {
		t.Errorf("a million copies give %d scenes and the error %v", len(scenes), w.Err())
	}
}
