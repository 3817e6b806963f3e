package text

import (
	"iter"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/markup"
)

// texts yields the text nodes that a reader sees, in the widget's own markup.
func texts(p *engine.Pass) iter.Seq[*markup.Node] {
	return func(yield func(*markup.Node) bool) {
		for _, parent := range p.Doc.Elements {
			if parent.Metadata() {
				continue
			}
			for _, n := range parent.Children {
				if n.Kind == markup.Text && !n.Blank() && !yield(n) {
					return
				}
			}
		}
	}
}

// inCode reports whether a text is a sample of code, of keys or of a program's output.
func inCode(text *markup.Node) bool { return text.Parent.Closest("code", "pre", "kbd", "samp") != nil }
