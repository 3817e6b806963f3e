package core

import (
	"slices"

	"widgetlint/internal/css"
	"widgetlint/internal/edit"
	"widgetlint/internal/geom"
	"widgetlint/internal/markup"
	"widgetlint/rules"
)

// NoBlur flags blur filters.
var NoBlur = &rules.Rule{
	ID:       "no-blur",
	Summary:  "A blur: `blur()` in a filter, or `<feGaussianBlur>`",
	Reason:   "A blur is painted again with every token that streams in, and flickers.",
	Allows:   "`blur(0)`, the `blur()` method and the `onblur` handler.",
	Severity: rules.Error,
	Impact:   rules.Guideline,
	Fix:      rules.SafeFix,
	Example: rules.Example{
		Bad:  `<div style="backdrop-filter:blur(8px)">Sales</div>`,
		Good: `<div style="background:var(--color-background-secondary)">Sales</div>`,
	},
	Advice:  rules.Say("No blur filters."),
	Streams: true,
	Check:   checkBlur,
}

func checkBlur(p *rules.Pass) {
	const harm = " blurs, which flickers while the widget streams"
	for d, v := range functions(p, func(v *css.Value) bool { return v.Text == "blur" }) {
		if len(v.Args) > 0 && (!v.Args[0].Numeric() || v.Args[0].Number != 0) {
			p.Report(rules.Problem{
				Span: d.SpanOf(v), Message: rules.Brief(d.TextOf(*v)) + harm,
				Hint: "remove it; to set a panel apart, give it the background " + p.Host.Surface().Var(),
				Fix:  edit.RemoveFunction(d, v), Safe: true,
			})
		}
	}
	reportPrimitives(p, "feGaussianBlur", harm, "remove the filter and the references to it", func(n *markup.Node) bool {
		deviations := geom.Numbers(n.Get("stddeviation"))
		return len(deviations) > 0 && slices.Max(deviations) == 0
	})
}
