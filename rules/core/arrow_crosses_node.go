package core

import (
	"fmt"
	"slices"

	"widgetlint/internal/edit"
	"widgetlint/internal/repair"
	"widgetlint/internal/scene"
	"widgetlint/rules"
	"widgetlint/spec"
)

var threeNodes = rules.Box(40, "Client") + rules.Box(280, "Cache") + rules.Box(520, "Store")

// ArrowCrossesNode flags an arrow that runs through a node.
var ArrowCrossesNode = &rules.Rule{
	ID:      "arrow-crosses-node",
	Summary: "A connector that enters a node by more than 2 px and leaves it again",
	Reason:  "It strikes out the node's label or, if it is painted behind, seems to stop at a node that it has nothing to do with.",
	Allows: "Touching a node or ending at it. Containers. Dividers, axes, grid lines and lifelines. " +
		"A plate, pill or step number that is set on the line. Definitions, masks and hidden elements. The art module.",
	Severity: rules.Error,
	Impact:   rules.Broken,
	Fix:      rules.UnsafeFix,
	Example: rules.Drawn(
		threeNodes+`<line class="arr" x1="160" y1="62" x2="518" y2="62" marker-end="url(#arrow)"/>`,
		threeNodes+`<path class="arr" d="M100 84V110H580V86" marker-end="url(#arrow)"/>`),
	Advice: rules.Say("Trace each arrow against every box. If one is in the way, go around it with a bent <path>."),
	Topic:  rules.Diagrams,
	Check:  checkCrossings,
}

func checkCrossings(p *rules.Pass) {
	if p.Module == spec.ModuleArt {
		return
	}
	for _, s := range p.Scenes() {
		router := repair.Router{Scene: s}
		var problems []rules.Problem
		for _, connector := range s.Connectors {
			crossed := s.Crossed(connector)
			count := len(crossed)
			crossed = slices.DeleteFunc(crossed, func(node *scene.Shape) bool { return s.Rides(node, connector, count) })
			if len(crossed) == 0 {
				continue
			}
			problem := rules.Problem{Span: connector.Source().Tag}
			var names []string
			for _, node := range crossed {
				names = append(names, rules.Quote(node.Name()))
				problem.Related = append(problem.Related, rules.Mention{Span: node.Source().Tag, Message: "the node " + rules.Quote(node.Name())})
			}
			problem.Message = "arrow passes through " + rules.List(names, "and")
			problem.Hint = "move the nodes apart and bend the arrow around " + names[0] + ", which covers " + rules.Extent(crossed[0].Box)
			if through := repair.BendsIn(connector, crossed); through != nil {
				problem.Hint = "it bends inside " + rules.Quote(through.Name()) + ", which covers " + rules.Extent(through.Box) +
					": if that node is a step on its way, split it into two arrows that stop at the node's edges; if not, bend it outside"
			} else if detour, ok := router.Route(connector); ok {
				problem.Hint, problem.Fix = `use <path d="`+detour.Path.String()+`" fill="none">`, repair.Redraw(connector, detour.Path)
				if detour.Height > 0 {
					problem.Hint += ", and a viewBox " + rules.Pixels(detour.Height) + " high"
					problem.Fix = edit.All(problem.Fix, repair.SetHeight(s, detour.Height))
				}
				if by := detour.By; detour.Labels != nil {
					problem.Hint += fmt.Sprintf(", and move its label %s by %s in x and %s in y", rules.Quote(detour.Labels[0].Text), rules.Pixels(by.X), rules.Pixels(by.Y))
					problem.Fix = edit.All(problem.Fix, detour.LabelMove.Edits())
				}
				if s.Arrowhead(connector) != nil || p.Named(connector.Element) { // a head drawn by hand would be left behind
					problem.Fix = nil
				}
			}
			problems = append(problems, problem)
		}
		for _, problem := range problems {
			if len(problems) > repair.MaxRoutes { // mending a few at each run would never end
				problem.Fix = nil
			}
			p.Report(problem)
		}
	}
}
