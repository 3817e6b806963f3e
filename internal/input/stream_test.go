package input_test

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

	"widgetlint"
	"widgetlint/spec"
)

// escaped returns text as it stands between the quotes of a JSON string.
func escaped(text string) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text)
	return out.String()[1 : out.Len()-2]
}

func argumentsFor(code string) string {
	return `{"title":"sales","widget_code":"` + escaped(code) + `"}`
}

// reply is what a model sends: a text, and then a call.
type reply struct{ text, tool, arguments, code string }

const (
	inFence = `<p style="font-weight:700">Café 𠮷</p>`
	inCall  = "<p>売上</p>\n<p style=\"font-weight:800\">Sales</p>"
)

var sample = reply{
	text: "Here:\n```show-widget\n" + argumentsFor(inFence) + "\n```\nDone.",
	tool: "show_widget", arguments: argumentsFor(inCall), code: inCall,
}

// events fills in a template from testdata/streams, with deltas of a number of characters.
func (r reply) events(template string, size int) (events []string) {
	wholes := strings.NewReplacer("TOOL_NAME", r.tool, "WHOLE_TEXT", escaped(r.text),
		"WHOLE_ARGUMENTS", escaped(r.arguments), `{"WHOLE_INPUT":true}`, r.arguments)
	deltas := map[string]string{"TEXT_DELTA": r.text, "ARGUMENTS_DELTA": r.arguments, "CODE_DELTA": r.code}
	for line := range strings.SplitSeq(strings.TrimSpace(template), "\n") {
		line = wholes.Replace(strings.TrimSpace(line))
		filled := []string{line}
		for placeholder, whole := range deltas {
			if strings.Contains(line, placeholder) {
				filled = nil
				for delta := range slices.Chunk([]rune(whole), size) {
					filled = append(filled, strings.ReplaceAll(line, placeholder, escaped(string(delta))))
				}
			}
		}
		events = append(events, filled...)
	}
	return events
}

func jsonLines(events []string) []byte { return []byte(strings.Join(events, "\n") + "\n") }

func serverSent(events []string) []byte {
	return []byte(": ping\n\nevent: message\ndata: " + strings.Join(events, "\n\nevent: message\ndata: ") + "\n\ndata: [DONE]\n\n")
}

var framings = map[string]func(events []string) []byte{
	"JSON Lines": jsonLines,
	"SSE":        serverSent,
	"SSE with headers and CRLF": func(events []string) []byte {
		text := "HTTP/2 200\ncontent-type: text/event-stream\n\n" + string(serverSent(events))
		return []byte(strings.ReplaceAll(text, "\n", "\r\n"))
	},
	"SSE without blank lines": func(events []string) []byte { return []byte("data:" + strings.Join(events, "\ndata:")) },
	"SSE over several lines": func(events []string) []byte {
		return bytes.ReplaceAll(serverSent(events), []byte("data: {"), []byte("data: {\ndata:  "))
	},
	"array": func(events []string) []byte { return []byte("[" + strings.Join(events, "\n,\n") + "]") },
}

func readTemplate(t testing.TB, name string) string {
	t.Helper()
	template, err := os.ReadFile(filepath.Join("testdata", "streams", name+".jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	return string(template)
}

// eachFormat runs a test on each template but the excepted ones.
func eachFormat(t *testing.T, test func(t *testing.T, template string), except ...string) {
	paths, _ := filepath.Glob("testdata/streams/*.jsonl")
	if len(paths) == 0 {
		t.Fatal("no templates")
	}
	for _, path := range paths {
		if name := strings.TrimSuffix(filepath.Base(path), ".jsonl"); !slices.Contains(except, name) {
			t.Run(name, func(t *testing.T) { test(t, readTemplate(t, name)) })
		}
	}
}

func linterWith(t testing.TB, options widgetlint.Options) *widgetlint.Linter {
	t.Helper()
	l, err := widgetlint.New(options)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func rulesOf(r widgetlint.Result) string {
	var ids []string
	for _, f := range r.Findings {
		ids = append(ids, f.Rule)
	}
	for _, err := range r.Errors {
		ids = append(ids, err.Error())
	}
	return strings.Join(ids, " ")
}

func placesOf(findings []widgetlint.Finding) (places []string) {
	for _, f := range findings {
		places = append(places, fmt.Sprintf("%d:%d-%d:%d %s", f.Line, f.Column, f.EndLine, f.EndColumn, f.Message))
	}
	return places
}

// around returns the text of a file before and after a position, on its line.
func around(content []byte, line, column int) (before, after string) {
	text := []rune(strings.Split(string(content), "\n")[line-1])
	return string(text[:column-1]), string(text[column-1:])
}

func TestEachWidgetOfAStreamCountsOnceAndPointsIntoTheFile(t *testing.T) {
	l := linterWith(t, widgetlint.Options{})
	eachFormat(t, func(t *testing.T, template string) {
		for framing, frame := range framings {
			for _, size := range []int{1, 2, 7, 1000} {
				content := frame(sample.events(template, size))
				result := l.Lint(widgetlint.Stdin, content)
				if got := rulesOf(result); got != "font-weight font-weight" || result.Widgets != 2 {
					t.Fatalf("%s, deltas of %d: got %q in %d widgets", framing, size, got, result.Widgets)
				}
				for _, f := range result.Findings {
					_, fromStart := around(content, f.Line, f.Column)
					toEnd, _ := around(content, f.EndLine, f.EndColumn)
					if !strings.HasPrefix(fromStart, "f") || !strings.HasSuffix(toEnd, "0") {
						t.Errorf("%s, deltas of %d: the finding runs from %q to %q", framing, size, fromStart, toEnd)
					}
				}
			}
		}
	})
}

func TestDeltasAreNeverFixed(t *testing.T) {
	l := linterWith(t, widgetlint.Options{})
	eachFormat(t, func(t *testing.T, template string) {
		content := serverSent(sample.events(template, 1000))
		fixed, result := l.Fix(widgetlint.Stdin, content, widgetlint.AllFixes)
		offered := slices.ContainsFunc(result.Findings, func(f widgetlint.Finding) bool { return f.Fix != nil })
		if !bytes.Equal(fixed, content) || offered || result.Fixed > 0 {
			t.Errorf("offered: %v, fixed to\n%s", offered, fixed)
		}
	}, "gemini")
}

func TestACallThatAStreamHoldsWholeIsFixed(t *testing.T) {
	content := serverSent(sample.events(readTemplate(t, "gemini"), 1000))
	fixed, _ := linterWith(t, widgetlint.Options{}).Fix(widgetlint.Stdin, content, widgetlint.SafeFixes)
	if want := bytes.Replace(content, []byte("weight:800"), []byte("weight:500"), 1); !bytes.Equal(fixed, want) {
		t.Errorf("got\n%s", fixed)
	}
}

func TestACutStreamHasOnlyFindingsOfTheWhole(t *testing.T) {
	whole, partial := linterWith(t, widgetlint.Options{}), linterWith(t, widgetlint.Options{Partial: true})
	eachFormat(t, func(t *testing.T, template string) {
		events := sample.events(template, 24)
		check := func(l *widgetlint.Linter, content []byte, size int, want []string) {
			result := l.Lint(widgetlint.Stdin, content[:size])
			if l == whole {
				result.Findings = slices.DeleteFunc(result.Findings, func(f widgetlint.Finding) bool { return f.Rule == "incomplete-widget" })
			}
			isNew := func(place string) bool { return !slices.Contains(want, place) }
			if got := placesOf(result.Findings); slices.ContainsFunc(got, isNew) || result.Errors != nil {
				t.Fatalf("cut to %q: got %q %v, want a part of %q", content[max(size-200, 0):size], got, result.Errors, want)
			}
		}
		for _, framing := range []string{"JSON Lines", "SSE", "array"} {
			content := framings[framing](events)
			want := placesOf(whole.Lint(widgetlint.Stdin, content).Findings)
			for size := 0; size < len(content); size += 37 {
				check(partial, content, size, want)
				if framing == "SSE" && size > len(serverSent(events[:2])) { // a dropped connection needs no flag
					check(whole, content, size, want)
				}
			}
		}
	})
}

// untilLastDeltaWith cuts a stream at a mark that follows "Sales in ". Without such a delta, it cuts the whole text.
func untilLastDeltaWith(mark string, content []byte) []byte {
	inDeltas := bytes.ReplaceAll(content, []byte("Sales in "+mark), bytes.Repeat([]byte(" "), len("Sales in "+mark)))
	if i := bytes.LastIndex(inDeltas, []byte(mark)); i >= 0 {
		return content[:i]
	}
	return content[:bytes.Index(content, []byte(mark))]
}

func TestAStreamThatEndsInMidCallIsIncomplete(t *testing.T) {
	whole, partial := linterWith(t, widgetlint.Options{}), linterWith(t, widgetlint.Options{Partial: true})
	const code = "<p>Sales in § March</p>"
	replies := map[string]reply{
		"in the code":  {"Here:", "show_widget", argumentsFor(code), code},
		"in the title": {"Here:", "show_widget", `{"title":"Sales in § b","widget_code":"<p>x</p>"}`, code},
		"in a fence":   {"```show-widget\n" + argumentsFor(code) + "\n```", "wait", "{}", ""},
		"in markers":   {"@@@VIZ-START\n" + code + "\n@@@VIZ-END", "wait", "{}", ""},
	}
	eachFormat(t, func(t *testing.T, template string) {
		for where, r := range replies {
			for _, framing := range []string{"JSON Lines", "SSE", "array"} {
				cut := untilLastDeltaWith("§", framings[framing](r.events(template, 3)))
				var streamed widgetlint.Result
				for result := range whole.Stream(widgetlint.Stdin, bytes.NewReader(cut)) {
					streamed.Append(result)
				}
				for _, result := range []widgetlint.Result{whole.Lint(widgetlint.Stdin, cut), streamed} {
					if got := rulesOf(result); got != "incomplete-widget" || result.Widgets != 1 {
						t.Errorf("%s, %s: got %q in %d widgets", where, framing, got, result.Widgets)
					}
				}
				if got := rulesOf(partial.Lint(widgetlint.Stdin, cut)); got != "" {
					t.Errorf("%s, %s, partial: got %q", where, framing, got)
				}
			}
		}
	})
}

func TestAStreamOfAnUnknownFormatIsNotJudgedByItsPieces(t *testing.T) {
	l := linterWith(t, widgetlint.Options{})
	const code = "<p>Sales in March, by region and by the day of the week</p>"
	r := reply{"Here:\n```show-widget\n" + argumentsFor(code) + "\n```\n", "show_widget", argumentsFor(code), code}
	marked := reply{text: "@@@VIZ-START\n" + code + "\n@@@VIZ-END\n"}
	for template, r := range map[string]reply{
		`{"token":{"text":"TEXT_DELTA"}}`:                         r,
		`{"type":"text-delta","payload":{"text":"TEXT_DELTA"}}`:   r,
		`{"kind":"more","delta":{"words":"TEXT_DELTA"}}`:          r,
		`{"id":"1","name":"TOOL_NAME","args":"ARGUMENTS_DELTA"}`:  r,
		`{"contentBlockDelta":{"input":"ARGUMENTS_DELTA"},"n":1}`: r,
		`{"answer":"TEXT_DELTA"}`:                                 marked,
	} {
		for _, framing := range []string{"JSON Lines", "SSE"} {
			for _, size := range []int{1, 4, 24, 50} {
				events := r.events(template, size)
				result := l.Lint(widgetlint.Stdin, framings[framing](events))
				if len(result.Findings) > 0 || !strings.Contains(rulesOf(result), "format is not known") {
					t.Errorf("%s, %s, pieces of %d: got %q", template, framing, size, rulesOf(result))
				}
				events = append(events, `{"final":"`+escaped(sample.text)+`"}`)
				if got := rulesOf(l.Lint(widgetlint.Stdin, framings[framing](events))); got != "font-weight" {
					t.Errorf("%s, %s, pieces of %d and then the whole: got %q", template, framing, size, got)
				}
			}
		}
	}
}

func TestOnlyTheLastStateOfAGrowingCallIsJudged(t *testing.T) {
	events := []string{`{"id":"c","name":"show_widget","args":{}}`}
	for _, size := range []int{3, 18, len(inCall) - 3, len(inCall)} {
		events = append(events, `{"id":"c","name":"show_widget","args":`+argumentsFor(inCall[:size])+"}")
	}
	content := jsonLines(events)
	fixed, result := linterWith(t, widgetlint.Options{}).Fix("a.jsonl", content, widgetlint.AllFixes)
	if got := rulesOf(result); got != "font-weight" || result.Findings[0].Line != len(events) || !bytes.Equal(fixed, content) {
		t.Errorf("got %q, fixed to\n%s", got, fixed)
	}
	if got := rulesOf(linterWith(t, widgetlint.Options{Partial: true}).Lint("a.jsonl", jsonLines(events[:3]))); got != "" {
		t.Errorf("partial: got %q", got)
	}
}

func TestAStreamIsReportedBeforeItsCallEnds(t *testing.T) {
	l := linterWith(t, widgetlint.Options{})
	code := inCall + strings.Repeat("<p>More</p>", 5) + "§"
	long := reply{"Here:", "show_widget", argumentsFor(code), code}
	eachFormat(t, func(t *testing.T, template string) {
		start, _, _ := bytes.Cut(serverSent(long.events(template, 9)), []byte("§"))
		r, w := io.Pipe()
		defer w.Close()
		go func() { _, _ = w.Write(start) }()
		for result := range l.Stream(widgetlint.Stdin, r) {
			if got := rulesOf(result); got != "font-weight" {
				t.Errorf("got %q", got)
			}
			break
		}
	}, "gemini")
}

func TestACallThatEndsAtTheOutputLimitIsDropped(t *testing.T) {
	l, cut := linterWith(t, widgetlint.Options{}), reply{text: "Here:", tool: "show_widget", arguments: `{"widget_code":"<p>Sal`}
	for _, name := range []string{"anthropic", "openai-chat", "openai-responses", "gemini-interactions", "ag-ui", "langchain"} {
		result := l.Lint(widgetlint.Stdin, serverSent(cut.events(readTemplate(t, name), 5)))
		if got := rulesOf(result); got != "invalid-envelope" || result.Widgets != 1 {
			t.Errorf("%s: got %q in %d widgets", name, got, result.Widgets)
		}
	}
}

func TestOtherCarriersInAStream(t *testing.T) {
	const create = `{"version":"v0.9","createSurface":{"surfaceId":"s",` +
		`"catalogId":"https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"}}`
	const update = `{"version":"v0.9","updateComponents":{"surfaceId":"s",` +
		`"components":[{"id":"root","component":"Card","child":"x"}]}}`
	const misspelt = `{"id":"root","component":"Txet"}`
	l := linterWith(t, widgetlint.Options{Tools: []spec.Tool{{Name: "draw", Code: "markup"}}})
	eachFormat(t, func(t *testing.T, template string) {
		for _, c := range []struct {
			reply
			want string
		}{
			{reply{text: "Hi", tool: "draw", arguments: `{"markup":"` + escaped(inCall) + `"}`}, "font-weight"},
			{reply{text: "Hi", tool: "save", arguments: `{"html":"` + escaped(inCall) + `"}`}, ""},
			{reply{text: "Hi", tool: "generateSandboxedUi", arguments: `{"css":"p{font-weight:700}","html":"Hi"}`}, "font-weight"},
			{reply{text: "Hi", tool: "send", arguments: `{"messages":[` + create + "," + update + `]}`}, "a2ui-reference"},
			{reply{text: "<a2ui-json>[" + create + "," + update + "]</a2ui-json>", tool: "wait", arguments: "{}"}, "a2ui-reference"},
			{reply{text: "Hi", tool: "render_a2ui", arguments: `{"surfaceId":"s","components":[` + misspelt + `]}`}, "a2ui-schema"},
			{reply{text: "See:\n@@@VIZ-START\n" + inCall + "\n@@@VIZ-END", tool: "visualize", arguments: "{}"}, "font-weight"},
		} {
			if got := rulesOf(l.Lint(widgetlint.Stdin, jsonLines(c.events(template, 6)))); got != c.want {
				t.Errorf("%+v: got %q", c, got)
			}
		}
	}, "gemini-vertex")
}

func TestABrokenEventIsAnErrorAndNoFinding(t *testing.T) {
	events := sample.events(readTemplate(t, "anthropic"), 9)
	events[len(events)-6] = `{"type":"content_block_delta","index":2,"delta":{"partial_json":"a"b"}}`
	result := linterWith(t, widgetlint.Options{}).Lint("log.jsonl", jsonLines(events))
	want := fmt.Sprintf("font-weight line %d: an event is not valid JSON", len(events)-5)
	if got := rulesOf(result); !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkStream(b *testing.B) {
	l, template := linterWith(b, widgetlint.Options{}), readTemplate(b, "openai-chat")
	for _, rows := range []int{100, 10_000} {
		code := strings.Repeat(`<p style="font-weight:700">Sales in March</p>`, rows)
		content := serverSent(reply{text: "Here:", tool: "show_widget", arguments: argumentsFor(code)}.events(template, 8))
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			b.SetBytes(int64(len(content)))
			for b.Loop() {
				l.Lint(widgetlint.Stdin, content)
			}
		})
	}
}
