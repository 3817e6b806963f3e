package drawing

import (
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/relayout"
	"widgetlint/internal/model"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
)

const firstLabel = `<text class="ts" x="40" y="40">Monthly revenue</text>` + "\n"

// TextOverlap flags labels that collide.
var TextOverlap = &engine.Rule{
	Rule: rules.Rule{
		ID:      "text-overlap",
		Concern: rules.Drawing,
		Summary: "Two labels on top of each other; with `--browser`, HTML text too",
		Reason:  "Neither can be read.",
		Allows: "A copy of the same text that serves as a halo. A label that an opaque shape has covered first. " +
			"Labels that a script or an animation takes turns with.",
		Severity: rules.Warning,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example: engine.Drawn(firstLabel+`<text class="ts" x="70" y="42">Monthly costs</text>`,
			firstLabel+`<text class="ts" x="40" y="58">Monthly costs</text>`),
	},
	Needs:  model.Places,
	Advice: engine.Say("Keep labels apart: lines of text need 16 px or more between their baselines."),
	Check:  checkTextOverlap,
}

func checkTextOverlap(p *engine.Pass) {
	for _, s := range p.Drawings() {
		for _, label := range s.Labels {
			if !label.Measured() {
				continue
			}
			var first *scene.Label
			for other := range s.LabelIndex.Touching(label.Box) {
				if other.Order < label.Order && (first == nil || other.Order < first.Order) && collide(s, other, label) {
					first = other
				}
			}
			if first == nil {
				continue
			}
			p.ReportUnless(p.MayVary(label.Source(), first.Source()), engine.Problem{
				Span:    label.Source().Tag,
				Message: "label " + engine.Quote(label.Text) + " overlaps " + engine.Quote(first.Text),
				Subject: label.Text,
				Fault:   relayout.Collision{Scene: s, A: &label.Item, B: &first.Item},
				Related: engine.MentionItem(&first.Item, "the other label"),
			})
		}
	}
}

func collide(s *scene.Scene, below, above *scene.Label) bool {
	const mostPairs = 400 // of lines
	if below.Text == above.Text && below.Box.Center().Distance(above.Box.Center()) < 3 || len(below.Lines)*len(above.Lines) > mostPairs {
		return false
	}
	intoBelow := below.Matrix.Inverse().Times(above.Matrix)
	for _, a := range above.Lines {
		a = above.Letters(a).Grow(-scene.FontSlack(a.Width())/2, -.5)
		for _, b := range below.Lines {
			b = below.Letters(b).Grow(-scene.FontSlack(b.Width())/2, -.5)
			outline := geom.Outline{a.Border(), {{X: a.Left, Y: a.Center().Y}, {X: a.Right, Y: a.Center().Y}}}
			if outline.LengthIn(b, intoBelow) > 2 {
				return !s.Hides(&below.Item, &above.Item, below.Box.Intersect(above.Box).Center())
			}
		}
	}
	return false
}
