package model

import (
	"slices"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/script/eval"
	"widgetlint/spec"
)

// Variant is a part of the page as a script leaves it. Its elements have ancestors in the widget's own tree.
type Variant struct {
	Root  *markup.Node
	Theme spec.Theme // the only one in which it arises, or ""
}

// Evaluated returns what the scripts can make of the page.
func (w *Widget) Evaluated() *eval.Result {
	if w.evaluated == nil {
		if w.evaluated = new(eval.Result); len(w.Scripts().All) > 0 && !w.Unfinished {
			w.evaluated = eval.States(w.Doc, w.Scripts(), w.Styles())
		}
	}
	return w.evaluated
}

// ScriptsCutShort reports whether the scripts have been evaluated, and were too long for that.
func (w *Widget) ScriptsCutShort() bool { return w.evaluated != nil && w.evaluated.CutShort }

// ScriptStates returns the parts of the page that scripts change, as they are after loading and after each control is used.
// Their elements may have no styles yet.
func (w *Widget) ScriptStates() []Variant {
	if w.states == nil {
		w.states = []Variant{}
		for _, state := range w.Evaluated().States {
			if root := w.parseInPlaceOf(state.Element, state.Markup); root != nil {
				w.states = append(w.states, Variant{root, state.Theme})
			}
		}
	}
	return w.states
}

// Variants returns the [Widget.ScriptStates] with their styles, and elements with the classes that scripts may give them.
func (w *Widget) Variants() []Variant {
	if w.variants == nil {
		w.variants = []Variant{}
		for _, state := range w.ScriptStates() {
			if w.Styles().Mount(state.Root.Doc) {
				w.variants = append(w.variants, state)
			}
		}
		w.addSwitched()
	}
	return w.variants
}

// Built returns the children that the widget's own elements have once scripts have filled them.
// The new ones have styles, and belong to pieces. Each call works them out anew.
func (w *Widget) Built() map[*markup.Node][]*markup.Node {
	if w.Unfinished || !w.buildsContent() {
		return nil
	}
	built := map[*markup.Node][]*markup.Node{}
	for _, content := range eval.Contents(w.Doc, w.Scripts(), w.Styles()) {
		switch root := w.parseInPlaceOf(content.Element, content.Markup); {
		case root == nil || !w.Styles().Mount(root.Doc):
		case content.Appended:
			built[content.Element] = slices.Concat(content.Element.Children, root.Children)
		default:
			built[content.Element] = root.Children
		}
	}
	return built
}

func (w *Widget) buildsContent() bool {
	return w.Scripts().HasName("innerHTML", "textContent", "innerText", "insertAdjacentHTML", "createElement")
}

// parseInPlaceOf parses what an element has become. It returns nil if it cannot: only what is known is judged.
func (w *Widget) parseInPlaceOf(n *markup.Node, source span.Text) *markup.Node {
	piece, err := markup.ParsePiece(source, w.Doc.Arena)
	if err != nil {
		return nil
	}
	return piece.Mount(n)
}

// addSwitched gives the classes that scripts add to unknown elements to one that a rule expects them on:
// "right" goes to an .option if there is a rule for ".option.right".
func (w *Widget) addSwitched() {
	const largest = 32 // elements in one that is switched
	if len(w.Evaluated().Switched) == 0 {
		return
	}
	first := map[string]*markup.Node{} // with each class; the plainer the better
	note := func(elements []*markup.Node) {
		for _, n := range elements {
			for _, class := range n.Classes {
				if old := first[class]; (old == nil || len(n.Classes) < len(old.Classes)) && n.Space == markup.HTML && HoldsText(n) {
					first[class] = n
				}
			}
		}
	}
	note(w.Doc.Written())
	for _, v := range w.variants {
		if v.Theme == "" {
			note(v.Root.Doc.Written())
		}
	}
	for _, classes := range w.Evaluated().Switched {
		n := first[w.classBeside(classes)]
		if n != nil && len(n.Descendants()) < largest && !slices.ContainsFunc(classes, script.HasHole) {
			if switched := n.WithClasses(classes); w.Styles().Mount(switched.Doc) {
				w.variants = append(w.variants, Variant{Root: switched})
			}
		}
	}
}

// classBeside returns the one other class that selectors put next to the last of classes, or "".
func (w *Widget) classBeside(classes []string) (beside string) {
	for _, b := range w.Styles().Sheets {
		for _, s := range b.Selectors {
			for _, c := range s.Compounds {
				twoClasses := len(c.Tests) == 2 && c.Tests[0].Kind == css.Class && c.Tests[1].Kind == css.Class
				if !twoClasses || c.Tests[1].Name != classes[len(classes)-1] {
					continue
				}
				if name := c.Tests[0].Name; slices.Contains(classes, name) {
					return name
				} else if beside != "" && beside != name {
					return ""
				}
				beside = c.Tests[0].Name
			}
		}
	}
	return beside
}
