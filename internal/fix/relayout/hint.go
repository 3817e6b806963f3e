package relayout

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/graph"
	"widgetlint/internal/model/scene"
)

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

// widthFor returns the even width at which a rect holds its labels where they stand, and the share of its growth that goes to the left.
func (l *layout) widthFor(node *part, padding float64) (width, share float64) {
	width, share = node.box.Width(), .5
	for _, p := range l.parts {
		if p.parent != node || !p.isText() {
			continue
		}
		anchor, needed := anchorOf(p, horizontal), p.box.Width()+2*padding
		if anchor == 0 {
			needed = p.box.Right - node.box.Left + padding
		} else if anchor == 1 {
			needed = node.box.Right - p.box.Left + padding
		}
		if needed > width {
			width, share = needed, anchor
		}
	}
	return 2 * math.Ceil(width/2), share
}

// fitHint says how to get a label inside its node.
func (l *layout) fitHint(label, node *part) string {
	padding := textPadding[horizontal].roomy
	if !node.isRect() {
		size := roundSize(node, []*part{label})
		if size == (geom.Point{}) {
			return "set the label beside the shape, or shorten it"
		}
		return fmt.Sprintf("make the shape %s px wide and %s high, or shorten the label", engine.Pixels(size.X), engine.Pixels(size.Y))
	}
	if horizontal.of(node.box).shared(horizontal.of(label.box)) >= label.box.Width()-scene.FontSlack(label.box.Width()) {
		return l.heightHint(node)
	}
	width, share := l.widthFor(node, padding)
	if width <= node.box.Width()+1 || l.IsMisplaced(label.Part) {
		x := label.Label.Origin().X + node.box.Center().X - label.box.Center().X
		return `give the label x="` + engine.Pixels(label.Matrix.Inverse().Apply(geom.Point{X: x}).X) + `"`
	}
	left := math.Round(node.box.Left - share*(width-node.box.Width()))
	wide := horizontal.with(node.box, interval{left, left + width})
	if l.isVacant(wide, node) {
		own := node.Matrix.Inverse().ApplyBox(wide)
		return fmt.Sprintf(`give the rect x="%s" width="%s", and move the ends of its arrows with its sides`, geom.Format(own.Left), geom.Format(own.Width()))
	}
	if hint := l.rowHint(node); hint != "" {
		return hint
	}
	return fmt.Sprintf("make the box %s px wide and move its neighbours aside, or split the label into lines of about %d characters",
		engine.Pixels(width), max(int(float64(len([]rune(label.Label.Text))/len(label.Label.Lines))*(node.box.Width()-padding)/label.box.Width()), 1))
}

func (l *layout) heightHint(node *part) string {
	text := geom.NoBox
	for _, p := range l.parts {
		if p.parent == node && p.isText() {
			text = text.Union(p.box)
		}
	}
	height := node.box.Height()
	if text.Height()+2*textPadding[vertical].least > height {
		height = 2 * math.Ceil(text.Height()/2+textPadding[vertical].roomy)
	}
	shift := math.Round(node.box.Top + height/2 - text.Center().Y)
	move := "move its labels " + engine.Move(geom.Point{Y: shift})
	if height == node.box.Height() {
		return move
	}
	hint := "make the node " + engine.Pixels(height) + " px high, and move the ends of its arrows with its bottom edge"
	if !l.isVacant(vertical.with(node.box, interval{node.box.Top, node.box.Top + height}), node) {
		hint = "make the node " + engine.Pixels(height) + " px high, and move all that is below it " + engine.Move(geom.Point{Y: height - node.box.Height()})
	}
	if shift != 0 {
		hint += "; " + move
	}
	return hint
}

// isVacant reports whether a frame could take a box: it is inside its parent, and clear of the parts beside it.
func (l *layout) isVacant(box geom.Box, frame *part) bool {
	return frame.parent.box.Grow(-4, -2).Holds(box) && !slices.ContainsFunc(l.parts, func(p *part) bool {
		if p == frame || p.parent != frame.parent || !p.box.Touches(box.Grow(16, 2)) {
			return false
		}
		joined := slices.ContainsFunc(l.lines, func(ln *line) bool { return ln.on == [2]*part{p, frame} || ln.on == [2]*part{frame, p} })
		return joined || p.box.Touches(box.Grow(4, 2))
	})
}

// rowHint says that a node's row cannot fit as it is, or returns "".
func (l *layout) rowHint(node *part) string {
	row := l.rowOf(node)
	needed, room := frameGap[horizontal].roomy*float64(len(row)-1), node.parent.box.Width()-2*framePadding[horizontal].snug
	for _, p := range row {
		width := 0.
		for _, text := range l.parts {
			if text.parent == p {
				width = max(width, text.box.Width()+2*textPadding[horizontal].roomy)
			}
		}
		needed += width
	}
	switch {
	case needed <= room:
		return ""
	case len(row) == 1:
		return fmt.Sprintf("the box needs %s px and has room for %s: shorten the label, or split it into lines", engine.Pixels(needed), engine.Pixels(room))
	}
	return fmt.Sprintf("the %d boxes of this row need %s px and have %s: split the row or shorten their labels", len(row),
		engine.Pixels(needed), engine.Pixels(room))
}

// apartHint proposes to move one of two nodes away from the other or, if neither has the room, says what their row needs.
func (l *layout) apartHint(a, b *part) string {
	if a.isText() && a.parent == b.parent {
		return "move it " + engine.Move(a.box.Exits(b.box.Grow(6, 4))[0]) + ", and make room for it in its node"
	}
	for _, p := range []*part{a, b} {
		if p.isText() && p.parent.isNode() && !p.parent.box.Holds(p.box) {
			return l.fitHint(p, p.parent)
		}
	}
	a, b = nodeOf(a), nodeOf(b)
	along := l.wayApart(a, b)
	by := math.Ceil(along.of(a.box).shared(along.of(b.box)) + frameGap[along].roomy)
	if along.of(a.box).middle() < along.of(b.box).middle() {
		by = -by
	}
	switch {
	case l.isVacant(a.box.Shifted(along.step(by)), a):
		return "move the node, its labels and the ends of its arrows " + engine.Move(along.step(by))
	case b.isNode() && l.isVacant(b.box.Shifted(along.step(-by)), b):
		return "move " + l.nameOf(b) + ", its labels and the ends of its arrows " + engine.Move(along.step(-by))
	case along == vertical:
		return "move the lower of the two, and all that is below it, " + engine.Move(along.step(math.Abs(by)))
	}
	return cmp.Or(l.rowHint(a), "narrow the boxes of this row to their labels, and space them at least 12 px apart")
}

// nameOf names a node by its own first label, which need not be the first that lies on it.
func (l *layout) nameOf(node *part) string {
	for _, p := range l.parts {
		if p.parent == node && p.isText() {
			return engine.Quote(p.Label.Text)
		}
	}
	return "the other node"
}

func nodeOf(p *part) *part {
	if p.isText() && p.parent.isNode() {
		return p.parent
	}
	return p
}

// nestHint proposes to move a node into its container or, without a free place there, to enlarge that.
func (l *layout) nestHint(node, frame *part) string {
	past := node.box.Beyond(frame.box)
	side := geom.Heading(slices.Index(past[:], slices.Max(past[:])))
	distance := math.Ceil(past[side] + framePadding[vertical].snug)
	if by := side.Step().Scale(-distance); l.isVacant(node.box.Shifted(by), node) {
		return "move it, its labels and the ends of its arrows " + engine.Move(by)
	}
	return fmt.Sprintf("extend the container by %s px at its %s, or make its nodes smaller", engine.Pixels(distance), engine.Edge(side))
}

// seatHint proposes a free place for a label.
func (l *layout) seatHint(label *part) string {
	b := l.blockOf(label)
	s, what := b.bestSeat(1), "the label "+engine.Quote(label.Label.Text)
	if !s.isFree() || s.by == (geom.Point{}) {
		return "shorten or split " + what + ", or open a gap of " + engine.Pixels(math.Ceil(b.box.Width()+2*labelGap[horizontal].roomy)) + " px for it"
	}
	if !b.members[0].isText() {
		what += " and the shape that goes with it"
	} else if len(b.members) > 1 {
		what += " and the other lines of its text"
	}
	return "move " + what + " " + engine.Move(s.by)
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

// withinReach tells a drawing that outgrew its viewBox from a coordinate that is plain wrong.
func withinReach(s *scene.Scene, b geom.Box) bool {
	return b.Bottom-s.View.Bottom < 2*s.View.Height()+400
}

// heighten gives a problem the one safe fix: only the viewBox grows.
func (d *diagram) heighten(problem *engine.Problem) {
	if d.taller == nil {
		height := neededHeight(d.scene)
		d.taller, d.tallerHint = engine.PlanOf(func() edit.Edits { return edit.All(d.writeHeight(height), d.writeBackgrounds(height)) }), `write viewBox="`+viewBox(d.scene, height)+`"`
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
		return d.sketch(lanes).routeHint(d.sketch(lanes).line(d.Line(f.Line))), ""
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
		if ln.Ends[f.End].Head != nil {
			return "", "its head is a shape of its own"
		}
		f.aim(l, ln)
		return l.routeHint(ln), ""
	})
}

// routeHint gives a line a new way, and words it. It returns "" if there is none.
func (l *layout) routeHint(ln *line) string {
	if l.routed++; l.routed > mostRoutes || !ln.redrawn && !l.reroute(ln) {
		return ""
	}
	path := ln.path.Transformed(ln.Matrix.Inverse())
	hint := `use <path d="` + path.String() + `" fill="none">`
	switch pieces := l.arrowOf(ln); {
	case len(pieces.pieces) > 1:
		whole := geom.Polyline(geom.Corners(pieces.way[0])...).Transformed(ln.Matrix.Inverse())
		hint = `this line is one piece of the arrow: draw them all as <path d="` + whole.String() + `" fill="none">`
	case len(path) == 2 && path[1].Op == 'L':
		hint = "run it from " + engine.Point(path[0].To) + " to " + engine.Point(path[1].To)
	}
	if height := l.root.box.Height(); height > l.Scene.View.Height() {
		hint += ", and a viewBox " + engine.Pixels(height) + " high"
	}
	for _, label := range l.LabelsOf(ln.Line) {
		if p := l.part(label); p.Follows == nil && l.isDisturbed(p) {
			return hint + ", and " + l.seatHint(p)
		}
	}
	return hint
}

// Remedy implements [engine.Fault]. The rule has its own hint.
func (f *SmallText) Remedy(p *engine.Pass, problem *engine.Problem) {
	problem.Plan = diagramOf(p, f.Scene).plan
}
