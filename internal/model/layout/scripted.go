package layout

import (
	"slices"

	"widgetlint/internal/model/markup"
)

// scripted is what a widget's scripts may do to its widths.
type scripted struct {
	setsSizes   bool // they set a property that changes a width
	drawsCharts bool // Chart.js fits each canvas to its parent
	sizesCanvas bool // they, or a library, set the size of a canvas
}

func (b *builder) readScripts() {
	uses := func(names ...string) bool {
		for range b.Scripts.Names(names...) {
			return true
		}
		return false
	}
	for s, i := range b.Scripts.Names("width", "minWidth", "maxWidth", "gridTemplateColumns", "flexWrap", "flexDirection",
		"overflow", "overflowX", "transform", "zoom", "fontSize", "marginLeft") {
		if s.Reads(i-2, "style", ".") {
			b.setsSizes = true
		} else if s.IsMember(i) && s.Reads(i, "width", "=") {
			b.sizesCanvas = true
		}
	}
	b.setsSizes = b.setsSizes || uses("innerWidth", "scrollLeft", "scrollBy")
	b.drawsCharts = uses("Chart")
	b.sizesCanvas = b.sizesCanvas || b.setsSizes || uses("setSize")
}

// named reports whether a script names n by its id or by one of its classes.
func (b *builder) named(n *markup.Node) bool {
	return len(b.Scripts.All) > 0 && (b.Scripts.Mentions(n.Get("id")) || slices.ContainsFunc(n.Classes, b.Scripts.Mentions))
}

// resizes reports whether a script may give a box another width.
func (b *builder) resizes(box *Box) bool {
	if box.Node.Name == "canvas" && b.sizesCanvas && !b.drawsCharts {
		return true
	}
	return b.setsSizes && b.named(box.Node)
}
