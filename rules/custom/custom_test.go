package custom_test

import (
	"fmt"
	"strings"
	"testing"

	"widgetlint"
	"widgetlint/spec"
)

// verdict returns the code that each of a rule's findings marks, and "skipped" if the rule was.
func verdict(t *testing.T, rule spec.Custom, name, code string) string {
	t.Helper()
	rule.ID, rule.Message = "house", "no"
	result, err := widgetlint.Lint(name, []byte(code), widgetlint.Options{Host: "claude", Custom: []spec.Custom{rule}, Select: []string{"house"}})
	if err != nil {
		t.Fatal(err)
	}
	var marks []string
	for _, f := range result.Findings {
		if marks = append(marks, code[f.InCode.Start:f.InCode.End]); f.Hint == "" {
			t.Errorf("%s: no hint", code)
		}
	}
	if result.Checked[0].Skipped != nil {
		marks = append(marks, "skipped")
	}
	return strings.Join(marks, " | ")
}

// expect holds a rule to pairs of a widget and its verdict.
func expect(t *testing.T, rule spec.Custom, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := verdict(t, rule, "a.html", pairs[i]); got != pairs[i+1] {
			t.Errorf("%s\n got %q\nwant %q", pairs[i], got, pairs[i+1])
		}
	}
}

func script(code string) string {
	return `<div id="t"></div><script>const t=document.getElementById("t");` + code + `</script>`
}

func TestSelect(t *testing.T) {
	expect(t, spec.Custom{Select: "table:not(:has(caption))"},
		`<TABLE><tr><td>Tea</td></tr></TABLE>`, "<TABLE>",
		`<table><caption>Stock</caption></table>`, "",
		`<table><tbody id="b"></tbody></table><script>b.innerHTML="<tr><td>Tea</td></tr>"</script>`, "<table>",
		`<table id="a"></table><script>document.getElementById("a").innerHTML="<caption>Stock</caption>"</script>`, "skipped",
		`<table>{% include "caption" %}</table>`, "skipped",
		script(`t.innerHTML="<table><tr><td>Tea</td></tr></table>"`), "<table>",
		script(`t.onclick=()=>{t.innerHTML="<table><tr><td>Tea</td></tr></table>"}`), "<table>",
		script(`let h="<table>";h+="<caption>Stock</caption>";t.innerHTML=h+"</table>"`), "",
		script(`t.appendChild(document.createElement("table"))`), `document.createElement("table")`,
		script(`const x=document.createElement("table");x.createCaption();t.appendChild(x)`), "skipped",
		script(`t.textContent="<table></table>"`), "",
	)
	expect(t, spec.Custom{Select: "img:not([alt])"},
		`<img src="a"><img src="b" alt="">`, `<img src="a">`,
		script(`const i=document.createElement("img");i.alt="Tea";t.append(i)`), "skipped",
		script("t.innerHTML=`<img ${attributes()}>`"), "skipped",
		script("t.innerHTML=[1,2,3].map(n=>`<img src=\"${n}\">`).join('')"), `<img src="${n}">`,
	)
	expect(t, spec.Custom{Select: "svg:not(:has(title)), button:not([type])"},
		`<button onclick="show('title')">Go</button>`, `<button onclick="show('title')">`)
	expect(t, spec.Custom{Select: "div"}, `<p>The host's own elements are not the widget's</p>`, "")
	expect(t, spec.Custom{Select: "svg, text"}, `<canvas id="c"></canvas><script>c.getContext("2d").fillText("Tea",1,1)</script>`, "")
	expect(t, spec.Custom{Select: "button.on"}, `<button onclick="this.classList.add('on')">Go</button>`, `<button onclick="this.classList.add('on')">`)
	expect(t, spec.Custom{Select: "div:has(+ p)"}, `<b></b><b></b><b></b>`+script(`t.innerHTML="<i>a</i><i>b</i><i>c</i><i>d</i><i>e</i>"`), "")
}

func TestAllowedValues(t *testing.T) {
	tokens := spec.Custom{Property: "border-radius", Allow: []string{"0", "50%", `/^var\(--border-radius-/`}}
	expect(t, tokens,
		`<style>.k{border-radius:13px}</style><p class="k">a</p><p class="k">b</p>`, "border-radius:13px",
		`<p style="BORDER-TOP-LEFT-RADIUS:3PX">a</p>`, "BORDER-TOP-LEFT-RADIUS:3PX",
		`<p style="border-start-end-radius:3px">a</p>`, "border-start-end-radius:3px",
		`<p style="border-radius:0px 0 VAR(--border-radius-md) 50% !important">a</p>`, "",
		`<p style="border-radius:var(--border-radius-md) 13px">a</p>`, "border-radius:var(--border-radius-md) 13px",
		`<p style="--r:var(--border-radius-md);border-radius:var(--r)">a</p>`, "",
		`<p style="--r:3px;border-radius:var(--r)">a</p>`, "border-radius:var(--r)",
		`<p style="border-radius:inherit"><button>The host's</button></p>`, "",
		`<style>p{border-radius:13px}</style><p style="border-radius:0">Overridden</p>`, "",
		`<style>.unused{border-radius:13px}</style><p>a</p>`, "",
		`<style>@media (max-width:400px){p{border-radius:13px}}</style><p>a</p>`, "",
		`<style>p:hover{border-radius:13px}p::after{border-radius:2px}</style><p>a</p>`, "border-radius:13px | border-radius:2px",
		`<style>p{&:hover{border-radius:13px}}</style><p>a</p>`, "border-radius:13px",
		`<style>.on{border-radius:13px}</style>`+script(`find().classList.add("on")`), "border-radius:13px",
		script(`t.style.borderRadius="13px"`), "13px",
		script(`t.innerHTML='<p style="border-radius:13px">a</p>'`), "border-radius:13px",
		script("t.innerHTML=`<p style=\"border-radius:${size()}\">a</p>`"), "skipped",
		`<p id="a" style="border-radius:13px">a</p><script>a.onclick=()=>a.className="on"</script>`, "border-radius:13px",
	)
	if got := verdict(t, tokens, "a.css", ".k{border-radius:13px}"); got != "border-radius:13px" {
		t.Errorf("in a stylesheet, got %q", got)
	}
	tokens.Select = "button"
	expect(t, tokens,
		`<p style="border-radius:3px"><button>a</button></p>`, "",
		`<p>a</p><button onclick="this.style.borderRadius='3px'">a</button>`, "3px",
		`<button>a</button>`+script(`t.style.borderRadius="3px"`), "",
		`<button>a</button>`+script(`find().style.borderRadius="3px"`), "skipped",
	)
	expect(t, spec.Custom{Property: "font-family", Allow: []string{"var(--font-sans)", "Open Sans", "sans-serif"}},
		`<p style="font-family:'Open Sans',sans-serif">a</p>`, "",
		`<p style="font:12px/2 var(--font-sans)">a</p>`, "",
		`<p style="font:12px Georgia, sans-serif">a</p>`, "font:12px Georgia, sans-serif",
	)
	expect(t, spec.Custom{Select: "td", Property: "font-size", Allow: []string{"14px"}},
		`<table style="font-size:12px"><tr><td>a</td><td>b</td></tr></table>`, "font-size:12px",
		`<table style="font-size:12px"><tr><td style="font:500 14px Inter">a</td></tr></table>`, "",
	)
	expect(t, spec.Custom{Property: "margin-left", Allow: []string{"0"}},
		`<p style="margin:4px 0">a</p><p style="margin:0 4px">a</p><p style="margin:1px 2px 3px 0">a</p>`, "margin:0 4px")
}

func TestDeniedValues(t *testing.T) {
	expect(t, spec.Custom{Select: ":not([role=alert], [role=alert] *)", Property: "color", Deny: []string{"hue:red"}},
		`<p style="color:var(--color-text-danger)">Sale <b>now</b></p>`, "color:var(--color-text-danger)",
		`<p role="alert" style="color:red">No <span style="color:red">card</span></p>`, "",
		`<p style="color:red">a</p><p style="color:#dc2626">a</p><p style="color:orange">a</p><p style="color:#888">a</p>`, "color:red | color:#dc2626",
		`<p style="color:light-dark(#111,#f09595)">a</p>`, "color:light-dark(#111,#f09595)",
		`<style>@media (prefers-color-scheme:dark){p{color:red}}</style><p>a</p>`, "color:red",
		`<p style="background:red;border-color:red">a</p>`, "",
		`<p role="alert" id="a"></p><script>a.innerHTML='<b style="color:red">No</b>'</script>`, "",
		`<p role="alert" id="a">a</p><p id="b">b</p><script>b.onclick=()=>{a.style.color="red"}</script>`, "",
		`<p role="alert" id="a">a</p><p id="b">b</p><script>b.onclick=()=>{b.style.color="red"}</script>`, "red",
		`<style>.bad{color:red}</style><p role="alert" id="a">a</p><p id="b">b</p><script>b.onclick=()=>a.classList.add("bad")</script>`, "",
		`<style>.bad{color:red}</style><p role="alert" id="a">a</p><p id="b">b</p><script>b.onclick=()=>b.classList.add("bad")</script>`, "color:red",
		script("t.innerHTML=['teal','red'].map(c=>`<p style=\"color:${c}\">a</p>`).join('')"), "red",
	)
	expect(t, spec.Custom{Property: "border-color", Deny: []string{"hue:red"}},
		`<p style="border-left:1px solid var(--color-border-danger)">a</p>`, "border-left:1px solid var(--color-border-danger)",
		`<p style="border:1px solid red;border-color:teal">a</p>`, "",
	)
	expect(t, spec.Custom{Property: "background", Allow: []string{"hue:blue", "hue:gray"}},
		`<p style="background:#E6F1FB"><b style="background:none">a</b></p>`, "",
		`<p style="background:linear-gradient(#378ADD,green)">a</p>`, "background:linear-gradient(#378ADD,green)",
	)
	expect(t, spec.Custom{Property: "border", Deny: []string{"dashed", "/#/"}},
		`<p style="border:1px dashed"><b style="border-radius:0;border-top-style:DASHED">a</b></p>`, "border:1px dashed | border-top-style:DASHED",
		`<p style="border:1px solid var(--color-border-primary)">A host's variable is taken as it is written</p>`, "",
		`<p style="--a:var(--b);--b:var(--a) var(--a);border:var(--a)">a</p>`, "",
	)
}

func TestText(t *testing.T) {
	expect(t, spec.Custom{Select: "a, button, input", Text: "/click here/i"},
		`<button>Click <b>here</b></button><p>Click here</p>`, "<button>",
		"<a>Click&nbsp;\n here</a><a>Click<br>here</a>", "<a> | <a>",
		`<input type="submit" value="Click here">`, `<input type="submit" value="Click here">`,
		`<button onclick="this.textContent=on()?'Click here':'Stop'">Go</button>`, "Click here",
		`<button id="b">Go</button><script>b.textContent="Click here"</script>`, `"Click here"`,
		script("t.innerHTML=['Go','Click here'].map(s=>`<button>${s}</button>`).join('')"), "Click here",
		script(`t.innerHTML="<a>Click here</a>"`), "<a>",
	)
	expect(t, spec.Custom{Text: "/AI/"},
		`<div><p>An <b>AI</b></p><ul><li>A</li><li>I</li></ul></div><style>/* AI */</style>`, "<b>",
		`<p>AI and <b>AI</b></p>`, "<p> | <b>",
	)
	expect(t, spec.Custom{Select: "p", Text: "/^[^A-Z]/"}, script("t.innerHTML=`<p>${name()} won</p>`"), "skipped")
}

func diagram(labels ...string) string {
	code := `<svg viewBox="0 0 680 200"><rect class="box" x="5" y="5" width="600" height="90"/>`
	for i, label := range labels {
		code += fmt.Sprintf(`<rect class="box" x="%d" y="20" width="99" height="44" rx="%d"/><text x="%d" y="47">%s</text>`, 20+150*i, i, 30+150*i, label)
	}
	return code + `<line class="arr" x1="120" y1="40" x2="168" y2="40" marker-end="url(#arrow)"/></svg>`
}

func TestPartsOfADiagram(t *testing.T) {
	const second = `<rect class="box" x="170" y="20" width="99" height="44" rx="1"/>`
	expect(t, spec.Custom{Select: ":node", Max: new(1)}, diagram("a", "b", "c"), second, diagram("a"), "")
	expect(t, spec.Custom{Select: ":node", Text: "/TODO/"}, diagram("a", "TODO"), second)
	expect(t, spec.Custom{Select: ":node", Property: "rx", Allow: []string{"0"}}, diagram("a", "b"), `rx="1"`)
	expect(t, spec.Custom{Select: ":container"}, diagram("a"), `<rect class="box" x="5" y="5" width="600" height="90"/>`)
	expect(t, spec.Custom{Select: "svg :label:not(.th)"}, diagram("a"), `<text x="30" y="47">`)
	expect(t, spec.Custom{Select: "svg:has(:arrow)"}, diagram("a", "b"), `<svg viewBox="0 0 680 200">`)
	expect(t, spec.Custom{Select: ":node", Max: new(1)}, script(`t.innerHTML="<svg><rect/></svg>"`), "skipped")
}

func TestMax(t *testing.T) {
	expect(t, spec.Custom{Select: "li", Max: new(2)},
		`<li>a</li><li>b</li>`, "",
		`<li>a</li><li>b</li><li id="c">c</li><li>d</li>`, `<li id="c">`,
		script("t.innerHTML=[1,2].map(n=>`<li>${n}</li>`).join('')"), "",
		script("t.innerHTML=[1,2,3].map(n=>`<li>${n}</li>`).join('')"), "<li>",
		script("t.innerHTML=rows().map(n=>`<li>${n}</li>`).join('')"), "skipped",
		`<ul id="u"><li>a</li><li>b</li></ul><script>u.innerHTML="<li>c</li>"</script>`, "",
	)
	expect(t, spec.Custom{Select: "hr", Max: new(0)}, `<hr><hr>`, "<hr>")
}

func TestBadSelectorsAreRefused(t *testing.T) {
	compile := func(selector string) error {
		_, err := widgetlint.New(widgetlint.Options{Custom: []spec.Custom{{ID: "house", Message: "no", Select: selector}}})
		return err
	}
	for _, selector := range []string{
		" ", "a,", "> a", "a >", "a > > b", "a:not(", "a:not(:has(b)", "a:not()", "a:not(b,,c)", "a:not", "a[b", "a[]", "a[b=]", "a[b==c]",
		"a[b=c d]", "[b]a", ". a", "a: empty", "a:hover", "a::before", ":nodes", ":node(a)", ":is(:nope)", "li:nth-child(x)", "& a", "a{}", "a:", "a/b",
	} {
		if compile(selector) == nil {
			t.Errorf("%q is taken", selector)
		}
	}
	for _, selector := range []string{
		"*", "A.b#c", "a>b+c~d e", `a[href^="http" i]`, "ul:has(> li + li)", "li:nth-child(2n + 1 of .a)", "li:nth-last-child(-n+3)", ":NOT(:Node)",
	} {
		if err := compile(selector); err != nil {
			t.Error(err)
		}
	}
}

func TestWorkIsBounded(t *testing.T) {
	code := "<style>b{margin:" + strings.Repeat("inherit ", 5000) + "}</style>" + strings.Repeat("<b>a</b>", 5000)
	if got := verdict(t, spec.Custom{Property: "margin", Deny: []string{"hue:red"}}, "a.html", code); got != "skipped" {
		t.Errorf("got %.100q", got)
	}
}

func TestAMessageNamesTheValueAndItsTheme(t *testing.T) {
	rule := spec.Custom{ID: "house", Message: "Red is\nfor errors.", Property: "color", Deny: []string{"hue:red"}}
	result, err := widgetlint.Lint("a.html", []byte(`<p style="color:light-dark(#111,#f09595)">a</p>`), widgetlint.Options{Custom: []spec.Custom{rule}})
	const want = "Red is for errors (color: light-dark(#111,#f09595), a shade of red in the dark theme)"
	if err != nil || len(result.Findings) != 1 || result.Findings[0].Message != want {
		t.Errorf("got %+v, %v", result.Findings, err)
	}
}
