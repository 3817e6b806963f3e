package browser_test

import (
	"testing"

	"widgetlint"
)

func TestOpenClawRunsScriptsInOrder(t *testing.T) {
	// Only a loader that keeps onload runs the handler, which throws.
	const code = `<p>Sales</p><script>function draw() { JSON.parse('{') }</script><script src="` + cdn + `sums@1" onload="draw()"></script>`
	for host, want := range map[string]int{"openclaw": 1, "claude": 0} {
		if lines, err := added(code, widgetlint.Options{Host: host, Browser: shared(t)}); len(lines) != want || err != nil {
			t.Errorf("%s: got %q, %v", host, lines, err)
		}
	}
}

func TestWidgetThatReadsAToolsOutputIsSkipped(t *testing.T) {
	const code = `<p id="o">0</p><script>o.textContent = window.openai.toolOutput.text</script>`
	result, err := widgetlint.Lint("a.html", []byte(code), widgetlint.Options{Host: "chatgpt", Browser: shared(t)})
	if err != nil || len(result.Findings) > 0 || len(result.Checked[0].Skipped) == 0 {
		t.Errorf("got %+v, %v", result, err)
	}
}
