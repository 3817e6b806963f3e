package diagram

import (
	"cmp"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/relayout"
	"widgetlint/internal/model"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
)

// LabelCrossesNode flags a free label that a node's border runs through.
var LabelCrossesNode = &engine.Rule{
	Rule: rules.Rule{
		ID:      "label-crosses-node",
		Concern: rules.Diagram,
		Summary: "A free-standing label that lies across the edge of a node or a container",
		Reason:  "The border strikes out the words, and they seem to belong to the node.",
		Allows: "A label on a plate or with a halo. The edges of unlabelled shapes, and those that do not show. " +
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
			name, kind := engine.Quote(node.Name()), "the node"
			if node.Role == scene.Container {
				name, kind = "a container", "the container"
			}
			p.ReportUnless(p.MayVary(label.Source()), engine.Problem{
				Span:    label.Source().Tag,
				Message: "label " + engine.Quote(label.Text) + " lies across the edge of " + name,
				Related: engine.MentionItem(&node.Item, kind),
				Fault:   relayout.Collision{Scene: s, A: &label.Item, B: &node.Item},
			})
		}
	}
}

// crossedNode returns the first node, or else container, whose edge runs through a label, or nil.
func crossedNode(p *engine.Pass, s *scene.Scene, label *scene.Label) (first *scene.Shape) {
	const margin = .75
	tried := 0
	for node := range s.ShapeIndex.Touching(label.Box) {
		isFrame := node.Role == scene.Container && !node.Box.Holds(label.Box) && isEnclosure(s, node)
		isHidden := label.Home != nil && node.Order < label.Home.Order && label.Home.Opaque()
		if node.Role != scene.Node && !isFrame || isHidden || node.Clipped || node.Masked ||
			first != nil && cmp.Or(cmp.Compare(first.Role, node.Role), first.Order-node.Order) < 0 {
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
