package main

import (
	"encoding/json"
	"maps"
	"os"
	"strings"
	"testing"
)

const hosted = "<p style=\"font-weight:700;color:var(--color-text-secondary)\">Sales</p>\n"

func TestTranscriptIsNeverRewritten(t *testing.T) {
	const line = `{"name":"show_widget","input":{"widget_code":"<p style='font-weight:700'>a</p>"}}` + "\n"
	files := tree{"a.jsonl": line, "a.NDJSON": line, "a.log": line + line, "a.json": line + line}
	files.enter(t)
	for name, content := range files {
		if r := command("", "--fix", name); r.code != 2 || read(t, name) != content || !strings.Contains(r.stderr, "--diff") ||
			!strings.Contains(r.stderr, "standard input") {
			t.Errorf("%s: %+v", name, r)
		}
	}
	if r := command("", "--diff", "a.jsonl"); !strings.Contains(r.stdout, "font-weight:500") {
		t.Errorf("--diff: %+v", r)
	}
	if r := command(line+line, "--fix", "-"); r.code != 0 || strings.Count(r.stdout, "font-weight:500") != 2 {
		t.Errorf("standard input: %+v", r)
	}
}

func TestHardLinksStayLinked(t *testing.T) {
	tree{"a.html": "<!-- a -->" + bad}.enter(t)
	if err := os.Link("a.html", "b.html"); err != nil {
		t.Skip("no hard links here:", err)
	}
	r := command("", "--fix", "a.html", "b.html")
	a, _ := os.Stat("a.html")
	b, _ := os.Stat("b.html")
	if entries, _ := os.ReadDir("."); r.code != 0 || !os.SameFile(a, b) || read(t, "b.html") != fixedText || len(entries) != 2 {
		t.Errorf("got %+v, %q, %d files", r, read(t, "b.html"), len(entries))
	}
}

func TestFixAtTheRootOfARepositoryTakesOnlyWidgets(t *testing.T) {
	others := tree{
		"site/partial.html":  bad,
		"site/tailwind.html": `<p class="font-bold text-danger" style="border-color:var(--border)">Sales</p><!-- a -->`,
		"site/own.html":      `<style>p{--color-text-primary:red;color:var(--color-text-primary)}</style>` + bad,
	}
	widgets := tree{
		"a/variable.html": hosted,
		"a/bridge.html":   `<button onclick="sendPrompt('More')" style="font-weight:700">More</button>`,
		"a/class.svg":     `<svg viewBox="0 0 680 60"><text class="t" y="20" style="font-weight:700">Sales</text></svg>`,
	}
	all := tree{".git/HEAD": ""}
	maps.Copy(all, others)
	maps.Copy(all, widgets)
	all.enter(t)
	if r := command("", "--fix", "."); r.code != 1 || !strings.Contains(r.stderr, "not fixed: 3 of the files") {
		t.Errorf("got %+v", r)
	}
	for path, content := range all {
		if _, widget := widgets[path]; (read(t, path) != content) != widget {
			t.Errorf("%s is now %q", path, read(t, path))
		}
	}
	if command("", "--fix", "site"); read(t, "site/partial.html") != fixedText {
		t.Error("a folder that is named is not fixed")
	}

	tree{".git/HEAD": "", ".widgetlint.toml": "include = ['cards']", "cards/a.html": bad}.enter(t)
	if command("", "--fix", "."); read(t, "cards/a.html") != fixedText {
		t.Error("a file that the config includes is not fixed")
	}
}

func TestAModelCannotSilenceItsCheck(t *testing.T) {
	const silenced = `<p data-widgetlint-ignore="font-weight" style="font-weight:700">Sales</p>`
	tree{"a.html": silenced, "trusting.toml": "ignore-attribute = true"}.enter(t)
	for args, want := range map[string]int{
		"a.html": 0, "-": 1, "--stream": 1, "--stdin-filename a.html -": 0, "--config trusting.toml -": 0,
	} {
		if r := command(silenced, strings.Fields(args)...); r.code != want {
			t.Errorf("widgetlint %s: got %+v, want exit code %d", args, r, want)
		}
	}
}

func TestReplyThatStartsWithATagKeepsItsProse(t *testing.T) {
	const reply = "<think>A card will do.</think>\nHere is the answer, with no widget at all.\n"
	if r := command(reply, "--fix", "--unsafe-fixes", "-"); r.code != 2 || r.stdout != reply ||
		!strings.Contains(r.stderr, "no widget found") {
		t.Errorf("got %+v", r)
	}
}

func TestInvalidUTF8IsNamed(t *testing.T) {
	files := tree{"a.html": "<!-- a --><p>a</p>\n<script>let caf\xe9 = 1</script>", "a.json": "{\n\"widget_code\":\"<p>\xe9</p>\"}"}
	files.enter(t)
	for name, content := range files {
		r := command("", "--fix", "--unsafe-fixes", name)
		if r.code != 2 || !strings.Contains(r.stderr, "line 2, column") || !strings.Contains(r.stderr, "0xE9 is not valid UTF-8") ||
			r.stdout != "" || read(t, name) != content {
			t.Errorf("%s: %+v", name, r)
		}
	}
}

func TestBrokenComesFirstAndAloneCanFail(t *testing.T) {
	const both = bad + `<p style="color:var(--color-background-primary);opacity:.99">Costs</p><script>let =</script>`
	for _, format := range []string{"text", "agent", "github"} {
		if out := command(both, "--format", format, "-").stdout; strings.Index(out, "script-syntax") > strings.Index(out,
			"font-weight") || !strings.Contains(out, "script-syntax") {
			t.Errorf("%s:\n%s", format, out)
		}
	}
	event := func(code string) string {
		quoted, _ := json.Marshal(code)
		return `{"hook_event_name":"PreToolUse","tool_name":"show_widget","tool_input":{"widget_code":` + string(quoted) + "}}"
	}
	for code, fails := range map[string]bool{bad: false, both: true} {
		if r := command(code, "--fail-on", "broken", "-"); (r.code == 1) != fails {
			t.Errorf("%s: %+v", code, r)
		}
		if r := command(event(code), "hook", "--fail-on", "broken"); strings.Contains(r.stdout, "deny") != fails {
			t.Errorf("hook, %s: %+v", code, r)
		}
	}
}
