package engine

import (
	"strings"
	"testing"

	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

func TestTracesFindingsToElements(t *testing.T) {
	host, err := spec.LoadHost("")
	if err != nil {
		t.Fatal(err)
	}
	// "^" is where the finding starts.
	for _, c := range []struct{ name, code, ids string }{
		{"tag", `<p id=a></p>^<p id=b></p>`, "b"},
		{"attribute", `<div id=a><p id=b style="color: ^red"></p></div>`, "b"},
		{"text after a child", `<p id=a><b id=b>x</b> ^y</p>`, "a"},
		{"rule", `<style>.x { color: ^red }</style><p id=a class=x></p><p id=b></p><p id=c class=x></p>`, "a c"},
		{"hover", `<style>p:hover { color: ^red }</style><p id=a></p>`, "a"},
		{"variables", `<style>:root { --a: ^red; --b: var(--a) } p { color: var(--b) }</style><i id=a></i><p id=b></p>`, "b"},
		{"variable cycle", `<style>p { --a: ^var(--b); --b: var(--a); color: var(--a) }</style><p id=a></p>`, "a"},
		{"gradient", `<svg><linearGradient id=g>^<stop/></linearGradient><rect id=a fill="url(#g)"/></svg>`, "a"},
		{"symbol", `<svg><symbol id=s><rect fill="^red"/></symbol><use id=a href="#s"/></svg>`, "a"},
		{"rule for the host's page", `<style>body { color: ^red }</style><p id=a></p>`, ""},
		{"comment", `<div id=a>^<!-- x --></div>`, ""},
		{"script", `<div id=a><script>a.style.color = '^red'</script></div>`, ""},
	} {
		offset := strings.Index(c.code, "^")
		w, err := model.New(strings.Replace(c.code, "^", "", 1), &input.Widget{Carrier: input.File}, false, style.NewHost(host).Env(), nil)
		var ids []string
		for _, n := range newTracer(w).trace(offset) {
			ids = append(ids, n.Get("id"))
		}
		if got := strings.Join(ids, " "); got != c.ids || err != nil {
			t.Errorf("%s: marks %q, want %q (error: %v)", c.name, got, c.ids, err)
		}
	}
}
