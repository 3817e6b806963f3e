package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"widgetlint"
	"widgetlint/rules"
)

// fixtures returns the cases and the sample widgets, as whole inputs.
func fixtures(t testing.TB) []testCase {
	all := slices.DeleteFunc(loadCases(t), func(c testCase) bool { return c.options.Partial })
	paths, _ := filepath.Glob("../../testdata/widgets/*/*.*")
	pictures, _ := filepath.Glob("../../testdata/pictures/*.*")
	for _, path := range append(paths, pictures...) {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, testCase{set: "widgets", name: filepath.Base(path), content: content})
	}
	return all
}

func (c testCase) isMarkup() bool {
	return slices.Contains([]string{".html", ".svg"}, filepath.Ext(c.name))
}

func placed(findings []widgetlint.Finding) (keys []string) {
	for _, f := range findings {
		keys = append(keys, fmt.Sprintf("%d:%d %s: %s", f.Line, f.Column, f.Rule, f.Message))
	}
	return keys
}

func said(findings []widgetlint.Finding) (keys []string) {
	for _, f := range findings {
		keys = append(keys, f.Rule+": "+f.Message)
	}
	return keys
}

func quoted(text []byte) string {
	encoded, _ := json.Marshal(string(text))
	return string(encoded)
}

// envelopes wrap a widget's code, in from one to three levels of escaping.
var envelopes = map[string]func(code []byte) []byte{
	"reply.md": func(code []byte) []byte {
		return []byte("Here é is.\n\n```show-widget\n{\"title\": \"t\", \"widget_code\": " + quoted(code) + "}\n```\n")
	},
	"call.json": func(code []byte) []byte {
		return []byte(`{"name":"show_widget","arguments":` + quoted([]byte(`{"widget_code":`+quoted(code)+`}`)) + "}")
	},
	"log.jsonl": func(code []byte) []byte {
		reply := "```show-widget\n{\"widget_code\":" + quoted(code) + "}"
		return []byte("{}\n" + `{"output":` + quoted([]byte(`{"text":`+quoted([]byte(reply))+`}`)) + "}\n")
	},
}

func TestSampleWidgets(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/widgets/*/*.*")
	guided, _ := filepath.Glob("../../testdata/guided/*/*.*")
	for _, path := range append(paths, guided...) {
		content, _ := os.ReadFile(path)
		var options widgetlint.Options
		if slices.Contains(guided, path) { // HOST/MODULE.ext, written from the guide alone
			options = widgetlint.Options{
				Host: filepath.Base(filepath.Dir(path)), Module: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)),
			}
		}
		result, err := widgetlint.Lint(path, content, options)
		if bad := filepath.Base(filepath.Dir(path)) == "bad"; err != nil || bad != (len(result.Findings) > 0) {
			t.Errorf("%s: %v%s", path, err, describe(result.Findings))
		}
	}
}

func TestPartialFindingsAreFindingsOfTheWhole(t *testing.T) {
	early := 0
	check := func(options widgetlint.Options, name string, content []byte, step int) {
		whole := placed(newLinter(t, options).Lint(name, content).Findings)
		options.Partial = true
		partial := newLinter(t, options)
		for size := 0; size <= len(content); size += step {
			result := partial.Lint(name, content[:size])
			for _, key := range placed(result.Findings) {
				if early++; !slices.Contains(whole, key) {
					t.Errorf("%s cut to %q gives %s", name, content[max(size-120, 0):size], key)
					return
				}
			}
			if len(result.Errors) > 0 {
				t.Errorf("%s cut to %q: %v", name, content[:size], result.Errors)
				return
			}
		}
	}
	for _, c := range fixtures(t) {
		check(c.options, c.name, c.content, 1)
		if c.isMarkup() && len(c.content) < 600 {
			check(c.options, "stdin", envelopes["reply.md"](c.content), 5)
			check(c.options, "stdin", envelopes["call.json"](c.content), 7)
		}
	}
	if early == 0 {
		t.Error("no prefix had a finding")
	}
}

func TestStreamYieldsEachFindingOnce(t *testing.T) {
	for _, c := range fixtures(t) {
		l := newLinter(t, c.options)
		var got []string
		for result := range l.Stream(c.name, iotest.OneByteReader(bytes.NewReader(c.content))) {
			got = append(got, placed(result.Findings)...)
		}
		want := placed(l.Lint(c.name, c.content).Findings)
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s streams %q, want %q", c.name, got, want)
		}
	}
}

func TestStreamReportsBeforeTheInputEnds(t *testing.T) {
	r, w := io.Pipe()
	defer w.Close()
	go func() {
		// The last piece is under an eighth of the whole, and must be linted all the same.
		for _, piece := range []string{strings.Repeat("<p>Sales</p>", 100), "<!-- The end -->"} {
			_, _ = w.Write([]byte(piece))
		}
	}()
	for result := range newLinter(t, widgetlint.Options{}).Stream("stdin", r) {
		if got := ruleIDs(result.Findings); !slices.Equal(got, []string{"no-comment"}) {
			t.Errorf("got %v", got)
		}
		break
	}
}

func TestEnvelopesChangeNothingButPositions(t *testing.T) {
	for _, c := range fixtures(t) {
		if !c.isMarkup() || c.set == "foreign" { // an envelope marks its content as a widget, which unlocks fixes
			continue
		}
		c.options.ModelOutput = true
		l := newLinter(t, c.options)
		const bare = "widget.html" // an .svg file is also judged as XML
		want := said(l.Lint(bare, c.content).Findings)
		fixed, _ := l.Fix(bare, c.content, widgetlint.AllFixes)
		for name, wrap := range envelopes {
			if got := said(l.Lint(name, wrap(c.content)).Findings); !slices.Equal(got, want) {
				t.Errorf("%s in %s gives %q, want %q", c.name, name, got, want)
			}
			if got, _ := l.Fix(name, wrap(c.content), widgetlint.AllFixes); !bytes.Equal(got, wrap(fixed)) {
				t.Errorf("%s in %s is fixed to\n%s\nwant\n%s", c.name, name, got, wrap(fixed))
			}
		}
	}
}

func utf16(order unicode.Endianness) func([]byte) []byte {
	return func(text []byte) []byte {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(text)
		return encoded
	}
}

func TestSavedFormsChangeNothing(t *testing.T) {
	forms := map[string]func([]byte) []byte{
		"BOM":      func(text []byte) []byte { return append([]byte("\ufeff"), text...) },
		"CRLF":     func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")) },
		"UTF-16LE": utf16(unicode.LittleEndian),
		"UTF-16BE": utf16(unicode.BigEndian),
	}
	for _, c := range fixtures(t) {
		l := newLinter(t, c.options)
		want := placed(l.Lint(c.name, c.content).Findings)
		fixed, _ := l.Fix(c.name, c.content, widgetlint.AllFixes)
		for form, save := range forms {
			if got := l.Lint(strings.ToUpper(c.name), save(c.content)); !slices.Equal(placed(got.Findings), want) || got.Errors != nil {
				t.Errorf("%s as %s gives %q %v, want %q", c.name, form, placed(got.Findings), got.Errors, want)
			}
			// A raw line break that is escaped keeps its own form.
			if got, _ := l.Fix(c.name, save(c.content), widgetlint.AllFixes); !bytes.Equal(got, save(fixed)) && c.name != "line-break.md" {
				t.Errorf("%s as %s is fixed to %q, want %q", c.name, form, got, save(fixed))
			}
		}
	}
}

// checkFixGuarantees checks on one input that Fix is stable, changes only what has a fix, and adds no finding.
func checkFixGuarantees(t *testing.T, l *widgetlint.Linter, name string, content []byte, fixes widgetlint.Fixes) {
	t.Helper()
	before := l.Lint(name, content)
	fixed, after := l.Fix(name, content, fixes)
	if again, _ := l.Fix(name, fixed, fixes); !bytes.Equal(again, fixed) {
		t.Errorf("%s: a second fix changed\n%q\nto\n%q", name, fixed, again)
	}
	if !slices.ContainsFunc(before.Findings, func(f widgetlint.Finding) bool { return f.Fix != nil }) && !bytes.Equal(fixed, content) {
		t.Errorf("%s: changed with no fix on offer", name)
	}
	counts := map[string]int{}
	for _, f := range before.Findings {
		if counts[f.Rule]++; f.Rule == "invalid-envelope" || f.Rule == "a2ui-schema" {
			return // repaired JSON may reveal what is in it
		}
	}
	counts["no-hardcoded-color"] += counts["text-contrast"] // text on a fixed background may get a fixed colour
	if fixes == widgetlint.AllFixes && countBroken(after) < countBroken(before) {
		counts["max-color-ramps"] = max(counts["max-color-ramps"], 1) // colours that cure a broken picture may count as one more ramp
	}
	for _, f := range after.Findings {
		if counts[f.Rule]--; counts[f.Rule] < 0 {
			t.Errorf("%s: fixing brought%s\n%s", name, describe([]widgetlint.Finding{f}), fixed)
		}
	}
}

func countBroken(r widgetlint.Result) (count int) {
	for _, f := range r.Findings {
		if f.Impact == rules.Broken {
			count++
		}
	}
	return count
}

func TestFixGuarantees(t *testing.T) {
	for _, c := range fixtures(t) {
		l := newLinter(t, c.options)
		checkFixGuarantees(t, l, c.name, c.content, widgetlint.SafeFixes)
		checkFixGuarantees(t, l, c.name, c.content, widgetlint.AllFixes)
	}
}

func TestWithheldFixes(t *testing.T) {
	for why, code := range map[string]string{
		"the script would no longer run": "<!-- a --><svg viewBox='0 0 680 40'><rect class='box' width='9' " +
			"height='9'/></svg><script>let a</script>",
		"the script depends on its place":     "<script>document.currentScript.remove()</script><p>Sales</p>",
		"a whole page takes only unsafe ones": "<html><p style='font-weight:700'>Sales</p></html>",
		"the text would stay dark on a dark card": "<style>.c{background:#fff;color:#333}</style><p class='c' " +
			"id='o'></p><script>o.textContent='Sales'</script>",
		"a knob may have to stay white":    "<p>Sales</p><i style='background:#fff'></i>",
		"the halves would join into a tag": "<p>a <<!-- b -->i>c</p>",
	} {
		fixed, result := newLinter(t, widgetlint.Options{}).Fix("a.html", []byte(code), widgetlint.SafeFixes)
		if string(fixed) != code || len(result.Findings) == 0 {
			t.Errorf("%s, but got %s", why, fixed)
		}
	}
}

func TestEditsInFindingsAreByteOffsets(t *testing.T) {
	content := utf16(unicode.LittleEndian)([]byte("<p title='😀' style='font-weight:700'>a</p>"))
	f := newLinter(t, widgetlint.Options{}).Lint("a.html", content).Findings[0]
	if e := f.Fix.Edits[0]; f.Column != 21 || string(content[e.Start:e.End]) != "7\x000\x000\x00" || e.Text != "500" {
		t.Errorf("got column %d and %+v", f.Column, e)
	}
}

func TestOmittingEditsChangesNoOffer(t *testing.T) {
	offers := func(c testCase, omit bool) (keys []string) {
		c.options.OmitEdits = omit
		for _, f := range newLinter(t, c.options).Lint(c.name, c.content).Findings {
			keys = append(keys, fmt.Sprint(f.Line, f.Column, f.Hint, f.Fix != nil, f.Fix != nil && f.Fix.Safe))
		}
		return keys
	}
	for _, c := range fixtures(t) {
		if with, without := offers(c, false), offers(c, true); !slices.Equal(with, without) {
			t.Errorf("%s/%s:\n%q\n%q", c.set, c.name, with, without)
		}
	}
}
