package diagram

import (
	"fmt"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/relayout"
	"widgetlint/internal/model"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
	"widgetlint/spec"
)

// NodeOverlap flags nodes that lie on each other.
var NodeOverlap = &engine.Rule{
	Rule: rules.Rule{
		ID:      "node-overlap",
		Concern: rules.Diagram,
		Summary: "Two filled nodes that overlap, neither inside the other; a node that sticks out of its container",
		Reason:  "The later one covers the border, and often the label, of the earlier.",
		Allows: "Nodes that only touch. A badge on a node's edge, or a tab on its top. The translucent circles of a Venn diagram. " +
			"A tab or a gateway that is set on a container's border. A node that spans two lanes. The art and illustration modules.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example:  engine.Drawn(engine.Box(40, "Client")+engine.Box(140, "Cache"), engine.Box(40, "Client")+engine.Box(200, "Cache")),
	},
	Needs: model.Places,
	Advice: func(s engine.Setup) string {
		if s.Module == spec.ModuleIllustration {
			return ""
		}
		return "Boxes must not overlap: add up the widths and gaps of a row before you place it. " +
			"Keep boxes 12 px inside their container."
	},
	Check: checkNodeOverlap,
}

// touchDepth is how far borders may run into each other.
const touchDepth = 2

func checkNodeOverlap(p *engine.Pass) {
	if p.Module == spec.ModuleIllustration {
		return
	}
	for _, s := range p.Diagrams() {
		for _, node := range s.Nodes {
			var first *scene.Shape
			for other := range s.NodeIndex.Touching(node.Box.Grow(-touchDepth, -touchDepth)) {
				if other.Order < node.Order && (first == nil || other.Order < first.Order) && overlap(node, other) {
					first = other
				}
			}
			if first == nil {
				checkContainer(p, s, node)
				continue
			}
			shared := node.Box.Intersect(first.Box)
			p.Report(engine.Problem{
				Span: node.Source().Tag,
				Message: fmt.Sprintf("node %s overlaps %s by %s × %s px",
					engine.Quote(node.Name()), engine.Quote(first.Name()), engine.Pixels(shared.Width()), engine.Pixels(shared.Height())),
				Fault:   relayout.Collision{Scene: s, A: &node.Item, B: &first.Item},
				Related: engine.MentionItem(&first.Item, "the node "+engine.Quote(first.Name())),
			})
		}
	}
}

func overlap(a, b *scene.Shape) bool {
	switch {
	case !a.Filled() || !b.Filled() || a.IsBadge() != b.IsBadge():
		return false
	case a.Box.Grow(1, 1).Holds(b.Box) != b.Box.Grow(1, 1).Holds(a.Box):
		return false
	case a.Element.Name == "rect" && b.Element.Name == "rect" && a.Matrix.Upright() && b.Matrix.Upright():
		shared := a.Box.Intersect(b.Box)
		return shared.Width() > touchDepth && shared.Height() > touchDepth
	case a.Element.Is("circle", "ellipse") && b.Element.Is("circle", "ellipse") && !a.Opaque():
		return false
	}
	return reachesInto(a, b) || reachesInto(b, a)
}

func reachesInto(a, b *scene.Shape) bool {
	const samples = 8 // on each straight piece
	for p, q := range a.Outline().Edges() {
		if from, to, ok := b.Box.Clip(p, q); ok {
			for i := range samples + 1 {
				if at := p.Toward(q, from+(to-from)*float64(i)/samples); b.Covers(at) && b.Depth(at) > touchDepth {
					return true
				}
			}
		}
	}
	return false
}

// describe names a shape by its label or, without one, by its element.
func describe(shape *scene.Shape) string {
	for _, label := range shape.Labels {
		if label.Order > shape.Order && markup.HasWords(label.Text) {
			return engine.Quote(label.Text)
		}
	}
	return "the <" + shape.Element.Name + ">"
}
