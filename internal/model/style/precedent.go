package style

import (
	"slices"

	"widgetlint/internal/model/markup"
)

// precedent is a style that has been worked out. Elements that are styled alike, under parents that are, copy it.
type precedent struct {
	node          *markup.Node
	entries       []entry
	style, parent *Computed
	child, older  *precedent // the latest one under it, and the one before it under its parent's
}

// compute is [computer.cascade], unless a recent precedent has the answer.
func (c *computer) compute(n *markup.Node, entries []entry, parent, other *Computed) *Computed {
	const mostTried = 16
	above := parent.precedent
	_, directed := writtenDirection(n)
	reusable := above != nil && !directed
	if reusable {
		for p, tried := above.child, 0; p != nil && tried < mostTried; p, tried = p.older, tried+1 {
			if slices.EqualFunc(p.entries, entries, declaresSame) && p.node.Name == n.Name && p.node.Space == n.Space &&
				(p.node.Doc == n.Doc || !p.style.Reshaped) { // a clip path is looked up in its own document
				if p.parent == parent && slices.Equal(p.entries, entries) && !slices.ContainsFunc(entries, setsPosition) {
					return p.style // with its backdrop, on which only a positioned element's neighbours have a bearing
				}
				return p.adapt(c.results.Copy(p.style), entries, parent)
			}
		}
	}
	style := c.cascade(n, entries, parent, other)
	style.precedent = c.precedents.Copy(&precedent{node: n, entries: entries, style: style, parent: parent})
	if reusable && style.variables == parent.variables {
		style.precedent.older, above.child = above.child, style.precedent
	}
	return style
}

func setsPosition(e entry) bool { return e.Property == "position" }

// declaresSame holds for one rule, and for attributes with the same text, which share what is parsed from it.
func declaresSame(a, b entry) bool {
	return a.Declaration.Declaration == b.Declaration.Declaration && a.themes == b.themes
}

// adapt makes a copy of p's style name another element's declarations, and its parent's, as the sources of its paints.
func (p *precedent) adapt(style *Computed, entries []entry, parent *Computed) *Computed {
	source := func(from *Declaration, inherited, instead Declaration) {
		if i := slices.IndexFunc(p.entries, func(e entry) bool { return e.Declaration == *from }); i >= 0 {
			*from = entries[i].Declaration
		} else if *from == inherited {
			*from = instead
		}
	}
	source(&style.Color.From, p.parent.Color.From, parent.Color.From)
	source(&style.Fill.From, p.parent.Fill.From, parent.Fill.From)
	source(&style.Stroke.From, p.parent.Stroke.From, parent.Stroke.From)
	source(&style.Background.From, p.parent.Background.From, parent.Background.From)
	style.backdrop = nil
	return style
}
