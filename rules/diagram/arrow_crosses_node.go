package diagram

import (
	"fmt"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/repair"
	"widgetlint/internal/model"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
	"widgetlint/spec"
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
		Allows: "Touching a node or ending at it. Containers. Dividers, axes, grid lines and lifelines. " +
			"A plate, pill or step number that is set on the line. Definitions, masks and hidden elements. The art module.",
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
	if p.Module == spec.ModuleArt {
		return
	}
	for _, s := range p.Drawings() {
		router := repair.Router{Scene: s}
		var problems []engine.Problem
		for _, connector := range slices.Concat(s.Connectors, s.Legs()) {
			crossed := s.Crossed(connector)
			count := len(crossed)
			crossed = slices.DeleteFunc(crossed, func(node *scene.Shape) bool { return s.Rides(node, connector, count) })
			if len(crossed) == 0 {
				continue
			}
			problem := engine.Problem{Span: connector.Source().Tag}
			var names []string
			for _, node := range crossed {
				names = append(names, engine.Quote(node.Name()))
				problem.Related = append(problem.Related, engine.Mention{
					Span: node.Source().Tag, Message: "the node " + engine.Quote(node.Name()),
				})
			}
			problem.Message = "arrow passes through " + engine.List(names, "and")
			problem.Hint = "move the nodes apart and bend the arrow around " + names[0] + ", which covers " + engine.Extent(crossed[0].Box)
			if through := repair.BendsIn(connector, crossed); through != nil {
				problem.Hint = "it bends inside " + engine.Quote(through.Name()) + ", which covers " + engine.Extent(through.Box) +
					": if that node is a step on its way, split it into two arrows that stop at the node's edges; if not, bend it outside"
			} else if connector.Role != scene.Connector {
				problem.Hint = "this line is one piece of the arrow: draw them all as one <path> that goes around " + names[0] +
					", which covers " + engine.Extent(crossed[0].Box)
			} else if detour, ok := router.Route(connector); ok {
				problem.Hint, problem.Fix = `use <path d="`+detour.Path.String()+`" fill="none">`, repair.Redraw(connector, detour.Path)
				if detour.Height > 0 {
					problem.Hint += ", and a viewBox " + engine.Pixels(detour.Height) + " high"
					problem.Fix = edit.All(problem.Fix, repair.SetHeight(s, detour.Height))
				}
				if connector.Gaps(p.Styles()) != nil { // they were cut for the old way
					problem.Fix = edit.All(problem.Fix, edit.RemoveAttr(connector.Element, "mask"))
				}
				if by := detour.By; detour.Labels != nil {
					problem.Hint += fmt.Sprintf(", and move its label %s by %s in x and %s in y", engine.Quote(detour.Labels[0].Text),
						engine.Pixels(by.X), engine.Pixels(by.Y))
					problem.Fix = edit.All(problem.Fix, detour.LabelMove.Edits())
					if slices.ContainsFunc(detour.Labels, s.MayCaptionNode) {
						problem.Hint, problem.Fix = problem.Hint+", unless that is a node's caption", nil
					}
				}
				if s.Arrowhead(connector) != nil || p.Gate.Move(&connector.Item) != "" { // a head drawn by hand would be left behind
					problem.Fix = nil
				}
			}
			problems = append(problems, problem)
		}
		for _, problem := range problems {
			if len(problems) > repair.MaxRoutes { // fixing a few at each run would never end
				problem.Fix = nil
			}
			p.Report(problem)
		}
	}
}
