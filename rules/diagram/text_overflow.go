package diagram

import (
	"fmt"
	"math"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/repair"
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
		Summary:  "A label that is wider than its node, or sticks out of it on any side",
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
		remedies := map[*scene.Shape]engine.Problem{}
		for _, label := range s.Labels {
			node := label.Home
			if !overflows(p, label) {
				continue
			}
			spill, width := spillOf(label, node)
			var problem engine.Problem
			if intrudes(label, node) {
				problem = stepOff(p, s, label, node)
				problem.Message = "label " + engine.Quote(label.Text) + " runs into a node that has its own"
			} else if spill <= scene.FontSlack(width) {
				drop, edge := dropOf(label, node)
				problem = fitHeight(p, s, label, node)
				problem.Message = fmt.Sprintf("label %s runs %s px through the %s edge of its node", engine.Quote(label.Text),
					engine.Pixels(math.Ceil(drop)), edge)
			} else if fitsIfCentred(label, node) && !isListed(s, label) {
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
			problem.Subject = label.Text
			p.ReportOn("", problem, &label.Item, &node.Item)
		}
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

// fitHeight says how to bring a label that crosses the top or the bottom of a node inside it.
func fitHeight(p *engine.Pass, s *scene.Scene, label *scene.Label, node *scene.Shape) (problem engine.Problem) {
	if !s.Owns(node, label) {
		return stepOff(p, s, label, node)
	}
	fit := repair.FitHeight(s, node, label, s.IsBar(node, p.Module == spec.ModuleChart))
	move := "move its labels " + engine.Move(geom.Point{Y: fit.Shift})
	switch {
	case fit.Edits == nil:
		problem.Hint = "drop a line, or make room for a node " + engine.Pixels(fit.Height) + " px high and centre its labels"
	case fit.Height == node.Box.Height():
		problem.Hint = move
	default:
		problem.Hint = "make the node " + engine.Pixels(fit.Height) + " px high, and move the ends of its arrows with its bottom edge"
		if fit.Shift != 0 {
			problem.Hint += "; " + move
		}
	}
	problem.Fix = fit.Edits
	return problem
}

func fitsIfCentred(label *scene.Label, node *scene.Shape) bool {
	bounds := label.Bounds().Grow(repair.Padding/6, 0)
	bounds = geom.Translate(node.Box.Center().X-bounds.Center().X, 0).ApplyBox(bounds)
	y := bounds.Center().Y
	return label.Matrix.Upright() && node.Covers(geom.Point{X: bounds.Left, Y: y}) && node.Covers(geom.Point{X: bounds.Right, Y: y})
}

// isListed reports whether a label keeps a left edge with another or with a swatch, which centring it would break.
func isListed(s *scene.Scene, label *scene.Label) bool {
	const few = 32
	siblings := label.Home.Labels
	inLine := func(other *scene.Label) bool {
		return other != label && scene.AnchorShare(other.Style) == 0 && math.Abs(other.Anchor()-label.Anchor()) < 1 &&
			other.Box.Right <= label.Home.Box.Right
	}
	return scene.AnchorShare(label.Style) == 0 && (s.SwatchOf(label) != nil || slices.ContainsFunc(siblings[:min(len(siblings), few)], inLine))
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
		problem.Hint += ", and move the ends of its arrows with its sides"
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
