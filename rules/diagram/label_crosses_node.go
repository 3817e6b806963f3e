package diagram

import (
	"math"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/repair"
	"widgetlint/internal/model"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
)

// LabelCrossesNode flags a free label that a node's border runs through.
var LabelCrossesNode = &engine.Rule{
	Rule: rules.Rule{
		ID:      "label-crosses-node",
		Concern: rules.Diagram,
		Summary: "A free-standing label that lies across a node's edge",
		Reason:  "The border strikes out the words, and they seem to belong to the node.",
		Allows: "A label on a plate or with a halo. The edges of containers and of unlabelled shapes. " +
			"The art and illustration modules.",
		Severity: rules.Warning,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example: engine.Drawn(engine.Box(40, "Client")+`<text class="ts" x="100" y="90" text-anchor="middle">Keeps the session</text>`,
			engine.Box(40, "Client")+`<text class="ts" x="100" y="102" text-anchor="middle">Keeps the session</text>`),
	},
	Needs:  model.Places,
	Advice: engine.Say("An arrow's label must fit the gap between its boxes; keep captions 8 px clear of any box."),
	Check:  checkLabelsOnEdges,
}

func checkLabelsOnEdges(p *engine.Pass) {
	if p.Module.Pictorial() {
		return
	}
	for _, s := range p.Drawings() {
		for _, label := range s.Labels {
			if !label.Measured() || !label.Free() || label.Haloed() || label.Clipped {
				continue
			}
			node := crossedNode(p, s, label)
			if node == nil || !markup.HasWords(label.Text) {
				continue
			}
			var problem engine.Problem
			if s.Owns(node, label) && isLineOf(label, node) {
				problem = fitHeight(p, s, label, node)
			} else {
				problem = stepOff(p, s, label, node)
			}
			problem.Message = "label " + engine.Quote(label.Text) + " lies across the edge of " + engine.Quote(node.Name())
			problem.Span, problem.Related = label.Source().Tag, engine.MentionItem(&node.Item, "the node")
			p.ReportOn(p.MayVary(label.Source()), problem, &label.Item, &node.Item)
		}
	}
}

// crossedNode returns the first node whose edge runs through a label, or nil.
func crossedNode(p *engine.Pass, s *scene.Scene, label *scene.Label) (first *scene.Shape) {
	const margin = .75
	tried := 0
	for node := range s.NodeIndex.Touching(label.Box) {
		if first != nil && first.Order < node.Order || node.Clipped || node.Masked {
			continue
		}
		if tried++; tried > mostShapes {
			break
		}
		o := label.Overlap(node, margin)
		if o.Length >= oneLetter && o.Share <= whollyInside && edgeShows(p, s, node) && !reportedAsCovered(p, s, label, node) {
			first = node
		}
	}
	return first
}

// reportedAsCovered reports whether a node is painted over a label that text-covered reports.
func reportedAsCovered(p *engine.Pass, s *scene.Scene, label *scene.Label, node *scene.Shape) bool {
	if node.Order < label.Order {
		return false
	}
	cover, _ := coverOf(p, s, label)
	return cover != nil
}

// isLineOf reports whether a label lies over a node's top or bottom, as a line of its text that found no room does.
func isLineOf(label *scene.Label, node *scene.Shape) bool {
	x := label.Box.Center().X
	return node.Box.Left < x && x < node.Box.Right
}

// stepOff says how to take a label off a node that it does not belong to.
func stepOff(p *engine.Pass, s *scene.Scene, label *scene.Label, node *scene.Shape) (problem engine.Problem) {
	const margins, nudge = 16, 16
	by, ok := repair.StepOff(s, label, node)
	switch {
	case !ok && isLineOf(label, node) && label.Box.Width() < node.Box.Width():
		problem.Hint = "move it clear of the node, which covers " + engine.Extent(node.Box) + ", and make room for it there"
	case !ok:
		problem.Hint = "shorten or split it, or leave it a gap of " + engine.Pixels(math.Ceil(label.Box.Width()+margins)) +
			" px beside the node, which covers " + engine.Extent(node.Box)
	case s.SwatchOf(label) != nil:
		problem.Hint = "move it and the swatch before it clear of the node, which covers " + engine.Extent(node.Box)
	case repair.Stacked(s, label):
		problem.Hint = "move it and the other lines of its text " + engine.Move(by)
	default:
		problem.Hint = "move it " + engine.Move(by)
		// Without an arrow to go by, a label that moves far may no longer stand at what it names.
		if keepsMeaning := s.ConnectorOf(label) != nil || by.Distance(geom.Point{}) <= nudge; keepsMeaning {
			problem.Fix = repair.MoveLabel(label, by)
		}
	}
	return problem
}
