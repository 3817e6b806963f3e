package effects

import (
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

// NoBlur flags blur filters.
var NoBlur = &engine.Rule{
	Rule: rules.Rule{
		ID:       "no-blur",
		Concern:  rules.Effects,
		Core:     true,
		Summary:  "A blur: `blur()` in a filter, or `<feGaussianBlur>`",
		Reason:   "A blur is painted again with every token that streams in, and flickers.",
		Allows:   "`blur(0)`, the `blur()` method and the `onblur` handler.",
		Severity: rules.Error,
		Impact:   rules.Guideline,
		Fix:      rules.EitherFix,
		Example: rules.Example{
			Bad:  `<div style="backdrop-filter:blur(8px)">Sales</div>`,
			Good: `<div style="background:var(--color-background-secondary)">Sales</div>`,
		},
		Streams: true,
	},
	Advice: engine.Say("No blur filters."),
	Check:  checkBlur,
}

func checkBlur(p *engine.Pass) {
	const harm = " blurs, which flickers while the widget streams"
	for d, v := range functions(p, func(v *css.Value) bool { return v.Text == "blur" }) {
		if len(v.Args) > 0 && (!v.Args[0].Numeric() || v.Args[0].Number != 0) {
			problem := engine.Problem{
				Span: d.SpanOf(v), Message: engine.Brief(d.TextOf(*v)) + harm,
				Hint: "remove it; to set a panel apart, give it the background " + p.Host.Surface().Var(),
				Fix:  edit.RemoveFunction(d, v), Safe: true,
			}
			judgeBlur(p, d, p.Width.Length(&v.Args[0], 16, 0), &problem)
			p.Report(problem)
		}
	}
	reportPrimitives(p, "feGaussianBlur", harm, "remove the filter and the references to it", func(n *markup.Node) bool {
		deviations := geom.Numbers(n.Get("stddeviation"))
		return len(deviations) > 0 && slices.Max(deviations) == 0
	})
}

// judgeBlur adjusts the hint and the fix for a blur that hides content, or that turns a shape into a soft glow.
func judgeBlur(p *engine.Pass, d style.Declaration, radius float64, problem *engine.Problem) {
	reason, slight := p.Gate.Blur(d, radius)
	switch problem.Safe = problem.Safe && slight; reason {
	case gate.Glow:
		problem.Hint = "the element is only a glow, so remove all of it"
	case gate.MayHide:
		problem.Hint = "it may hide something until a click: use visibility: hidden for that, or else remove it"
	}
	problem.Withhold(reason)
}
