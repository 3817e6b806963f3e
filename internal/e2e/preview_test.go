package e2e

import (
	"bytes"
	"cmp"
	"flag"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"widgetlint"
)

var moreFiles = flag.String("files", "", "`folders` of widgets, separated by commas, to preview and to time fixes on")

func previewer(t testing.TB, options widgetlint.Options) *widgetlint.Linter {
	options.Partial = true
	return newLinter(t, options)
}

func TestPreview(t *testing.T) {
	const bold, medium, border = `<p style="font-weight:700">a</p>`, `<p style="font-weight:500">a</p>`, "border:1px solid"
	const cut = `<p style="font-weight:70`
	for _, c := range []struct{ why, name, host, text, want string }{
		{why: "what has arrived", text: "<!-- a -->\n" + bold + cut, want: medium + cut},
		{why: "a tag that is cut off", text: `<p>a</p><p style="font-weight:700;" cl`},
		{why: "a comment that is cut off", text: `<p>a</p><!-- b --`},
		{why: "a comment whose line is not over", text: "<p>a</p>\n  <!-- b --> "},
		{why: "a comment that may start a page", text: "<!-- a -->\n<!DOC"},
		{why: "a whole page", text: "<html>" + bold},
		{why: "a template", name: "a.html", text: bold + "<p>{{ total }}</p>"},
		{
			why:  "an open stylesheet",
			text: "<style>/* a */p{font-weight:700;}b{font-weight:700", want: "<style>p{font-weight:500;}b{font-weight:700",
		},
		{why: "a .css file", name: "a.css", text: "p{font-weight:700}b{font-weight:7", want: "p{font-weight:500}b{font-weight:7"},
		{
			why:  "an open script",
			text: bold + "<script>// a\nlet b; p.style.fontWeight", want: medium + "<script>// a\nlet b; p.style.fontWeight",
		},
		{why: "a closed script", text: "<p>a</p><script>let b // c\n</script><scr", want: "<p>a</p><script>let b\n</script><scr"},
		{why: "a script that reads the weight", text: bold + "<script>f(p.style.fontWeight)</script>"},
		{why: "a weight that may alone mark a state", text: "<style>.tab.on{font-weight:700}</style>"},
		{why: "a weight that would widen the text", text: `<p style="font-weight:450">a</p>`},
		{why: "a weight that a recognised host allows", text: `<p style="font-weight:600">a</p>`},
		{why: "that weight on a named host", host: "claude", text: `<p style="font-weight:600">a</p>`, want: medium},
		{why: "a shadow and a border", text: `<p style="box-shadow:0 2px 8px;` + border + `">a`, want: `<p style="` + border + `">a`},
		{why: "a shadow that may be the only edge", text: `<p style="box-shadow:0 2px 8px">a</p>`},
		{why: "a colour", text: `<p style="color:#141413">a</p>`},
		{why: "half a character", text: bold + "<p>\xc3", want: medium + "<p>\xc3"},
		{
			why: "an open fence", name: "a.md",
			text: "Here.\n```show-widget\n{\"widget_code\": \"<!-- a -->\\n<p style=\\\"font-weight:700\\\">a\\u00",
			want: "Here.\n```show-widget\n{\"widget_code\": \"<p style=\\\"font-weight:500\\\">a\\u00",
		},
		{
			why: "a call that is cut off", name: "a.json",
			text: `{"name":"show_widget","input":{"widget_code":"<p style='font-weight:700'>a<p class=\`,
			want: `{"name":"show_widget","input":{"widget_code":"<p style='font-weight:500'>a<p class=\`,
		},
		{
			why: "a saved call that is still streaming", name: "a.json",
			text: `{"type":"tool-show_widget","state":"input-streaming","input":{"widget_code":"<p style='font-weight:700'>a"}}`,
			want: `{"type":"tool-show_widget","state":"input-streaming","input":{"widget_code":"<p style='font-weight:500'>a"}}`,
		},
		{why: "broken JSON", name: "a.md", text: "```show-widget\n{\"widget_code\": \"<p style='font-weight:700'>a</p><p id=\"b\">"},
	} {
		if c.want == "" {
			c.want = c.text
		}
		for _, fixes := range []widgetlint.Fixes{widgetlint.SafeFixes, widgetlint.AllFixes} {
			got, result := previewer(t, widgetlint.Options{Host: c.host}).Fix(c.name, []byte(c.text), fixes)
			if string(got) != c.want || result.Errors != nil || (result.Fixed > 0) != (c.want != c.text) {
				t.Errorf("%s: got %q with %d fixed and %v, want %q", c.why, got, result.Fixed, result.Errors, c.want)
			}
		}
	}
}

func TestPreviewFixesAFinishedWidgetInFull(t *testing.T) {
	const open = "```show-widget\n{\"widget_code\": \"<p style='color:#333'>b</p>"
	first := envelopes["reply.md"]([]byte(`<p style="color:#333">a</p>`))
	want, _ := newLinter(t, widgetlint.Options{}).Fix("a.md", first, widgetlint.AllFixes)
	got, _ := previewer(t, widgetlint.Options{}).Fix("a.md", []byte(string(first)+open), widgetlint.AllFixes)
	if bytes.Equal(want, first) || string(got) != string(want)+open {
		t.Errorf("got %s", got)
	}
}

// checkPreviews fixes growing prefixes of an input, and returns how many of them changed. A preview joined
// to the text that follows it must be fixed to what the input itself is, and must only ever gain fixes.
func checkPreviews(t *testing.T, c testCase, random *rand.Rand, cuts int) (changed int) {
	t.Helper()
	whole, partial := newLinter(t, c.options), previewer(t, c.options)
	want, _ := whole.Fix(c.name, c.content, widgetlint.SafeFixes)
	sizes := random.Perm(len(c.content) + 1)
	last, lastCount := c.content, 0
	for _, size := range slices.Sorted(slices.Values(sizes[:min(cuts, len(sizes))])) {
		preview, result := partial.Fix(c.name, c.content[:size], widgetlint.SafeFixes)
		joined, tail := slices.Concat(preview, c.content[size:]), c.content[max(size-60, 0):size]
		if result.Fixed < lastCount {
			t.Errorf("%s cut after %q has %d fixes, and had %d before", c.name, tail, result.Fixed, lastCount)
			break
		}
		if lastCount = result.Fixed; bytes.Equal(joined, last) {
			continue
		}
		last, changed = joined, changed+1
		if got, _ := whole.Fix(c.name, joined, widgetlint.SafeFixes); !bytes.Equal(got, want) {
			at := 0
			for at < min(len(got), len(want)) && got[at] == want[at] {
				at++
			}
			t.Errorf("%s cut after %q leads to %.90q, want %.90q", c.name, tail, got[max(at-30, 0):], want[max(at-30, 0):])
			break
		}
	}
	return changed
}

var (
	// These end in what turns fixes off: a template's syntax, or a script that counts child nodes. No prefix can tell.
	takenBack = []string{"erb.html", "vue.html", "placeholder-in-script.html", "child-nodes.html",
		"format-string.html", "filter-in-script.html", "filter-in-style.html"}
	// These were saved while a call was streaming, or lack their end marker, so there is no whole to compare with.
	neverFinished = []string{"ai-sdk-streaming.json", "under-any-key.json", "open-webui-mentions.md"}
)

func TestPreviewsAgreeWithTheWhole(t *testing.T) {
	random, changed := rand.New(rand.NewPCG(1, 2)), 0
	for _, c := range append(fixtures(t), filesIn(t, *moreFiles)...) {
		if slices.Contains(neverFinished, c.name) {
			continue
		}
		if slices.Contains(takenBack, c.name) {
			if preview, _ := previewer(t, c.options).Fix(c.name, c.content, widgetlint.SafeFixes); !bytes.Equal(preview, c.content) {
				t.Errorf("%s keeps a fix once all of it has arrived: %s", c.name, preview)
			}
			continue
		}
		changed += checkPreviews(t, c, random, 30)
		for _, name := range []string{"reply.md", "call.json"} {
			if c.isMarkup() {
				wrapped := testCase{name: c.name + "." + name, options: c.options, content: envelopes[name](c.content)}
				changed += checkPreviews(t, wrapped, random, 5)
			}
		}
	}
	if t.Logf("%d previews had new fixes", changed); changed == 0 {
		t.Fail()
	}
}

// No markup or styles take a fix back, so one widget may go on with any other that has no script and is no page or template.
func TestPreviewsAgreeWithOtherContinuations(t *testing.T) {
	turnsFixesOff := regexp.MustCompile(`(?i)<script|\son\w+=|<(!doctype|html|head|body)|</(html|body)`)
	plain := slices.DeleteFunc(fixtures(t), func(c testCase) bool {
		return !c.isMarkup() || c.set == "foreign" || c.set == "unchecked" || c.set == "nothing-lost" || turnsFixesOff.Match(c.content)
	})
	random, changed := rand.New(rand.NewPCG(3, 4)), 0
	for _, c := range plain {
		c.options.Host = cmp.Or(c.options.Host, "claude")          // or a later variable could name another host
		c.options.Ignore = append(c.options.Ignore, "style-first") // where it leaves a line break depends on the order of the fixes
		if preview, _ := previewer(t, c.options).Fix(c.name, c.content, widgetlint.SafeFixes); bytes.Equal(preview, c.content) {
			continue
		}
		for range 10 {
			next, joined := plain[random.IntN(len(plain))], c
			joined.name, joined.content = c.name+"+"+next.name, slices.Concat(c.content, next.content)
			changed += checkPreviews(t, joined, random, 6)
		}
	}
	if changed == 0 {
		t.Error("no preview had a fix")
	}
}

func filesIn(t testing.TB, folders string) (files []testCase) {
	for folder := range strings.FieldsFuncSeq(folders, func(r rune) bool { return r == ',' }) {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if slices.Contains([]string{".html", ".svg", ".md", ".json"}, filepath.Ext(path)) {
				files = append(files, testCase{name: path, content: must(os.ReadFile(path))})
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return files
}
