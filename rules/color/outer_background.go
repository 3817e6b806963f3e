package color

import (
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/recolor"
	"widgetlint/internal/model/color"
	"widgetlint/rules"
	"widgetlint/spec"
)

// OuterBackground flags a widget that brings its own page.
var OuterBackground = &engine.Rule{
	Rule: rules.Rule{
		ID:       "outer-background",
		Concern:  rules.Color,
		Summary:  "A dark or coloured background on a container around the whole widget",
		Reason:   "The widget should look like a part of the chat. With a slab of colour behind it, it looks pasted in.",
		Allows:   "The host's surfaces. A modal's scrim. A device frame narrower than the column. The art module.",
		Severity: rules.Warning,
		Impact:   rules.Guideline,
		Example: rules.Example{
			Bad:  `<div style="background:#26215C;color:#EEEDFE"><h3>Sales</h3><p>Up 12%</p></div>`,
			Good: `<div style="background:var(--color-background-secondary)"><h3>Sales</h3><p>Up 12%</p></div>`,
		},
	},
	Advice: func(s engine.Setup) string {
		if s.Module == spec.ModuleArt {
			return "Art may have a background of its own."
		}
		return "Leave the outermost container transparent; the host paints the page."
	},
	Check: checkOuterBackground,
}

func checkOuterBackground(p *engine.Pass) {
	if p.Module == spec.ModuleArt {
		return
	}
	for _, paint := range p.Grounds() {
		look := paint.Color.Over(color.White, 1).Look()
		scrim := paint.Color.Opaque() == color.Black && paint.Color.A() < 255
		if !p.Styles().Themed(paint.From) && !scrim && (look.L <= .6 || look.Chromatic()) {
			p.Report(engine.Problem{
				Span: paint.From.Span(), Message: "the whole widget has the background " + paint.Color.String(), Fault: recolor.Ground(paint),
			})
			return
		}
	}
}
