package style_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

var bothThemes = []spec.Theme{spec.Light, spec.Dark}

// testEnv has a small host of its own, so that no test depends on a real profile's values.
func testEnv(width style.Column, themes ...spec.Theme) style.Env {
	host := style.NewHost(&spec.Host{
		Themes:     bothThemes,
		Stylesheet: ".host { color: #0000aa } @media (max-width: 400px) { .host { font-size: 12px } }",
	})
	return style.Env{Host: host, Themes: themes, Width: width}
}

func read(t *testing.T, code string, env style.Env) *model.Widget {
	t.Helper()
	w, err := model.New(code, &input.Widget{Carrier: input.File}, false, env, nil)
	if err != nil {
		t.Fatal(err)
	}
	if w.Styles(); w.Err() != nil {
		t.Fatal(w.Err())
	}
	return w
}

// subjectIn returns the style, in the environment's first theme, of the element with the id "x".
func subjectIn(t *testing.T, code string, env style.Env) *style.Computed {
	t.Helper()
	w := read(t, code, env)
	return w.Styles().Of(w.Doc.ByID("x"))
}

func subject(t *testing.T, code string) *style.Computed {
	t.Helper()
	return subjectIn(t, code, testEnv(680, bothThemes...))
}

// styled returns the style of an element with some declarations, whose parent has others.
func styled(t *testing.T, parent, own string) *style.Computed {
	t.Helper()
	return subject(t, `<div style="`+parent+`"><p id="x" style="`+own+`">a</p></div>`)
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-6 }

func TestCascadeOrder(t *testing.T) {
	const green = "#008000"
	for name, c := range map[string]struct{ sheet, attributes string }{
		"the later rule":                {sheet: ".a{color:red} .b{color:green}"},
		"a repeated selector":           {sheet: ".a{color:red} .b{color:red} .a{color:green}"},
		"an id over classes":            {sheet: "#x{color:green} .a.b.a.b{color:red}"},
		"a class over types":            {sheet: ".a{color:green} html body div svg{color:red}"},
		":where weighs nothing":         {sheet: "svg{color:green} :where(#x){color:red}"},
		":is weighs its most":           {sheet: ":is(#y, svg){color:green} .a.b{color:red}"},
		"& weighs its most":             {sheet: "#y, div{ .a{color:green} } .a.b.a{color:red}"},
		"a rule over an attribute":      {"*{color:green}", `color="red"`},
		"inline over an id":             {"#x{color:red}", `style="color:green"`},
		"important over inline":         {"svg{color:green!important}", `style="color:red"`},
		"important inline":              {"#x{color:red!important}", `style="color:green!important"`},
		"no layer over a layer":         {sheet: "svg{color:green} @layer a{#x{color:red}}"},
		"the later layer":               {sheet: "@layer a,b; @layer b{svg{color:green}} @layer a{#x{color:red}}"},
		"the earlier important layer":   {sheet: "@layer a{svg{color:green!important}} #x{color:red!important}"},
		"a valid value over an invalid": {sheet: ".a{color:green;color:12px}"},
		"an invalid selector list":      {sheet: ".a{color:green} #x, ..b{color:red}"},
		"a variable's nearest scope":    {sheet: ":root{--c:red} div{--c:green} .a{color:var(--c)}"},
		"a variable resolves in place":  {sheet: "div{--c:green;--d:var(--c)} .a{--c:red;color:var(--d)}"},
		"a cycle takes the fallback":    {sheet: ".a{--c:var(--d);--d:var(--c);color:var(--c,green)}"},
		"a missing variable inherits":   {sheet: "div{color:green} .a{color:red;color:var(--none)}"},
	} {
		code := "<style>" + c.sheet + `</style><div><svg id="x" class="a b" ` + c.attributes + "></svg></div>"
		if got := subject(t, code).Color.Color.String(); got != green {
			t.Errorf("%s: got %s, want green", name, got)
		}
	}
}

func TestInheritance(t *testing.T) {
	got := styled(t, "color:red; background:blue; fill:currentColor; opacity:.5; font-size:20px; letter-spacing:.1em",
		"color:lime; opacity:.5; font-size:50%")
	if got.Background.Kind != style.None || got.Fill.Color.String() != "#00ff00" {
		t.Errorf("background %v and fill %v, want none and the element's own colour", got.Background, got.Fill.Color)
	}
	if got.Opacity != .25 || got.FontSize != 10 || got.LetterSpacing != 2 {
		t.Errorf("opacity %g, size %g and spacing %g, want .25, 10 and 2", got.Opacity, got.FontSize, got.LetterSpacing)
	}
	if styled(t, "display:none", "display:block").Shown() || !styled(t, "visibility:hidden", "visibility:visible").Shown() {
		t.Error("a child can undo visibility, but not display")
	}
}

func TestSelectors(t *testing.T) {
	const tree = `<ul id="u"><li id="a" class="k" lang="en-GB">a</li><li id="b"><b id="c"></b></li><li id="d" class="k"></li>` +
		`<li id="e" class="k"><i id="f"><b id="g"></b></i></li></ul><p id="h">a</p><div id="i"></div><p id="j">a</p>`
	for selector, want := range map[string]string{
		"li > b":                     "c",
		"ul b":                       "c g",
		".k + li":                    "b e",
		"#b ~ .k":                    "d e",
		"[lang|=en], [lang$=gb i] b": "a",
		"li:empty":                   "d",
		"li:hover, li::before":       "",
		"li:not(.k)":                 "b",

		"li:nth-child(2)":            "b",
		"li:nth-child(odd)":          "a d",
		"li:nth-child(3n + 1)":       "a e",
		"li:nth-child(-n+2)":         "a b",
		"li:nth-child(n+3)":          "d e",
		"li:nth-child(2 of .k)":      "d",
		"li:nth-last-child(even)":    "a d",
		"li:nth-last-child(3 of .k)": "a",
		"p:nth-of-type(2)":           "j",
		"p:nth-last-of-type(2)":      "h",
		"li :only-child":             "c f g",
		"li:first-child":             "a",
		"p:last-of-type":             "j",

		"li:has(b)":        "b e",
		"li:has(> b)":      "b",
		"li:has(i > b)":    "e",
		"li:has(ul b)":     "", // the argument starts inside the element
		"li:has(+ .k)":     "b d",
		"li:has(~ li > i)": "a b d",
		"li:not(:has(*))":  "a d",
		"ul:has(+ p) + p":  "h",
	} {
		w := read(t, "<style>"+selector+"{background:red}</style>"+tree, testEnv(680, bothThemes...))
		var got []string
		for _, n := range w.Doc.Written() {
			if w.Styles().Of(n).Background.Shows() {
				got = append(got, n.Get("id"))
			}
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s matches %v, want %s", selector, got, want)
		}
	}
}

// Past a few hundred elements, attributes and positions are looked up in an index.
func TestSelectorsInALargeTree(t *testing.T) {
	items := strings.Repeat(`<li data-k="a"></li>`, 299)
	code := `<style>li:nth-child(300){color:red} [data-k=b]{fill:blue}</style><ul>` + items + `<li id="x" data-k="b"></li>` + items
	for _, b := range read(t, code, testEnv(680, bothThemes...)).Styles().Sheets {
		if len(b.Targets) != 1 || b.Targets[0].Get("id") != "x" {
			t.Errorf("the rule for %s matches %d elements, want #x alone", b.Declarations[0].Property, len(b.Targets))
		}
	}
}

func TestLengths(t *testing.T) {
	for value, want := range map[string]float64{
		"1.5em": 30, "1.5rem": 24, "50%": 10, "9pt": 12, "2vw": 13.6, "larger": 24,
		"calc(2px + 3px * 4)":           14,
		"calc((2px + 3px) * 4)":         20,
		"calc(30px - 4px - 2px)":        24,
		"calc(48px / 2 / 2)":            12,
		"calc(50% + 1rem - .1em)":       24,
		"CALC(2 * calc(1px + 5px))":     12,
		"calc(var(--n) * 1em)":          60,
		"min(1em, 1rem)":                16,
		"max(1em, 1rem + 10px)":         26,
		"clamp(10px, 1vw, 30px)":        10,
		"clamp(10px, 1vw + 10px, 30px)": 16.8,
		"clamp(10px, 3em, 30px)":        30,
		// An invalid value leaves the earlier one.
		"calc(1px +)": 7, "calc(1px+2px)": 7, "calc()": 7, "14": 7, "-1px": 7,
	} {
		if got := styled(t, "font-size:20px; --n:3", "font-size:7px; font-size:"+value).FontSize; !near(got, want) {
			t.Errorf("font-size: %s is %g px, want %g", value, got, want)
		}
	}
}

func TestStylesheetsThatAScriptBuilds(t *testing.T) {
	const rule = ".row{color:#ff0000;font-size:9px}"
	for name, script := range map[string]string{
		"an element": "const s = document.createElement('style'); s.textContent = '" + rule + "'; document.head.append(s)",
		"insertRule": "document.styleSheets[0].insertRule('" + rule + "')",
		"markup":     "x.insertAdjacentHTML('afterend', `<style>" + rule + "</style>`)",
	} {
		t.Run(name, func(t *testing.T) {
			code := `<p id="x" class="row">a</p><script>` + script + `; x.innerHTML = '<b id="y" class="row">b</b>'</script>`
			w := read(t, code, testEnv(680, bothThemes...))
			styles := w.Styles()
			var written []string
			for _, d := range styles.All {
				if d.Block.Origin == style.Sheet && d.Block.Built {
					written = append(written, d.Span().Of(code))
				}
			}
			if !slices.Equal(written, []string{"color:#ff0000", "font-size:9px"}) {
				t.Errorf("the built declarations stand at %q", written)
			}
			sizes := map[string]float64{}
			for n := range w.Elements() {
				sizes[n.Get("id")] = styles.Of(n).FontSize
			}
			if sizes["x"] != 16 || sizes["y"] != 9 {
				t.Errorf("got sizes %v, want 16 for what shows before the script runs and 9 for what it builds", sizes)
			}
		})
	}
}

func TestAVariableThatAScriptSetsIsUnknown(t *testing.T) {
	got := subject(t, `<p id="x" style="color:var(--c, red)">a</p><script>x.style.setProperty('--c', 'blue')</script>`)
	if got.Color.Kind != style.Unknown {
		t.Errorf("got %v, want an unknown colour", got.Color.Color)
	}
}
