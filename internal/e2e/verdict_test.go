package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"widgetlint/internal/app/jsapi"
)

// A model's output is never a template, whichever way it comes in.
func TestEveryInterfaceGivesOneVerdict(t *testing.T) {
	command, dir := buildCommand(t), t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, ".widgetlint.toml"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	run := func(input string, args ...string) string {
		cmd := exec.Command(command, args...)
		cmd.Dir, cmd.Stdin, cmd.Env = dir, strings.NewReader(input), append(os.Environ(), "XDG_CACHE_HOME="+dir, "HOME="+dir)
		out, _ := cmd.Output() // findings give the exit code 1
		return string(out)
	}
	npm := func(request, text string) string {
		var server jsapi.Server
		server.Handle([]byte(`{"op":"open","id":1}`), []byte("{}"))
		return server.Handle([]byte(request), []byte(text)).Agent
	}
	ruleID := regexp.MustCompile(`script-syntax|undefined-name|missing-element|stray-prose`)
	for code, want := range map[string]string{
		`<p>Type {{name}}</p><button onclick="go()">Go</button>`:                           "undefined-name",
		`<p>${total}</p><script>document.getElementById("sum").textContent = 1</script>`:   "missing-element",
		`<p>Rows</p><script>const rows = {{ rows }}</script>`:                              "script-syntax",
		"Here is the card that you asked for.\n<div v-if=\"shown\">Hello {% name %}</div>": "stray-prose",
	} {
		quoted, _ := json.Marshal(code)
		arguments := fmt.Sprintf(`{"title":"t","widget_code":%s}`, quoted)
		for way, answer := range map[string]string{
			"standard input": run(code, "--format", "agent", "-"),
			"a call":         run(`{"name":"show_widget","input":`+arguments+`}`, "--format", "agent", "-"),
			"the hook":       run(`{"hook_event_name":"PreToolUse","tool_name":"show_widget","tool_input":`+arguments+`}`, "hook"),
			"MCP": run(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},`+
				`"clientInfo":{"name":"test","version":"1"}}}`+"\n"+`{"jsonrpc":"2.0","method":"notifications/initialized"}`+"\n"+
				`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"lint","arguments":{"code":`+string(quoted)+"}}}\n", "mcp"),
			"npm's lint":    npm(`{"op":"lint","id":1,"name":"widget.html"}`, code),
			"npm's fixCall": npm(`{"op":"fixCall","id":1,"name":"show_widget","failOn":"error"}`, arguments),
		} {
			if got := slices.Compact(ruleID.FindAllString(answer, -1)); !slices.Equal(got, []string{want}) {
				t.Errorf("%s on %s: got %v, want %s", way, code, got, want)
			}
		}
	}
}
