package hook

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"widgetlint/internal/input"
	"widgetlint/report"
	"widgetlint/rules"
	"widgetlint/rules/a2ui"
	"widgetlint/spec"
)

// The names under which a call is linted, and which a config's overrides can match.
const callName, codeName = "call.json", "widget_code.html"

func (h Hook) checkCall(e *event) (answer, error) {
	var tools []spec.Tool
	// A broken config is reported by the lint below, so only for the tools that are known without it.
	if linter, err := h.Project.Linter(filepath.Join(e.Dir, callName)); err == nil {
		tools = linter.Tools()
	}
	if !input.IsWidgetTool(e.Tool, tools) && !strings.Contains(strings.ToLower(e.Tool), "a2ui") {
		return answer{}, nil
	}
	name, content := callName, e.call()
	found := slices.Collect(input.Scan(name, bytes.NewReader(content), false, tools...))
	if len(found) == 1 && found[0].Widget != nil && !found[0].Widget.Composed() {
		// The bare code gives lines and columns as the model wrote them.
		name, content = codeName, []byte(found[0].Widget.Text.Value)
	}
	result, err := h.lintOutput(filepath.Join(e.Dir, name), name, content)
	filled := filledSurfaces(found)
	result.Findings = slices.DeleteFunc(result.Findings, func(f rules.Finding) bool {
		hasComponents, named := filled[f.SurfaceID]
		return f.Rule == a2ui.Reference.ID && named && !hasComponents // a later call brings its root
	})
	if !h.fails(result) {
		return answer{}, err
	}
	return denyCall(e, "The widget was not shown. A call with these errors fixed will go through.\n"+report.ForAgent(result)), nil
}

// filledSurfaces says of each surface that a call's A2UI messages name whether they give it components.
func filledSurfaces(found []input.Found) map[string]bool {
	filled := map[string]bool{}
	for _, f := range found {
		if f.Message == nil || f.Message.Value == nil {
			continue
		}
		for _, v := range f.Message.Value.All() {
			if id := v.Get("surfaceId").Str(); id != "" {
				filled[id] = filled[id] || v.Get("components") != nil
			}
		}
	}
	return filled
}
