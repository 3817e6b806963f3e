package widget

import (
	"slices"

	"widgetlint/internal/css"
	"widgetlint/internal/markup"
	"widgetlint/internal/scene"
)

// Content returns the elements and texts that a reader is shown, in the order of the code.
// It goes by what each says of itself, so that no later stylesheet changes the answer.
func (w *Widget) Content() []*markup.Node {
	if w.content == nil {
		w.content = w.appendContent([]*markup.Node{}, w.Doc.Root)
		slices.SortStableFunc(w.content, func(a, b *markup.Node) int { return a.Tag.Start - b.Tag.Start })
	}
	return w.content
}

func (w *Widget) appendContent(list []*markup.Node, parent *markup.Node) []*markup.Node {
	for _, n := range parent.Children {
		switch {
		case n.Kind == markup.Text && !n.Blank() && (parent.Space != markup.SVG || parent.Closest("text", "foreignobject") != nil):
			list = append(list, n)
		case n.Kind != markup.Element || n.Metadata() || w.hidesItself(n):
		case n.Space == markup.SVG && !scene.Drawable(n):
		case n.Implied:
			list = w.appendContent(list, n)
		default:
			list = w.appendContent(append(list, n), n)
		}
	}
	return list
}

func (w *Widget) hidesItself(n *markup.Node) bool {
	for d := range w.Styles().On(n) {
		if d.Property == "display" && css.Keyword(d.Values) == "none" {
			return true
		}
	}
	return n.Attr("hidden") != nil
}
