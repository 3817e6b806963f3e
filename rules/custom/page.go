package custom

import (
	"maps"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/script/eval"
	"widgetlint/spec"
)

// page is every element that a widget shows at some time. All custom rules share it.
type page struct {
	elements []element
	// filled has the children of the widget's own elements once scripts have filled them. Unlike a state, it is exact.
	filled map[*markup.Node][]*markup.Node
}

type element struct {
	*markup.Node
	origin origin
	theme  spec.Theme // the only one in which it arises, or ""
}

// origin says how an element is known.
type origin uint8

const (
	written origin = iota
	// changed is a copy of a written element, as a script leaves it. It may lack some of the content.
	changed
	// placed is built by a script, in a place that is known.
	placed
	// loose is in a script's string that was not followed onto the page.
	loose
)

var pageOf = engine.NewAnalysis(func(p *engine.Pass) *page {
	pg, known := &page{filled: p.Built()}, map[int]origin{} // by the offset of the start tag
	add := func(nodes []*markup.Node, o origin, theme spec.Theme) {
		for _, n := range nodes {
			e := element{n, o, theme}
			switch first, seen := known[n.Tag.Start]; {
			case n.Implied, o == placed && isStandIn(n), o == loose && seen && first != loose:
				continue
			case !seen:
				known[n.Tag.Start] = o
			case first == written && o == placed:
				e.origin = changed
			}
			pg.elements = append(pg.elements, e)
		}
	}
	add(p.Doc.Written(), written, "")
	for _, n := range p.Doc.Written() {
		if children := pg.filled[n]; len(children) > 0 && children[len(children)-1].Doc.Piece {
			add(children[len(children)-1].Parent.Subtree(), placed, "")
		}
	}
	for _, v := range p.Variants() {
		add(v.Root.Subtree(), placed, v.Theme)
	}
	for _, piece := range p.Scripts().Markup {
		add(piece.Written(), loose, "")
	}
	return pg
})

// isStandIn reports whether an element of a state only stands for what a canvas or a library draws.
func isStandIn(n *markup.Node) bool {
	return n.Space == markup.SVG && (n.Closest("canvas") != nil || n.Attr(eval.PartAttribute) != nil)
}

// part is what an element draws in a diagram.
type part struct {
	name   string // of its pseudo-class
	copies int    // more than one through <use>
	labels []*scene.Label
}

var partsOf = engine.NewAnalysis(func(p *engine.Pass) map[*markup.Node]part {
	parts := map[*markup.Node]part{}
	for _, s := range slices.Backward(p.Diagrams()) { // a group that moves has a scene of its own, which repeats the items
		inScene := map[*markup.Node]part{}
		add := func(n *markup.Node, name string, labels []*scene.Label) {
			inScene[n] = part{name, inScene[n].copies + 1, labels}
		}
		for _, shape := range s.Shapes {
			switch shape.Role {
			case scene.Node:
				add(shape.Element, "node", shape.Labels)
			case scene.Container:
				add(shape.Element, "container", shape.Labels)
			}
		}
		for _, arrow := range s.Arrows() {
			add(arrow.Element, "arrow", nil)
		}
		for _, label := range s.Labels {
			add(label.Element, "label", nil)
		}
		maps.Copy(parts, inScene)
	}
	return parts
})
