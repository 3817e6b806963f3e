package layout

import (
	"widgetlint/internal/model/markup"
)

// scripted is what a widget's scripts may do to its widths.
type scripted struct {
	setsSizes   bool // they set a property that changes a width
	drawsCharts bool // Chart.js fits each canvas to its parent
	sizesCanvas bool // they, or a library, set the size of a canvas
}

// readScripts walks the tokens once.
func (b *builder) readScripts() {
	for _, s := range b.Scripts.All {
		for i := range s.Tokens {
			switch s.Tokens[i].Text {
			case "width", "minWidth", "maxWidth", "gridTemplateColumns", "flexWrap", "flexDirection", "overflow", "overflowX",
				"transform", "zoom", "fontSize", "marginLeft":
				b.setsSizes = b.setsSizes || s.Reads(i-2, "style", ".")
				b.sizesCanvas = b.sizesCanvas || s.IsMember(i) && s.Reads(i, "width", "=")
			case "innerWidth", "scrollLeft", "scrollBy":
				b.setsSizes = true
			case "setSize":
				b.sizesCanvas = true
			case "Chart":
				b.drawsCharts = true
			}
		}
	}
	b.sizesCanvas = b.sizesCanvas || b.setsSizes
}

// childrenOf returns what n holds once scripts have filled it.
func (b *builder) childrenOf(n *markup.Node) []*markup.Node {
	if children, isBuilt := b.Built[n]; isBuilt {
		return children
	}
	return n.Children
}

// resizes reports whether a script may give a box another width.
func (b *builder) resizes(box *Box) bool {
	if box.Node.Name == "canvas" && b.sizesCanvas && !b.drawsCharts {
		return true
	}
	return b.setsSizes && b.Scripts.NamesElement(box.Node)
}
