package browser

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"widgetlint"
	"widgetlint/internal/model/geom"
	"widgetlint/report"
	"widgetlint/rules"
	"widgetlint/spec"
)

type file struct{ name, content string }

// writeReport lints inputs with a fixed set of rules, so that a new rule changes no test, and returns their report.
func writeReport(t *testing.T, host string, inputs ...file) string {
	t.Helper()
	return reportOn(t, host, []string{"arrow-contrast", "arrow-crosses-node", "font-weight", "invalid-envelope", "no-comment"}, inputs...)
}

func reportOn(t *testing.T, host string, selected []string, inputs ...file) string {
	t.Helper()
	linter, err := widgetlint.New(widgetlint.Options{
		Host:   host,
		Select: selected,
		Rules:  map[string]rules.Setting{"no-comment": {Severity: rules.Warning}},
	})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	writer, err := report.New("html", &out, report.Options{Rules: widgetlint.Rules()})
	if err != nil {
		t.Fatal(err)
	}
	var summary report.Summary
	for _, in := range inputs {
		for result := range linter.Preview(in.name, strings.NewReader(in.content)) {
			summary.Add(result)
			if err := writer.Write(result); err != nil {
				t.Fatal(err)
			}
		}
	}
	if err := writer.Close(summary); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func openReport(t *testing.T, host string, inputs ...file) tab {
	t.Helper()
	page := newTab(t)
	page.do(chromedp.EmulateViewport(1440, 900))
	page.open(writeReport(t, host, inputs...))
	page.awaitFrames()
	return page
}

func sample(t *testing.T, name string) file {
	return file{name, readFile(t, "../../../testdata/widgets/"+name)}
}

func (p tab) awaitFrames() {
	p.t.Helper()
	p.await(`document.querySelector('.view.drawn') && !document.querySelector('.view:not(.drawn) iframe')`)
}

// expect checks the texts of the shown elements that a selector matches.
func (p tab) expect(selector string, want ...string) {
	p.t.Helper()
	got := p.texts(selector)
	if !slices.Equal(got, want) {
		p.t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

// awaitTexts is like expect, for what comes a moment later: a card is built once it is near the window.
func (p tab) awaitTexts(selector string, want ...string) {
	p.t.Helper()
	if !eventually(func() bool { return slices.Equal(p.texts(selector), want) }) {
		p.t.Fatalf("%s shows %q, want %q", selector, p.texts(selector), want)
	}
}

func (p tab) texts(selector string) []string {
	p.t.Helper()
	return evaluate[[]string](p,
		fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => !e.closest('[hidden]')).map(e => e.textContent)`, selector))
}

// click presses the mouse in the middle of the first shown element that a selector matches.
// It scrolls only if that is out of sight, as a reader would.
func (p tab) click(selector string) {
	p.t.Helper()
	var at geom.Point
	if !eventually(func() bool {
		box := evaluate[*geom.Box](p, fmt.Sprintf(`(%s)(%q)`, readFile(p.t, "testdata/reach.js"), selector))
		if box != nil {
			at = box.Center()
		}
		return box != nil
	}) {
		p.t.Fatalf("%s cannot be clicked", selector)
	}
	p.do(chromedp.MouseClickXY(at.X, at.Y))
}

// highlights are a pane's marks for the chosen finding, and the elements that they should be around.
type highlights struct{ Marks, Elements []geom.Box }

func (h highlights) inPlace() bool {
	const gap = 5
	return len(h.Marks) > 0 && slices.EqualFunc(h.Marks, h.Elements, func(mark, element geom.Box) bool {
		return mark.Grow(1, 1).Holds(element) && element.Grow(gap, gap).Holds(mark)
	})
}

// expectHighlight waits for both panes to highlight the elements that a selector matches in their frames.
func (p tab) expectHighlight(selector string) {
	p.t.Helper()
	var panes []highlights
	if !eventually(func() bool {
		panes = p.highlights(selector)
		return len(panes) == 2 && panes[0].inPlace() && panes[1].inPlace()
	}) {
		p.t.Fatalf("the highlights are not around %s: %.0f", selector, panes)
	}
}

func (p tab) highlights(selector string) []highlights {
	p.t.Helper()
	return evaluate[[]highlights](p, fmt.Sprintf(`[...document.querySelectorAll('.current .view')].map(view => {
		const frame = view.querySelector('iframe'), outer = frame.getBoundingClientRect(), scale = outer.width / frame.offsetWidth;
		const onPage = r => ({left: outer.left + r.left * scale, right: outer.left + r.right * scale, top: outer.top + r.top * scale, bottom: outer.top + r.bottom * scale});
		return {
			marks: [...view.querySelectorAll('.chosen')].map(e => e.getBoundingClientRect().toJSON()),
			elements: [...frame.contentDocument.body.querySelectorAll(%q)].map(e => onPage(Element.prototype.getBoundingClientRect.call(e))),
		};
	})`, selector))
}

func TestReportHighlightsTheChosenFinding(t *testing.T) {
	page := openReport(t, "", sample(t, "bad/checkout-flow.svg"), sample(t, "bad/pricing-card.html"))
	page.expect(".card:first-child .marks .number", "1", "1")

	page.click(".entry button")
	page.expectHighlight(`line[x1="180"]`)
	page.expect(`.source [data-line="24"] mark`, `<line class="arr" x1="180" y1="76" x2="496" y2="76" marker-end="url(#arrow)"/>`)

	page.do(chromedp.KeyEvent("j"))
	page.expect(".source mark", "<!-- Pricing card -->")
	page.expect(".chosen")
	page.expect(".source > p span", "Nothing to mark in the picture")

	page.do(chromedp.KeyEvent("j"))
	page.expectHighlight(".plan h3")
	page.do(chromedp.KeyEvent("n"))
	page.expectHighlight(".price")
	page.expect(".source > p", "bad/pricing-card.html:6:29")

	page.do(chromedp.KeyEvent(kb.Escape))
	page.expect(".chosen, .source, .details")
}

func TestReportFilters(t *testing.T) {
	page := openReport(t, "", sample(t, "bad/checkout-flow.svg"), sample(t, "bad/pricing-card.html"), sample(t, "good/metric-cards.html"),
		file{"deep.html", strings.Repeat("<div>", 600)})
	page.awaitTexts(".rule", "arrow-crosses-node", "no-comment", "font-weight")

	page.click("label:has([value=warning])")
	page.expect("h2", "pricing-card.html")
	page.awaitTexts(".rule", "no-comment")
	page.expect(".marks .number")

	page.click("label:has([value=''])")
	page.click(".tile.clean")
	page.expect("h2", "metric-cards.html")
	page.click(".tile.clean")

	page.click("label:has([value=error])")
	page.awaitTexts(".rule", "arrow-crosses-node", "font-weight")
	page.expect(".failure b", "Not linted: ")

	page.do(chromedp.Focus(chromedp.CSS("[name=rule]")), chromedp.KeyEvent("f"))
	page.await(`document.querySelectorAll('.card').length === 1`)
	page.expect("h2", "pricing-card.html")
	page.awaitTexts(".rule", "font-weight")
}

func TestReportListsWhatHasNoPicture(t *testing.T) {
	const fence = "```show-widget\n%s\n```\n"
	page := openReport(t, "", file{
		"reply.md", fmt.Sprintf(fence+fence, `{"widget_code": ["<p>a</p>"]}`, `{"title": "shown", "widget_code": "<p>b</p>"}`),
	})
	page.expect(".card:has(.pictured) h2", "shown")
	page.expect(".body:not(.pictured) .rule", "invalid-envelope")
	page.click(".entry button")
	page.expect(`.source [data-line="2"]`, `{"widget_code": ["<p>a</p>"]}`)
}

func TestReportShowsTheRepairOfAnEnvelope(t *testing.T) {
	page := newTab(t)
	page.open(writeReport(t, "", file{"reply.md", "```show-widget\n" + `{"a": [1,], "widget_code": "<p>b</p>"}` + "\n```\n"}))
	page.click("[data-version=unsafe]")
	page.awaitFrames()
	page.expect(`.del[data-line="2"] del, .gone .facts`, "invalid-envelope", "1,")
	page.expect("figcaption", "light", "dark")
}

func TestReportFramesFollowTheirTheme(t *testing.T) {
	themed := file{"themed.html", `<style>
		@media (prefers-color-scheme: light) { .query { color: rgb(1, 1, 1) } }
		.query { @media screen and (prefers-color-scheme: dark) { color: rgb(2, 2, 2) } }
		[data-mode=light] .root { color: rgb(3, 3, 3) }
		[data-mode=dark] .root { color: rgb(4, 4, 4) }
		</style><p class="query">a</p><p class="root">b</p><p style="color: var(--color-text-info)">c</p>`}
	const colours = `[...document.querySelectorAll('iframe')].map(frame =>
		[...frame.contentDocument.querySelectorAll('p')].map(p => getComputedStyle(p).color).join(' ') + ' ' +
		frame.contentDocument.getElementById('arrow')?.localName)`

	page := openReport(t, "claude", themed)
	want := []string{"rgb(1, 1, 1) rgb(3, 3, 3) rgb(50, 102, 173) marker", "rgb(2, 2, 2) rgb(4, 4, 4) rgb(128, 170, 221) marker"}
	for _, readers := range []spec.Theme{spec.Light, spec.Dark} {
		page.preferTheme(readers)
		if got := evaluate[[]string](page, colours); !slices.Equal(got, want) {
			t.Errorf("for a reader who prefers %s the frames have %q, want %q", readers, got, want)
		}
	}
	openReport(t, "pi", themed).expect("figcaption", "dark")
}

func TestReportSettlesOnAHeightInViewportUnits(t *testing.T) {
	page := openReport(t, "", file{"tall.html", `<div style="height: 100vh; padding: 10px"></div>`})
	height := evaluate[int](page, `(async () => {
		for (let i = 0; i < 8; i++) await new Promise(requestAnimationFrame);
		return document.querySelector('iframe').offsetHeight;
	})()`)
	if height != 620 {
		t.Errorf("the frame is %d px high, want 620", height)
	}
}

func TestReportDrawsOnlyNearTheWindow(t *testing.T) {
	page := openReport(t, "", slices.Repeat([]file{sample(t, "bad/checkout-flow.svg")}, 300)...)
	page.await(`(scrollTo(0, document.body.scrollHeight), document.querySelectorAll('.card:last-child .marks .number').length === 2)`)
	page.await(`!document.querySelector('.card:first-child iframe')`)
	if frames := evaluate[int](page, `document.querySelectorAll('iframe').length`); frames > 30 {
		t.Errorf("%d frames are open", frames)
	}
}

func TestReportConfinesWidgets(t *testing.T) {
	// Connections are counted and not requests, since a preconnect makes none.
	var connections atomic.Int32
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.Start()
	defer server.Close()

	text := `</script><img src="` + server.URL + `/text" onerror="top.ran = 'text'">`
	call, err := json.Marshal(struct {
		Title string `json:"title"`
		Code  string `json:"widget_code"`
	}{text, strings.ReplaceAll(readFile(t, "testdata/report/restless.html"), "SERVER", server.URL)})
	if err != nil {
		t.Fatal(err)
	}
	page := openReport(t, "", file{text + ".md", "```show-widget\n" + string(call) + "\n```\n"})
	page.click(".view")
	page.click(".entry button")
	page.expectHighlight("form")
	page.expect("h2", text)
	page.expect(".place", text+".md:2")
	page.expect("img")

	// The fixed widget is confined in the same way, and so is what the address says.
	page.click("[data-version=unsafe]")
	page.await(`document.querySelectorAll('.view.drawn').length === 4`)
	evaluate[string](page, fmt.Sprintf(`location.hash = new URLSearchParams({
		widget: %[1]q + '.md:2', after: 'unsafe', search: %[1]q, finding: %[1]q, rule: %[1]q, status: %[1]q, y: %[1]q,
	}).toString()`, text))
	page.awaitTexts("#lost", "This report does not have the finding that the link names.")
	page.expect("h2", text)
	page.expect("img")

	// The images have failed by now, so their handlers had their chance.
	page.await(`[...document.querySelectorAll('iframe')].every(frame => [...frame.contentDocument.images].every(image => image.complete))`)
	if ran := evaluate[string](page, `window.ran ?? ''`); ran != "" {
		t.Errorf("the widget's %s ran", ran)
	}
	frames := evaluate[[]string](page,
		`[...document.querySelectorAll('iframe')].map(f => f.sandbox + ' ' + f.contentWindow.location + ' ' + f.contentWindow.length)`)
	if want := slices.Repeat([]string{"allow-same-origin about:srcdoc 0"}, 4); !slices.Equal(frames, want) {
		t.Errorf("the frames' sandboxes, addresses and inner frames are %q, want %q", frames, want)
	}
	if n := connections.Load(); n > 0 {
		t.Errorf("the widget opened %d connections", n)
	}

	// The count would mean nothing if this browser could not reach the server.
	page.open(`<img src="` + server.URL + `">`)
	if connections.Load() == 0 {
		t.Error("an unconfined page did not reach the server either")
	}
}
