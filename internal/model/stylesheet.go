package model

import (
	"slices"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
)

// LoadsStylesheet reports whether the widget links or imports a stylesheet, other than a font's, whose rules are not known.
func (w *Widget) LoadsStylesheet() bool {
	return w.LinksStylesheetIn(span.Span{End: len(w.Code)}) || slices.ContainsFunc(w.Styles().AtRules, func(r style.AtRule) bool {
		return r.At == "import" && len(r.Prelude) > 0 && hasRules(r.Block.Source.Value[r.Prelude[0].Start:r.Prelude[0].End])
	})
}

// LinksStylesheetIn reports whether a part of the code has a <link> to such a stylesheet.
func (w *Widget) LinksStylesheetIn(part span.Span) bool {
	return slices.ContainsFunc(w.Doc.ByName("link"), func(n *markup.Node) bool {
		return part.Contains(n.Tag) && strings.Contains(strings.ToLower(n.Get("rel")), "stylesheet") && hasRules(n.Get("href"))
	})
}

func hasRules(address string) bool {
	return !strings.Contains(address, "font") && !strings.Contains(address, "icons")
}

// Spells reports whether the code holds one of some lower-case words, in any letter case and in any place.
func (w *Widget) Spells(words ...string) bool {
	code := strings.ToLower(w.Code)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(code, word) })
}
