package diagram

import (
	"fmt"
	"math"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/recolor"
	"widgetlint/internal/fix/repair"
	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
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

// Contrast ratios of a line.
const (
	invisibleLine = 1.25
	faintLine     = 1.5
)

func checkArrowContrast(p *engine.Pass) {
	groups := map[color.Color]int{} // arrows that were painted alike change together
	for _, s := range p.Diagrams() {
		arrows := s.Arrows()
		for i := range arrows {
			arrow := &arrows[i]
			mark := lineAt(p, s, arrow, .5)
			theme := faintestTheme(&mark)
			view := &mark.Views[theme]
			ratio := view.Contrast()
			if !(ratio < faintLine) || !faintThroughout(p, s, arrow, theme) {
				continue
			}
			const band = 4 // a line of this width shows at a lower contrast, as a fill does
			dimmed, mild := view.Opacity <= .95, ratio >= invisibleLine
			if mild && arrow.Style.StrokeWidth*arrow.Matrix.Zoom() >= band || dimmed && p.Scripted(arrow.Element) {
				continue
			}
			problem := strengthen(p, arrow, &mark, view)
			problem.Span, problem.WarnOnly = arrow.Source().Tag, dimmed || mild
			problem.Message = fmt.Sprintf("arrow has a contrast of %.2f:1 in the %s theme: %s on %s", math.Floor(100*ratio)/100,
				p.Themes[theme], view.Color(), view.Behind.Color)
			if groups[view.Paint.Color] == 0 {
				groups[view.Paint.Color] = len(groups) + 1
			}
			problem.Group = groups[view.Paint.Color]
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
		if mark := lineAt(p, s, arrow, share); mark.Views[theme].Contrast() < faintLine {
			faint++
		}
	}
	return faint >= 2
}

// strengthen says how to make an arrow show in every theme, without changing its hue.
func strengthen(p *engine.Pass, arrow *scene.Arrow, mark *picture.Mark, worst *picture.View) engine.Problem {
	undimmed := *worst
	if undimmed.Opacity = 1; undimmed.Contrast() >= faintLine {
		return engine.Problem{Hint: "remove its opacity; for a quiet arrow use a thin or a dashed line"}
	}
	if hint, ok := p.Recoloring.Replacement(worst.Paint.From, worst.Paint.Color); ok && showsInSomeTheme(mark) {
		return engine.Problem{Hint: hint} // no-hardcoded-color carries the fix
	}
	stroke, ok := recolor.VisibleLine(p.Picture, mark)
	if !ok {
		return engine.Problem{Hint: "give it a mid-tone that differs from what is behind it in both themes"}
	}
	heads := repaintHeads(p, arrow, stroke)
	problem := engine.Problem{Hint: "give it the stroke " + stroke}
	if len(heads) > 0 {
		problem.Hint += ", and its head the same colour"
	}
	const heavilyDimmed = .7 // no colour makes up for it
	if worst.Opacity < heavilyDimmed {
		problem.Hint += "; remove its opacity"
	} else if arrow.Use == nil {
		problem.Fix = edit.All(heads, repair.ForcePaint(arrow.Element, arrow.Style.Stroke, "stroke", stroke))
	}
	return problem
}

func showsInSomeTheme(m *picture.Mark) bool {
	return m.Views[0].Contrast() >= faintLine || m.Views[1].Contrast() >= faintLine
}

// repaintHeads gives a new colour to those parts of an arrow's heads that were painted like its line.
func repaintHeads(p *engine.Pass, arrow *scene.Arrow, value string) edit.Edits {
	parts := slices.Concat(arrow.MarkerShapes(p.Styles(), 0), arrow.MarkerShapes(p.Styles(), 1))
	if arrow.DrawnHead != nil {
		parts = append(parts, arrow.DrawnHead.Element)
	}
	edits := edit.Nothing
	for _, n := range parts {
		look := p.Styles().Of(n)
		for i, paint := range []style.Paint{look.Fill, look.Stroke} {
			if paint.Kind == style.Solid && color.Gap(paint.Color, arrow.Style.Stroke.Color) <= picture.SameColor {
				edits = edit.All(edits, repair.ForcePaint(n, paint, [...]string{"fill", "stroke"}[i], value))
			}
		}
	}
	return edits
}
