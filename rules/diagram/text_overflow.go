package diagram

import (
	"fmt"
	"math"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/relayout"
	"widgetlint/internal/model"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
	"widgetlint/spec"
)

// TextOverflow flags a label that bursts its node.
var TextOverflow = &engine.Rule{
	Rule: rules.Rule{
		ID:       "text-overflow",
		Concern:  rules.Diagram,
		Summary:  "A label that is wider than its node, or sticks out of it on any side; with `--browser`, HTML text that leaves its box",
		Reason:   "SVG text does not wrap, so it runs over the node's border and into its neighbours.",
		Allows:   "An excess of a few percent, since the host's font is not exactly known. Labels on containers. The art module.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example:  engine.Drawn(engine.Box(280, "Authentication gateway"), engine.Box(280, "Gateway")),
	},
	Needs: model.Places,
	Advice: engine.Say("SVG text does not wrap. Make each box 24 px wider than its longest line: " +
		"about 8 px a character at 14 px, 7 at 12 px, 14 for CJK. " +
		"A box is 44 px high for one line, and 18 px more for each further one."),
	Check: checkOverflow,
}

func checkOverflow(p *engine.Pass) {
	for _, s := range p.Diagrams() {
		for _, label := range s.Labels {
			if overflows(p, label) {
				p.Report(engine.Problem{
					Span: label.Source().Tag, Message: "label " + engine.Quote(label.Text) + " " + wordOverflow(p, s, label), Subject: label.Text,
					Related: engine.MentionItem(&label.Home.Item, "its node"),
					Fault:   relayout.Collision{Scene: s, A: &label.Item, B: &label.Home.Item},
				})
			}
		}
	}
}

func wordOverflow(p *engine.Pass, s *scene.Scene, label *scene.Label) string {
	node, g := label.Home, p.Graph(s)
	switch spill, width := spillOf(label, node); {
	case g != nil && g.Part(&label.Item).Parent != g.Part(&node.Item):
		return "runs into a node that has its own"
	case spill <= scene.FontSlack(width):
		drop, edge := dropOf(label, node)
		return fmt.Sprintf("runs %s px through the %s edge of its node", engine.Pixels(math.Ceil(drop)), edge)
	case g != nil && g.IsMisplaced(g.Part(&label.Item)):
		return fmt.Sprintf("would fit its node, but is misplaced and sticks %s px out of it", engine.Pixels(spill))
	case s.IsBar(node, p.Module == spec.ModuleChart):
		return fmt.Sprintf("sticks %s px out of its bar", engine.Pixels(spill))
	default:
		return fmt.Sprintf("is %s px wide and sticks %s px out of its %s px node", engine.Pixels(width), engine.Pixels(spill),
			engine.Pixels(node.Box.Width()))
	}
}

// overflows reports whether a label sticks out of its node on any side.
func overflows(p *engine.Pass, label *scene.Label) bool {
	if !label.Measured() || label.Free() || label.Home.Role == scene.Plate && !isPill(p, label.Home) {
		return false
	}
	spill, width := spillOf(label, label.Home)
	drop, _ := dropOf(label, label.Home)
	return spill > scene.FontSlack(width) || drop > touchingEdge
}

// isPill tells a badge, whose edge shows, from a patch of page colour behind an arrow's label.
func isPill(p *engine.Pass, plate *scene.Shape) bool {
	const lowest = 20
	return plate.Box.Height() >= lowest && plate.Style.Fill.Color != p.Host.PageColor(p.Theme())
}

// spillOf returns how far the worst line of a label reaches past the node's outline, and that line's width.
func spillOf(label *scene.Label, node *scene.Shape) (spill, width float64) {
	for _, line := range label.Lines {
		y := line.Center().Y
		left, right := label.Matrix.Apply(geom.Point{X: line.Left, Y: y}), label.Matrix.Apply(geom.Point{X: line.Right, Y: y})
		out := max(node.Box.Left-left.X, right.X-node.Box.Right)
		if node.Element.Name != "rect" || !label.Matrix.Upright() || !node.Matrix.Upright() {
			if !node.Covers(left.Toward(right, .5)) && !node.Covers(left) && !node.Covers(right) {
				continue // a caption below the shape
			}
			out = max(-min(node.Depth(left), node.Depth(right)), slantSpill(label, line, node))
		}
		if out > spill {
			spill, width = out, left.Distance(right)
		}
	}
	return spill, width
}

// slantSpill returns how far the tops or the feet of a line's letters reach past a slanted or a round side.
func slantSpill(label *scene.Label, line geom.Box, node *scene.Shape) (spill float64) {
	const offCenter = 8
	if math.Abs(label.Box.Center().X-node.Box.Center().X) > offCenter { // it is written on a part of a picture
		return 0
	}
	letters := label.Letters(line).Grow(1, 0)
	for _, corner := range letters.Corners() {
		end, middle := label.Matrix.Apply(corner), label.Matrix.Apply(geom.Point{X: letters.Center().X, Y: corner.Y})
		if !node.Covers(end) && node.Covers(middle) {
			spill = max(spill, end.Distance(node.EdgeBetween(middle, end, 0)))
		}
	}
	return spill
}

// touchingEdge is how far letters may reach past a border and only touch it.
const touchingEdge = .5

// dropOf returns how far a label's letters reach past the top or the bottom of its node, and which edge that is.
func dropOf(label *scene.Label, node *scene.Shape) (drop float64, edge string) {
	if node.Role == scene.Plate || !label.Matrix.Upright() || label.Haloed() {
		return 0, ""
	}
	for _, line := range label.Lines {
		letters := label.Matrix.ApplyBox(label.Letters(line))
		if node.Element.Name != "rect" && !letters.Touches(node.Box) {
			continue // a caption below the shape
		}
		if past := node.Box.Top - letters.Top; past > drop {
			drop, edge = past, "top"
		}
		if past := letters.Bottom - node.Box.Bottom; past > drop {
			drop, edge = past, "bottom"
		}
	}
	return drop, edge
}
