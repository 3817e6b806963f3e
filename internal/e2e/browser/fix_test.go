package browser

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"widgetlint"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/geom"
	"widgetlint/spec"
)

// These tests go by the pixels of screenshots, so they share nothing with the model that plans and checks the fixes.

// sighting is how one element's text or stroke shows: its pixel that stands out most, and that pixel without it.
type sighting struct{ paint, behind color.Color }

func (s sighting) contrast() float64 { return color.Contrast(s.paint, s.behind) }

// layers are what a reader must still see after a fix, each with the style that hides it.
var layers = []struct {
	name, hidden string
	was, is      float64 // what had the first contrast must keep the second
}{
	{"text", `* { -webkit-text-fill-color: transparent !important } text, tspan { visibility: hidden !important }`, 3.3, 2.7},
	{"line", `svg * { stroke-opacity: 0 !important }`, 1.7, 1.35},
}

type sightingKey struct{ layer, element string }

var startTag = regexp.MustCompile(`<(text|line|path|rect|p|span|div|button|h\d|td|th|label)\b`)

// numbered gives each element outside the scripts a number that survives a fix.
func numbered(code string) string {
	markup, scripts, _ := strings.Cut(code, "<script")
	n := 0
	markup = startTag.ReplaceAllStringFunc(markup, func(tag string) string {
		n++
		return fmt.Sprintf(`%s data-n="%d"`, tag, n)
	})
	if scripts != "" {
		markup += "<script" + scripts
	}
	return markup
}

func (p tab) screenshot() image.Image {
	p.t.Helper()
	shot, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	if err != nil {
		p.t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(shot))
	if err != nil {
		p.t.Fatal(err)
	}
	return picture
}

func pixel(picture image.Image, x, y int) color.Color {
	r, g, b, _ := picture.At(x, y).RGBA()
	return color.RGBA(uint8(r>>8), uint8(g>>8), uint8(b>>8), 255)
}

// sight runs a widget on a host's page. It returns what can be seen, and the errors that the scripts threw.
func (p tab) sight(code string, host *spec.Host, theme spec.Theme) (seen map[sightingKey]sighting, errors []string) {
	return p.sightOn(hostPage(host, theme, "script-src 'unsafe-inline'"), code)
}

// sightOn is like sight, on a page of which the start is given.
func (p tab) sightOn(start, code string) (seen map[sightingKey]sighting, errors []string) {
	p.open(start + `<style id="hide"></style><script>errors = []; onerror = e => errors.push(e)</script><div>` + code)
	// What a script builds has no number, and goes by its text.
	boxes := evaluate[map[string]geom.Box](p,
		`Object.fromEntries([...document.querySelectorAll('body > div *')].filter(e => e.dataset.n || e.localName === 'span').map(e => {
		const { left, top, right, bottom } = e.getBoundingClientRect()
		return [e.localName.replace('line', 'path') + ' ' + (e.dataset.n ?? e.textContent), { left, top, right, bottom }]
	}))`)
	whole, seen := p.screenshot(), map[sightingKey]sighting{}
	for _, layer := range layers {
		evaluate[string](p, fmt.Sprintf("hide.textContent = %q", layer.hidden))
		without := p.screenshot()
		for element, box := range boxes {
			if isStroke := strings.HasPrefix(element, "path") || strings.HasPrefix(element, "rect"); isStroke == (layer.name == "line") {
				seen[sightingKey{layer.name, element}] = boldest(whole, without, box.Grow(1, 1))
			}
		}
	}
	return seen, evaluate[[]string](p, "errors")
}

func boldest(with, without image.Image, box geom.Box) (best sighting) {
	most, area := 0., image.Rect(int(box.Left), int(box.Top), int(box.Right)+1, int(box.Bottom)+1).Intersect(with.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if s := (sighting{pixel(with, x, y), pixel(without, x, y)}); s.paint != s.behind && s.contrast() > most {
				best, most = s, s.contrast()
			}
		}
	}
	return best
}

// harms compares what can be seen before and after a change.
func harms(before, after map[sightingKey]sighting, theme spec.Theme) (list []string) {
	vivid := func(s sighting) bool { return theme == spec.Light && s.paint.Look().Chroma > .07 }
	for key, was := range before {
		is := after[key]
		for _, layer := range layers {
			if layer.name == key.layer && was.contrast() >= layer.was && is.contrast() < layer.is {
				list = append(list, fmt.Sprintf("%v fell from %.1f to %.1f", key, was.contrast(), is.contrast()))
			}
		}
		if !vivid(was) {
			continue
		}
		if look := is.paint.Look(); look.Chroma < .03 || look.HueGap(was.paint.Look()) > 35*color.Degree {
			list = append(list, fmt.Sprintf("%v turned from %s to %s", key, was.paint, is.paint))
		}
		for otherKey, other := range before {
			if otherKey.layer == key.layer && vivid(other) && color.Gap(was.paint, other.paint) > 40 &&
				was.paint.Look().HueGap(other.paint.Look()) > 12*color.Degree &&
				color.Gap(is.paint, after[otherKey].paint) < 8 {
				list = append(list, fmt.Sprintf("%v and %v both became %s", key, otherKey, is.paint))
			}
		}
	}
	return list
}

func fixAll(t *testing.T, host, path, code string) string {
	// The fix for too many ramps is the one that is meant to change hues.
	linter, err := widgetlint.New(widgetlint.Options{Host: host, Ignore: []string{"max-color-ramps"}})
	if err != nil {
		t.Fatal(err)
	}
	fixed, _ := linter.Fix(filepath.Base(path), []byte(code), widgetlint.AllFixes)
	return string(fixed)
}

func TestFixesDoNoHarmInChromium(t *testing.T) {
	page := newTab(t)
	page.do(chromedp.EmulateViewport(680, 420))
	for name, globs := range map[string][]string{
		"generic":   {"../../../testdata/pictures/*", "../../../testdata/widgets/bad/*"},
		"codepilot": {"../../../testdata/pictures/*.html"},
		"pi":        {"../../../testdata/pictures/*.html", "../../../testdata/pictures/two-hues*"},
	} {
		host, err := spec.LoadHost(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range fixtures(t, globs...) {
			code := numbered(readFile(t, path))
			fixed := fixAll(t, name, path, code)
			if fixed == code {
				continue
			}
			for _, theme := range host.Themes {
				page.preferTheme(theme)
				before, oldErrors := page.sight(code, host, theme)
				after, errors := page.sight(fixed, host, theme)
				if list := harms(before, after, theme); list != nil || len(errors) > len(oldErrors) {
					t.Errorf("%s on %s, %s: %q %q\n%s", filepath.Base(path), name, theme, list, errors, fixed)
				}
			}
		}
	}
}

func TestHarmInChromiumIsNoticed(t *testing.T) {
	page := newTab(t)
	host, err := spec.LoadHost(spec.DefaultHost)
	if err != nil {
		t.Fatal(err)
	}
	code := numbered(`<p style="color:#0f6e56">Sea</p><p style="color:#3b6d11">Forest</p><svg><line x2="99" y1="9" y2="9" stroke-width="2" stroke="#555"/></svg>`)
	before, _ := page.sight(code, host, spec.Light)
	for want, change := range map[string][2]string{
		"{text p 1} fell": {"#0f6e56", "#9fe1cb"}, "{line path 3} fell": {"#555", "#eee"}, "turned": {"#0f6e56", "#a32d2d"},
		"both became": {"#3b6d11", "#0f6e56"},
	} {
		after, _ := page.sight(strings.Replace(code, change[0], change[1], 1), host, spec.Light)
		if got := strings.Join(harms(before, after, spec.Light), "; "); !strings.Contains(got, want) {
			t.Errorf("%s to %s gives %q, want %q", change[0], change[1], got, want)
		}
	}
}

func TestFixedImagesDrawTheSame(t *testing.T) {
	page := newTab(t)
	draw := func(svg string) image.Image {
		page.open(`<img width="680" src="data:image/svg+xml;base64,` + base64.StdEncoding.EncodeToString([]byte(svg)) + `">`)
		page.await("document.images[0].naturalWidth > 0")
		return page.screenshot()
	}
	for _, path := range fixtures(t, "../../../testdata/pictures/*-standalone.svg") {
		code := readFile(t, path)
		fixed := fixAll(t, spec.DefaultHost, path, code)
		before, after, worst := draw(code), draw(fixed), 0
		for y := range before.Bounds().Dy() {
			for x := range before.Bounds().Dx() {
				worst = max(worst, color.Gap(pixel(before, x, y), pixel(after, x, y)))
			}
		}
		if fixed == code || worst > 24 {
			t.Errorf("%s: a pixel changes by %d in\n%s", path, worst, fixed)
		}
	}
}
