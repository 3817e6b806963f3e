package picture

import (
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
)

func (p *Picture) appendLabels(marks []Mark, s *scene.Scene) []Mark {
	var room [8]*scene.Shape
	for _, label := range s.Labels {
		var last *markup.Node
		for _, run := range label.Runs {
			if !label.Box.Sane() || !run.Box.Sane() || run.Element == last {
				continue
			}
			// Text whose place is not known, and a sign such as an arrow, is seen but not judged by itself.
			m := Mark{
				Kind: Text, Element: run.Element, Label: label, Words: run.Text, Latent: !label.Measured() || !markup.HasWords(run.Text),
			}
			if !m.Latent {
				last = run.Element
			}
			under := s.Under(&label.Item, run.Box.Center(), room[:0])
			for i, theme := range p.Themes {
				if c := run.In(theme); c.Shown() {
					behind := under.Backdrop(theme, p.Styles().Behind(s.Root, theme))
					m.Views[i] = View{Paint: c.Source(c.Fill), Opacity: c.FillOpacity * c.Opacity, Behind: behind, Haloed: haloed(c)}
				}
			}
			marks = append(marks, m)
		}
	}
	return marks
}

func haloed(c *style.Computed) bool {
	return c.Stroke.Kind == style.Solid && c.StrokeWidth >= 2 && color.Contrast(c.Fill.Color.Opaque(), c.Stroke.Color.Opaque()) >= Readable
}

func (p *Picture) appendShapes(marks []Mark, s *scene.Scene) []Mark {
	var room [8]*scene.Shape
	for _, shape := range s.Shapes {
		if !shape.Element.IsShape() {
			continue
		}
		at := shape.Box.Center()
		if !shape.Closed {
			at = shape.Outline.Middle()
		}
		fill := Mark{Kind: Fill, Element: shape.Element, Shape: shape}
		line := Mark{Kind: Line, Element: shape.Element, Shape: shape}
		under := s.Under(&shape.Item, at, room[:0])
		for i, theme := range p.Themes {
			c, behind := shape.In(theme), under.Backdrop(theme, p.Styles().Behind(s.Root, theme))
			fill.Views[i] = View{Paint: c.Source(c.Fill), Opacity: c.FillOpacity * c.Opacity, Behind: behind}
			line.Views[i] = View{Paint: c.Source(c.Stroke), Opacity: c.StrokeOpacity * c.Opacity, Behind: behind}
		}
		if shape.Stroked() {
			marks, fill.Outlined = append(marks, line), line.Views[0].Contrast() >= visibleEdge
		}
		if shape.Filled() && (shape.Closed || shape.Outline.Area() > 1) {
			marks = append(marks, fill)
		}
	}
	return marks
}
