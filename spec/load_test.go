package spec

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestBuiltInHostsAreSound(t *testing.T) {
	for _, name := range HostNames() {
		h, err := LoadHost(name)
		if err == nil {
			err = h.check()
		}
		if err != nil || len(h.Themes) == 0 || len(h.Suggest.Text) == 0 {
			t.Errorf("%s: %v", name, err)
		}
	}
	if mcp, _ := LoadHost("mcp-apps"); len(mcp.VariableNames()) != 76 {
		t.Errorf("MCP Apps has 76 variables, the profile %d", len(mcp.VariableNames()))
	}
}

func TestGenericKnowsEveryHostsNames(t *testing.T) {
	claude, _ := LoadHost("claude")
	for _, variable := range []string{"--muted-foreground", "--color-ring-info"} {
		if !AnyHost().Defines(variable) || claude.Defines(variable) {
			t.Errorf("%s should be generic's and not claude's", variable)
		}
	}
}

func TestEveryKeyOpens(t *testing.T) {
	h, err := LoadHost("testdata/every-key.toml")
	if err != nil {
		t.Fatal(err)
	}
	for what, holds := range map[string]bool{
		"own and inherited variables": h.Defines("--acme-ink") && h.Defines("--acme-x-y") && h.Defines("--acme-space-2") &&
			h.Defines("--surface-1"),
		"borrowed names": h.Defines("--muted") && h.Classes["font-bold"] != "" &&
			slices.Contains(h.Sandbox.Bridge, "__widgetSendMessage"),
		"the page": h.Themes[0] == Dark && h.Root.Dark["class"] == "night" && h.Root.Dark["data-mode"] == "" &&
			h.IDs[0] == "head",
		"an added stylesheet": strings.Contains(h.Stylesheet, "h1 {") && strings.HasSuffix(h.Stylesheet, "var(--acme-ink) }"),
		"a replaced palette":  slices.Equal(h.Palette.RampNames(), []string{"plum", "stone"}) && h.RampOf("tone-plum") == "plum",
		"ramp rules":          strings.Contains(h.RampRules("plum"), "fill:light-dark(#f5e8ff,#2e0a4a)"),
		"the sandbox": h.Sandbox.Storage && !h.Sandbox.Eval && len(h.Sandbox.StyleOrigins) == 0 &&
			Matches(h.Sandbox.ScriptOrigins, "cdn.acme.example"),
	} {
		if !holds {
			t.Errorf("lost %s: %+v", what, h)
		}
	}
	if claude, _ := LoadHost("claude"); claude.Themes[0] != Light || claude.IDs[0] != "arrow" ||
		claude.Sandbox.Bridge[0] != "sendPrompt" || claude.Palette.Stops[0] != 50 {
		t.Errorf("extending claude changed it: %+v", claude)
	}
}

func TestEveryKeyOfAProfileFromNothingOpens(t *testing.T) {
	h, err := LoadHost("testdata/from-nothing.toml")
	if err != nil {
		t.Fatal(err)
	}
	for what, holds := range map[string]bool{
		"the stylesheet": h.DarkVariables["--background"] == "#111" && h.App.Classes["bold"] == "font-weight: 700",
		"the page":       h.Width == 720 && h.Documents && slices.Equal(h.Weights, []int{400, 600}) && h.Recognizes[0] == "openclaw",
		"the variables":  h.DarkVariables["--brand"] == "220 80% 30%" && h.Suggest.Pairs["--brand"] == "--on-brand",
		"the origins":    h.Sandbox.ImageOrigins[0] == "img.acme.example" && len(h.Sandbox.FontOrigins) == 0,
		"the sandbox":    !h.Sandbox.Dialogs && !h.Sandbox.Forms && !h.Sandbox.KnowsBridge() && h.Sandbox.ScriptOrigins[0] == "*",
		"the tools":      h.OptionalCode && h.Icons == Tabler && slices.Equal(h.Tools, []Tool{{"draw_card", "markup"}}),
	} {
		if !holds {
			t.Errorf("lost %s: %+v", what, h)
		}
	}
}

func TestEveryKeyOfAFrameOpens(t *testing.T) {
	h, err := LoadHost("testdata/own-frame.toml")
	if err != nil {
		t.Fatal(err)
	}
	for what, holds := range map[string]bool{
		"the frame":     h.MaxLength == 5000 && h.OptionalVariables && h.NativeControls == LightControls,
		"the variables": h.Defines("--surface-3") && !h.Offers("--surface-3") && h.Offers("--surface-2"),
		"the bridge":    h.Sandbox.SendCall("x") == "acme.ask({text: x})" && h.Sandbox.StaticDocument && h.Sandbox.ServerData[0] == "acme.rows",
		"the ramps": h.Diagram.RampNeedsGroup &&
			h.RampRules("teal") == ".c-teal > :is(rect,circle,ellipse,polygon) { fill: light-dark(#E1F5EE,#085041) }",
	} {
		if !holds {
			t.Errorf("lost %s: %+v", what, h)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	const base = "extends = 'claude'\n"
	for content, want := range map[string]string{
		"weights = []":              "weights must list",
		"max-length = -1":           "negative",
		"native-controls = 'ligth'": `did you mean "light"?`,
		"width = 20":                "not between",
		"css = ['gone.css']":        "gone.css",
		"[[tools]]\nname = 'draw'":  "which argument",
		base + "suggest.pairs.--surface-1 = '--text-primry'": `did you mean "--text-primary"?`,
		"extends = 'claud'":                                     `did you mean "claude"?`,
		"extends = 'team.toml'":                                 "extends itself",
		base + "[sandbox]\nstorag = true":                       `:3:1: unknown key "storag"; did you mean "storage"?`,
		base + "themes = ['night']":                             `unknown theme "night"`,
		base + "variables.ink = 'red'":                          "two dashes",
		base + "palette.ramps.a = '#fff000'":                    "has 1 colours",
		base + "palette.series = 'red'":                         "#rrggbb",
		base + "diagram.ramp-fill.light = 55":                   "palette's stops",
		base + "sandbox.script-origins = ['https://a.example']": "not a name",
	} {
		path := filepath.Join(t.TempDir(), "team.toml")
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := LoadHost(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}
