package relayout

import (
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/graph"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
)

// Fault is a fault of geometry, as a rule reports it.
type Fault interface {
	engine.Fault
	// mark says what a layout has to change: it adds goals, or sets parts and lines afloat.
	mark(*layout)
	// isEnded reports whether a layout has changed it, apart from any goals.
	isEnded(*layout) bool
	// place returns where it is.
	place() geom.Box
}

// Collision is two things that lie on each other, or one that sticks out of the other.
type Collision struct {
	Scene *scene.Scene
	A, B  *scene.Item // A is the one that is reported
}

func (f Collision) parts(l *layout) (a, b *part) { return l.part(l.Part(f.A)), l.part(l.Part(f.B)) }

func (f Collision) place() geom.Box {
	return f.A.Box.Union(f.B.Box.Intersect(f.A.Box.Grow(farthestMove, farthestMove)))
}

func (f Collision) mark(l *layout) {
	a, b := f.parts(l)
	switch {
	case a == nil || b == nil:
	case a.isText() && a.parent == b && l.isBar(b.Part): // its size is data, so the label gives way
		a.parent, a.afloat = b.parent, !a.pinned
	case a.mayFloat() && !a.within(b) && l.isLost(a, b):
		a.afloat = true
	default:
		l.want(a, b, f)
	}
	// An arrow between two boxes that overlap has no sound way to keep.
	for _, ln := range l.lines {
		if a != nil && !a.within(b) && ln.joins(a, b) {
			ln.afloat = !ln.pinned
		}
	}
}

// isLost reports whether a label lies so deep in something that it needs another place, and not just more room.
func (l *layout) isLost(label, in *part) bool {
	own := l.line(label.Line)
	return own != nil && own.afloat || (in.isFrame() || own != nil) && in.box.Has(label.box.Center())
}

func (f Collision) isEnded(l *layout) bool {
	a, b := f.parts(l)
	if a == nil || b == nil {
		return false
	}
	nested := a.within(b) && a.box.Area() < b.box.Area() || b.within(a) // the goals see to that
	return nested || !overlap(a.box, b.box) || !b.isRect() && !b.meets(a.box)
}

// Clipped is a node or a label that reaches past one side of the viewBox.
type Clipped struct {
	Scene *scene.Scene
	Item  *scene.Item
	Box   geom.Box
	Side  geom.Heading
}

func (f Clipped) place() geom.Box { return f.Box }

func (f Clipped) mark(l *layout) { l.want(l.part(l.Part(f.Item)), l.root, f) }

func (f Clipped) isEnded(l *layout) bool { return l.root.box.Holds(l.part(l.Part(f.Item)).box) }

// Crossing is a line that runs through a node.
type Crossing struct {
	Scene *scene.Scene
	Line  *scene.Shape
	Node  *scene.Shape // the first
}

func (f Crossing) place() geom.Box { return f.Node.Box }

func (f Crossing) mark(l *layout) {
	if ln := l.line(l.Line(f.Line)); ln != nil && l.bendsIn(ln) == nil {
		l.float(ln)
	}
}

func (f Crossing) isEnded(l *layout) bool {
	ln := l.line(l.Line(f.Line))
	return isMended(ln) && !passes(ln.outline, l.part(l.Part(&f.Node.Item)))
}

// bendsIn returns a node that a line turns a corner in, and does not end on, or nil. The line may be meant to pass through it.
func (l *layout) bendsIn(ln *line) *part {
	for _, bend := range ln.path[1 : len(ln.path)-1] {
		for _, p := range l.parts {
			if p.isNode() && p != ln.on[0] && p != ln.on[1] && p.depth(bend.To) > 4 && !p.box.Holds(ln.Box) {
				return p
			}
		}
	}
	return nil
}

// float cuts a line back to its nodes if that is all that it needs, and else sets it afloat.
func (l *layout) float(ln *line) {
	if ln.pinned {
		return
	}
	if path := l.arrowOf(ln).ownWay(ln); path != nil && !slices.Equal(path, ln.path) {
		ln.setPath(path)
		return
	}
	ln.afloat = true
	for _, label := range l.LabelsOf(ln.Line) {
		l.part(label).afloat = !l.part(label).pinned
	}
}

func isMended(ln *line) bool { return ln != nil && !ln.afloat && !ln.pinned }

// Astray is an arrow with an end that is not on the edge of its node: it stops short, passes by, or goes too far.
type Astray struct {
	Scene  *scene.Scene
	Line   *scene.Shape
	End    int
	Target *scene.Shape // nil if it is not plain
}

func (f Astray) place() geom.Box { return geom.Around(f.Line.Outline().Ends()[f.End]) }

func (f Astray) mark(l *layout) {
	if ln := l.line(l.Line(f.Line)); ln != nil && f.Target != nil && ln.Ends[f.End].Head == nil {
		f.aim(l, ln)
		from, to := ln.on[0], ln.on[1]
		if from != nil && to != nil && from.box.Gap(to.box) < joinedGap[vertical].least && !from.within(to) && !to.within(from) {
			l.want(from, to, f) // it has no room
			ln.afloat = !ln.pinned
		}
		l.float(ln)
	}
}

// aim gives the end its target. An arrow between two boxes that overlap ends inside its own source, and keeps the target that it has.
func (f Astray) aim(l *layout, ln *line) {
	if target := l.part(l.Part(&f.Target.Item)); target != ln.on[1-f.End] || ln.on[f.End] == nil {
		ln.on[f.End] = target
	}
}

func (f Astray) isEnded(l *layout) bool {
	ln := l.line(l.Line(f.Line))
	return isMended(ln) && f.Target != nil && arrives(ln.outline, f.End, ln.on[f.End])
}

// SharedLane is a line that runs on another.
type SharedLane struct {
	Scene       *scene.Scene
	Line, Other *scene.Shape
}

func (f SharedLane) place() geom.Box { return f.Line.Box.Intersect(f.Other.Box.Grow(2, 2)) }

func (f SharedLane) mark(l *layout) {
	if ln, other := l.line(l.Line(f.Line)), l.line(l.Line(f.Other)); ln != nil && other != nil && !other.afloat {
		l.float(ln)
	}
}

func (f SharedLane) isEnded(l *layout) bool {
	ln, other := l.line(l.Line(f.Line)), l.line(l.Line(f.Other))
	return ln != nil && other != nil && !ln.afloat && !other.afloat && (ln.redrawn || other.redrawn)
}

// Struck is a label that a line runs through.
type Struck struct {
	Scene *scene.Scene
	Line  *scene.Shape
	Label *scene.Label
}

func (f Struck) place() geom.Box { return f.Label.Box }

func (f Struck) mark(l *layout) {
	label := l.part(l.Part(&f.Label.Item))
	if ln := l.line(l.Line(f.Line)); ln == nil || !ln.stopBefore(label) {
		label.afloat = !label.pinned && !label.Inline
	}
}

// stopBefore cuts back an end that points at a label and goes too far. It reports whether that takes the line off the label.
func (ln *line) stopBefore(label *part) bool {
	path := ln.path
	for end := 1; end >= 0 && !ln.pinned && len(ln.outline) == 1; end, path = end-1, path.Reversed() {
		if ln.Ends[end] != (graph.End{}) || !label.box.Grow(2, 2).Has(path[len(path)-1].To) {
			continue
		}
		around := *label
		around.box = label.box.Grow(2, 2)
		if path = fitFinish(path, &around, headGap); path == nil || path.Flatten(geom.Identity).Length() < max(ln.outline.Length()/2, 2*scene.Stub) {
			return false
		} else if end == 0 {
			path = path.Reversed()
		}
		ln.setPath(path)
		return true
	}
	return false
}

func (f Struck) isEnded(l *layout) bool {
	ln := l.line(l.Line(f.Line))
	label := l.part(l.Part(&f.Label.Item))
	return ln != nil && (!strikes(ln.outline, label.box) || slices.Contains(ln.cuts, label))
}

// SmallText is labels that some edits enlarge, and that may need room for it.
type SmallText struct {
	Scene    *scene.Scene
	Elements []*markup.Node // that get the size, and hand it down
	From, To float64
	Edits    edit.Edits
}

func (f *SmallText) place() geom.Box { return f.Scene.View }

func (f *SmallText) mark(l *layout) {
	grows := func(run scene.Run) bool {
		return same(10*run.Style.FontSize, 10*f.From) && slices.ContainsFunc(f.Elements, func(n *markup.Node) bool {
			return n.Index <= run.Element.Index && run.Element.Index <= n.Last
		})
	}
	for _, p := range l.parts {
		if p.isText() && slices.ContainsFunc(p.Label.Runs, grows) {
			p.scale = max(p.scale, f.To/f.From)
			l.wrap(p, nil)
			l.goals = append(l.goals, &goal{a: p, b: p.parent})
		}
	}
}

func fontEdits(faults []Fault) edit.Edits {
	edits := edit.Nothing
	for _, f := range faults {
		if small, ok := f.(*SmallText); ok {
			edits = append(edits, small.Edits...)
		}
	}
	return edits
}

func (f *SmallText) isEnded(*layout) bool { return true }

func isGeometric(f Fault) bool {
	_, small := f.(*SmallText)
	return !small
}

// movesBoxes reports whether a fault is ended by placing, and not by a route or a label's seat alone.
func movesBoxes(f Fault) bool {
	switch f.(type) {
	case Collision, Clipped:
		return true
	}
	return false
}
