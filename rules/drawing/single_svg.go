package drawing

import (
	"slices"
	"strconv"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
)

// SingleSVG flags a widget that is several drawings in a row.
var SingleSVG = &engine.Rule{
	Rule: rules.Rule{
		ID:       "single-svg",
		Concern:  rules.Drawing,
		Summary:  "A widget that is several top-level `<svg>` elements",
		Reason:   "The second is usually a corrected copy of the first, and the host shows both.",
		Allows:   "SVGs inside HTML, and one that only holds definitions.",
		Severity: rules.Warning,
		Impact:   rules.Guideline,
		Example: rules.Example{
			Bad:  engine.Drawn(engine.Box(40, "Draft"), "").Bad + "\n" + engine.Drawn(engine.Box(40, "Final"), "").Bad,
			Good: engine.Drawn(engine.Box(40, "Final"), "").Bad,
		},
	},
	Advice: engine.Say("Draw one <svg> for each widget; never append a second attempt."),
	Check:  checkSingleSVG,
}

func checkSingleSVG(p *engine.Pass) {
	var drawings []*markup.Node
	for _, n := range p.TopLevel() {
		if n.Kind == markup.Element && n.Name != "svg" {
			return
		}
		if slices.ContainsFunc(n.Children, scene.Drawable) {
			drawings = append(drawings, n)
		}
	}
	if len(drawings) > 1 {
		p.Report(engine.Problem{
			Span: drawings[1].Tag, Message: "the widget is " + strconv.Itoa(len(drawings)) + " separate drawings",
			Hint:    "keep one <svg>: drop a draft, merge the drawings, or send each as its own widget",
			Related: []engine.Mention{{Span: drawings[0].Tag, Message: "the first"}},
		})
	}
}
