package input

import (
	"slices"
	"strings"

	"widgetlint/spec"
)

const codeKey = "widget_code"

// form says how an object of arguments holds a widget.
type form struct {
	carrier  Carrier
	keys     []string // that may hold the code, the usual one first
	composed bool     // styles and scripts have keys of their own
	hasKinds bool     // as in OpenClaw, the call may be for something other than HTML
}

var (
	fenceForm      = form{carrier: Fence, keys: []string{codeKey}}
	showWidgetForm = form{carrier: Call, keys: []string{codeKey, "code", "html"}, hasKinds: true}
)

type builtinTool struct {
	name string
	form form
}

var builtinTools = []builtinTool{
	{"show_widget", showWidgetForm},
	{"widgetRenderer", form{carrier: Call, keys: []string{"html", codeKey, "code"}}},
	{"renderWidget", form{carrier: Call, keys: []string{"widgetCode"}}},
	{"generateSandboxedUi", form{carrier: Call, keys: []string{"html"}, composed: true}},
}

// IsWidgetTool reports whether a tool, under whatever prefix its server gives it, is a built-in widget tool or one of own.
func IsWidgetTool(name string, own []spec.Tool) bool {
	_, ok := formOf(name, own)
	return ok
}

func formOf(name string, own []spec.Tool) (form, bool) {
	for _, tool := range own {
		if prefix, ok := strings.CutSuffix(name, tool.Name); ok && isServerPrefix(prefix) {
			return form{carrier: Call, keys: []string{tool.Code}}, true
		}
	}
	if i := slices.IndexFunc(builtinTools, func(t builtinTool) bool { return strings.HasSuffix(name, t.name) }); i >= 0 {
		return builtinTools[i].form, true
	}
	return form{}, false
}

// isServerPrefix tells "mcp__ui__" from the "delete_" of another tool, since a team's tool may have a name as short as "chart".
func isServerPrefix(prefix string) bool {
	geminiStyle := strings.HasPrefix(prefix, "mcp_") && !strings.HasPrefix(prefix, "mcp__") && strings.HasSuffix(prefix, "_")
	return prefix == "" || geminiStyle || strings.HasSuffix(prefix, "__") || strings.ContainsAny(prefix[len(prefix)-1:], ":./")
}
