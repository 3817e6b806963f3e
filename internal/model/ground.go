package model

import (
	"slices"

	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
)

// Grounds returns the colours that the widget paints behind all of its content, outermost first, in the first theme.
func (w *Widget) Grounds() []style.Paint {
	if w.grounds == nil {
		w.grounds = new(w.findGrounds())
	}
	return *w.grounds
}

func (w *Widget) findGrounds() (grounds []style.Paint) {
	if len(w.Content()) == 0 {
		return nil
	}
	grounds = append(grounds, w.Styles().Of(w.Doc.Root.Parent).Background)
	for _, n := range w.Wrappers() {
		grounds = append(grounds, w.Styles().Of(n).Background)
		for _, s := range w.Scenes() {
			if s.Root == n && len(s.Shapes) > 0 && s.Shapes[0].Box.Holds(s.View.Grow(-2, -2)) && s.Shapes[0].Opaque() {
				grounds = append(grounds, s.Shapes[0].Style.Fill)
			}
		}
	}
	return slices.DeleteFunc(grounds, func(p style.Paint) bool { return p.Kind != style.Solid || !p.Shows() })
}

// onlyChild returns the one element that is all of parent's visible content, or nil.
func (w *Widget) onlyChild(parent *markup.Node) (only *markup.Node) {
	for _, n := range parent.Children {
		if n.Blank() || n.Kind == markup.Comment || n.Metadata() || w.ForScreenReaders(n) {
			continue
		}
		if only != nil || n.Kind == markup.Text || parent.Name == "svg" {
			return nil
		}
		only = n
	}
	return only
}

func (w *Widget) isFullWidthContainer(n *markup.Node) bool {
	const narrow = 500
	width := w.Styles().Value(n, "width", "max-width")
	return n.Is("div", "section", "main", "article", "svg") && len(n.Descendants()) > 0 &&
		!(len(width) == 1 && width[0].Text == "px" && width[0].Number < narrow)
}

// Surrounds reports whether n is <body>, or a container around all of the widget's content.
func (w *Widget) Surrounds(n *markup.Node) bool {
	return n == w.Doc.Root.Parent || slices.Contains(w.Wrappers(), n)
}

// Wrappers returns the containers around all of the widget's content, outermost first.
func (w *Widget) Wrappers() []*markup.Node {
	if w.wrappers == nil {
		w.wrappers = new(w.findWrappers())
	}
	return *w.wrappers
}

func (w *Widget) findWrappers() (wrappers []*markup.Node) {
	for n := w.onlyChild(w.Doc.Root); n != nil && w.isFullWidthContainer(n); n = w.onlyChild(n) {
		wrappers = append(wrappers, n)
	}
	return wrappers
}
