package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const (
	good      = "<p>Sales</p>\n"
	bad       = "<p style=\"font-weight:700\">Sales</p>\n"
	fixedText = "<p style=\"font-weight:500\">Sales</p>\n"
	late      = "<p>Sales</p><style>p{margin:0}</style>\n" // a warning
)

// tree maps paths to contents.
type tree map[string]string

// enter makes the files in a new folder, and works there.
func (files tree) enter(t *testing.T) {
	t.Chdir(t.TempDir())
	for path, content := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

type ran struct {
	code           int
	stdout, stderr string
}

func command(stdin string, args ...string) ran {
	var stdout, stderr strings.Builder
	code := run(args, strings.NewReader(stdin), &stdout, &stderr)
	return ran{code, stdout.String(), stderr.String()}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// flagged returns "file rule severity" for each finding of a run.
func flagged(t *testing.T, args ...string) string {
	t.Helper()
	r := command("", append([]string{"--format", "json"}, args...)...)
	var report struct {
		Findings []struct{ File, Rule, Severity string }
	}
	if err := json.Unmarshal([]byte(r.stdout), &report); err != nil {
		t.Fatalf("%v: %+v", err, r)
	}
	var lines []string
	for _, f := range report.Findings {
		lines = append(lines, filepath.ToSlash(f.File)+" "+f.Rule+" "+f.Severity)
	}
	return strings.Join(lines, "; ")
}

func TestExitCodesAndMessages(t *testing.T) {
	tree{
		"good.html": good, "bad.html": bad, "late.html": late, "notes.md": "# Notes\n", "notes.txt": "Notes\n",
		"logo.svg": "\x89PNG\x00", "empty/notes.md": "", "é space/BAD.HTML": bad,
	}.enter(t)
	for _, c := range []struct {
		args, stdin    string
		code           int
		stdout, stderr string
	}{
		{"good.html", "", 0, "No findings in 1 widget.", ""},
		{"bad.html", "", 1, "bad.html:1:11: error:", ""},
		{"late.html", "", 0, "0 errors and 1 warning", ""},
		{"--fail-on warning late.html", "", 1, "warning", ""},
		{"--ignore font-weight bad.html", "", 0, "No findings", ""},
		{"--select accessible-name good.html", "", 0, "[accessible-name]", ""},
		{"notes.md", "", 0, "0 widgets", "notes.md: no widget found"},
		{".", "", 2, "BAD.HTML:1:11", "logo.svg: it has NUL bytes"},
		{"missing.html bad.html", "", 2, "bad.html:1:11", "missing.html: "},
		{"notes.txt", "", 2, "", "notes.txt: no widget found"},
		{"empty", "", 2, "", "empty: no widget found"},
		{"-", bad, 1, "<stdin>:1:11", ""},
		{"--stdin-filename a.css -", "p{font-weight:700}", 1, "a.css:1:3", ""},
		{"-", "Hello", 2, "", "no widget found"},
		{"-", "", 2, "", "no widget found"},
		{"--partial -", "Here is", 0, "", ""},
		{"--stream", bad, 1, `{"rule":"font-weight"`, ""},
		{"--selct x", "", 2, "", `did you mean "--select"?`},
		{"--select gradient", "", 2, "", `did you mean "no-gradient"?`},
		{"--host claud", "", 2, "", `did you mean "claude"?`},
		{"--module chrat", "", 2, "", `did you mean "chart"?`},
		{"--format jsn", "", 2, "", `did you mean "json"?`},
		{"--fail-on warn", "", 2, "", `did you mean "warning"?`},
		{"--fix", "", 2, "", "--fix needs a path"},
		{"--unsafe-fixes bad.html", "", 2, "", "needs --fix"},
		{"--stream bad.html", "", 2, "", "standard input only"},
		{"--version", "", 0, "widgetlint ", ""},
		{"rules", "", 0, "arrow-crosses-node", ""},
		{"explain no-blur", "", 0, "Bad:", ""},
		{"explain no-blurr", "", 2, "", `did you mean "no-blur"?`},
		{"guide --host codepilot --module diagram", "", 0, "__widgetSendMessage", ""},
		{"completion bash", "", 0, "complete", ""},
		{"__complete --select no-blur,no-sh", "", 0, "no-blur,no-shadow", "Completion ended"},
		{"hook --bogus", "{}", 1, "", "unknown flag"},
		{"--bogus hook", "{}", 1, "", "unknown flag"},
		{"hook", "not JSON", 1, "", "not a hook event"},
	} {
		r := command(c.stdin, strings.Fields(c.args)...)
		if r.code != c.code || !strings.Contains(r.stdout, c.stdout) || !strings.Contains(r.stderr, c.stderr) ||
			c.stderr == "" && r.stderr != "" {
			t.Errorf("widgetlint %s: got %+v, want %d, %q, %q", c.args, r, c.code, c.stdout, c.stderr)
		}
	}
}

func TestFolderSearch(t *testing.T) {
	tree{
		".git/HEAD": "", ".gitignore": "dist/\n*.gen.html\n!keep.gen.html\n/top.html\n",
		"a.html": bad, "b.css": "p{font-weight:700}", "top.html": bad, "dist/a.html": bad, ".hidden/a.html": bad,
		"node_modules/a.html": bad,
		"sub/top.html":        bad, "sub/x.gen.html": bad, "sub/keep.gen.html": bad, "sub/.gitignore": "old.html\r\n", "sub/old.html": bad,
	}.enter(t)
	if runtime.GOOS != "windows" {
		if err := os.Symlink("..", "sub/loop"); err != nil {
			t.Fatal(err)
		}
	}
	const inSub = "sub/keep.gen.html font-weight error; sub/top.html font-weight error"
	for args, want := range map[string]string{
		"":                "a.html font-weight error; " + inSub,
		"sub":             inSub,
		"sub sub/ ./sub":  inSub,
		"dist top.html":   "dist/a.html font-weight error; top.html font-weight error",
		"b.css b.css sub": "b.css font-weight error; " + inSub,
	} {
		if got := flagged(t, strings.Fields(args)...); got != want {
			t.Errorf("widgetlint %s: got %q, want %q", args, got, want)
		}
	}
}

func TestOrderIsStable(t *testing.T) {
	files, want := tree{}, []string{}
	for i := range 200 {
		name := fmt.Sprintf("%03d.html", i)
		files[name], want = bad+strings.Repeat(good, (200-i)*(i%3)), append(want, name+" font-weight error")
	}
	files.enter(t)
	if got := flagged(t); got != strings.Join(want, "; ") {
		t.Errorf("got %s", got)
	}
}

func TestConfig(t *testing.T) {
	const silenced = `<p data-widgetlint-ignore="font-weight" style="font-weight:700">Sales</p>`
	tree{
		".widgetlint.toml": "\ufeffinclude = ['w']\r\nexclude = ['w/old/**']\r\nignore-attribute = " +
			"false\r\n[rules]\r\nfont-weight = 'warning'\r\n" +
			"[[overrides]]\r\npaths = ['*.strict.html']\r\nhost = 'codepilot'\r\nrules.font-weight.severity = 'error'\r\n",
		"page.html": bad, "w/a.html": silenced, "w/old/a.html": bad, "w/b.strict.html": bad + "<form></form>",
		"w/own/.widgetlint.toml": "[rules]\nfont-weight = 'off'\n", "w/own/a.html": bad, "other.toml": "",
	}.enter(t)
	for args, want := range map[string]string{
		"": "w/a.html font-weight warning; w/b.strict.html font-weight error; " +
			"w/b.strict.html sandbox-api error",
		"--host claude w/b.strict.html":     "w/b.strict.html font-weight error",
		"--select font-weight w/own/a.html": "w/own/a.html font-weight error",
		"--config other.toml page.html":     "page.html font-weight error",
	} {
		if got := flagged(t, strings.Fields(args)...); got != want {
			t.Errorf("widgetlint %s: got %q, want %q", args, got, want)
		}
	}
	if r := command("", "page.html", "w/old/a.html"); r.code != 0 {
		t.Errorf("files that the globs leave out: %+v", r)
	}
	if r := command("", "--fix"); r.code != 1 || read(t, "page.html") != bad || !strings.HasPrefix(read(t, "w/b.strict.html"), fixedText) {
		t.Errorf("--fix with an include: %+v", r)
	}
}

func TestFix(t *testing.T) {
	tree{"a.html": bad, "b.html": bad, "color.html": `<p style="color:#333">Sales</p>`}.enter(t)
	if r := command("", "--diff", "a.html"); r.code != 1 || read(t, "a.html") != bad ||
		!strings.HasSuffix(r.stdout, "+++ b/a.html\n@@ -1 +1 @@\n-"+bad+"+"+fixedText) {
		t.Errorf("--diff: %+v", r)
	}
	if r := command(bad, "--fix", "-"); r.code != 0 || r.stdout != fixedText || !strings.Contains(r.stderr, "Fixed 1 finding") {
		t.Errorf("standard input: %+v", r)
	}
	if r := command("Hello", "--fix", "-"); r.code != 2 || r.stdout != "Hello" {
		t.Errorf("input without a widget must not be lost: %+v", r)
	}
	if r := command("", "--fix", "a.html", "color.html"); r.code != 1 || read(t, "a.html") != fixedText ||
		strings.Contains(read(t, "color.html"), "var(") {
		t.Errorf("--fix: %+v", r)
	}
	if r := command("", "--fix", "--unsafe-fixes", "color.html"); r.code != 0 || !strings.Contains(read(t, "color.html"), "var(") {
		t.Errorf("--unsafe-fixes: %+v", r)
	}
	if err := os.Chmod("b.html", 0o444); err != nil {
		t.Fatal(err)
	}
	if r := command("", "--fix", "b.html"); r.code != 2 || read(t, "b.html") != bad || !strings.Contains(r.stderr, "read-only") ||
		!strings.Contains(r.stdout, "font-weight") {
		t.Errorf("a read-only file: %+v", r)
	}
}

func TestControlCharactersNeverReachTheOutput(t *testing.T) {
	const controls = "\x1b[2J\u009b\a\u202e"
	tree{
		"a.json": `{"title":"\u001b[2J","widget_code":"<p style=\"color:#222\">a\u001b[2J` + "\u009b\u202e" + `</p>"}`,
		"b.html": `<p style="color:#222">a` + controls + "</p><!-- " + controls + " -->",
	}.enter(t)
	for _, format := range []string{"text", "json", "agent", "sarif", "github", "html"} {
		if r := command("", "--format", format, "a.json", "b.html", "gone"+controls); r.code != 2 ||
			strings.ContainsAny(r.stdout+r.stderr, "\x1b\u009b\a\u202e") {
			t.Errorf("%s: %q %q", format, r.stdout, r.stderr)
		}
	}
}

func TestReadmeShowsRealOutput(t *testing.T) {
	readme := read(t, "../../README.md")
	t.Chdir("../..")
	const prompt = "$ widgetlint "
	_, rest, found := strings.Cut(readme, prompt)
	args, rest, _ := strings.Cut(rest, "\n")
	shown, _, _ := strings.Cut(rest, "```")
	if r := command("", strings.Fields(args)...); !found || r.stdout != shown {
		t.Errorf("the README shows\n%s\nbut the output is\n%s", shown, r.stdout)
	}
}
