package relayout

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
)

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
		return fmt.Sprintf(`give the rect x="%s" width="%s", and move the ends of its arrows with its sides`,
			geom.Format(own.Left), geom.Format(own.Width()))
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
		hint = "make the node " + engine.Pixels(height) + " px high, and move all that is below it " +
			engine.Move(geom.Point{Y: height - node.box.Height()})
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
		return l.areJoined(p, frame) || p.box.Touches(box.Grow(4, 2))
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
		return fmt.Sprintf("the box needs %s px and has room for %s: shorten the label, or split it into lines",
			engine.Pixels(needed), engine.Pixels(room))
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
		return "shorten or split " + what + ", or open a gap of " +
			engine.Pixels(math.Ceil(b.box.Width()+2*labelGap[horizontal].roomy)) + " px for it"
	}
	if !b.members[0].isText() {
		what += " and the shape that goes with it"
	} else if len(b.members) > 1 {
		what += " and the other lines of its text"
	}
	return "move " + what + " " + engine.Move(s.by)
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
