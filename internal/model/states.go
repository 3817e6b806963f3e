package model

import (
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script/eval"
	"widgetlint/spec"
)

// Variant is a part of the page as a script leaves it. Its elements have styles, and ancestors in the widget's own tree.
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

// Variants returns the parts of the page that scripts change, as they are after loading and after each control is used.
func (w *Widget) Variants() []Variant {
	if w.variants == nil {
		w.variants = []Variant{}
		for _, state := range w.Evaluated().States {
			piece, err := markup.ParsePiece(state.Markup, w.Doc.Arena)
			if err != nil {
				continue // only what is known is judged
			}
			if root := piece.Mount(state.Element); root != nil && w.Styles().Mount(piece) {
				w.variants = append(w.variants, Variant{root, state.Theme})
			}
		}
	}
	return w.variants
}
