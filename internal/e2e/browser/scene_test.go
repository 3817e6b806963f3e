package browser

import (
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// How far the model may be from Chromium.
const (
	shapeTolerance   = .5  // px at each edge: curves are flattened
	labelTolerance   = 1.5 // px at each edge: Chromium rounds ascent and descent, and counts glyphs that overhang
	channelTolerance = 1.5 // of 255
)

// measured is an element as testdata/measure.js reports it.
type measured struct {
	Name                            string
	Box                             *geom.Box // in the outermost viewBox; nil unless it draws something
	Color, Background, Fill, Stroke *channels
	FontSize, FontWeight            float64
}

// channels are red, green, blue and alpha, from 0 to 255.
type channels [4]float64

func (c channels) near(other color.Color) bool {
	if c[3] == 0 {
		return other.A() == 0
	}
	r, g, b := other.RGB()
	for i, x := range []uint8{r, g, b, other.A()} {
		if math.Abs(c[i]-float64(x)) > channelTolerance {
			return false
		}
	}
	return true
}

// comparison is one fixture in one theme, in the model and in Chromium.
type comparison struct {
	*model.Widget
	page     tab
	theme    spec.Theme
	elements []measured // in the order of Doc.Written
}

func TestModelAgreesWithChromium(t *testing.T) {
	page := newTab(t)
	host, err := spec.LoadHost(spec.DefaultHost)
	if err != nil {
		t.Fatal(err)
	}
	for _, theme := range host.Themes {
		page.showHost(host, theme)
		hasInter := evaluate[bool](page,
			`new FontFace('probe', 'local("Inter Regular"), local("Inter")').load().then(() => true, () => false)`)
		for _, path := range fixtures(t, "testdata/scene/*", "../../../testdata/widgets/*/*") {
			t.Run(string(theme)+"/"+filepath.Base(path), func(t *testing.T) {
				c := compare(tab{t, page.ctx}, readFile(t, path), host, theme)
				c.checkStyles(t)
				c.checkShapes(t)
				c.checkCopies(t)
				t.Run("labels", func(t *testing.T) {
					if !hasInter {
						t.Skip("the font Inter is not installed")
					}
					c.checkLabels(t)
				})
			})
		}
	}
}

func fixtures(t *testing.T, globs ...string) (paths []string) {
	t.Helper()
	for _, glob := range globs {
		matches, err := filepath.Glob(glob)
		if err != nil || len(matches) == 0 {
			t.Fatalf("no fixtures in %s: %v", glob, err)
		}
		paths = append(paths, matches...)
	}
	return paths
}

// hostPage returns a host's empty page. Its policy keeps a fixture from loading anything, and allows only what is given.
func hostPage(host *spec.Host, theme spec.Theme, allowed string) string {
	var root strings.Builder
	for name, value := range host.Root.In(theme) {
		fmt.Fprintf(&root, " %s=%q", name, value)
	}
	return fmt.Sprintf(`<!doctype html><html%s><meta charset="utf-8">
		<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; %s">
		<style>:root { overflow: hidden } %s</style>`, &root, allowed, host.PageCSS(theme))
}

func (p tab) showHost(host *spec.Host, theme spec.Theme) {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(int64(style.DefaultColumn), 600))
	p.preferTheme(theme)
	p.open(hostPage(host, theme, "") + "<div></div>")
}

func (p tab) preferTheme(theme spec.Theme) {
	p.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: string(theme)}}
	if _, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		p.t.Fatal(err)
	}
}

func compare(page tab, code string, host *spec.Host, theme spec.Theme) comparison {
	t := page.t
	w, err := model.New(code, &input.Widget{Carrier: input.File}, false, style.NewHost(host).Env(), nil)
	if err != nil {
		t.Fatal(err)
	}
	argument, err := json.Marshal(code)
	if err != nil {
		t.Fatal(err)
	}
	elements := evaluate[[]measured](page, fmt.Sprintf("%s(%s)", readFile(t, "testdata/measure.js"), argument))
	if len(elements) != len(w.Doc.Written()) {
		t.Fatalf("%d elements, and %d in Chromium", len(w.Doc.Written()), len(elements))
	}
	for i, n := range w.Doc.Written() {
		if n.Name != elements[i].Name {
			t.Fatalf("%s is <%s> in Chromium", n.Tag.Of(code), elements[i].Name)
		}
	}
	return comparison{w, page, theme, elements}
}

func (c comparison) checkStyles(t *testing.T) {
	for i, n := range c.Doc.Written() {
		if n.Metadata() || n.Name == "input" { // the browser draws a slider in colours of its own
			continue
		}
		got, want := c.Styles().In(n, c.theme), c.elements[i]
		check := func(property string, got style.Paint, want *channels) {
			if got.Kind == style.None {
				got.Color = color.Transparent
			}
			if want != nil && (got.Kind == style.Unknown || !want.near(got.Color)) {
				t.Errorf("%s: %s is %v (kind %d), and %.0f in Chromium", n.Tag.Of(c.Code), property, got.Color, got.Kind, *want)
			}
		}
		check("color", got.Color, want.Color)
		if n.Space == markup.SVG {
			check("fill", got.Fill, want.Fill)
			check("stroke", got.Stroke, want.Stroke)
		} else if !got.BackgroundImage {
			check("background", got.Background, want.Background)
		}
		if !(math.Abs(got.FontSize-want.FontSize) < .01) || got.FontWeight != want.FontWeight {
			t.Errorf("%s: font is %g %gpx, and %g %gpx in Chromium", n.Tag.Of(c.Code), got.FontWeight, got.FontSize,
				want.FontWeight, want.FontSize)
		}
	}
}

// boxes returns what each element draws. Chromium hides the copies that a <use> makes, so they count as one box.
func (c comparison) boxes() map[*markup.Node]geom.Box {
	boxes := map[*markup.Node]geom.Box{}
	add := func(n *markup.Node, box geom.Box) {
		if earlier, ok := boxes[n]; ok {
			box = box.Union(earlier)
		}
		boxes[n] = box
	}
	for _, s := range c.Scenes() {
		for _, shape := range s.Shapes {
			add(shape.Source(), shape.Box)
		}
		for _, label := range s.Labels {
			add(label.Source(), label.Box)
		}
	}
	return boxes
}

func (c comparison) checkShapes(t *testing.T) {
	c.checkBoxes(t, shapeTolerance, func(n *markup.Node) bool { return n.Name != "text" })
}

func (c comparison) checkLabels(t *testing.T) {
	c.checkBoxes(t, labelTolerance, func(n *markup.Node) bool { return n.Name == "text" })
}

func (c comparison) checkBoxes(t *testing.T, tolerance float64, wanted func(*markup.Node) bool) {
	boxes := c.boxes()
	for i, n := range c.Doc.Written() {
		got, drawn := boxes[n]
		switch want := c.elements[i].Box; {
		case !wanted(n):
		case drawn != (want != nil):
			t.Errorf("%s: drawn is %v, and the opposite in Chromium", n.Outer().Of(c.Code), drawn)
		case drawn && !(got.Grow(tolerance, tolerance).Holds(*want) && want.Grow(tolerance, tolerance).Holds(got)):
			t.Errorf("%s: box is %.1f, and %.1f in Chromium", n.Outer().Of(c.Code), got, *want)
		}
	}
}

// checkCopies compares the fill of each shape that a <use> draws with the pixel at its centre,
// since no script can ask for a copy's style. Such fixtures are drawn at scale 1, with no overlaps.
func (c comparison) checkCopies(t *testing.T) {
	var copies []*scene.Shape
	for _, s := range c.Scenes() {
		for _, shape := range s.Shapes {
			if shape.Use != nil {
				copies = append(copies, shape)
			}
		}
	}
	if len(copies) == 0 {
		return
	}
	picture := c.page.screenshot()
	for _, shape := range copies {
		centre := shape.Box.Center()
		r, g, b, _ := picture.At(int(centre.X), int(centre.Y)).RGBA()
		if got, want := shape.In(c.theme).Fill.Color, (channels{float64(r >> 8), float64(g >> 8), float64(b >> 8), 255}); !want.near(got) {
			t.Errorf("%s: fill is %v, and %.0f in Chromium", shape.Use.Tag.Of(c.Code), got, want)
		}
	}
}
