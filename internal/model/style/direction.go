package style

import (
	"strings"
	"unicode"

	"widgetlint/internal/model/markup"
)

// writtenDirection reads the dir attribute, which only HTML elements have. It reports false if n inherits its direction.
// https://html.spec.whatwg.org/multipage/dom.html#the-dir-attribute
func writtenDirection(n *markup.Node) (rightToLeft, ok bool) {
	dir := n.Attr("dir")
	if dir == nil || n.Space != markup.HTML {
		return false, false
	}
	switch strings.ToLower(dir.Value.Value) {
	case "ltr":
		return false, true
	case "rtl":
		return true, true
	case "auto":
		return unicode.In(firstLetter(n), unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko), true
	}
	return false, false
}

// firstLetter returns the letter that decides dir="auto", or 0.
func firstLetter(n *markup.Node) rune {
	for _, r := range n.Data.Value {
		if unicode.IsLetter(r) {
			return r
		}
	}
	for _, child := range n.Children {
		if child.Kind == markup.Comment || child.Is("bdi", "script", "style", "textarea") ||
			child.Space == markup.HTML && child.Attr("dir") != nil {
			continue
		}
		if r := firstLetter(child); r != 0 {
			return r
		}
	}
	return 0
}
