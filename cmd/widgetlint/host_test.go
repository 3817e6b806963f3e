package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"widgetlint/spec"
)

const appCSS = `
:root { --background: 0 0% 100%; --foreground: 220 80% 5%; --primary: 220 50% 12%; --primary-foreground: 0 0% 98% }
.dark { --background: 220 80% 5%; --foreground: 0 0% 98%; --primary: 0 0% 98%; --primary-foreground: 220 50% 12% }`

func TestPrintedProfileJudgesAsItsHostDoes(t *testing.T) {
	const widget = `<p style="color:#111;font-weight:600" onclick="sendPrompt('a')">Sales <i style="color:var(--text)">up</i></p>`
	tree{"app.css": appCSS}.enter(t)
	for _, host := range append(spec.HostNames(), "app.css") {
		printed := command("", "host", host)
		if err := os.WriteFile("printed.toml", []byte(printed.stdout), 0o644); err != nil || printed.code != 0 {
			t.Fatalf("%s: %+v, %v", host, printed, err)
		}
		want, got := command(widget, "--host", host, "-"), command(widget, "--host", "printed.toml", "-")
		if got != want || want.code != 1 {
			t.Errorf("%s: got %+v, want %+v", host, got, want)
		}
	}
}

func TestHostCSSHasBothThemes(t *testing.T) {
	tree{"app.css": appCSS, ".widgetlint.toml": `host = "app.css"`}.enter(t)
	light, dark, _ := strings.Cut(command("", "host", "--css").stdout, ":root.dark {")
	if !strings.Contains(light, "--background: 0 0% 100%;") || !strings.Contains(dark, "--background: 220 80% 5%;") ||
		!strings.Contains(dark, "background: hsl(var(--background))") {
		t.Errorf("got %s and %s", light, dark)
	}
}

func TestWidthAndToolsOfAConfigAreChecked(t *testing.T) {
	for content, want := range map[string]string{"width = 5": "not between", "[[tools]]\nname = 'draw'": "which argument"} {
		tree{".widgetlint.toml": content, "a.html": bad}.enter(t)
		if r := command("", "a.html"); r.code != 2 || !strings.Contains(r.stderr, want) {
			t.Errorf("%q: got %+v", content, r)
		}
	}
}

func TestTrackedFilesAreNeverIgnored(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	tree{
		".gitignore": "dist/\n*.gen.html\n", "a.gen.html": bad, "b.gen.html": bad,
		"dist/.gitignore": "!c.html\n", "dist/c.html": bad, "dist/deep/d.html": bad, "dist/deep/e.html": bad,
	}.enter(t)
	for _, args := range [][]string{{"init"}, {"add", "--force", "a.gen.html", "dist/deep/d.html"}} {
		git := exec.Command("git", args...)
		// Under a git hook, these would point at the repository that the tests run in.
		git.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GIT_") })
		if out, err := git.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	if got, want := flagged(t), "a.gen.html font-weight error; dist/deep/d.html font-weight error"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
