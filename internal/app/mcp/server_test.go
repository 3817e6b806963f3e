package mcp

import (
	"cmp"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"widgetlint"
	"widgetlint/spec"
)

func TestTools(t *testing.T) {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	served := make(chan error, 1)
	go func() { served <- Serve(t.Context(), widgetlint.Options{}, "v1", serverIn, serverOut) }()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(),
		&sdk.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
	if err != nil {
		t.Fatal(err)
	}
	listed, err := session.ListTools(t.Context(), nil)
	if err != nil || len(listed.Tools) != 3 {
		t.Fatalf("listed %v, %v", listed, err)
	}
	for _, tool := range listed.Tools {
		schema, _ := json.Marshal(tool.InputSchema)
		for _, name := range append(spec.HostNames(), spec.ModuleNames()...) {
			if !strings.Contains(string(schema), name) {
				t.Errorf("the schema of %s does not name %s: %s", tool.Name, name, schema)
			}
		}
	}
	for _, c := range []struct {
		tool, arguments, want string
		fails                 bool
	}{
		{"lint", `{"code":"<p>Sales</p>"}`, "nothing to fix", false},
		{"lint", `{"code":"<p data-widgetlint-ignore='font-weight' style='font-weight:700'>a</p>"}`, "font-weight", false},
		{"lint", `{"code":"<form>a</form>","host":"codepilot"}`, "sandbox-api", false},
		{"lint", `{"code":"<p style='color:#888'>a</p>","module":"art"}`, "nothing to fix", false},
		{"lint", `{"code":"{\"version\":\"v0.9\",\"deleteSurface\":{}}"}`, "a2ui-schema", false},
		{"lint", `{"code":"<p>a</p>","host":"../team.toml"}`, "unknown host", true},
		{"lint", `{"code":"card.html"}`, "no widget found", true},
		{"fix", `{"code":"<p style='font-weight:700;color:#333'>a</p>"}`, "font-weight:500;color:#333", false},
		{"fix", `{"code":"<p style='color:#333'>a</p>","unsafe":true}`, "color:var(--", false},
		{"guide", `{"module":"chart"}`, "## Charts", false},
		{"guide", `{"module":"a2ui"}`, "Column", false},
		{"guide", `{"module":"chrat"}`, `did you mean "chart"`, true},
	} {
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: c.tool, Arguments: json.RawMessage(c.arguments)})
		if err != nil {
			t.Fatal(err)
		}
		if text := result.Content[0].(*sdk.TextContent).Text; result.IsError != c.fails || !strings.Contains(text, c.want) {
			t.Errorf("%s %s: got %q, error %v", c.tool, c.arguments, text, result.IsError)
		}
	}
	if err := cmp.Or(session.Close(), <-served); err != nil {
		t.Error(err)
	}
}

func TestAnotherHostKeepsTheProfilesRules(t *testing.T) {
	profile := fstest.MapFS{"team.toml": {Data: []byte("extends = 'claude'\n[[custom]]\nid = 'no-hr'\nselect = 'hr'\nmessage = 'use space'")}}
	_, out, err := tools{widgetlint.Options{FS: profile, Host: "team.toml"}}.lint(t.Context(), nil, lintInput{Code: "<hr>", Host: "pi"})
	if err != nil || !strings.Contains(out.Report, "no-hr") {
		t.Errorf("got %+v, %v", out, err)
	}
}

func TestPipedRequestsAreAllAnswered(t *testing.T) {
	in := strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"lint","arguments":{"code":"<p style='font-weight:700'>a</p>"}}}
`)
	var out strings.Builder
	if err := Serve(t.Context(), widgetlint.Options{}, "v1", in, &out); err != nil || strings.Count(out.String(), "\n") != 2 ||
		!strings.Contains(out.String(), "font-weight") {
		t.Errorf("got %v and\n%s", err, &out)
	}
}

func TestMalformedLinesAreAnsweredAndPassed(t *testing.T) {
	in := strings.NewReader("{\"jsonrpc\":\n\n42\n[]\n" + `{"jsonrpc":"2.0","id":7,"method":"ping"}`)
	var out strings.Builder
	err := Serve(t.Context(), widgetlint.Options{}, "v1", in, &out)
	if got := out.String(); err != nil || strings.Count(got, `"id":null,"error":{"code":-32700`) != 1 ||
		strings.Count(got, "-32600") != 2 || !strings.Contains(got, `"id":7,"result"`) {
		t.Errorf("got %v and\n%s", err, got)
	}
}
