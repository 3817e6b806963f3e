// Package relayout is the diagram planner. It lays a faulty diagram out again, and moves as little as it can.
//
// A plan takes these steps, each in a file of its own:
//
//	size   widen a box, or wrap its label
//	place  move boxes apart, within the column's width; height is free
//	split  start another row, if one cannot fit at all
//	route  lead the faulty arrows around; the sound ones have followed their nodes
//	label  set each free label beside what it names
//	gap    cut a line with a mask, where a label has found no place off it
//	story  check that the diagram still says the same
//	write  edit each element in place
//
// Linting pays for none of that. A hint takes one step for one fault, on the diagram as it is.
//
// Layout engines such as D2's TALA route around locked nodes, while most faults need the nodes to move a little.
package relayout

import (
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model"
	"widgetlint/internal/model/graph"
	"widgetlint/internal/model/scene"
	"widgetlint/spec"
)

// planner has the diagrams of a widget that have a fault.
type planner struct {
	diagrams map[*scene.Scene]*diagram
	module   spec.Module
}

var analysis = engine.NewAnalysis(func(p *engine.Pass) *planner { return &planner{map[*scene.Scene]*diagram{}, p.Module} })

// diagram is what all plans and hints for one scene have in common.
type diagram struct {
	*graph.Graph // nil until it is read
	scene        *scene.Scene
	widget       *model.Widget
	gate         gate.Gate
	module       spec.Module

	plan, taller *engine.Plan
	tallerHint   string
	sketches     [3]*layout // for hints; see sketch

	words      map[*graph.Part]*words
	firstMarks []int // see pictures
}

func diagramOf(p *engine.Pass, s *scene.Scene) *diagram {
	planner := analysis.Of(p)
	d := planner.diagrams[s]
	if d == nil {
		d = &diagram{scene: s, widget: p.Widget, gate: p.Gate, module: planner.module}
		d.plan, planner.diagrams[s] = &engine.Plan{Stage: engine.Layout, Tries: d.tries}, d
	}
	return d
}

// read reads the graph, and reports whether that could be done.
func (d *diagram) read() bool {
	if d.Graph == nil {
		d.Graph, d.words = d.widget.Graph(d.scene), map[*graph.Part]*words{}
	}
	return d.Graph != nil
}

// layOut returns the layout that ends as many of some faults as it can. It splits a row only if that fits in no other way.
func (d *diagram) layOut(faults []Fault, tidy bool) *layout {
	const mostSplits = 3
	var rows [][]*graph.Part
	best := d.attempt(faults, tidy, nil)
	for row := best.overfullRow(); row != nil && len(rows) < mostSplits; row = best.overfullRow() {
		rows = append(rows, row)
		l := d.attempt(faults, tidy, rows)
		if l.unmet() >= best.unmet() || !l.keepsStory() {
			break
		}
		best = l
	}
	return best
}

// attempt takes each step, with some rows split.
func (d *diagram) attempt(faults []Fault, tidy bool, rows [][]*graph.Part) *layout {
	l := d.start(faults, tidy)
	for _, row := range rows {
		l.split(row)
	}
	l.place()
	l.floatUnmet()
	l.route()
	known := len(l.goals)
	l.label()
	// A label or a route may have taken a place that is too narrow. Opening that may in turn disturb others.
	if len(l.goals) > known || slices.ContainsFunc(l.lines, l.isCramped) {
		l.place()
		l.route()
		l.label()
	}
	l.cutGaps(faults)
	return l
}

func (d *diagram) start(faults []Fault, tidy bool) *layout {
	l := newLayout(d)
	l.pin()
	for _, f := range faults {
		f.mark(l)
	}
	l.wantClear()
	l.unpinToFit()
	if tidy {
		l.wantTidy()
	}
	return l
}

// ends reports whether a fault is gone.
func (l *layout) ends(f Fault) bool {
	return f.isEnded(l) && !slices.ContainsFunc(l.goals, func(g *goal) bool { return g.ends == f && !g.met() })
}

func (l *layout) edits(faults []Fault) edit.Edits {
	if !l.keepsStory() {
		return nil
	}
	return edit.All(l.write(), fontEdits(faults))
}

// floatUnmet sets the free labels afloat that placing could not clear. Another place may do for them.
func (l *layout) floatUnmet() {
	for _, g := range l.goals {
		if g.met() || g.ends == nil {
			continue
		}
		if g.b.mayFloat() && (!g.a.mayFloat() || g.a.Order < g.b.Order) {
			g.b.afloat = true
		} else if g.a.mayFloat() {
			g.a.afloat = true
		}
	}
}

// isCramped reports whether a new route squeezes past a node.
func (l *layout) isCramped(ln *line) bool {
	return ln.redrawn && slices.ContainsFunc(l.parts, func(p *part) bool {
		return p.isNode() && p != ln.on[0] && p != ln.on[1] && ln.outline.Gap(p.box) < lineGap[horizontal].snug
	})
}
