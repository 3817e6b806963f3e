package relayout

import (
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/graph"
	"widgetlint/internal/model/scene"
	"widgetlint/spec"
)

// pin fixes what the gate does not let move. In a drawing that cannot be rearranged, only labels and arrows are left free.
func (l *layout) pin() {
	rigid := l.gate.Rearrange(l.Scene, l.isPicture()) != ""
	for _, p := range l.parts {
		p.pinned = l.gate.Move(p.Item) != "" || rigid && !p.isText() || l.isBar(p.Part)
	}
	for _, ln := range l.lines {
		ln.pinned = l.gate.Move(&ln.Item) != "" || ln.Use != nil || rigid && ln.Role != scene.Connector
		l.pinCallout(ln)
	}
}

// pinCallout keeps an arrow that ends in a large text, and that text. It points at a part of it, as at a symbol in a formula.
func (l *layout) pinCallout(ln *line) {
	const large = 28
	for i, tip := range ln.Outline().Ends() {
		for _, p := range l.parts {
			if ln.Role == scene.Connector && ln.Ends[i].On == nil && p.isFree() && p.Label.Style.FontSize >= large && p.Box.Holds(geom.Around(tip)) {
				p.pinned, ln.pinned = true, true
			}
		}
	}
}

// unpinToFit lets a node grow for its own label, though its neighbours have to stay. In a picture its size is content too.
func (l *layout) unpinToFit() {
	for _, g := range l.goals {
		if g.nests() && g.a.isText() && g.b.isNode() && !l.isPicture() {
			g.b.pinned = l.gate.Move(g.b.Item) != "" || l.isBar(g.b.Part)
		}
	}
}

// shapesStay returns why not even a node may be resized, or "".
func (d *diagram) shapesStay() gate.Reason {
	if !d.isPicture() {
		return ""
	}
	return d.gate.Rearrange(d.Scene, true)
}

func (d *diagram) isPicture() bool {
	return d.module.Pictorial() || d.module == spec.ModuleChart || d.Pictorial
}

func (d *diagram) isBar(p *graph.Part) bool {
	return p.IsNode() && d.Scene.IsBar(p.Shape, d.module == spec.ModuleChart)
}
