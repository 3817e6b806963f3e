package jsapi

import (
	"strings"
	"testing"
)

// The tests in npm/test go through the whole package. These keep this side right on a machine that has only Go.

func TestRequests(t *testing.T) {
	const options = `{"css": ":root { --ink: #111 }", "tools": [{"name": "draw", "code": "svg"}], "rules": {"no-emoji": "off"},
		"width": [680, 360], "custom": [{"id": "few-rules", "select": "hr", "max": 0, "message": "use space"}]}`
	var server Server
	for _, step := range []struct {
		request, text string
		want          string // in the text of the response, or else in its report
		fails         bool
	}{
		{request: `{"op": "open", "id": 1}`, text: options},
		{request: `{"op": "lint", "id": 1}`, text: "<p>🎉</p>", want: `"findings":[]`},
		{request: `{"op": "lint", "id": 1}`, text: "<hr>", want: `"rule":"few-rules"`},
		{request: `{"op": "lint", "id": 1}`, text: `<canvas width="500"></canvas>`, want: "in a column of 360 px"},
		{request: `{"op": "fix", "id": 1}`, text: "<p>a<!-- b --></p>", want: "<p>a</p>"},
		{request: `{"op": "stylesheet", "id": 1}`, want: "--ink: #111"},
		{
			request: `{"op": "fixCall", "id": 1, "name": "draw", "failOn": "broken"}`,
			text:    `{"svg": "<button onclick=\"go()\">Go<!-- b --></button>"}`,
			want:    `{"svg": "<button onclick=\"go()\">Go</button>"}`, fails: true,
		},
		{request: `{"op": "stream", "id": 2, "linter": 1}`},
		{request: `{"op": "write", "id": 2}`, text: "<p>a<!-- a -->", want: `"no-comment"`},
		{request: `{"op": "end", "id": 2}`, text: "</p>", want: `"findings":[]`},
		{request: `{"op": "close", "id": 2}`},
		{request: `{"op": "close", "id": 1}`},
	} {
		r := server.Handle([]byte(step.request), []byte(step.text))
		if r.Err != nil || r.Fails != step.fails || !strings.Contains(string(r.Text)+string(r.Report), step.want) {
			t.Fatalf("%s gave %v, %v, %s, %s; want %s", step.request, r.Err, r.Fails, r.Text, r.Report, step.want)
		}
	}
	if len(server.linters)+len(server.streams) > 0 {
		t.Error("something that was closed is still held")
	}
}

func TestBadOptions(t *testing.T) {
	for options, want := range map[string]string{
		`{"hots": "claude"}`:                                       `unknown option "hots"`,
		`{"host": "a.toml"}`:                                       "pass its text",
		`{"host": "claude", "css": ""}`:                            "one of host, css and profile",
		`{"select": "no-emoji"}`:                                   "option select",
		`{"rules": {"no-emoji": false}}`:                           "option rules",
		`{"rules": {"max-color-ramps": {"max": "two"}}}`:           "a whole number",
		`{"rules": {"min-font-size": {"min": 0.5}}}`:               "not between 1 and 100",
		`{"width": 50}`:                                            "a width of 50 px",
		`{"width": ["wide"]}`:                                      "option width",
		`{"custom": [{"id": "a", "selector": "p"}]}`:               `unknown option "selector"`,
		`{"custom": [{"id": "a", "message": "b", "text": "/(/"}]}`: `custom rule "a": text: missing closing )`,
	} {
		if _, err := open([]byte(options)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", options, err, want)
		}
	}
}
