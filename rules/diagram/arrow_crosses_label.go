package diagram

import (
	"fmt"
	"math"

	"widgetlint/internal/engine"
	"widgetlint/internal/model"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
)

const downArrow = `<line class="arr" x1="100" y1="20" x2="100" y2="120" marker-end="url(#arrow)"/>` + "\n"

// ArrowCrossesLabel flags an arrow that strikes out a label.
var ArrowCrossesLabel = &engine.Rule{
	Rule: rules.Rule{
		ID:       "arrow-crosses-label",
		Concern:  rules.Diagram,
		Summary:  "A connector that runs through a free-standing label",
		Reason:   "The line strikes out the words. Where a mask cuts a gap for them, it only departs from the guideline.",
		Allows:   "A label on a plate, or with a halo, that is painted over the line. The art module.",
		Severity: rules.Warning,
		Impact:   rules.Broken,
		Example: engine.Drawn(downArrow+`<text class="ts" x="100" y="70" text-anchor="middle">Writes rows</text>`,
			downArrow+`<text class="ts" x="110" y="70">Writes rows</text>`),
	},
	Needs:  model.Places,
	Advice: engine.Say("Set an arrow's label beside the line, not on it."),
	Check:  checkCrossedLabels,
}

func checkCrossedLabels(p *engine.Pass) {
	for _, s := range p.Diagrams() {
		for _, connector := range s.Connectors {
			if label, from, to := firstStruck(s, connector); label != nil {
				problem := engine.Problem{
					Span:    connector.Source().Tag,
					Message: "arrow runs through the label " + engine.Quote(label.Text),
					Hint:    stepAside(s, label, from, to),
					Related: engine.MentionItem(&label.Item, "the label"),
				}
				switch spared, hidesEnd := gapAt(p, connector, label); {
				case spared && hidesEnd:
					problem.Message = "a mask hides an end of the arrow, which runs into the label " + engine.Quote(label.Text)
				case spared:
					problem.Message = "a mask breaks the arrow where it runs through the label " + engine.Quote(label.Text)
					problem.Cosmetic = true
				}
				p.Report(problem)
			}
		}
	}
}

// gapAt reports whether a mask takes the line out from under a label, and whether it takes an end of the line.
func gapAt(p *engine.Pass, connector *scene.Shape, label *scene.Label) (spared, hidesEnd bool) {
	ends := connector.Outline().Ends()
	for _, gap := range connector.Gaps(p.Styles()) {
		spared, hidesEnd = spared || gap.Has(label.Box.Center()), hidesEnd || gap.Has(ends[0]) || gap.Has(ends[1])
	}
	return spared, hidesEnd
}

// firstStruck returns the first label that a connector strikes, and the piece of the line that does it.
func firstStruck(s *scene.Scene, connector *scene.Shape) (struck *scene.Label, from, to geom.Point) {
	for p, q := range connector.Outline().Edges() {
		for label := range s.LabelIndex.Along(p, q) {
			if (struck == nil || label.Order < struck.Order) && inTheOpen(label, connector) && strikes(s, connector, label, p, q) {
				struck, from, to = label, p, q
			}
		}
		if struck != nil {
			break
		}
	}
	return struck, from, to
}

// inTheOpen leaves a node's own label to the rules on nodes, unless the whole arrow lies inside that node.
func inTheOpen(label *scene.Label, connector *scene.Shape) bool {
	haloed := label.Haloed() && label.Order > connector.Order
	return !haloed && (label.Free() || label.Home.Role == scene.Plate || label.Home.Box.Holds(connector.Box))
}

func strikes(s *scene.Scene, connector *scene.Shape, label *scene.Label, p, q geom.Point) bool {
	back := label.Matrix.Inverse()
	for _, line := range label.Lines {
		core := line.Grow(-scene.FontSlack(line.Width()), -.3*label.Style.FontSize)
		if from, to, ok := core.Clip(back.Apply(p), back.Apply(q)); ok && connector.Outline().LengthIn(core, back) >= 2 {
			return !s.Hides(&connector.Item, &label.Item, p.Toward(q, (from+to)/2))
		}
	}
	return false
}

// stepAside proposes the shortest move that takes a label off a piece of line and keeps it in view.
func stepAside(s *scene.Scene, label *scene.Label, p, q geom.Point) string {
	const gap = 5
	bounds := label.Bounds()
	farthest := bounds.Width() + 24                            // any farther, and it would be read as something else's
	reach := geom.Outline{{p.Toward(q, -10), p.Toward(q, 11)}} // a curve goes on much as its chord does
	for distance := 2.; distance < farthest; distance += math.Ceil(distance / 8) {
		for _, heading := range []geom.Heading{geom.North, geom.East, geom.West, geom.South} {
			if vertical := heading == geom.North || heading == geom.South; vertical && s.IsCaption(label) && distance > bounds.Height() {
				continue
			}
			step := heading.Step().Scale(distance)
			moved := geom.Translate(step.X, step.Y).ApplyBox(bounds)
			if reach.LengthIn(moved.Grow(gap, gap/2), geom.Identity) == 0 && s.Vacant(label, moved, nil) {
				return fmt.Sprintf("move the label %s px %s", engine.Pixels(distance), engine.Direction(heading))
			}
		}
	}
	if s.IsCaption(label) {
		return "keep the caption in its container: shorten it, or let the arrow enter beside it, outside " + engine.Extent(bounds)
	}
	return "shorten the label, or make room for it beside the line"
}
