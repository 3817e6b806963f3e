package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"widgetlint"
	"widgetlint/spec"
)

// The stylesheets in testdata/hosts are written from what each host is known to do, and not from its profile.
// So a fix that relies on a mistake in a profile shows here.

// hostFrame is a page that a host may show a widget on.
type hostFrame struct {
	sheet    string
	darkRoot string // the attribute of <html> in the dark theme
	darkOnly bool
}

func framesOf(host string) []hostFrame {
	claude, codePilot := hostFrame{sheet: "claude", darkRoot: `data-mode="dark"`}, hostFrame{sheet: "codepilot", darkRoot: `class="dark"`}
	apps := []hostFrame{{sheet: "app-bare"}, {sheet: "app-applied", darkRoot: `data-theme="dark"`}}
	return map[string][]hostFrame{
		"generic": {claude}, "claude": {claude}, "codepilot": {codePilot}, "pi": {{sheet: "pi", darkOnly: true}},
		"mcp-apps": apps, "chatgpt": apps, "openclaw": {{sheet: "openclaw"}}, "open-webui": {{sheet: "open-webui", darkRoot: `data-theme="dark"`}},
	}[host]
}

func (f hostFrame) start(t *testing.T, theme spec.Theme) string {
	root := ""
	if theme == spec.Dark {
		root = f.darkRoot
	}
	return fmt.Sprintf(`<!doctype html><html %s><meta charset="utf-8"><style>%s</style>`, root, readFile(t, "testdata/hosts/"+f.sheet+".css"))
}

func TestFixedWidgetShowsOnEachHost(t *testing.T) {
	page := newTab(t)
	page.do(chromedp.EmulateViewport(680, 420))
	for _, host := range spec.HostNames() {
		t.Run(host, func(t *testing.T) {
			page, frames := tab{t, page.ctx}, framesOf(host)
			linter, err := widgetlint.New(widgetlint.Options{Host: host})
			if err != nil || frames == nil {
				t.Fatalf("the host needs a frame: %v", err)
			}
			code := numbered(readFile(t, "testdata/hosts/widget.html"))
			if linter.Host().Documents {
				code = "<!doctype html><body>" + code
			}
			safe, _ := linter.Fix("widget.html", []byte(code), widgetlint.SafeFixes)
			all, _ := linter.Fix("widget.html", []byte(code), widgetlint.AllFixes)
			for _, frame := range frames {
				for _, theme := range []spec.Theme{spec.Light, spec.Dark} {
					if theme == spec.Dark || !frame.darkOnly {
						page.compareFixes(frame, theme, code, string(safe), string(all))
					}
				}
			}
		})
	}
}

// compareFixes checks that no fix does harm, and that all of them together make every text readable.
func (p tab) compareFixes(frame hostFrame, theme spec.Theme, code, safe, all string) {
	t, start := p.t, frame.start(p.t, theme)
	p.preferTheme(theme)
	before, _ := p.sightOn(start, code)
	var after map[sightingKey]sighting
	for _, fixed := range []string{safe, all} {
		after, _ = p.sightOn(start, fixed)
		if list := harms(before, after, theme); list != nil {
			t.Errorf("%s, %s: %q in\n%s", frame.sheet, theme, list, fixed)
		}
	}
	for key, s := range after {
		if key.layer == "text" && s.contrast() < 2.7 {
			t.Errorf("%s, %s: %v has a contrast of %.1f in\n%s", frame.sheet, theme, key, s.contrast(), all)
		}
	}
	if len(after) == 0 || all == code {
		t.Errorf("%s, %s: nothing was fixed, or nothing shows", frame.sheet, theme)
	}
}
