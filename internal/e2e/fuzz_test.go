package e2e

import (
	"strings"
	"testing"
	"testing/fstest"

	"widgetlint"
)

// The parsers have fuzz targets of their own. These take an input through all of them and through the rules.

var fuzzNames = []string{"a.html", "a.md", "a.json", "a.jsonl", "a.css", "stdin"}

func addSeeds(f *testing.F) {
	for _, c := range loadCases(f) {
		for i, name := range fuzzNames {
			if strings.HasSuffix(c.name, name[1:]) || i == 0 && c.isMarkup() {
				f.Add(uint8(i), c.content)
			}
		}
	}
}

func failOnPanics(t *testing.T, result widgetlint.Result) {
	for _, err := range result.Errors {
		if strings.Contains(err.Error(), "internal error") {
			t.Fatal(err)
		}
	}
}

func FuzzLint(f *testing.F) {
	addSeeds(f)
	linters := []*widgetlint.Linter{
		newLinter(f, widgetlint.Options{Select: widgetlint.RuleIDs()}),
		newLinter(f, widgetlint.Options{Host: "codepilot", Partial: true}),
	}
	f.Fuzz(func(t *testing.T, kind uint8, content []byte) {
		for _, l := range linters {
			result := l.Lint(fuzzNames[int(kind)%len(fuzzNames)], content)
			failOnPanics(t, result)
			for _, finding := range result.Findings {
				if finding.Column < 1 || finding.EndLine < finding.Line ||
					finding.EndLine == finding.Line && finding.EndColumn < finding.Column {
					t.Fatalf("misplaced: %+v", finding)
				}
			}
		}
	})
}

func FuzzFix(f *testing.F) {
	addSeeds(f)
	l := newLinter(f, widgetlint.Options{})
	f.Fuzz(func(t *testing.T, kind uint8, content []byte) {
		name := fuzzNames[int(kind)%len(fuzzNames)]
		checkFixGuarantees(t, l, name, content, widgetlint.AllFixes)
		_, result := l.Fix(name, content, widgetlint.AllFixes)
		failOnPanics(t, result)
	})
}

// FuzzPartialFix checks that the preview of unfinished input brings no finding.
func FuzzPartialFix(f *testing.F) {
	addSeeds(f)
	l := newLinter(f, widgetlint.Options{Partial: true})
	f.Fuzz(func(t *testing.T, kind uint8, content []byte) {
		name := fuzzNames[int(kind)%len(fuzzNames)]
		content = content[:len(content)-len(content)*int(kind/8)/32] // the seeds are whole, so the high bits cut them
		fixed, result := l.Fix(name, content, widgetlint.SafeFixes)
		failOnPanics(t, result)
		if before := l.Lint(name, content); len(result.Findings) > len(before.Findings) {
			t.Errorf("the preview %q has%s\nand the input%s", fixed, describe(result.Findings), describe(before.Findings))
		}
	})
}

// FuzzStylesheetHost reads a stylesheet as a host, and fixes a widget for that host.
func FuzzStylesheetHost(f *testing.F) {
	f.Add(`:root{--fg:#111;--bg:hsl(0 0% 100%);--r:4px}.dark{--fg:#eee;--bg:var(--b,#000)}body{background:var(--bg)}.a{color:red}`)
	f.Add(`@import "tailwindcss";@theme{--color-a:oklch(.5 .1 9)}@layer a,b;` +
		`@layer a{html:not([data-theme=dark]) body{--fg:0 0% 9%}}`)
	f.Add(`@media (prefers-color-scheme:dark){:is(:root,.b){--fg:light-dark(red,tan);&.a{top:0}}}` +
		`@property --bg{initial-value:red}`)
	f.Add(`@import url(b.css);@supports not (a:b){.a{&,.c{font-weight:700}}}[data-mode="dark"]{--text:var(--fg)}`)
	const widget = `<p class="a b" style="color:#333;background:var(--bg)">Rye</p>` +
		`<svg viewBox="0 0 680 40"><rect class="c" width="90" height="30" fill="#eef"/>` +
		`<text y="20" fill="var(--fgg)">Oat</text></svg>`
	f.Fuzz(func(t *testing.T, sheet string) {
		files := fstest.MapFS{"a.css": {Data: []byte(sheet)}, "b.css": {Data: []byte(`@import "a.css";:root{--fg:#222}`)}}
		l, err := widgetlint.New(widgetlint.Options{Host: "a.css", FS: files})
		if err != nil {
			return
		}
		l.Host().ThemedCSS()
		_, result := l.Fix("a.html", []byte(widget), widgetlint.AllFixes)
		failOnPanics(t, result)
	})
}

// FuzzCustomRule takes a rule from a profile, and applies it to a widget.
func FuzzCustomRule(f *testing.F) {
	f.Add("select = 'table:not(:has(caption))'\nmax = 1\nbad = '<table></table><table></table>'")
	f.Add("select = ':node > :label, [role=alert] *'\nproperty = 'color'\ndeny = ['hue:red', '/^#f/i']")
	f.Add("select = 'p:nth-child(2n+1)'\ntext = '/rye|oat/i'\nseverity = 'warning'")
	const widget = `<p style="color:#e11">Rye</p><table></table><div id="o"></div><script>o.innerHTML='<p role="alert"><b>Oat</b></p>'</script>` +
		`<svg viewBox="0 0 680 40"><g class="c-red"><rect width="90" height="30"/><text class="t" x="9" y="20">Oat</text></g></svg>`
	f.Fuzz(func(t *testing.T, keys string) {
		files := fstest.MapFS{"a.toml": {Data: []byte("extends = 'claude'\n[[custom]]\nid = 'own'\nmessage = 'no'\n" + keys)}}
		if l, err := widgetlint.New(widgetlint.Options{Host: "a.toml", FS: files}); err == nil {
			_, result := l.Fix("a.html", []byte(widget), widgetlint.AllFixes)
			failOnPanics(t, result)
		} else if strings.Contains(err.Error(), "internal error") {
			t.Fatal(err)
		}
	})
}
