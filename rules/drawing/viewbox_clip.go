package drawing

import (
	"fmt"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/relayout"
	"widgetlint/internal/model"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
	"widgetlint/spec"
)

// ViewBoxClip flags what the viewBox cuts off.
var ViewBoxClip = &engine.Rule{
	Rule: rules.Rule{
		ID:       "viewbox-clip",
		Concern:  rules.Drawing,
		Summary:  "A node or a label that the viewBox cuts off",
		Reason:   "What lies outside the viewBox is not drawn, and nothing tells the reader so.",
		Allows:   "Unlabelled shapes that bleed off the edge. Anything with a clip path, or that an animation moves.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.SafeFix,
		Example: engine.Drawn(`<text class="ts" x="50" y="40" text-anchor="end">Retries exhausted</text>`,
			`<text class="ts" x="150" y="40" text-anchor="end">Retries exhausted</text>`),
	},
	Needs: model.Places,
	Advice: engine.Say("Keep everything inside the viewBox: its height is the lowest edge plus 20, " +
		"and text anchored at its end grows to the left."),
	Check: checkClipping,
}

func checkClipping(p *engine.Pass) {
	for _, s := range p.Scenes() {
		if !s.HasViewBox || css.Keyword(p.Styles().Value(s.Root, "overflow")) == "visible" {
			continue
		}
		check := func(item *scene.Item, what string, name string, box geom.Box, slack float64) {
			past := box.Beyond(s.View)
			for _, side := range []geom.Heading{geom.East, geom.West, geom.North, geom.South} {
				if sideways := side == geom.East || side == geom.West; item.Clipped || past[side] <= 1.5 ||
					sideways && past[side] <= slack {
					continue
				}
				p.Report(engine.Problem{
					Span: item.Source().Tag, Subject: name,
					Message: fmt.Sprintf("%s %s reaches %s px past the %s edge of the viewBox", what, engine.Quote(name),
						engine.Pixels(past[side]), engine.Edge(side)),
					Fault: relayout.Clipped{Scene: s, Item: item, Box: box, Side: side},
				})
				return
			}
		}
		for _, node := range s.Nodes {
			if p.Module != spec.ModuleArt {
				check(&node.Item, "node", node.Name(), node.Box, 0)
			}
		}
		for _, label := range s.Labels {
			if label.Measured() {
				letters := label.LetterBounds()
				check(&label.Item, "label", label.Text, letters, scene.FontSlack(letters.Width()))
			}
		}
	}
}
