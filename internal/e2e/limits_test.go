package e2e

import (
	"fmt"
	"strings"
	"testing"

	"widgetlint"
)

// repeat writes format n times, with %[1]d as the count and %[2]d as the next one.
func repeat(n int, format string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.NewReplacer("%[1]d", fmt.Sprint(i), "%[2]d", fmt.Sprint(i+1)).Replace(format))
	}
	return b.String()
}

func TestLimitsAreRefusedByName(t *testing.T) {
	deep := strings.Repeat
	for _, c := range []struct{ name, content, want string }{
		{"big.html", deep("a", 8<<20+1), "8 MiB"},
		{"big.json", `{"widget_code":"` + deep("a", 8<<20+1) + `"}`, "8 MiB"},
		{"markup.html", deep("<div>", 513), "512 levels"},
		{"css.html", "<style>" + deep("a{", 513) + "</style>", "512 levels"},
		{"script.html", "<p>a</p><script>let " + deep("[", 100_000) + "</script>", "512 levels"},
		{"json.json", `{"widget_code":"<p>a</p>","a":` + deep("[", 600), "512 levels"},
		{"use.svg", "<svg><defs>" + repeat(30, `<g id="a%[1]d"><use href="#a%[2]d"/><use href="#a%[2]d"/></g>`) +
			`</defs><use href="#a0"/></svg>`, "100,000 elements"},
		{"selectors.html", "<style>" + repeat(3000, "p:not(.a%[1]d){margin:0}") + "</style>" + deep("<p>a</p>", 3000), "10 million steps"},
		{"padded.html", "<style>" + repeat(4000, "p:not(.a%[1]d){margin:0}") + "</style>" + deep("<p>a</p>", 4000) +
			deep(" ", 7<<20), "25 million"},
		{"elements.html", deep("<br>", 100_001), "100,000 elements"},
		{"implied.html", deep("<table><td></table>", 25_001), "100,000 elements"},
		{"reopened.html", "<p><b><i><u>" + deep("<p>a", 25_000), "100,000 elements"},
		{"built.html", deep("<br>", 50_000) + "<script>" + deep(`a.innerHTML="`+deep("<br>", 5000)+`";`, 10) + "</script>",
			"100,000 elements"},
		{"texts.html", deep("a</x>", 500_001), "1 million tags"},
		{"classes.html", `<p class="` + deep("a ", 1_000_000) + `">`, "1 million tags"},
		{"css-tokens.html", "<style>" + deep("a,", 500_001) + "</style>", "1 million tokens"},
		{"scripts.html", deep("<script>"+deep("//\n", 750_000)+"</script>", 2), "1.5 million tokens"},
		{"findings.html", "<p>a</p>" + deep("<!-- The end -->", 100_001), "100,000 findings"},
		{"binary.html", "\x89PNG\x00", "binary"},
		{"module.html", `<p data-widgetlint-module="chrat">a</p>`, `"chart"`},
	} {
		if _, err := widgetlint.Lint(c.name, []byte(c.content), widgetlint.Options{}); err == nil ||
			!strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want an error with %q", c.name, err, c.want)
		}
	}
}

func TestFanOutWithinTheLimitsIsLinted(t *testing.T) {
	for name, content := range map[string]string{
		"doubling variables": `<p style="` + repeat(200, "--v%[1]d:var(--v%[2]d) var(--v%[2]d);") +
			`--v200:1px;box-shadow:var(--v0)">a</p>`,
		"nested selectors": "<style>" + strings.Repeat("a,b{", 40) + "margin:0" + strings.Repeat("}", 40) + "</style><p>a</p>",
		"most elements":    strings.Repeat("<br>", 100_000),
		"most findings":    "<p>a</p>" + strings.Repeat("<!-- a -->", 99_999),
		"hidden patterns":  "<p>a</p><script>x={}/1;let " + strings.Repeat("[", 2_000_000) + "/</script>",
	} {
		if _, err := widgetlint.Lint("a.html", []byte(content+"<!-- a -->"), widgetlint.Options{}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
