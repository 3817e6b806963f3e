package hook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"widgetlint"
	"widgetlint/internal/engine"
	"widgetlint/internal/input"
	"widgetlint/report"
	"widgetlint/rules"
	"widgetlint/rules/a2ui"
	"widgetlint/spec"
)

// The names under which a call is reported, and which a config's overrides can match.
const callName, codeName = "call.json", "widget_code.html"

const (
	deniedIntro = "The widget was not shown. A call with these errors fixed will go through.\n"
	passedIntro = "The widget was let through with these faults, and need not be sent again. The user may see them.\n"
)

// call is a call of a widget tool, as the model sent it.
type call struct {
	content []byte
	found   []input.Found
	linter  *widgetlint.Linter
}

// openCall returns nil for a call of any other tool.
func (h Hook) openCall(e *event) (c *call, err error) {
	var tools []spec.Tool
	// A broken config is reported below, so only for the tools that are known without it.
	if linter, err := h.Project.Linter(filepath.Join(e.Dir, callName)); err == nil {
		tools = linter.Tools()
	}
	if !input.IsWidgetTool(e.Tool, tools) && !strings.Contains(strings.ToLower(e.Tool), "a2ui") {
		return nil, nil
	}
	c = &call{content: e.call()}
	c.found = slices.Collect(input.Scan(callName, bytes.NewReader(c.content), false, tools...))
	// Any MCP server may have a tool of such a name. If it is a widget tool after all, its own schema refuses the call.
	if strings.HasPrefix(e.Tool, "mcp_") && e.input().Code == nil && !slices.ContainsFunc(c.found, mayBeWidget) {
		return nil, nil
	}
	name := callName
	if c.code() != "" {
		name = codeName
	}
	if c.linter, err = h.Project.Linter(filepath.Join(e.Dir, name)); err != nil {
		return nil, err
	}
	return c, nil
}

// mayBeWidget reports false for arguments without markup, such as {"id": 7} or {"code": "SKU-7"}.
func mayBeWidget(f input.Found) bool {
	switch {
	case f.Widget != nil:
		return strings.Contains(f.Widget.Text.Value, "<")
	case f.Dropped != nil:
		return !f.Dropped.NoCode && strings.Contains(f.Dropped.Text.Value, "<")
	}
	return true
}

// checkCall fixes a call that is about to run, and denies it for what is left.
func (h Hook) checkCall(e *event) (answer, error) {
	c, err := h.openCall(e)
	if c == nil {
		return answer{}, err
	}
	var fixed json.RawMessage
	var left rules.Result
	if e.takesFixes() {
		var content []byte
		if content, left = c.fix(h.Fixes); !bytes.Equal(content, c.content) {
			fixed = e.inputOf(content)
		}
	} else {
		left = c.lint()
	}

	fails := h.fails(left)
	deny, uncounted := recordAttempt(e, c.found, fails)
	if !fails {
		err := errors.Join(left.Errors...)
		if fixed != nil && err != nil { // an error alone would lose the fixes
			return passCall(e, fixed, "", "widgetlint: "+report.Printable(err.Error())), nil
		}
		return passCall(e, fixed, "", ""), err
	}
	if fixed != nil { // the model has never seen the fixed code
		left.Findings = remaining(c.lint().Findings, left.Findings, h.Fixes)
	}
	if deny {
		return denyCall(e, deniedIntro+c.feedback(left)), nil
	}
	return passCall(e, fixed, passedIntro+c.feedback(left), h.passNotice(left, uncounted)), nil
}

// checkShown gives the findings on a call that was let through, to the agents that take none before the call.
func (h Hook) checkShown(e *event) (answer, error) {
	if e.agent() != gemini && e.agent() != cursor {
		return answer{}, nil
	}
	c, err := h.openCall(e)
	if c == nil {
		return answer{}, err
	}
	if result := c.lint(); h.fails(result) {
		return feedBack(e, passedIntro+c.feedback(result), true), nil
	}
	return answer{}, nil
}

// passNotice tells the user why a failing widget is shown.
func (h Hook) passNotice(left rules.Result, uncounted error) string {
	var ids []string
	for i, f := range left.Findings {
		if h.FailOn.Fails(left.Findings[i:i+1]) && !slices.Contains(ids, f.Rule) {
			ids = append(ids, f.Rule)
		}
	}
	cause := "the model has not corrected it"
	if uncounted != nil {
		cause = "it cannot count denials: " + report.Printable(uncounted.Error())
	}
	return fmt.Sprintf("widgetlint let a widget with faults through (%s), since %s", strings.Join(ids, ", "), cause)
}

func (c *call) lint() rules.Result { return c.withoutLaterRoots(c.linter.Lint(callName, c.content)) }

func (c *call) fix(fixes widgetlint.Fixes) ([]byte, rules.Result) {
	fixed, left := c.linter.Fix(callName, c.content, fixes)
	return fixed, c.withoutLaterRoots(left)
}

// code returns the widget's code if one argument holds all of it, or else "".
func (c *call) code() string {
	if len(c.found) == 1 && c.found[0].Widget != nil && !c.found[0].Widget.Composed() {
		return c.found[0].Widget.Text.Value
	}
	return ""
}

// feedback words a result for the model.
func (c *call) feedback(result rules.Result) string {
	if c.code() != "" {
		result = engine.InBareCode(result, codeName, c.found[0].Widget)
	}
	return report.ForAgent(result)
}

// withoutLaterRoots drops the findings on A2UI surfaces that a later call is to fill.
func (c *call) withoutLaterRoots(result rules.Result) rules.Result {
	filled := filledSurfaces(c.found)
	result.Findings = slices.DeleteFunc(result.Findings, func(f rules.Finding) bool {
		hasComponents, named := filled[f.SurfaceID]
		return f.Rule == a2ui.Reference.ID && named && !hasComponents
	})
	return result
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
