package picture

import (
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
)

// behind returns what is behind a whole scene in each theme.
func (p *Picture) behind(s *scene.Scene) (pages [2]style.Backdrop) {
	for i, theme := range p.Themes {
		pages[i] = p.Styles().Behind(s.Root, theme)
	}
	return pages
}

func (p *Picture) appendLabels(marks []Mark, s *scene.Scene) []Mark {
	pages := p.behind(s)
	for _, label := range s.Labels {
		var last *markup.Node
		for r := range label.Runs {
			run := &label.Runs[r]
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
			under := s.Under(&label.Item, run.Box.Center())
			for i, theme := range p.Themes {
				if c := run.In(theme); c.Shown() {
					m.Views[i] = labelView(c, c.Opacity, under.Backdrop(theme, pages[i]))
				}
			}
			marks = append(marks, m)
		}
	}
	return marks
}

func labelView(c *style.Computed, opacity float64, behind style.Backdrop) View {
	haloed := c.Stroke.Kind == style.Solid && c.StrokeWidth >= 2 && color.Contrast(c.Fill.Color.Opaque(), c.Stroke.Color.Opaque()) >= Readable
	return View{Paint: c.Source(c.Fill), Opacity: c.FillOpacity * opacity, Behind: behind, Haloed: haloed}
}

func (p *Picture) appendShapes(marks []Mark, s *scene.Scene) []Mark {
	pages := p.behind(s)
	for _, shape := range s.Shapes {
		stroked, filled := shape.Stroked(), shape.Filled() && (shape.Closed || shape.Outline().Area() > 1)
		if !shape.Element.IsShape() || !stroked && !filled {
			continue
		}
		at := shape.Box.Center()
		if !shape.Closed {
			at = shape.Outline().Middle()
		}
		m, under := Mark{Element: shape.Element, Shape: shape}, s.Under(&shape.Item, at)
		for i, theme := range p.Themes {
			m.Views[i].Behind = under.Backdrop(theme, pages[i])
		}
		if stroked {
			m.Kind, m.Outlined = Line, filled
			for i, theme := range p.Themes {
				c := shape.In(theme)
				m.Views[i].Paint, m.Views[i].Opacity = c.Source(c.Stroke), c.StrokeOpacity*c.Opacity
			}
			marks = append(marks, m)
		}
		if filled {
			m.Kind, m.Outlined = Fill, stroked && m.Views[0].Contrast() >= visibleEdge || shape.Box.Holds(s.View.Grow(-2, -2))
			for i, theme := range p.Themes {
				c := shape.In(theme)
				m.Views[i].Paint, m.Views[i].Opacity = c.Source(c.Fill), c.FillOpacity*c.Opacity
			}
			marks = append(marks, m)
		}
	}
	return marks
}
