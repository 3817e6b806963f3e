package model

import (
	"slices"
	"strings"

	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
)

// LoadsStylesheet reports whether the widget links or imports a stylesheet, other than a font's, whose rules are not known.
func (w *Widget) LoadsStylesheet() bool {
	hasRules := func(address string) bool {
		return !strings.Contains(address, "font") && !strings.Contains(address, "icons")
	}
	return slices.ContainsFunc(w.Doc.Elements, func(n *markup.Node) bool {
		return n.Name == "link" && strings.Contains(strings.ToLower(n.Get("rel")), "stylesheet") && hasRules(n.Get("href"))
	}) || slices.ContainsFunc(w.Styles().AtRules, func(r style.AtRule) bool {
		return r.At == "import" && len(r.Prelude) > 0 && hasRules(r.Block.Source.Value[r.Prelude[0].Start:r.Prelude[0].End])
	})
}

// Spells reports whether the code holds one of some lower-case words, in any letter case and in any place.
func (w *Widget) Spells(words ...string) bool {
	code := strings.ToLower(w.Code)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(code, word) })
}
