package diagram

import (
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/relayout"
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
		Reason:   "The line strikes out the words.",
		Allows:   "A label on a plate, or with a halo, that is painted over the line. A label for which a mask cuts a gap. The art module.",
		Severity: rules.Warning,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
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
			label := firstStruck(p, s, connector)
			if label == nil {
				continue
			}
			problem := engine.Problem{
				Span:    connector.Source().Tag,
				Message: "arrow runs through the label " + engine.Quote(label.Text),
				Related: engine.MentionItem(&label.Item, "the label"),
				Fault:   relayout.Struck{Scene: s, Line: connector, Label: label},
			}
			if _, hidesEnd := gapAt(p, connector, label); hidesEnd {
				problem.Message = "a mask hides an end of the arrow, which runs into the label " + engine.Quote(label.Text)
			}
			p.Report(problem)
		}
	}
}

// gapAt reports whether a mask takes the line out from under a label, and whether that gap takes an end of the line too.
func gapAt(p *engine.Pass, connector *scene.Shape, label *scene.Label) (spared, hidesEnd bool) {
	ends := connector.Outline().Ends()
	for _, gap := range connector.Mask(p.Styles()).Gaps {
		if gap.Box.Has(label.Box.Center()) {
			return true, gap.Box.Has(ends[0]) || gap.Box.Has(ends[1])
		}
	}
	return false, false
}

// firstStruck returns the first label that a connector strikes, or nil.
func firstStruck(p *engine.Pass, s *scene.Scene, connector *scene.Shape) (struck *scene.Label) {
	for from, to := range connector.Outline().Edges() {
		for label := range s.LabelIndex.Along(from, to) {
			if struck != nil && struck.Order < label.Order || !inTheOpen(s, label, connector) || !strikes(s, connector, label, from, to) {
				continue
			}
			if spared, hidesEnd := gapAt(p, connector, label); !spared || hidesEnd {
				struck = label
			}
		}
		if struck != nil {
			break
		}
	}
	return struck
}

// inTheOpen leaves a node's own label to the rules on nodes, unless the arrow lies inside that node, or that is a bare frame on it.
func inTheOpen(s *scene.Scene, label *scene.Label, connector *scene.Shape) bool {
	haloed, home := label.Haloed() && label.Order > connector.Order, label.Home
	return !haloed && (label.Free() || home.Role == scene.Plate || home.TitleBar || home.Box.Holds(connector.Box) || !home.Filled() && s.Rides(home, connector, 1))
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
