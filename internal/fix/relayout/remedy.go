package relayout

import (
	"cmp"
	"fmt"
	"math"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/graph"
	"widgetlint/internal/model/scene"
)

// What each fault answers while a widget is linted: the plan, a hint, and any reason to withhold the fix.

var tooLarge = gate.Reason(fmt.Sprintf("the drawing has more than %d shapes and labels, or one that lies far outside it", graph.MaxItems))

// remedy gives a problem on an item the diagram's plan, and a hint. The fallback is for a drawing that is too large, or if hint gives "".
func remedy(p *engine.Pass, problem *engine.Problem, s *scene.Scene, on *scene.Item, fallback string, hint func(*diagram) (string, gate.Reason)) {
	d := diagramOf(p, s)
	text, reason := "", tooLarge
	if d.read() {
		text, reason = hint(d)
	}
	problem.Hint, problem.Plan = cmp.Or(text, fallback), d.plan
	problem.Withhold(cmp.Or(p.Gate.Move(on), reason))
}

// The kinds of hint that change their layout, so that two of them do not propose the same place.
const (
	untouched = iota
	crossings
	lanes
)

func newSketch(d *diagram) *layout {
	l := newLayout(d)
	l.sketchy = true
	return l
}

// sketch returns the layout that a kind of hint is worked out on. A rule's hints then do not depend on another's.
func (d *diagram) sketch(kind int) *layout {
	if d.sketches[kind] == nil {
		d.sketches[kind] = newSketch(d)
	}
	return d.sketches[kind]
}

// Remedy implements [engine.Fault].
func (f Collision) Remedy(p *engine.Pass, problem *engine.Problem) {
	const fallback = "move the two apart, or shorten the label"
	remedy(p, problem, f.Scene, f.A, fallback, func(d *diagram) (string, gate.Reason) {
		l := d.sketch(untouched)
		switch a, b := f.parts(l); {
		case a == nil || b == nil:
			return "", ""
		case a.isText() && a.parent == b && l.isBar(b.Part):
			return "keep the bar's size, which is data; shorten the label, or set it outside the bar, which covers " + engine.Extent(b.box), ""
		case a.isText() && a.parent == b && a.Order < b.Order && b.box.Holds(a.box):
			return "write the shape before the label", "the label is only written too early"
		case a.isText() && a.within(b) && b.isNode():
			return l.fitHint(a, b), d.shapesStay()
		case a.isFree() && !a.Inline:
			return l.seatHint(a), ""
		case b.isFree() && !b.Inline:
			return l.seatHint(b), ""
		case a.within(b):
			return l.nestHint(a, b), d.gate.Rearrange(d.Scene, d.isPicture())
		default:
			return l.apartHint(a, b), d.shapesStay()
		}
	})
}

// Remedy implements [engine.Fault].
func (f Struck) Remedy(p *engine.Pass, problem *engine.Problem) {
	remedy(p, problem, f.Scene, &f.Label.Item, "set the label beside the line", func(d *diagram) (string, gate.Reason) {
		l := d.sketch(untouched)
		if label := l.part(l.Part(&f.Label.Item)); !label.Inline {
			return l.seatHint(label), ""
		}
		return "end the line before this text, or lead it around: the text covers " + engine.Extent(f.Label.Box), ""
	})
}

// Remedy implements [engine.Fault].
func (f Clipped) Remedy(p *engine.Pass, problem *engine.Problem) {
	s := f.Scene
	hint := fmt.Sprintf("move it %s px %s", engine.Pixels(math.Ceil(f.Box.Beyond(s.View)[f.Side]+4)), engine.Direction((f.Side+2)%4))
	if f.Box.Width()+8 > s.View.Width() {
		hint = fmt.Sprintf("it is %s px wide: shorten or split it to fit into %s", engine.Pixels(f.Box.Width()), engine.Pixels(s.View.Width()-8))
	}
	if f.Side == geom.South && withinReach(s, f.Box) {
		diagramOf(p, s).heighten(problem)
		return
	}
	remedy(p, problem, s, f.Item, hint, func(d *diagram) (string, gate.Reason) {
		l := d.sketch(untouched)
		switch node := l.part(l.Part(f.Item)); {
		case f.Side == geom.South:
			return "", "it lies so far below that its coordinate may be wrong"
		case node.isNode() && f.Side != geom.North:
			return l.rowHint(node), d.shapesStay()
		}
		return "", ""
	})
}

// Remedy implements [engine.Fault].
func (f Crossing) Remedy(p *engine.Pass, problem *engine.Problem) {
	fallback := "move the nodes apart and bend the arrow around " + engine.Quote(f.Node.Name()) + ", which covers " + engine.Extent(f.Node.Box)
	remedy(p, problem, f.Scene, &f.Line.Item, fallback, func(d *diagram) (string, gate.Reason) {
		l := d.sketch(crossings)
		ln := l.line(l.Line(f.Line))
		if ln == nil {
			return "", ""
		}
		if through := l.bendsIn(ln); through != nil {
			return "it bends inside " + engine.Quote(through.Shape.Name()) + ", which covers " + engine.Extent(through.box) +
					": if that node is a step on its way, split it into two arrows that stop at the node's edges; if not, bend it outside",
				"the arrow may be meant to pass through that node"
		}
		return l.routeHint(ln), ""
	})
}

// Remedy implements [engine.Fault].
func (f SharedLane) Remedy(p *engine.Pass, problem *engine.Problem) {
	const fallback = "set the two arrows 12 px apart, each with its label on its outer side"
	remedy(p, problem, f.Scene, &f.Line.Item, fallback, func(d *diagram) (string, gate.Reason) {
		l := d.sketch(lanes)
		ln := l.line(l.Line(f.Line))
		if ln == nil {
			return "", ""
		}
		return l.routeHint(ln), ""
	})
}

// Remedy implements [engine.Fault].
func (f Astray) Remedy(p *engine.Pass, problem *engine.Problem) {
	if f.Target == nil {
		problem.Hint, problem.Withheld = "lead it to the edge of its target, set a label at its head, or remove it", "its target is not plain"
		return
	}
	fallback := "end it at the edge of " + engine.Quote(f.Target.Name()) + ", which covers " + engine.Extent(f.Target.Box)
	remedy(p, problem, f.Scene, &f.Line.Item, fallback, func(d *diagram) (string, gate.Reason) {
		l := newSketch(d)
		ln := l.line(l.Line(f.Line))
		if ln == nil {
			return "", ""
		}
		if ln.Ends[f.End].Head != nil {
			return "", "its head is a shape of its own"
		}
		f.aim(l, ln)
		return l.routeHint(ln), ""
	})
}

// Remedy implements [engine.Fault]. The rule has its own hint.
func (f *SmallText) Remedy(p *engine.Pass, problem *engine.Problem) {
	problem.Plan = diagramOf(p, f.Scene).plan
}

// withinReach tells a drawing that outgrew its viewBox from a coordinate that is plain wrong.
func withinReach(s *scene.Scene, b geom.Box) bool {
	return b.Bottom-s.View.Bottom < 2*s.View.Height()+400
}

// heighten gives a problem the one safe fix: only the viewBox grows.
func (d *diagram) heighten(problem *engine.Problem) {
	if d.taller == nil {
		height := neededHeight(d.scene)
		d.taller = engine.PlanOf(func() edit.Edits { return edit.All(d.writeHeight(height), d.writeBackgrounds(height)) })
		d.tallerHint = `write viewBox="` + viewBox(d.scene, height) + `"`
	}
	problem.Hint, problem.Plan, problem.Safe = d.tallerHint, d.taller, true
}

func neededHeight(s *scene.Scene) float64 {
	bottom := s.View.Bottom
	for _, shape := range s.Shapes {
		if shape.Role != scene.Mark && !shape.Clipped && !shape.Box.Holds(s.View) && withinReach(s, shape.Box) {
			bottom = max(bottom, shape.Box.Bottom)
		}
	}
	for _, label := range s.Labels {
		if label.Measured() && !label.Clipped && withinReach(s, label.Box) {
			bottom = max(bottom, label.Box.Bottom)
		}
	}
	return math.Ceil(bottom + viewMargin[vertical].roomy - s.View.Top)
}
