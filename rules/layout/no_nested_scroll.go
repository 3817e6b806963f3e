package layout

import (
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

// NoNestedScroll flags an area that scrolls inside the chat.
var NoNestedScroll = &engine.Rule{
	Rule: rules.Rule{
		ID:       "no-nested-scroll",
		Concern:  rules.Layout,
		Summary:  "An area that scrolls vertically",
		Reason:   "It traps the wheel while the reader scrolls through the chat, and hides part of the widget.",
		Allows:   "Horizontal scrolling. `overflow: auto` where nothing limits the height. Text areas and lists of options.",
		Severity: rules.Warning,
		Impact:   rules.Guideline,
		Example:  rules.Example{Bad: `<div style="max-height:200px;overflow-y:auto">Sales</div>`, Good: `<div>Sales</div>`},
	},
	Advice: engine.Say("No areas that scroll vertically; let the widget grow."),
	Check:  checkScrolling,
}

func checkScrolling(p *engine.Pass) {
	for d := range p.Styles().Declaring("overflow", "overflow-y") {
		if len(d.Values) == 0 || !d.Values[len(d.Values)-1].IsIdent("auto", "scroll") {
			continue
		}
		targets := d.Targets()
		if len(targets) > 0 && !slices.ContainsFunc(targets, func(n *markup.Node) bool { return !n.Is("textarea", "select") }) {
			continue
		}
		if d.Property == "overflow-y" || limitsHeight(p, d, targets) {
			p.Report(engine.Problem{
				Span: d.Span(), Message: engine.Brief(d.String()) + " makes an area that scrolls inside the chat",
				Hint: "remove it and the height limit, so that the widget grows; or show fewer rows",
			})
		}
	}
}

func limitsHeight(p *engine.Pass, d style.Declaration, targets []*markup.Node) bool {
	limits := func(values []css.Value) bool { return len(values) > 0 && values[0].Kind != css.Ident }
	if len(targets) == 0 {
		return slices.ContainsFunc(d.Block.Declarations, func(other css.Declaration) bool {
			return (other.Property == "height" || other.Property == "max-height") && limits(other.Values)
		})
	}
	return slices.ContainsFunc(targets, func(n *markup.Node) bool {
		return limits(p.Styles().Value(n, "height")) || limits(p.Styles().Value(n, "max-height"))
	})
}
