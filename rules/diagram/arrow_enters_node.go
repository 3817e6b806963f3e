package diagram

import (
	"fmt"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/relayout"
	"widgetlint/internal/model"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
)

var twoNodes = engine.Box(40, "Client") + engine.Box(280, "Cache")

// ArrowEntersNode flags an arrow that overshoots a node's edge.
var ArrowEntersNode = &engine.Rule{
	Rule: rules.Rule{
		ID:      "arrow-enters-node",
		Concern: rules.Diagram,
		Summary: "A connector that ends deep inside a node, not at its edge",
		Reason:  "Its head is hidden behind the node, or it pokes into the label.",
		Allows: "A headless end that the node covers. An end on something inside the node, or a callout to one of its many words. " +
			"Frames and lanes. The art module.",
		Severity: rules.Warning,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example: engine.Drawn(twoNodes+`<line class="arr" x1="160" y1="50" x2="340" y2="50" marker-end="url(#arrow)"/>`,
			twoNodes+`<line class="arr" x1="160" y1="50" x2="278" y2="50" marker-end="url(#arrow)"/>`),
	},
	Needs:  model.Places,
	Advice: engine.Say("Start and end an arrow at the edges of its boxes, not at their centres."),
	Check:  checkArrowEnds,
}

const deepInside = 9

func checkArrowEnds(p *engine.Pass) {
	for _, s := range p.Diagrams() {
		for _, connector := range s.Connectors {
			if len(connector.Outline()) > 1 {
				continue
			}
			ends := connector.Outline().Ends()
			nodes := [2]*scene.Shape{buriedIn(s, connector, ends[0], ends[1]), buriedIn(s, connector, ends[1], ends[0])}
			headed := connector.Markers()
			for _, i := range []int{1, 0} {
				node := nodes[i]
				if node == nil || !headed[i] && node.Order > connector.Order && node.Opaque() || node.IsPointedInto(connector, i) {
					continue
				}
				p.Report(engine.Problem{
					Span: connector.Source().Tag,
					Message: fmt.Sprintf("arrow %s %s px inside %s", [...]string{"starts", "ends"}[i],
						engine.Pixels(node.Depth(ends[i])), engine.Quote(node.Name())),
					Related: engine.MentionItem(&node.Item, "the node"),
					Fault:   relayout.Astray{Scene: s, Line: connector, End: i, Target: node},
				})
				break
			}
		}
	}
}

// buriedIn returns the node that one end of a connector lies deep in, while the other is outside it.
func buriedIn(s *scene.Scene, connector *scene.Shape, end, other geom.Point) (buried *scene.Shape) {
	const tallestNode, widestNode = 160, 500 // anything larger is a frame or a lane
	for node := range s.NodeIndex.At(end) {
		if node.Filled() && node.Box.Height() <= tallestNode && node.Box.Width() < widestNode && node.Depth(end) > deepInside &&
			node.Depth(other) < 1 {
			buried = node
		}
	}
	if buried == nil {
		return nil
	}
	for part := range s.ShapeIndex.Touching(geom.Around(end).Grow(deepInside/2, deepInside/2)) {
		if part.Closed && part.Box.Area() < buried.Box.Area() && part != s.Arrowhead(connector) {
			return nil
		}
	}
	return buried
}
