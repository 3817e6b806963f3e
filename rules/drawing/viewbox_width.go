package drawing

import (
	"math"
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
)

// ViewBoxWidth flags a diagram that the column will scale.
var ViewBoxWidth = &engine.Rule{
	Rule: rules.Rule{
		ID:      "viewbox-width",
		Concern: rules.Drawing,
		Summary: "A diagram whose viewBox is missing or not about as wide as the column",
		Reason:  "The column scales the drawing to fit, text and all: at 680 px, 14 px in a viewBox of 1200 shows as 8.",
		Allows: "380, the width on a phone. Maps. An SVG without labels. A gauge or a small chart that has a size or a cell of " +
			"its own in an HTML widget.",
		Severity: rules.Warning,
		Impact:   rules.Guideline,
		Example: rules.Example{
			Bad:  `<svg width="100%" viewBox="0 0 400 124">` + "\n" + engine.Box(40, "Client") + "</svg>",
			Good: `<svg width="100%" viewBox="0 0 680 124">` + "\n" + engine.Box(280, "Client") + "</svg>",
		},
	},
	Advice: func(s engine.Setup) string {
		width := engine.Pixels(float64(s.Width))
		return `Start with <svg width="100%" viewBox="0 0 ` + width + ` H">. Keep the width at ` + width +
			", and centre a narrow drawing in it."
	},
	Check: checkViewBoxWidth,
}

func checkViewBoxWidth(p *engine.Pass) {
	const phoneWidth, bottomMargin = 380, 20
	column, pixels := float64(p.Width), engine.Pixels(float64(p.Width))
	for _, s := range p.Scenes() {
		width := s.View.Width()
		fits := math.Abs(width-column) <= 40 || math.Abs(width-phoneWidth) <= 10
		if len(s.Labels) == 0 || s.HasViewBox && fits || isMap(p, s) || hasOwnPlace(p, s) {
			continue
		}
		problem := engine.Problem{
			Span:    s.Root.Tag,
			Message: "the diagram has no viewBox, so it cannot follow the width of the column",
			Hint:    `write width="100%" viewBox="0 0 ` + pixels + " " + engine.Pixels(contentBottom(s)+bottomMargin) + `"`,
		}
		if s.HasViewBox {
			problem.Message = "the viewBox is " + engine.Pixels(width) + " wide, so the column shows 14 px text at " +
				engine.Pixels(14*column/width) + " px"
			problem.Hint = "lay the diagram out again for a viewBox " + pixels + " wide, with fewer nodes in a row"
			if width < column {
				centred := []string{
					geom.Format(s.View.Center().X - column/2), geom.Format(s.View.Top), pixels, geom.Format(s.View.Height()),
				}
				problem.Hint = `write viewBox="` + strings.Join(centred, " ") + `", which centres the drawing`
			}
		}
		p.Report(problem)
	}
}

func contentBottom(s *scene.Scene) (bottom float64) {
	for _, shape := range s.Shapes {
		bottom = max(bottom, shape.Box.Bottom)
	}
	for _, label := range s.Labels {
		if label.Measured() {
			bottom = max(bottom, label.Box.Bottom)
		}
	}
	return bottom
}

func isMap(p *engine.Pass, s *scene.Scene) bool {
	if p.Scripts().HasName("topojson", "geoPath") {
		return true
	}
	names := strings.Fields(strings.ToLower(s.Root.Get("id") + " " + s.Root.Get("class") + " " + s.Root.Parent.Get("id")))
	return slices.Contains(names, "map") || s.View.Width() == 900 && s.View.Height() == 560 // the guideline's own sample
}

// hasOwnPlace reports whether HTML around a small SVG, and not the column, decides how wide it shows.
func hasOwnPlace(p *engine.Pass, s *scene.Scene) bool {
	if s.HasViewBox && s.View.Width() > float64(p.Width) || p.SVGMode() {
		return false
	}
	if width := s.Root.Get("width"); width != "" && width != "100%" {
		return true
	}
	for n := s.Root; n != p.Doc.Root; n = n.Parent {
		width, display := p.Styles().Value(n, "width", "max-width"), css.Keyword(p.Styles().Value(n, "display"))
		if len(width) == 1 && width[0].Kind == css.Dimension && width[0].Number < float64(p.Width) ||
			n.Space == markup.HTML && (display == "flex" || display == "grid" || n.Name == "td") {
			return true
		}
	}
	return false
}
