package structure

import (
	"slices"
	"strconv"

	"widgetlint/internal/markup"
	"widgetlint/internal/scene"
	"widgetlint/rules"
)

// SingleSVG flags a widget that is several drawings in a row.
var SingleSVG = &rules.Rule{
	ID:       "single-svg",
	Summary:  "A widget that is several top-level `<svg>` elements",
	Reason:   "The second is usually a corrected copy of the first, and the host shows both.",
	Allows:   "SVGs inside HTML, and one that only holds definitions.",
	Severity: rules.Warning,
	Impact:   rules.Guideline,
	Example: rules.Example{
		Bad:  rules.Drawn(rules.Box(40, "Draft"), "").Bad + "\n" + rules.Drawn(rules.Box(40, "Final"), "").Bad,
		Good: rules.Drawn(rules.Box(40, "Final"), "").Bad,
	},
	Advice: rules.Say("Draw one <svg> for each widget; never append a second attempt."),
	Topic:  rules.Drawing,
	Check:  checkSingleSVG,
}

func checkSingleSVG(p *rules.Pass) {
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
		p.Report(rules.Problem{
			Span: drawings[1].Tag, Message: "the widget is " + strconv.Itoa(len(drawings)) + " separate drawings",
			Hint:    "keep one <svg>: drop a draft, merge the drawings, or send each as its own widget",
			Related: []rules.Mention{{Span: drawings[0].Tag, Message: "the first"}},
		})
	}
}
