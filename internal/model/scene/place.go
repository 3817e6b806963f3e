package scene

import (
	"math"
	"slices"

	"widgetlint/internal/model/geom"
)

// Vacant reports whether a label could stand in a place: in view, in the container that
// it is in, and clear of other labels, nodes and arrows. One arrow, which may be nil, is about to move away.
func (s *Scene) Vacant(label *Label, place geom.Box, leaving *Shape) bool {
	if !s.View.Holds(place) {
		return false
	}
	place = place.Grow(0, -2)
	for other := range s.LabelIndex.Touching(place) {
		if other != label {
			return false
		}
	}
	if home := label.Home; home != nil && home.Role == Container && !home.Box.Holds(place) && s.IsCaption(label) {
		return false
	}
	for shape := range s.ShapeIndex.Touching(place) {
		switch {
		case shape.Role == Node && !shape.Box.Holds(label.Box),
			shape.Role == Container && !shape.Box.Holds(place) && shape.Box.Grow(-2, -2).Touches(place),
			shape.Role == Connector && shape != leaving && shape.Outline().LengthIn(place, geom.Identity) > 0:
			return false
		}
	}
	return true
}

// IsCaption reports whether a label names the container that it is in: it is the first, and stands at the top or the bottom.
func (s *Scene) IsCaption(label *Label) bool {
	const band = 36
	home := label.Home
	if home == nil || home.Role != Container || home.Box.Holds(s.View.Grow(-1, -1)) {
		return false
	}
	first := slices.Contains(home.Labels[:min(len(home.Labels), 2)], label)
	return first && (label.Box.Top-home.Box.Top < band || home.Box.Bottom-label.Box.Bottom < band)
}

// MayCaptionNode reports whether a label stands right above or below a node and lines up with it, as a heading or a note does.
func (s *Scene) MayCaptionNode(label *Label) bool {
	const reach, aligned = 24, 3
	share := AnchorShare(label.Style)
	for node := range s.NodeIndex.Touching(label.Box.Grow(0, reach)) {
		if math.Abs(label.Anchor()-(node.Box.Left+share*node.Box.Width())) < aligned {
			return true
		}
	}
	return false
}

// Anchor returns the x that a label's lines are aligned on.
func (l *Label) Anchor() float64 { return l.Box.Left + AnchorShare(l.Style)*l.Box.Width() }

// SwatchOf returns the small shape that stands right before a label, as in a legend, or nil.
func (s *Scene) SwatchOf(label *Label) *Shape {
	const gap, largest = 14, 28
	before := geom.Box{Left: label.Box.Left - gap, Right: label.Box.Left, Top: label.Box.Center().Y - 3, Bottom: label.Box.Center().Y + 3}
	if label.Style.RightToLeft {
		before.Left, before.Right = label.Box.Right, label.Box.Right+gap
	}
	for shape := range s.ShapeIndex.Touching(before) {
		apart := shape.Box.Right <= label.Box.Left+2 || shape.Box.Left >= label.Box.Right-2
		if shape.Role == Mark && max(shape.Box.Width(), shape.Box.Height()) <= largest && apart {
			return shape
		}
	}
	return nil
}

// beside is how far from an arrow its label may stand.
const beside = 20

// Gap returns the distance between a label's letters and a line.
func (l *Label) Gap(line geom.Outline) float64 {
	bounds := l.Bounds()
	if line.LengthIn(bounds, geom.Identity) > 0 {
		return 0
	}
	center := bounds.Center()
	points := append(bounds.Corners(), geom.Point{X: center.X, Y: bounds.Top}, geom.Point{X: center.X, Y: bounds.Bottom})
	gap := math.Inf(1)
	for _, p := range points {
		gap = min(gap, line.Distance(p))
	}
	return gap
}

// Beside reports whether a label would be read as a line's.
func (l *Label) Beside(line geom.Outline) bool { return l.Gap(line) < beside }

// ConnectorOf returns the connector that a label would be read as naming, or nil.
func (s *Scene) ConnectorOf(label *Label) (nearest *Shape) {
	least := float64(beside)
	for line := range s.ShapeIndex.Touching(label.Box.Grow(beside, beside)) {
		if line.Role != Connector {
			continue
		}
		if gap := label.Gap(line.Outline()); gap < least {
			nearest, least = line, gap
		}
	}
	return nearest
}

// Shifted returns a copy of the label in another place.
func (l *Label) Shifted(by geom.Point) *Label {
	shifted, step := *l, geom.Translate(by.X, by.Y)
	shifted.Matrix, shifted.Box = step.Times(l.Matrix), step.ApplyBox(l.Box)
	return &shifted
}

// LabelsOf returns the labels that stand beside a connector, and nearer to it than to any other.
func (s *Scene) LabelsOf(connector *Shape) (labels []*Label) {
	for label := range s.LabelIndex.Touching(connector.Box.Grow(beside, beside)) {
		if !label.Free() && label.Home.Role != Plate || s.IsCaption(label) || !label.Beside(connector.Outline()) {
			continue
		}
		if nearest := s.ConnectorOf(label); nearest == nil || label.Gap(nearest.Outline()) >= label.Gap(connector.Outline()) {
			labels = append(labels, label)
		}
	}
	slices.SortFunc(labels, func(a, b *Label) int { return a.Order - b.Order })
	return labels
}
