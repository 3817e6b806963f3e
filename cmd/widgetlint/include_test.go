package main

import (
	"strings"
	"testing"
)

func TestIncludeThatMatchesNoFileSaysSo(t *testing.T) {
	const note = `.widgetlint.toml: include "widgest/**" matches no file`
	tree{"widgets/a.html": good, "charts/deep/b.svg": "", "page.html": bad, ".widgetlint.toml": `include = ["widgest/**"]`}.enter(t)
	expect(t, "", 2, note)
	expect(t, "widgets/a.html", 0, note)
	write(t, ".widgetlint.toml", `include = ["widgets/**", "widgest/**"]`)
	expect(t, "", 0, note, "1 widget")
	write(t, ".widgetlint.toml", `include = ["widgets", "widgets/", "./widgets/*.html", "/charts/", "*.svg", "{charts,x}/**", "deep"]`)
	if r := expect(t, "page.html", 0); strings.Contains(r.stderr, "include") {
		t.Errorf("each glob matches a file that was not named: %s", r.stderr)
	}
}
