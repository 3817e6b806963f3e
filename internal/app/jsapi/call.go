package jsapi

import (
	"bytes"
	"encoding/json"
	"slices"

	"widgetlint"
	"widgetlint/internal/base/nearest"
	"widgetlint/internal/engine"
	"widgetlint/internal/input"
	"widgetlint/rules"
)

const callName, codeName = "call.json", "widget_code.html"

// toolCall has its arguments in a string, since a model's may be no valid JSON.
type toolCall struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

func (l *linter) isWidgetTool(name string) bool { return input.IsWidgetTool(name, l.whole.Tools()) }

// fixCall fixes the arguments of a call of the tool r.Name, and lints what is left.
func (l *linter) fixCall(r request, arguments []byte) Response {
	if !slices.Contains(rules.Thresholds(), string(r.FailOn)) {
		return Response{Err: nearest.Unknown("failOn level", string(r.FailOn), rules.Thresholds())}
	}
	call := toolCall{r.Name, string(arguments)}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false) // feedback quotes the text
	_ = encoder.Encode(call)     // every string has a form
	fixed, result := l.whole.Fix(callName, encoded.Bytes(), widgetlint.Fixes(r.Unsafe))
	if err := json.Unmarshal(fixed, &call); err != nil {
		return Response{Err: err}
	}
	found := slices.Collect(input.Scan(callName, bytes.NewReader(fixed), false, l.whole.Tools()...))
	if len(result.Findings) > 0 && len(found) == 1 && found[0].Widget != nil && !found[0].Widget.Composed() {
		result = engine.InBareCode(result, codeName, found[0].Widget)
	}
	for i := range result.Findings {
		result.Findings[i].Fix = nil // its offsets are in a text that the caller never sees
	}
	response := reported(result)
	response.Text, response.Fails = []byte(call.Arguments), r.FailOn.Fails(result.Findings)
	return response
}
