package widget

import (
	"slices"
	"strings"

	"widgetlint/internal/css"
	"widgetlint/internal/markup"
	"widgetlint/internal/scene"
	"widgetlint/internal/script"
	"widgetlint/spec"
)

// Content returns the elements and texts that a reader is shown, in the order of the code.
// It goes by what each says of itself, so that no later stylesheet changes the answer.
func (w *Widget) Content() []*markup.Node {
	if w.content == nil {
		w.content = w.appendContent(make([]*markup.Node, 0, 3*len(w.Doc.Elements)/2), w.Doc.Root)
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

// ForScreenReaders reports whether n is, or is inside, an element that is kept out of sight for them.
func (w *Widget) ForScreenReaders(n *markup.Node) bool {
	for ; n != nil; n = n.Parent {
		if n.HasClass("sr-only") || n.HasClass("visually-hidden") {
			return true
		}
	}
	return false
}

// TopLevel returns the visible content that has no element of the widget around it.
func (w *Widget) TopLevel() []*markup.Node {
	return slices.DeleteFunc(slices.Clone(w.Content()), func(n *markup.Node) bool { return n.Parent != w.Doc.Root || w.ForScreenReaders(n) })
}

// SVGMode reports whether the code starts with <svg>, which claude.ai renders in a mode of its own.
func (w *Widget) SVGMode() bool {
	first := w.Doc.First()
	return first != nil && first.Name == "svg" && strings.TrimSpace(w.Code[:first.Tag.Start]) == ""
}

// UnknownRamp returns the name in a class that looks like a ramp's, but that neither host nor widget gives a meaning.
func (w *Widget) UnknownRamp(class string) string {
	pattern := w.host.Diagram
	if pattern.RampClass == "" {
		pattern = spec.AnyHost().Diagram
	}
	ramp, ok := pattern.RampIn(class)
	if !ok || w.host.RampOf(class) != "" || script.HasHole(class) || w.Styles().OwnClass(class) {
		return ""
	}
	if _, hosts := w.host.Classes[class]; hosts {
		return ""
	}
	return ramp
}
