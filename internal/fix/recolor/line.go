package recolor

import (
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// FaintArrow is the fault of an arrow that does not show in the theme with some index.
type FaintArrow struct {
	Arrow *scene.Arrow
	Mark  picture.Mark
	Theme int
}

// Remedy implements [engine.Fault]. It keeps the arrow's hue, and arrows that were painted alike change together.
func (f FaintArrow) Remedy(p *engine.Pass, problem *engine.Problem) {
	const heavilyDimmed = .7 // no colour makes up for it
	arrow, worst := f.Arrow, &f.Mark.Views[f.Theme]
	undimmed := *worst
	if undimmed.Opacity = 1; undimmed.Contrast() >= picture.FaintLine {
		problem.Hint = "remove its opacity; for a quiet arrow use a thin or a dashed line"
		return
	}
	showsSomewhere := f.Mark.Views[0].Contrast() >= picture.FaintLine || f.Mark.Views[1].Contrast() >= picture.FaintLine
	if s := replaced(p, worst.Paint.From, worst.Paint.Color); s != nil && showsSomewhere {
		s.remedy(problem)
		return
	}
	stroke, ok := visibleLine(p.Picture, &f.Mark)
	if !ok {
		problem.Hint = "give it a mid-tone that differs from what is behind it in both themes"
		return
	}
	heads := repaintHeads(p, arrow, stroke)
	if problem.Hint = "give it the stroke " + stroke; len(heads) > 0 {
		problem.Hint += ", and its head the same colour"
	}
	if worst.Opacity < heavilyDimmed {
		problem.Hint += "; remove its opacity"
	} else if arrow.Use == nil {
		problem.Fix = edit.All(heads, edit.ForcePaint(arrow.Element, arrow.Style.Stroke, "stroke", stroke))
		problem.Plan = p.Together(int(worst.Paint.Color))
	}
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
				edits = edit.All(edits, edit.ForcePaint(n, paint, [...]string{"fill", "stroke"}[i], value))
			}
		}
	}
	return edits
}

// visibleLine returns a colour for one line that keeps its hue, and shows in every theme on what is behind it now.
// It prefers a mid-tone, so that an arrow stays quieter than the text.
func visibleLine(pic *picture.Picture, m *picture.Mark) (text string, ok bool) {
	const visible = 2.5
	host, old := pic.Styles().Host, m.Views[0].Paint.Color.Opaque()
	if m.Views[0].Paint.Kind != style.Solid {
		return "", false
	}
	w := writer{host: host, themes: listOf(pic.Themes), design: spec.Light, old: old, image: pic.Image() != nil}
	gray, foreground := color.RGBA(128, 128, 128, 255), host.Foreground()
	var options []option
	if look := old.Look(); look.Chromatic() {
		base := look.Midtone()
		if ramps := host.Colors.RampsLike(old); len(ramps) > 0 {
			base = host.Colors.Middle(ramps[0]).Color
		}
		if options = w.stop(base); foreground.Name != "" {
			options = append(options, w.shades(base)...)
		}
	} else if foreground.Name == "" {
		options = w.stop(gray)
	} else {
		w.old = m.Views[0].Paint.Color // an image keeps its translucency too
		options = []option{
			w.variable(host.Nearest(gray, style.TextRole)), w.variable(host.SecondaryForeground()), w.variable(foreground),
		}
	}
	for _, o := range options {
		shows := picture.KeepsHue(old, o.colors[0])
		for i := range pic.Themes {
			view := m.Views[i]
			view.Paint.Color, view.Opacity = o.colors[i], 1
			shows = shows && !(view.Contrast() < visible)
		}
		if shows {
			return o.text, true
		}
	}
	return "", false
}

// FaintMark is the fault of a chart's mark that does not show in the theme with some index.
type FaintMark struct {
	Mark  *picture.Mark
	Theme int
}

// Remedy implements [engine.Fault].
func (f FaintMark) Remedy(p *engine.Pass, problem *engine.Problem) {
	problem.Hint = canvasHint(p, f.Mark)
}
