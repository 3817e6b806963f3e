package recolor

import (
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// VisibleLine returns a colour for one line that keeps its hue, and shows in every theme on what is behind it now.
// It prefers a mid-tone, so that an arrow stays quieter than the text.
func VisibleLine(pic *picture.Picture, m *picture.Mark) (text string, ok bool) {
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
