package browser

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// buried has one arrow through a node among many comments, and is higher than a window.
func buried() file {
	code := `<svg width="100%" viewBox="0 0 680 1300">` + "\n"
	for i, label := range []string{"Cart", "Coupon", "Pay"} {
		code += strings.Repeat("<!-- a step -->\n", 7) + fmt.Sprintf(`<g class="c-teal"><rect x="%d" y="60" width="140" height="44" rx="8"/>`+
			`<text class="th" x="%d" y="87" text-anchor="middle">%s</text></g>`+"\n", 40+230*i, 110+230*i, label)
	}
	return file{"buried.svg", code + `<line class="arr" x1="180" y1="82" x2="496" y2="82" marker-end="url(#arrow)"/>` + "\n" +
		`<text class="ts" x="40" y="1270">The end</text>` + "\n<!-- the last -->\n</svg>"}
}

// overflowing has a label that is fixed by widening its box, on another line.
var overflowing = file{"overflow.svg", `<svg width="100%" viewBox="0 0 680 100">
<!-- a node -->
<g class="c-teal">
<rect x="280" y="20" width="120" height="44" rx="8"/>
<text class="th" x="340" y="47" text-anchor="middle">Confirm the delivery address</text>
</g>
</svg>`}

var scripted = file{"scripted.html", "<p style=\"font-weight:700\">Sales</p>\n<div style=\"height:900px\"></div>\n<script>\n" +
	strings.Repeat("console.log(1);\n", 30) + "/* a remark */\n</script>"}

const (
	buriedCard   = ".card:has([title='buried.svg']) "
	overflowCard = ".card:has([title='overflow.svg']) "
	scriptedCard = ".card:has([title='scripted.html']) "
)

// TestReviewingFixes goes through a report as someone who must accept or refuse its unsafe fixes.
func TestReviewingFixes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.html")
	report := reportOn(t, "claude", []string{"arrow-crosses-node", "font-weight", "no-comment", "text-overflow"}, buried(), overflowing, scripted)
	if err := os.WriteFile(path, []byte(report), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, width := range []int64{400, 1280} {
		for _, step := range []struct {
			name, address string
			check         func(tab)
		}{
			{"unsafe changes", "widget=buried.svg&after=unsafe", checkUnsafeChanges},
			{"filter and switch", "", checkFilterAndSwitch},
			{"fix on another line", "widget=overflow.svg&after=unsafe", checkFixOnAnotherLine},
			{"link with a filter", "rule=no-comment&widget=scripted.html", checkLinkKeepsFilter},
			{"back", "", checkBack},
			{"escape", "widget=buried.svg", checkEscape},
			{"marked line", "rule=no-comment&sort=file", checkMarkedLine},
			{"fixable tile", "", checkFixableTile},
		} {
			t.Run(fmt.Sprint(width, "/", step.name), func(t *testing.T) {
				page := newTab(t)
				page.do(chromedp.EmulateViewport(width, 720))
				page.load((&url.URL{Scheme: "file", Path: filepath.ToSlash(path), Fragment: step.address}).String())
				if step.check(page); evaluate[bool](page, `document.documentElement.scrollWidth > innerWidth`) {
					t.Error("the page scrolls sideways")
				}
			})
		}
	}
}

func checkUnsafeChanges(p tab) {
	p.expectValue(`[...document.querySelectorAll("`+buriedCard+`.changes")].map(c => c.dataset.kind + ' ' + c.open).join()`, "unsafe true,safe false")
	p.expect(buriedCard+"[data-kind=unsafe] div.del", `<line class="arr" x1="180" y1="82" x2="496" y2="82" marker-end="url(#arrow)"/>`)
	p.expect(buriedCard+".gone h3", "Fixed by unsafe changes", "Fixed by safe changes")

	// Only the arrow has moved, and its mark lies on it.
	p.await(`document.querySelector("` + buriedCard + `.moves")`)
	p.expectValue(`[...document.querySelectorAll("`+buriedCard+`.light .moves *")].map(mark => mark.classList).join()`, "old arrow,new arrow")
	p.expectValue(`{
		const view = document.querySelector("`+buriedCard+`.body:not([hidden]) .view"), frame = view.querySelector('iframe');
		const arrow = frame.contentDocument.querySelector('.arr').getBoundingClientRect(), origin = frame.getBoundingClientRect();
		const mark = view.querySelector('.moves .new').getBoundingClientRect(), scale = Number(frame.style.scale);
		const center = box => [box.x + box.width / 2, box.y + box.height / 2], [x, y] = center(arrow), [markX, markY] = center(mark);
		String(Math.hypot(origin.x + x * scale - markX, origin.y + y * scale - markY) < 2)
	}`, "true")

	p.expectValue(`{
		const box = part => document.querySelector("`+buriedCard+`.body:not([hidden]) " + part).getBoundingClientRect();
		box('.changes').top >= box('.panes').bottom - 1 ? 'clear' : 'covered'
	}`, "clear")
}

func checkFilterAndSwitch(p tab) {
	p.expect("[name=fixes] [value=unsafe]", "With unsafe changes (2)")
	p.click("[data-view=unsafe]")
	p.click(scriptedCard + "h2 a")
	p.awaitTexts(scriptedCard+"[aria-pressed=true]", "--unsafe-fixes same")
	p.expect(scriptedCard+".verdict .aside", "The same as --fix: no unsafe fix changes this widget.")

	p.do(chromedp.Focus(chromedp.CSS("[name=fixes]")), chromedp.KeyEvent(kb.ArrowDown))
	p.reload("fixes=unsafe&view=unsafe")
	p.expect("h2", "buried.svg", "overflow.svg")
	p.click(overflowCard + "h2 a")
	p.awaitTexts(overflowCard+"[aria-pressed=true]", "--unsafe-fixes 0 left")
	p.click(overflowCard + "[data-version=written]")
	p.reload("after=written")
	p.expect(overflowCard+"[aria-pressed=true]", "As written 2")
}

func checkFixOnAnotherLine(p tab) {
	p.click(overflowCard + ".gone button")
	p.expectSeen(".sought.del", ".sought.ins")
	p.expect(".sought.del", `<rect x="280" y="20" width="120" height="44" rx="8"/>`)
	p.click(overflowCard + ".gone ol:last-child button")
	p.expectSeen(".sought.del")
	p.expect(".sought.del", "<!-- a node -->")
}

func checkLinkKeepsFilter(p tab) {
	p.press("j")
	evaluate[bool](p, `(navigator.clipboard.writeText = async text => window.copied = text, true)`)
	p.click(".copy-link")
	p.expectValue(`new URL(copied).hash`, "#rule=no-comment&widget=scripted.html&finding=no-comment:34:1")
}

func checkBack(p tab) {
	back := func(until string) {
		evaluate[bool](p, `(history.back(), true)`)
		p.await(until)
		p.settle()
	}
	p.click("[data-key='rule no-comment']")
	p.click(buriedCard + ".entry:not([hidden]) button")
	p.press("nn")
	p.await(`location.hash.includes('finding=no-comment:4:1')`)
	p.click(buriedCard + "[data-version=safe]")

	back(`document.querySelector('.stepper')`)
	p.expect(".stepper span", "3 of 22")
	back(`!document.querySelector('.stepper')`)
	p.expectValue(`document.forms.filters.rule.value`, "no-comment")
	back(`document.forms.filters.rule.value === ''`)
	p.expectSeen(".tile.broken")
}

func checkEscape(p tab) {
	const top = `String(Math.round(document.querySelector("` + buriedCard + `").getBoundingClientRect().top))`
	p.press("jj")
	p.expect("[aria-expanded=true] .rule", "no-comment")
	p.settle()
	before := evaluate[string](p, top)
	p.do(chromedp.Focus(chromedp.CSS(".copy-link")))
	p.do(chromedp.KeyEvent(kb.Escape))
	p.settle()
	p.expect(chosenMessage)
	p.expectValue(top, before)
	p.expectValue(`document.activeElement.querySelector('.rule').textContent`, "no-comment")
	p.press("j")
	p.expect(overflowCard+"[aria-expanded=true] .rule", "text-overflow")
}

func checkMarkedLine(p tab) {
	for _, key := range "jpjj" { // the first comment, the last, one in a short widget, and one in a script
		p.press(string(key))
		p.expectSeen(chosenMessage, ".hint", ".source mark")
	}
	p.expect(".source mark", "/* a remark */")
}

func checkFixableTile(p tab) {
	const claim = ".fixes .note > :not(.legend)"
	p.expect(claim, "Repairs 2 broken widgets")
	p.click("[data-key='rule no-comment']")
	p.expect(claim)
	p.click("[data-key='rule text-overflow']")
	p.expect(claim, "Repairs 1 broken widget")
}
