package diagram

import (
	"fmt"
	"math"
	"slices"

	"widgetlint/internal/engine"

	"widgetlint/internal/fix/repair"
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
		Summary:  "A label that is wider than its node, or sticks out of it",
		Reason:   "SVG text does not wrap, so it runs over the node's border and into its neighbours.",
		Allows:   "An excess of a few percent, since the host's font is not exactly known. Labels on containers. The art module.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example:  engine.Drawn(engine.Box(280, "Authentication gateway"), engine.Box(280, "Gateway")),
	},
	Advice: engine.Say("SVG text does not wrap. Make each box 24 px wider than its longest line: " +
		"about 8 px a character at 14 px, 7 at 12 px, 14 for CJK."),
	Check: checkOverflow,
}

func checkOverflow(p *engine.Pass) {
	for _, s := range p.Diagrams() {
		remedies := map[*scene.Shape]engine.Problem{}
		for _, label := range s.Labels {
			node := label.Home
			if !label.Measured() || label.Free() || node.Role == scene.Plate && !isPill(p, node) {
				continue
			}
			spill, width := spillOf(label, node)
			if spill <= scene.FontSlack(width) {
				continue
			}
			var problem engine.Problem
			if intrudes(label, node) {
				problem = engine.Problem{
					Message: "label " + engine.Quote(label.Text) + " runs into a node that has its own", Hint: stepOff(s, label, node),
				}
			} else if fitsIfCentred(label, node) {
				problem = misplaced(label, node, spill)
			} else if s.IsBar(node, p.Module == spec.ModuleChart) {
				problem = besideBar(s, label, spill)
			} else {
				remedy, known := remedies[node]
				if !known {
					remedy = widen(p, s, label, spill)
					remedies[node] = remedy
				}
				problem = remedy
				problem.Message = fmt.Sprintf("label %s is %s px wide and sticks %s px out of its %s px node",
					engine.Quote(label.Text), engine.Pixels(width), engine.Pixels(spill), engine.Pixels(node.Box.Width()))
			}
			problem.Span, problem.Related = label.Source().Tag, engine.MentionItem(&node.Item, "its node")
			p.Report(problem)
		}
	}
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
			out = -min(node.Depth(left), node.Depth(right))
		}
		if out > spill {
			spill, width = out, left.Distance(right)
		}
	}
	return spill, width
}

// intrudes reports whether a label is not the node's at all, as an arrow's
// is that has strayed onto it: it is outside the group that holds the node and its own label.
func intrudes(label *scene.Label, node *scene.Shape) bool {
	group := node.Element.Parent
	outside := label.Element.Index < group.Index || label.Element.Index > group.Last
	return outside && slices.ContainsFunc(node.Labels[:min(len(node.Labels), 8)], func(own *scene.Label) bool {
		return own.Element.Parent == group
	})
}

func stepOff(s *scene.Scene, label *scene.Label, node *scene.Shape) string {
	if hint := engine.ShortestMove(label.Bounds(), node.Box.Grow(4, 2),
		func(moved geom.Box) bool { return s.Vacant(label, moved, nil) }); hint != "" {
		return "move it " + hint
	}
	return "shorten it, or move the nodes apart"
}

func fitsIfCentred(label *scene.Label, node *scene.Shape) bool {
	bounds := label.Bounds().Grow(repair.Padding/6, 0)
	bounds = geom.Translate(node.Box.Center().X-bounds.Center().X, 0).ApplyBox(bounds)
	y := bounds.Center().Y
	return label.Matrix.Upright() && node.Covers(geom.Point{X: bounds.Left, Y: y}) && node.Covers(geom.Point{X: bounds.Right, Y: y})
}

func misplaced(label *scene.Label, node *scene.Shape, spill float64) engine.Problem {
	bounds := label.Bounds()
	shift := math.Round(node.Box.Center().X - bounds.Center().X)
	anchor := bounds.Left + scene.AnchorShare(label.Style)*bounds.Width() + shift
	x := label.Matrix.Inverse().Apply(geom.Point{X: anchor, Y: bounds.Top}).X
	return engine.Problem{
		Message: fmt.Sprintf("label %s would fit its node, but is misplaced and sticks %s px out of it", engine.Quote(label.Text),
			engine.Pixels(spill)),
		Hint: `give the label x="` + engine.Pixels(x) + `"`,
		Fix:  repair.MoveLabel(label, geom.Point{X: shift}),
	}
}

// besideBar moves a label off a bar. Widening that would falsify the chart.
func besideBar(s *scene.Scene, label *scene.Label, spill float64) engine.Problem {
	const gap = 6
	problem := engine.Problem{
		Message: fmt.Sprintf("label %s sticks %s px out of its bar", engine.Quote(label.Text), engine.Pixels(spill)),
		Hint:    "keep the bar's size, which is data; shorten the label, or set it outside the bar",
	}
	bounds, bar := label.Bounds(), label.Home
	shift := math.Ceil(bar.Box.Right + gap - bounds.Left)
	if moved := geom.Translate(shift, 0).ApplyBox(bounds); len(bar.Labels) == 1 && label.Matrix.Upright() && s.Vacant(label, moved, nil) {
		problem.Hint = "keep the bar's size, which is data; move the label " + engine.Pixels(shift) + " px to the right, past the bar's end"
		problem.Fix = repair.MoveLabel(label, geom.Point{X: shift})
	}
	return problem
}

func widen(p *engine.Pass, s *scene.Scene, label *scene.Label, spill float64) engine.Problem {
	node := label.Home
	if w, ok := repair.Widen(s, node); ok && label.Matrix.Upright() {
		problem := engine.Problem{
			Hint: fmt.Sprintf(`give the rect x="%s" width="%s"`, geom.Format(w.X), geom.Format(w.Width)), Fix: w.Edits,
		}
		if math.Abs(w.Shift) >= 1 && scene.AnchorShare(label.Style) == .5 {
			problem.Hint += `, its labels x="` + geom.Format(w.X+w.Width/2) + `"`
		}
		if problem.Hint += ", and move the ends of its arrows with its sides"; p.Named(node.Element) {
			problem.Fix = nil
		}
		return problem
	}
	const fewestCharacters = 6 // shorter lines are no advice
	width := label.Bounds().Width()
	needed := engine.Pixels(math.Ceil(node.Box.Width() + 2*(spill+repair.Padding)))
	if fits := int(float64(len([]rune(label.Text))/len(label.Lines)) * (width - 2*spill - repair.Padding) / width); fits >= fewestCharacters {
		return engine.Problem{Hint: fmt.Sprintf("shorten the label or split it into lines of about %d characters, "+
			"or make room for a node %s px wide", fits, needed)}
	}
	return engine.Problem{Hint: "set the label beside the shape, or make room for a node " + needed + " px wide"}
}
