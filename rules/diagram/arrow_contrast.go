package diagram

import (
	"fmt"
	"math"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/recolor"
	"widgetlint/internal/model"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
)

const levelArrow = `<line x1="160" y1="62" x2="278" y2="62" marker-end="url(#arrow)" `

// ArrowContrast flags an arrow that cannot be seen in one of the themes.
var ArrowContrast = &engine.Rule{
	Rule: rules.Rule{
		ID:      "arrow-contrast",
		Concern: rules.Diagram,
		Summary: "An arrow under 1.25:1 (an error) or 1.5:1 (a warning) against what is behind it, in either theme",
		Reason:  "Without its arrows a diagram is a set of loose boxes.",
		Allows: "Lines without a head. An arrow over what cannot be known, or that a script or an animation lights up. " +
			"A dimmed arrow is at most a warning. The art module.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example:  engine.Drawn(twoNodes+levelArrow+`stroke="#04342C"/>`, twoNodes+levelArrow+`stroke="#1D9E75"/>`),
	},
	Needs: model.Places,
	Advice: engine.Say("Draw arrows in a text colour or a mid-tone: " +
		"border colours and very pale or dark shades vanish in one theme."),
	Check: checkArrowContrast,
}

func checkArrowContrast(p *engine.Pass) {
	for _, s := range p.Diagrams() {
		arrows := s.Arrows()
		for i := range arrows {
			arrow := &arrows[i]
			mark := lineAt(p, s, arrow, .5)
			theme := faintestTheme(&mark)
			view := &mark.Views[theme]
			ratio := view.Contrast()
			if !(ratio < picture.FaintLine) || !faintThroughout(p, s, arrow, theme) {
				continue
			}
			const band = 4 // a line of this width shows at a lower contrast, as a fill does
			dimmed, mild := view.Opacity <= .95, ratio >= picture.InvisibleLine
			if mild && arrow.Style.StrokeWidth*arrow.Matrix.Zoom() >= band || dimmed && p.Scripted(arrow.Element) {
				continue
			}
			problem := engine.Problem{Span: arrow.Source().Tag, WarnOnly: dimmed || mild, Fault: recolor.FaintArrow{Arrow: arrow, Mark: mark, Theme: theme}}
			problem.Message = fmt.Sprintf("arrow has a contrast of %.2f:1 in the %s theme: %s on %s", math.Floor(100*ratio)/100,
				p.Themes[theme], view.Color(), view.Behind.Color)
			p.ReportUnless(p.MayVary(arrow.Source()), problem)
		}
	}
}

// lineAt returns how an arrow looks at a share of its way.
func lineAt(p *engine.Pass, s *scene.Scene, arrow *scene.Arrow, share float64) picture.Mark {
	mark := picture.Mark{Kind: picture.Line, Element: arrow.Element, Shape: arrow.Shape}
	under := s.UnderLine(arrow.Shape, arrow.Outline().At(share))
	for i, theme := range p.Themes {
		if c := arrow.In(theme); c.Shown() {
			behind := under.Backdrop(theme, p.Styles().Behind(s.Root, theme))
			mark.Views[i] = picture.View{Paint: c.Source(c.Stroke), Opacity: c.StrokeOpacity * c.Opacity, Behind: behind}
		}
	}
	return mark
}

func faintestTheme(m *picture.Mark) int {
	if first := m.Views[0].Contrast(); math.IsNaN(first) || m.Views[1].Contrast() < first {
		return 1
	}
	return 0
}

// faintThroughout tells a faint arrow from one whose middle passes over something of its own colour.
func faintThroughout(p *engine.Pass, s *scene.Scene, arrow *scene.Arrow, theme int) bool {
	faint := 0
	for _, share := range []float64{.1, .3, .7, .9} {
		if mark := lineAt(p, s, arrow, share); mark.Views[theme].Contrast() < picture.FaintLine {
			faint++
		}
	}
	return faint >= 2
}
