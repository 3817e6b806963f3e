package browser_test

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"widgetlint"
	"widgetlint/browser"
	"widgetlint/report"
)

const cdn = "https://cdn.jsdelivr.net/npm/"

var sharedBrowser = sync.OnceValues(func() (*browser.Browser, error) {
	return browser.New(browser.Options{Libraries: "testdata/packages"})
})

func TestMain(m *testing.M) {
	m.Run()
	if b, err := sharedBrowser(); err == nil {
		b.Close()
	}
}

func need(t *testing.T, b *browser.Browser, err error) *browser.Browser {
	t.Helper()
	if errors.Is(err, browser.ErrNotFound) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return b
}

func shared(t *testing.T) *browser.Browser {
	t.Helper()
	b, err := sharedBrowser()
	return need(t, b, err)
}

func own(t *testing.T, options browser.Options) *browser.Browser {
	t.Helper()
	b, err := browser.New(options)
	t.Cleanup(need(t, b, err).Close)
	return b
}

// added returns the findings that a run adds to the static ones, each as "LINE RULE: MESSAGE".
func added(code string, options widgetlint.Options) (lines []string, err error) {
	result, err := widgetlint.Lint("a.html", []byte(code), options)
	options.Browser = nil
	static, _ := widgetlint.Lint("a.html", []byte(code), options)
	for _, f := range result.Findings {
		same := func(s widgetlint.Finding) bool { return s.Message == f.Message && s.InCode == f.InCode }
		if !slices.ContainsFunc(static.Findings, same) {
			lines = append(lines, fmt.Sprintf("%d %s: %s", f.Line, f.Rule, f.Message))
		}
	}
	return lines, err
}

// expect checks that a run adds exactly the findings that start with the wanted texts.
func expect(t *testing.T, code string, options widgetlint.Options, want ...string) {
	t.Helper()
	got, err := added(code, options)
	if err != nil || !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
}

func TestExamples(t *testing.T) {
	options := widgetlint.Options{Browser: shared(t)}
	for _, r := range widgetlint.Rules() {
		if r.NeedsBrowser {
			expect(t, r.Example.Bad, options, "2 "+r.ID)
			expect(t, r.Example.Good, options)
		}
	}
}

// Each widget gets its values through JSON.parse or atob, so that the static check cannot know them.
func TestFaults(t *testing.T) {
	const out = "<p id=o>0</p>"
	for _, c := range []struct {
		name, host, code string
		want             []string
	}{
		{"rejection", "", out + "<script>\nPromise.reject(new RangeError('no data'))</script>",
			[]string{"2 script-error: the script stops with RangeError: no data"}},
		{"handled rejection", "", out + "<script>const p = Promise.reject(1); " +
			"setTimeout(() => p.catch(() => {}), 50)</script>", nil},
		{"timer", "", out + "<script>setInterval(() => {\r\n\r\nJSON.parse('{}').a.b }, 500)</script>",
			[]string{"3 script-error: the script stops with TypeError"}},
		{"module", "", out + "<script type=module>\nimport { total } from '" + cdn + "sums@1/sums.mjs'\n" +
			"o.textContent = total([])</script>",
			[]string{"3 script-error: the script stops with TypeError: Reduce of empty array"}},
		{"library first", "claude", out + "<script>o.textContent = 1; document.addEventListener('DOMContentLoaded', () => {\n" +
			"o.textContent = sums.mean([]) })</script><script src='" + cdn + "sums@1'></script>",
			[]string{"2 bad-value: the reader sees NaN"}},
		{"inline handler", "", out + "\n<button onclick=\"JSON.parse('')\">Save</button>",
			[]string{`2 script-error: after a click on "Save", the script stops with SyntaxError`}},
		{"added handler", "", out + "<div id=d>More</div>" +
			"<script>d.addEventListener('click', () => {\no.textContent = JSON.parse('{}') })</script>",
			[]string{`2 bad-value: after a click on "More", the reader sees [object Object]`}},
		{"slider", "", out + "<input type=range id=r min=0 max=9 aria-label=Years><script>r.oninput = () => {\n" +
			"o.textContent = '$' + (0 / r.value)\no.append(document.createTextNode(['a'][r.value] + ' left')) }</script>",
			[]string{
				`2 bad-value: after sliding to the minimum of "Years", the reader sees NaN in "$NaN"`,
				`3 bad-value: after sliding to the maximum of "Years", the reader sees undefined`,
			}},
		{"select", "", out + "<select id=s aria-label=Plan><option>1<option>two</select><script>s.onchange = () => {\n" +
			"o.textContent = isNaN(1) ? 0 : s.value * 2 }</script>",
			[]string{`2 bad-value: after choosing "two" in "Plan", the reader sees NaN`}},
		{"spelled out", "", out + "<script>o.textContent = 'The slope is undefined, and pi is 3.141592653589793'</script>", nil},
		{"hidden value", "", "<p id=o hidden>0</p><p>a</p><script>o.textContent = 0 / 0</script>", nil},
		{"Mermaid's picture", "", out + "<script>\no.innerHTML = '<svg aria-roledescription=error></svg>'</script>",
			[]string{"2 script-error: Mermaid cannot draw"}},
		{"hang", "", out + "<button id=b>Go</button><script>b.onclick = () => {\nfor (;;) {}\n}</script>",
			[]string{`2 script-error: after a click on "Go", the script runs for seconds`}},
		// Which of the two limits it meets first depends on the machine.
		{"runaway", "", out + "<script>const a = []; for (;;) a.push(new Array(1e5).fill(0.5))</script>",
			[]string{"1 script-error: the script runs "}},
		{"waiting for the clock", "", out + "<script>const t = Date.now(); while (Date.now() < t + 20) {} debugger</script>", nil},
		{"contrast", "", out + "<button id=b>Go</button><script>b.onclick = () => {\no.innerHTML = atob('" +
			"PGkgc3R5bGU9ImNvbG9yOiMyMjIiPkRvbmU8L2k+') }</script>",
			[]string{`2 text-contrast: after a click on "Go", "Done" has a contrast of 1.2:1 in the dark theme: #222222 on #30302e`}},
		{"colour by theme", "", out + "<script>o.style.color = atob(matchMedia('(prefers-color-scheme: dark)').matches ? " +
			"'I2VlZQ==' : 'IzIyMg==')</script>", nil},
		{"canvas", "", "<canvas id=c></canvas><script>const x = c.getContext('2d'); x.fillStyle = atob('IzIyMg==')\n" +
			"x.fillText('Sales', 20, 20)</script>",
			[]string{`2 text-contrast: "Sales" has a contrast of 1.2:1 in the dark theme: #222222 on #30302e`}},
		{"painted canvas", "", "<canvas id=c></canvas><script>const x = c.getContext('2d'); x.fillStyle = atob('I2VlZQ==')\n" +
			"x.fillRect(0, 0, 300, 150); x.fillStyle = atob('IzIyMg=='); x.fillText('Sales', 20, 20)</script>", nil},
		{"width", "", "\n" + out + "<script>o.textContent = atob('Vw==').repeat(90)</script>", []string{"2 too-wide"}},
		{"icon", "claude", out + "<script>\no.innerHTML = atob('PGkgY2xhc3M9InRpIHRpLW5vcGUiPjwvaT4=')</script>",
			[]string{`2 unknown-icon: the host's icon font has no "ti-nope"`}},
		{"label", "", "<div><svg width=100% viewBox='0 0 680 99'><rect x=200 y=10 width=90 height=40 fill=#eee />\n" +
			"<text id=t x=245 y=35 text-anchor=middle fill=#222></text></svg></div>" +
			"<script>t.textContent = atob('V2lkZSA=').repeat(3)</script>",
			[]string{"2 text-overflow"}},
		{"invalid background", "", out + "<script>o.style.cssText = atob('" +
			"Y29sb3I6dmFyKC0tcik7LS1yOiNlMjRiNGE7YmFja2dyb3VuZDp2YXIoLS1yKTIw')</script>", nil}, // var(--r) on var(--r)20
		{"animated width", "", "<style>@keyframes g { to { width: 200px } } p { width: 0; background: #8884; animation: g 9s forwards }" +
			"</style><p id=o></p><script>o.textContent = atob('U2FsZXM=')</script>", nil},
		{"label in motion", "", "<div><svg width=100% viewBox='0 0 680 99'><text id=t y=35 fill=#888></text></svg></div><script>" +
			"t.textContent = 'Passing by'; " +
			"(function move() { t.setAttribute('x', atob('LTIw')); requestAnimationFrame(move) })()</script>", nil},
		{"static finding", "", "<p style='color:#222'>a</p><script>\nnowhere()</script>", nil},
		{"bridge", "claude", "<button onclick=\"sendPrompt('a'); alert(1); location.reload()\">Ask</button>", nil},
		{"another host's bridge", "claude", "<button onclick=\"window.__widgetSendMessage('a')\">Ask</button>", nil},
		{"storage", "claude", out + "<script>window[atob('bG9jYWxTdG9yYWdl')]</script>",
			[]string{"1 script-error: the script stops with SecurityError"}},
		{"endless controls", "", out + "<script>let n = 0; (function add() { const b = document.createElement('button')\n" +
			"b.textContent = 'More'; b.className = 'b' + n++; b.onclick = add; o.replaceChildren(b) })()</script>", nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			expect(t, c.code, widgetlint.Options{Host: c.host, Browser: shared(t)}, c.want...)
		})
	}
}

func TestPageIsTheHosts(t *testing.T) {
	const code = "<p>a</p><script>if (matchMedia('(prefers-color-scheme: dark)').matches) " +
		"throw new Error([innerWidth, document.documentElement.dataset.mode, getComputedStyle(document.body).color])</script>"
	expect(t, code, widgetlint.Options{Host: "claude", Width: 380, Browser: shared(t)},
		"1 script-error: the script stops with Error: 380,dark,rgb(240, 239, 236)")
}

func TestRunsRepeat(t *testing.T) {
	const code = "<p>a</p><script>setTimeout(() => { throw new Error([new Date().toISOString(), Math.random()]) }, 1000)</script>"
	options := widgetlint.Options{Browser: shared(t)}
	first, err := added(code, options)
	if err != nil || len(first) != 1 || !strings.Contains(first[0], "2026-01-15T12:00:01.000Z,0.") {
		t.Fatalf("got %q, %v", first, err)
	}
	expect(t, code, options, first...)
}

func TestNotChecked(t *testing.T) {
	for code, want := range map[string]string{
		"<script src='" + cdn + "absent@1'></script><script>absent.draw()</script>":     "the folder of libraries has no absent",
		"<script src='" + cdn + "sums@2'></script><script>sums.mean()</script>":         "the folder of libraries has sums 1.2.0",
		"<script>fetch('" + cdn + "sums@1/world.json').then(r => r.json())</script>":    "has no world.json",
		"<script>document.createElement('canvas').getContext('webgl').clear()</script>": "WebGL",
	} {
		got, err := added("<p>a</p>"+code, widgetlint.Options{Browser: shared(t)})
		if got != nil || err == nil || !strings.Contains(err.Error(), "not checked") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q, %v; want %q", code, got, err, want)
		}
	}
}

func TestBadOptions(t *testing.T) {
	if _, err := browser.New(browser.Options{Path: filepath.Join(t.TempDir(), "none")}); err == nil {
		t.Error("a browser that does not exist is accepted")
	}
	if _, err := browser.New(browser.Options{Path: os.Args[0], Libraries: filepath.Join(t.TempDir(), "none")}); err == nil {
		t.Error("a folder that does not exist is accepted")
	}
}

func TestRootPackageLinksNoDriver(t *testing.T) {
	imports, err := exec.Command("go", "list", "-deps", "widgetlint", "widgetlint/report").Output()
	if err != nil || strings.Contains(string(imports), "chromedp") {
		t.Errorf("%v\n%s", err, imports)
	}
}

func TestReportShowsTheState(t *testing.T) {
	const code = "<p id=o style='margin:0;height:100px'>0</p>" +
		"<div onclick=\"o.textContent = 0 / 0; o.style.height = '300px'\">Go</div>"
	options := widgetlint.Options{Browser: shared(t), KeepSources: true, Width: 380, Select: []string{"bad-value"}}
	result, err := widgetlint.Lint("a.html", []byte(code), options)
	if err != nil || len(result.Findings) != 1 || len(result.Findings[0].State.Pictures) != 2 {
		t.Fatalf("got %+v, %v", result.Findings, err)
	}
	var page strings.Builder
	writer, _ := report.New("html", &page, report.Options{})
	if err := errors.Join(writer.Write(result), writer.Close(report.Summary{})); err != nil {
		t.Fatal(err)
	}
	for _, picture := range result.Findings[0].State.Pictures {
		size, err := png.DecodeConfig(bytes.NewReader(picture))
		if err != nil || size.Width != 380 || size.Height < 300 || size.Height > 400 {
			t.Errorf("the picture is %d by %d: %v", size.Width, size.Height, err)
		}
		if !strings.Contains(page.String(), base64.StdEncoding.EncodeToString(picture)) {
			t.Error("the report lacks a picture")
		}
	}
}
