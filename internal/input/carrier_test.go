package input_test

import (
	"encoding/base64"
	"reflect"
	"strings"
	"testing"

	"widgetlint"
	"widgetlint/internal/input"
	"widgetlint/spec"
)

func onlyWidget(t *testing.T, name, content string) *input.Widget {
	t.Helper()
	var widgets []*input.Widget
	for found := range input.Scan(name, strings.NewReader(content), false) {
		widgets = append(widgets, found.Widget)
	}
	if len(widgets) != 1 || widgets[0] == nil {
		t.Fatalf("got %v in %s", widgets, content)
	}
	return widgets[0]
}

func TestResources(t *testing.T) {
	const page = `<!DOCTYPE html><p>é</p><p style="font-weight:700">Hi</p>`
	const start = `{"result":{"contents":[{"uri":"ui://a/b","mimeType":"text/html;profile=mcp-app",`
	text, blob := `"text":"`+escaped(page)+`"`, `"blob":"`+base64.StdEncoding.EncodeToString([]byte(page))+`"`
	for fields, want := range map[string]input.Origins{
		text: {},
		blob: {},
		text + `,"_meta":{"ui":{"csp":{"resourceDomains":["https://*.a.example"],"connectDomains":["wss://b.example"]}}}`: {
			Resource: []string{"https://*.a.example"}, Connect: []string{"wss://b.example"},
		},
		text + `,"_meta":{"openai/widgetCSP":{"resource_domains":["https://a.example"]}}`: {Resource: []string{"https://a.example"}},
	} {
		w := onlyWidget(t, "a.json", start+fields+"}]}}")
		if w.Text.Value != page || w.Host != "mcp-apps" || w.Title != "ui://a/b" || !reflect.DeepEqual(w.Origins, &want) {
			t.Errorf("%s: got %+v", fields, w)
		}
	}

	l := linterWith(t, widgetlint.Options{Select: []string{"font-weight"}})
	content := start + blob + "}]}}"
	fixed, result := l.Fix("a.json", []byte(content), widgetlint.AllFixes)
	column := 1 + len(start+`"blob":"`) + strings.Index(page, "font-weight")*4/3
	if f := result.Findings; string(fixed) != content || len(f) != 1 || f[0].Column != column || f[0].Fix != nil {
		t.Errorf("got %+v in %s, want column %d", result.Findings, fixed, column)
	}
	if got := rulesOf(l.Lint("a.json", []byte(start+`"blob":"<p>"}]}}`))); !strings.Contains(got, "not base64") {
		t.Errorf("a bad blob gives %q", got)
	}
}

func TestMarkersNameTheirHost(t *testing.T) {
	w := onlyWidget(t, widgetlint.Stdin, "Here: @@@VIZ-START\r\n<p>Hi</p>\r\n@@@VIZ-END\r\nDone.")
	if w.Text.Value != "<p>Hi</p>\r\n" || w.Host != "open-webui" || w.Origins != nil {
		t.Errorf("got %+v", w)
	}
}

func TestSandboxedUIIsOneWidget(t *testing.T) {
	w := onlyWidget(t, "a.json", `{"name":"generateSandboxedUi","args":`+
		`{"jsExpressions":["go()","log('</script>')"],"html":"<p>Hi</p>","jsFunctions":"function go(){}","css":"p{margin:0}"}}`)
	const want = "<style>p{margin:0}\n</style><p>Hi</p>\n\n<script>function go(){}\n</script>" +
		"<script>go()\n</script><script>log('<\\/script>')\n</script>"
	if w.Text.Value != want {
		t.Errorf("got %q", w.Text.Value)
	}
}

func TestArgumentsByPathAreNested(t *testing.T) {
	const stream = `{"candidates":[{"content":{"parts":[{"functionCall":{"name":"send","willContinue":true,"partialArgs":[
		{"jsonPath":"$.version","stringValue":"v0.9"},
		{"jsonPath":"$.updateDataModel.surfaceId","stringValue":"ma"},{"jsonPath":"$.updateDataModel.surfaceId","stringValue":"in"},
		{"jsonPath":"$.updateDataModel.value[0]['a b']","numberValue":1.5},
		{"jsonPath":"$.updateDataModel.value[0].c","boolValue":true},
		{"jsonPath":"$.updateDataModel.value[1][0]","nullValue":"NULL_VALUE"}]}}]}}]}` + "\n" +
		`{"candidates":[{"content":{"parts":[{"functionCall":{}}]}}]}`
	var got string
	for found := range input.Scan("a.json", strings.NewReader(stream), false) {
		got += found.Message.Value.Raw
	}
	if got != `{"version":"v0.9","updateDataModel":{"surfaceId":"main","value":[{"a b":1.5,"c":true},[null]]}}` {
		t.Errorf("got %s", got)
	}
}

func TestOwnTools(t *testing.T) {
	l := linterWith(t, widgetlint.Options{Tools: []spec.Tool{{Name: "chart", Code: "markup"}}})
	const bold = `{"markup":"<p style='font-weight:700'>Hi</p>"}`
	for call, want := range map[string]string{
		`"name":"chart","input":` + bold:                           "font-weight",
		`"name":"mcp__ui__chart","input":` + bold:                  "font-weight",
		`"name":"mcp_ui_chart","args":` + bold:                     "font-weight",
		`"type":"tool-chart","input":` + bold:                      "font-weight",
		`"name":"chart","arguments":"` + escaped(bold) + `"`:       "font-weight",
		`"name":"chart","input":{"html":"<p>Hi</p>"}`:              "invalid-envelope",
		`"name":"chart","input":{"markup":"<p class="a">Hi</p>"}`:  "invalid-envelope",
		`"name":"flowchart","input":` + bold:                       "",
		`"name":"mcp__ui__delete_chart","input":{"title":"sales"}`: "",
	} {
		if got := rulesOf(l.Lint("a.json", []byte("{"+call+"}"))); got != want {
			t.Errorf("%s: got %q, want %q", call, got, want)
		}
	}
}
