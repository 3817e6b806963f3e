package diagram

import (
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/relayout"
	"widgetlint/internal/model"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
)

var threeNodes = engine.Box(40, "Client") + engine.Box(280, "Cache") + engine.Box(520, "Store")

// ArrowCrossesNode flags an arrow that runs through a node.
var ArrowCrossesNode = &engine.Rule{
	Rule: rules.Rule{
		ID:      "arrow-crosses-node",
		Concern: rules.Diagram,
		Core:    true,
		Summary: "A connector that enters a node by more than 2 px and leaves it again",
		Reason:  "It strikes out the node's label or, if it is painted behind, seems to stop at a node that it has nothing to do with.",
		Allows: "Touching a node or ending at it. Containers and their title bars. Dividers, axes, grid lines and lifelines. " +
			"A plate, chip, pill or step number that is set on the line. Definitions, masks and hidden elements. The art module.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example: engine.Drawn(
			threeNodes+`<line class="arr" x1="160" y1="62" x2="518" y2="62" marker-end="url(#arrow)"/>`,
			threeNodes+`<path class="arr" d="M100 84V110H580V86" marker-end="url(#arrow)"/>`),
	},
	Needs:  model.Places,
	Advice: engine.Say("Trace each arrow against every box. If one is in the way, go around it with a bent <path>."),
	Check:  checkCrossings,
}

func checkCrossings(p *engine.Pass) {
	for _, s := range p.Diagrams() {
		for _, connector := range slices.Concat(s.Connectors, s.Legs()) {
			crossed := s.Crossed(connector)
			count := len(crossed)
			crossed = slices.DeleteFunc(crossed, func(node *scene.Shape) bool { return s.Rides(node, connector, count) })
			if len(crossed) == 0 {
				continue
			}
			problem := engine.Problem{Span: connector.Source().Tag, Fault: relayout.Crossing{Scene: s, Line: connector, Node: crossed[0]}}
			var names []string
			for _, node := range crossed {
				names = append(names, engine.Quote(node.Name()))
				problem.Related = append(problem.Related, engine.Mention{
					Span: node.Source().Tag, Message: "the node " + engine.Quote(node.Name()),
				})
			}
			problem.Message = "arrow passes through " + engine.List(names, "and")
			p.Report(problem)
		}
	}
}
