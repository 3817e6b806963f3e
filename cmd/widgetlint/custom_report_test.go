package main

import (
	"strings"
	"testing"
)

func TestReportsDescribeTheCustomRulesOfEachConfig(t *testing.T) {
	files := tree{}
	for _, tag := range []string{"hr", "sup"} {
		files[tag+"/.widgetlint.toml"] = `host = "team.toml"`
		files[tag+"/team.toml"] = "extends = \"claude\"\n[[custom]]\nid = \"no-" + tag + "\"\nselect = \"" + tag + "\"\nmessage = \"not ours\"\n"
		files[tag+"/a.html"] = "<p>a<sup>2</sup></p><hr>"
	}
	files.enter(t)
	for _, format := range []string{"sarif", "html"} {
		r := command("", "--format", format, "hr", "sup")
		if strings.Count(r.stdout, `{"id":"no-hr"`) != 1 || strings.Count(r.stdout, `{"id":"no-sup"`) != 1 {
			t.Errorf("%s does not describe each rule once: %s", format, r.stderr)
		}
	}
}
