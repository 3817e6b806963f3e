package layout

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

// NoViewportLayout flags layout that depends on the height of the frame.
var NoViewportLayout = &engine.Rule{
	Rule: rules.Rule{
		ID:       "no-viewport-layout",
		Concern:  rules.Layout,
		Summary:  "`position: fixed`, or a height in `vh`",
		Reason:   "The frame takes its height from its content. Fixed content adds none, and a `vh` height chases its own tail.",
		Allows:   "`position: sticky` and `absolute`, and widths in `vw`.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example:  rules.Example{Bad: `<div style="min-height:100vh">Sales</div>`, Good: `<div style="min-height:400px">Sales</div>`},
		Streams:  true,
	},
	Advice: engine.Say("No position: fixed and no vh heights: the frame is as tall as its content."),
	Check:  checkViewportLayout,
}

func checkViewportLayout(p *engine.Pass) {
	inViewportHeights := func(v *css.Value) bool {
		return v.Kind == css.Dimension && strings.HasSuffix(v.Text, "vh") && v.Number != 0
	}
	for _, d := range p.Styles().All {
		switch d.Property {
		case "position", "height", "min-height", "max-height", "block-size", "min-block-size", "max-block-size":
		default:
			continue
		}
		for values := range p.Styles().Readings(d) {
			if isFixed := css.Keyword(values) == "fixed"; isFixed || css.Find(values, inViewportHeights) != nil {
				reportViewportLayout(p, d, isFixed)
				break
			}
		}
	}
}

func reportViewportLayout(p *engine.Pass, d style.Declaration, isFixed bool) {
	problem := engine.Problem{
		Span: d.Span(), Provisional: d.HasVar || !d.Written(),
		Message: "position: fixed takes the element out of the flow, so the frame collapses around it",
		Hint:    "keep it in the flow; for a dialog, centre it in a wrapper with a min-height in px",
	}
	if !isFixed {
		problem.Message = engine.Brief(d.String()) + " depends on the frame's height, which depends on the content"
		problem.Hint = "remove it, or write a height in px"
	}
	if strings.HasPrefix(d.Property, "min-") && d.Written() && hasOwnHeight(p, d) && !problem.Withhold(p.Gate.Value(d)) {
		problem.Fix = edit.RemoveDeclarations(d)
	}
	p.Report(problem)
}

// hasOwnHeight reports whether all that a declaration applies to has words in the flow, and so would not collapse without it.
func hasOwnHeight(p *engine.Pass, d style.Declaration) bool {
	inFlow := func(n *markup.Node) bool {
		position := css.Keyword(p.Styles().Value(n, "position"))
		return position != "absolute" && position != "fixed" && !n.Is("style", "script") && model.HoldsText(n)
	}
	return len(d.Targets()) > 0 && !slices.ContainsFunc(d.Targets(), func(n *markup.Node) bool {
		return !n.OwnsWords() && !slices.ContainsFunc(n.Children, func(c *markup.Node) bool { return c.Kind == markup.Element && inFlow(c) })
	})
}
