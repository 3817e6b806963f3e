package sandbox

import (
	"slices"

	"widgetlint/internal/css"
	"widgetlint/internal/markup"
	"widgetlint/internal/style"
	"widgetlint/rules"
)

// NoNestedScroll flags an area that scrolls inside the chat.
var NoNestedScroll = &rules.Rule{
	ID:       "no-nested-scroll",
	Summary:  "An area that scrolls vertically",
	Reason:   "It traps the wheel while the reader scrolls through the chat, and hides part of the widget.",
	Allows:   "Horizontal scrolling. `overflow: auto` where nothing limits the height. Text areas and lists of options.",
	Severity: rules.Warning,
	Impact:   rules.Guideline,
	Example:  rules.Example{Bad: `<div style="max-height:200px;overflow-y:auto">Sales</div>`, Good: `<div>Sales</div>`},
	Advice:   rules.Say("No areas that scroll vertically; let the widget grow."),
	Topic:    rules.Components,
	Check:    checkScrolling,
}

func checkScrolling(p *rules.Pass) {
	for _, d := range p.Styles().All {
		if d.Property != "overflow" && d.Property != "overflow-y" || len(d.Values) == 0 || !d.Values[len(d.Values)-1].IsIdent("auto", "scroll") {
			continue
		}
		targets := d.Targets()
		if len(targets) > 0 && !slices.ContainsFunc(targets, func(n *markup.Node) bool { return !n.Is("textarea", "select") }) {
			continue
		}
		if d.Property == "overflow-y" || limitsHeight(p, d, targets) {
			p.Report(rules.Problem{
				Span: d.Span(), Message: rules.Brief(d.String()) + " makes an area that scrolls inside the chat",
				Hint: "remove it and the height limit, so that the widget grows; or show fewer rows",
			})
		}
	}
}

func limitsHeight(p *rules.Pass, d style.Declaration, targets []*markup.Node) bool {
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
