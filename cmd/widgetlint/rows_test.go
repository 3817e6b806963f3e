package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

type rowLine struct {
	ID            json.RawMessage
	Line, Widgets int
	Status, Model string
	Error         string
	Rules         map[string]int
}

func rowLines(t *testing.T, output string) (lines []rowLine) {
	t.Helper()
	for text := range strings.Lines(output) {
		var line rowLine
		if err := json.Unmarshal([]byte(text), &line); err != nil {
			t.Fatalf("%v in %s", err, text)
		}
		lines = append(lines, line)
	}
	return lines
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

func TestWhatCountsAsTheWidgetOfARow(t *testing.T) {
	fence := func(language, code string) string { return "```" + language + "\n" + code + "```" }
	call := `{"name":"show_widget","input":{"title":"t","widget_code":` + quoted(bad) + `}}`
	envelope := fence("show-widget", `{"title":"t","widget_code":`+quoted(bad)+"}\n")
	const svg = `<svg width="100%" viewBox="0 0 680 40"><text class="t" x="9" y="20" style="font-weight:700">Sales</text></svg>` + "\n"
	for name, c := range map[string]struct {
		output           string // JSON
		widgets, weights int
		other            string
	}{
		"bare":                      {quoted(bad), 1, 1, ""},
		"html fence":                {quoted("Here:\n" + fence("html", bad) + "\nEnjoy."), 1, 1, ""},
		"upper case and CRLF":       {quoted(strings.ReplaceAll("Here:\n"+fence("HTML", bad), "\n", "\r\n")), 1, 1, ""},
		"svg fence":                 {quoted(fence("svg", svg)), 1, 1, ""},
		"xml fence":                 {quoted(fence("xml", svg)), 1, 1, ""},
		"other XML":                 {quoted(fence("xml", "<project></project>\n")), 0, 0, ""},
		"fence without a language":  {quoted(fence("", bad)), 1, 1, ""},
		"fence left open":           {quoted("```html\n" + bad), 1, 1, ""},
		"fence after a sentence":    {quoted("Here: " + fence("html", bad)), 1, 1, ""},
		"fence closed after a tag":  {quoted(fence("html", strings.TrimSpace(bad)) + "\nEnjoy."), 1, 1, ""},
		"two fences":                {quoted(fence("html", bad) + "\nor\n" + fence("html", bad)), 2, 2, ""},
		"empty fence":               {quoted(fence("html", "")), 0, 0, ""},
		"markup in a program":       {quoted(fence("python", "s = '''\n"+bad+"'''\n")), 0, 0, ""},
		"fence shown by a widget":   {quoted("<pre>\n" + fence("html", "&lt;p&gt;\n") + "\n</pre>" + bad), 1, 1, "leaked-source"},
		"narration":                 {quoted("Here it is:\n" + bad), 1, 1, "stray-prose"},
		"narration on its line":     {quoted("Here it is: " + bad), 1, 1, "stray-prose"},
		"tags in prose":             {quoted("Use `<b>x</b>`, or a <span>.\n<https://example.com>"), 0, 0, ""},
		"reasoning":                 {quoted("<think>\n" + fence("html", bad) + "\n</think>\n" + good), 1, 0, ""},
		"reasoning opened earlier":  {quoted(fence("html", bad) + "\n</think>\n" + fence("html", good)), 1, 0, ""},
		"reasoning that never ends": {quoted("<think>\n" + fence("html", bad)), 0, 0, ""},
		"answer tag":                {quoted("<think>So.</think><answer>" + bad + "</answer>\n"), 1, 1, ""},
		"show-widget fence":         {quoted(envelope + "\nIts source:\n" + fence("html", bad)), 1, 1, ""},
		"call":                      {call, 1, 1, ""},
		"call as text":              {quoted(call), 1, 1, ""},
		"call in a tag":             {quoted("<tool_call>\n" + call + "\n</tool_call>"), 1, 1, ""},
		"another tool's call":       {`{"name":"write","input":{"content":` + quoted(bad) + `}}`, 0, 0, ""},
		"messages": {`[{"role":"user","content":` + quoted(bad) + `},{"role":"assistant","content":[{"type":"thinking","text":` +
			quoted(bad) + `},{"type":"text","text":` + quoted(fence("html", bad)) + `}]}]`, 1, 1, ""},
		"prose": {`"I cannot draw that."`, 0, 0, ""},
		"empty": {`""`, 0, 0, ""},
		"null":  {`null`, 0, 0, ""},
		"NaN":   {`NaN`, 0, 0, ""},
	} {
		r := command(`{"prompt":`+quoted(envelope)+`,"out":`+c.output+"}\n", "--host", "claude", "--ignore", "accessible-name", "--field", "out", "--format", "jsonl", "-")
		lines := rowLines(t, r.stdout)
		if len(lines) != 1 || r.code == exitFailure {
			t.Errorf("%s: %+v", name, r)
			continue
		}
		got := lines[0]
		weights := got.Rules["font-weight"]
		maps.DeleteFunc(got.Rules, func(rule string, _ int) bool { return rule == "font-weight" || rule == c.other })
		if got.Widgets != c.widgets || weights != c.weights || len(got.Rules) > 0 || (got.Status == "none") != (c.widgets == 0) {
			t.Errorf("%s: %s", name, r.stdout)
		}
	}
}

func TestEveryRowGetsOneLine(t *testing.T) {
	rows := `{"id":12345678901234567890,"model":"m","out":` + quoted(bad) + `,"scores":["NaN\"",NaN,-Infinity]}` + "\n\n" +
		`{"id":"a\u001b\"","out":` + quoted(good) + "}\n" +
		"null\n{}\n" +
		`{"id":[1,2],"model":"n"}` + "\n" +
		`{"id":6,"out":"<p>cut` + "\n" +
		`{"id":7,"out":` + quoted(good) + "}"
	const want = `1 12345678901234567890 off-guideline m|3 "a\u001b\"" clean |4  none |5  none |6 [1,2] none n|7 6 unchecked |8 7 clean |`
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(rows)
	for _, saved := range []string{rows, "\ufeff" + strings.ReplaceAll(rows, "\n", "\r\n"), utf16} {
		r, got := command(saved, "--field", "out", "--format", "jsonl", "-"), ""
		for _, line := range rowLines(t, r.stdout) {
			got += fmt.Sprintf("%d %s %s %s|", line.Line, line.ID, line.Status, line.Model)
			if (line.Error != "") != (line.Status == "unchecked") {
				t.Errorf("error: %+v", line)
			}
		}
		if got != want || r.code != exitFailure || !strings.Contains(r.stderr, "line 7: the row is not valid JSON") {
			t.Errorf("got %s\n%+v", got, r)
		}
	}
}

func TestRowsThatReuseACallIDAreEachChecked(t *testing.T) {
	row := `{"out":{"id":"call_0","name":"show_widget","input":{"widget_code":` + quoted(bad) + "}}}\n"
	r := command(strings.Repeat(row, 200), "--field", "out", "--format", "jsonl", "-")
	lines := rowLines(t, r.stdout)
	for i, line := range lines {
		if line.Line != i+1 || line.Rules["font-weight"] != 1 {
			t.Fatalf("row %d: %+v", i+1, line)
		}
	}
	if len(lines) != 200 || r.code != exitFindings {
		t.Errorf("%d lines, exit code %d", len(lines), r.code)
	}
}

func TestARowIsAnsweredBeforeTheNextArrives(t *testing.T) {
	stdin, send := io.Pipe()
	answers, stdout := io.Pipe()
	done := make(chan int)
	go func() { done <- run([]string{"--field", "out", "--format", "jsonl", "-"}, stdin, stdout, io.Discard) }()
	lines := bufio.NewScanner(answers)
	for id := range 3 {
		fmt.Fprintf(send, `{"id":%d,"out":%s}`+"\n", id, quoted(good))
		if lines.Scan(); !strings.HasPrefix(lines.Text(), fmt.Sprintf(`{"id":%d,`, id)) {
			t.Fatal(lines.Text())
		}
	}
	if send.Close(); <-done != exitClean {
		t.Error("it failed")
	}
}

func TestFieldMessages(t *testing.T) {
	row := `{"completion":` + quoted(bad) + `,"reply":{"choices":[{"text":` + quoted(bad) + "}]}}\n"
	tree{"data/rows.jsonl": row + row, "data/settings.json": "{\n}", "array.json": "[" + row + "]", "none.jsonl": `{"completion":"No."}`}.enter(t)
	for _, c := range []struct {
		args string
		code int
		says string
	}{
		{"data/rows.jsonl", exitClean, "--field"},
		{"data", exitFailure, "--field"},
		{"-", exitFailure, "--field"},
		{"--field completion data", exitFindings, "rows.jsonl:2:"},
		{"--field reply.choices.0.text data", exitFindings, "2 errors"},
		{"--field completion --statistics data", exitFindings, "font-weight"},
		{"--field completion --format html data", exitFindings, `data-record="host"`},
		{"--field completon data", exitFailure, `did you mean "completion"?`},
		{"--field completion array.json", exitFailure, "not JSON Lines"},
		{"--field completion none.jsonl", exitClean, "no row has a widget"},
		{"--field completion --stream", exitFailure, "leave out --stream"},
		{"--field completion --baseline b data", exitFailure, "a baseline is about files"},
	} {
		if r := command(row+row, strings.Fields(c.args)...); r.code != c.code || !strings.Contains(r.stdout+r.stderr, c.says) {
			t.Errorf("%s: exit code %d\n%.500s%s", c.args, r.code, r.stdout, r.stderr)
		}
	}
}

func TestFixChangesOnlyTheField(t *testing.T) {
	rows := func(code string) string {
		envelope := func(code, comma string) string {
			return quoted("```show-widget\n" + `{"title":"t","widget_code":` + quoted(code) + comma + "}\n```")
		}
		comma := map[string]string{bad: ","}[code]
		return `{"id":1,"prompt":` + envelope(bad, "") + `,"out":` + quoted("Café:\n```html\n"+code+"```") + "}\r\n" +
			`{"id":2,"out":null}` + "\n" + `{"id":3,"out":` + envelope(code, comma) + "}\n"
	}
	tree{"rows.jsonl": rows(bad)}.enter(t)
	if r := command("", "--field", "out", "--diff", "rows.jsonl"); r.code != exitFindings || read(t, "rows.jsonl") != rows(bad) {
		t.Errorf("--diff: %+v", r)
	}
	r := command(rows(bad), "--field", "out", "--fix", "--format", "jsonl", "-")
	if r.stdout != rows(fixedText) || r.code != exitClean || len(rowLines(t, r.stderr)) != 3 {
		t.Errorf("%+v", r)
	}
}

func TestJSONLHasALineForEachWidgetOfOtherFiles(t *testing.T) {
	fence := func(code string) string {
		return "```show-widget\n{\"title\":\"t\",\"widget_code\":" + quoted(code) + "}\n```\n"
	}
	tree{"reply.md": fence(good) + fence(bad+bad)}.enter(t)
	const want = `{"file":"reply.md","line":2,"title":"t","status":"clean","errors":0,"warnings":0,"rules":{}}
{"file":"reply.md","line":5,"title":"t","status":"off-guideline","errors":2,"warnings":0,"rules":{"font-weight":2}}
`
	if r := command("", "--format", "jsonl", "reply.md"); r.stdout != want || r.code != exitFindings {
		t.Errorf("%+v", r)
	}
}
