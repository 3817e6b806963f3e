package diagram

import (
	"fmt"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/relayout"
	"widgetlint/internal/model"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
)

// TextCovered flags a label that a later shape is painted over.
var TextCovered = &engine.Rule{
	Rule: rules.Rule{
		ID:      "text-covered",
		Concern: rules.Diagram,
		Summary: "A label that lies partly or wholly under a later, opaque shape; with `--browser`, HTML text under an opaque box",
		Reason:  "SVG paints in the order of the code, so the shape hides the words.",
		Allows: "A tint or a pattern that lets the text through. A label that is written again on top. " +
			"A cover that a script, an animation or the pointer takes away. The art module.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example: engine.Drawn(`<text class="ts" x="220" y="66">Sends the order</text>`+"\n"+engine.Box(280, "Cache"),
			`<text class="ts" x="180" y="66">Sends the order</text>`+"\n"+engine.Box(280, "Cache")),
	},
	Needs:  model.Places,
	Advice: engine.Say("Later shapes hide earlier text: keep boxes and icons off every label."),
	Check:  checkCoveredText,
}

func checkCoveredText(p *engine.Pass) {
	var changing map[*markup.Node]bool
	for _, s := range p.Diagrams() {
		for _, label := range s.Labels {
			cover, overlap := coverOf(p, s, label)
			if cover == nil || repeatedAbove(s, label, cover) {
				continue
			}
			if changing == nil {
				changing = changedByState(p)
			}
			if seeThrough(p, cover, changing) {
				continue
			}
			problem := engine.Problem{
				Span: label.Source().Tag,
				Message: fmt.Sprintf("%s px of the label %s are hidden under %s", engine.Pixels(overlap.Length), engine.Quote(label.Text),
					describe(cover)),
				Subject: label.Text,
				Fault:   relayout.Collision{Scene: s, A: &label.Item, B: &cover.Item},
				Related: engine.MentionItem(&cover.Item, "the shape that is painted over it"),
			}
			if overlap.Share > whollyInside {
				problem.Message = "label " + engine.Quote(label.Text) + " is hidden under " + describe(cover)
			}
			p.ReportUnless(p.MayVary(cover.Source(), label.Source()), problem)
		}
	}
}

const (
	// whollyInside is the share of a label from which all of it counts as inside a shape.
	whollyInside = .95
	// oneLetter is the least stretch of a label, in pixels, whose loss a reader notices.
	oneLetter = 4
	// mostShapes is how many shapes a label is measured against. The bound keeps the work on a pile of them small.
	mostShapes = 6
)

// coverOf returns the later shape that hides the most of a label, or nil.
func coverOf(p *engine.Pass, s *scene.Scene, label *scene.Label) (cover *scene.Shape, most scene.Overlap) {
	const margin = 1.25 // letters that lose less of their top or their foot still read
	if !label.Measured() || label.Clipped {
		return nil, most
	}
	tried := 0
	for shape := range s.ShapeIndex.Touching(label.Box) {
		if shape.Order < label.Order || !shape.Conceals() {
			continue
		}
		if tried++; tried > mostShapes || most.Share > whollyInside {
			break
		}
		if shape == label.Home && overflows(p, label) {
			continue // one mistake is reported once
		}
		if o := label.Overlap(shape, margin); (o.Length >= oneLetter || o.Share > whollyInside) && o.Share > most.Share {
			cover, most = shape, o
		}
	}
	return cover, most
}

func repeatedAbove(s *scene.Scene, label *scene.Label, cover *scene.Shape) bool {
	for other := range s.LabelIndex.Touching(label.Box) {
		if other.Order > cover.Order && other.Text == label.Text {
			return true
		}
	}
	return false
}

// changedByState returns the elements that a rule for a state, such as :hover, may fade or hide.
func changedByState(p *engine.Pass) map[*markup.Node]bool {
	changing := map[*markup.Node]bool{}
	for _, d := range p.Styles().All {
		if len(d.Block.Targets) > 0 || d.Block.Selectors == nil {
			continue
		}
		fades := (d.Property == "opacity" || d.Property == "fill-opacity") && len(d.Values) == 1 && d.Values[0].Number < .5
		if fades || d.Property == "display" || d.Property == "visibility" {
			for _, n := range p.Styles().WouldMatch(d.Block) {
				changing[n] = true
			}
		}
	}
	return changing
}

// seeThrough reports whether an opaque shape lets the text show after all: it blends, or gives way to the pointer.
func seeThrough(p *engine.Pass, cover *scene.Shape, changing map[*markup.Node]bool) bool {
	for n := cover.Source(); n.Name != "svg"; n = n.Parent {
		blend := css.Keyword(p.Styles().Value(n, "mix-blend-mode"))
		if changing[n] || blend != "" && blend != "normal" {
			return true
		}
	}
	return false
}
