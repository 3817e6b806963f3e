package model

import (
	"slices"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
)

// A weight or a shadow may be all that shows which control has the focus or is selected. Then a fix must put another sign in its place.

var stateWords = []string{
	"active", "on", "selected", "sel", "current", "cur", "checked", "pressed", "chosen", "focused", "highlight", "highlighted",
}

// State is what a rule's selectors ask of an element beyond what it always is.
type State uint8

// The states.
const (
	Resting State = iota
	Selected
	Focused
)

// StateOf returns the state that a declaration is for.
func (w *Widget) StateOf(d style.Declaration) (strongest State) {
	if d.Block.Origin == style.Scripted {
		return Selected
	}
	for _, s := range d.Block.Selectors {
		strongest = max(strongest, w.stateIn(s, 0))
	}
	return strongest
}

func (w *Widget) stateIn(s css.Selector, depth int) (strongest State) {
	const deepest = 4 // of nested rules
	for _, c := range s.Compounds {
		for _, t := range c.Tests {
			switch {
			case t.Kind == css.PseudoClass && strings.HasPrefix(t.Name, "focus"):
				return Focused
			case t.Kind == css.PseudoClass && (t.Name == "checked" || t.Name == "target"),
				(t.Kind == css.Class || t.Kind == css.Attribute) && hasStateWord(t.Name),
				t.Kind == css.Class && w.isSwitched(t.Name):
				strongest = max(strongest, Selected)
			case t.Name == "is" && depth < deepest:
				for _, inner := range t.Args[:min(len(t.Args), deepest)] {
					strongest = max(strongest, w.stateIn(inner, depth+1))
				}
			}
		}
	}
	return strongest
}

func hasStateWord(name string) bool {
	return slices.Contains(stateWords, strings.ToLower(name[strings.LastIndexAny(name, "-_")+1:]))
}

// isSwitched reports whether a script adds a class to elements that are there already.
func (w *Widget) isSwitched(class string) bool {
	lists := w.Scripts().Classes
	return slices.ContainsFunc(lists[:min(len(lists), style.Sample)], func(list span.Text) bool { return list.Value == class })
}

// HasOtherSign reports whether d's rule also shows its state by a colour, a line or a size.
func HasOtherSign(d style.Declaration) bool {
	for _, other := range d.Neighbours() {
		switch family, _, _ := strings.Cut(other.Property, "-"); family {
		case "color", "background", "fill", "stroke", "opacity", "transform", "scale":
			return true
		case "border", "outline":
			if style.DrawsLine(other.Values) && !strings.HasSuffix(other.Property, "radius") &&
				!strings.HasSuffix(other.Property, "offset") {
				return true
			}
		}
	}
	return d.SetsAlso("text-decoration")
}

// WouldApply returns the elements that a state's rule is for: those that have the state now, or else their kin that lack it.
func (w *Widget) WouldApply(d style.Declaration) []*markup.Node {
	if reach := w.Styles().Reach(d); len(reach) > 0 || len(d.Block.Selectors) == 0 {
		return reach
	}
	subject := d.Block.Selectors[0].Compounds[len(d.Block.Selectors[0].Compounds)-1]
	subject.Tests = slices.DeleteFunc(slices.Clone(subject.Tests), func(t css.Test) bool {
		return t.Kind != css.Class || hasStateWord(t.Name) || w.isSwitched(t.Name)
	})
	if subject.Type == "" && len(subject.Tests) == 0 {
		return nil
	}
	return w.Styles().WouldMatch(&style.Block{Selectors: []css.Selector{{Compounds: []css.Compound{subject}}}})
}
