package model

import (
	"slices"
	"strings"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// Content returns the elements and texts that a reader is shown, in the order of the code.
// It goes by what each says of itself, so that no later stylesheet changes the answer.
func (w *Widget) Content() []*markup.Node {
	if w.content == nil {
		w.content = w.appendContent(arena.Of[*markup.Node](w.Doc.Arena).Reserve(2*len(w.Doc.Elements)), w.Doc.Root)
		if inSource := func(a, b *markup.Node) int { return a.Tag.Start - b.Tag.Start }; !slices.IsSortedFunc(w.content, inSource) {
			slices.SortStableFunc(w.content, inSource)
		}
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
	if w.Styles().MayDeclare("display") {
		for d := range w.Styles().On(n) {
			if d.Property == "display" && css.Keyword(d.Values) == "none" {
				return true
			}
		}
	}
	return n.Attr("hidden") != nil
}

// ForScreenReaders reports whether n is, or is inside, an element whose class says that it is for them.
// Unlike [style.Styles.OutOfSight], no later stylesheet changes the answer.
func (w *Widget) ForScreenReaders(n *markup.Node) bool {
	for ; n != nil; n = n.Parent {
		if n.ForScreenReaders() {
			return true
		}
	}
	return false
}

// TopLevel returns the visible content that has no element of the widget around it.
func (w *Widget) TopLevel() (top []*markup.Node) {
	for _, n := range w.Content() {
		if n.Parent == w.Doc.Root && !w.ForScreenReaders(n) {
			top = append(top, n)
		}
	}
	return top
}

// SVGMode reports whether the code starts with <svg>, which claude.ai renders in a mode of its own.
func (w *Widget) SVGMode() bool {
	first := w.Doc.First()
	return first != nil && first.Name == "svg" && strings.TrimSpace(w.Code[:first.Tag.Start]) == ""
}

// UnknownRamp returns the name in a class that looks like a ramp's, but that neither host nor widget gives a meaning.
func (w *Widget) UnknownRamp(class string) string {
	pattern := w.env.Host.Diagram
	if pattern.RampClass == "" {
		pattern = spec.AnyHost().Diagram
	}
	ramp, ok := pattern.RampIn(class)
	if !ok || w.env.Host.RampOf(class) != "" || script.HasHole(class) || w.Styles().OwnClass(class) {
		return ""
	}
	if _, hosts := w.env.Host.Class(class); hosts {
		return ""
	}
	return ramp
}

// CountsChildren reports whether a selector such as :first-child matches a child of parent by its place,
// which a <style> or a <script> among the children has a part in.
func (w *Widget) CountsChildren(parent *markup.Node) bool {
	if w.counted == nil {
		w.counted = map[*markup.Node]bool{}
		byPlace := func(t css.Test) bool { return t.Kind == css.PseudoClass && strings.HasSuffix(t.Name, "-child") }
		for _, b := range w.Styles().Sheets {
			if slices.ContainsFunc(b.Selectors,
				func(s css.Selector) bool { return slices.ContainsFunc(s.Compounds[len(s.Compounds)-1].Tests, byPlace) }) {
				for _, n := range b.Targets {
					w.counted[n.Parent] = true
				}
			}
		}
	}
	return w.counted[parent]
}

// MoveCaveat returns what to add to a hint that moves n among its siblings, so that nothing else changes.
func (w *Widget) MoveCaveat(n *markup.Node) string {
	switch {
	case w.Template():
		return ", with the template's conditions that it stands in"
	case w.CountsChildren(n.Parent):
		return ", and change the selectors that count its siblings, such as :first-child, to their -of-type form"
	}
	return ""
}

// Nearby returns n and its first descendants.
func Nearby(n *markup.Node) []*markup.Node {
	if n.Index == 0 { // a dropped <body> tag, or the root
		return nil
	}
	return n.Doc.Elements[n.Index : min(n.Last, n.Index+style.Sample)+1]
}

// HoldsText reports whether n or one of its first descendants shows words.
func HoldsText(n *markup.Node) bool { return slices.ContainsFunc(Nearby(n), (*markup.Node).OwnsWords) }
