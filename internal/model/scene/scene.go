// Package scene lays out a widget's SVG as a browser would, and tells its
// nodes, containers, labels and connectors apart. Coordinates are those of the
// outermost viewBox.
package scene

import (
	"slices"

	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// Scene is what one outermost <svg> draws, in paint order.
type Scene struct {
	Root       *markup.Node
	View       geom.Box
	HasViewBox bool
	// Changes says that something is hidden at first or moves, so that an empty place may not stay empty.
	Changes bool

	// Parts has a scene for each group with a label that moves as one. Among themselves, its items have known places.
	Parts []*Scene

	Shapes     []*Shape
	Labels     []*Label
	Nodes      []*Shape
	Connectors []*Shape

	// The indexes hold what has a place that can be known.
	ShapeIndex, NodeIndex *geom.Index[*Shape]
	LabelIndex            *geom.Index[*Label]

	arrows []Arrow
	pile   Pile
}

// Item is what shapes and labels have in common.
type Item struct {
	Element *markup.Node
	Use     *markup.Node // the outermost <use> that drew this copy, or nil
	Order   int          // later items are painted over earlier ones
	Matrix  geom.Matrix  // from the element's own coordinates
	Box     geom.Box
	Look

	Mover   *markup.Node // the nearest element around it that a script or an animation moves, or nil
	Moves   bool         // its place in this scene is not known: it has a mover, or follows a text path
	Clipped bool         // by a clip path, or by an <svg> inside the outermost one
	Masked  bool
}

// Look is an element's computed style in each theme of the host.
type Look struct {
	Style       *style.Computed // in the first theme
	light, dark *style.Computed
}

// In returns the style in one of the host's themes.
func (l Look) In(theme spec.Theme) *style.Computed {
	if theme == spec.Dark {
		return l.dark
	}
	return l.light
}

// Source returns the element that puts the item in its place: the <use> for a copy.
func (i *Item) Source() *markup.Node {
	if i.Use != nil {
		return i.Use
	}
	return i.Element
}

// Role is the part that a shape plays in a diagram.
type Role uint8

const (
	// Mark is any other shape: a bar, a dot, a divider, a decoration.
	Mark Role = iota
	// Node is the smallest closed shape around a label.
	Node
	// Container is a shape around nodes, or the background of the whole drawing.
	Container
	// Plate is a low, unstroked shape behind a label.
	Plate
	// Connector is an arrow, or a line from one node to another.
	Connector
)

// Shape is a drawn rect, circle, ellipse, line, polyline, polygon, path or image.
type Shape struct {
	Item
	Closed bool
	Role   Role
	Labels []*Label // those for which it is the smallest shape around
	// TitleBar says that a node is the band across the top of a container. Arrows cross it to get to the nodes in that.
	TitleBar bool

	reach   float64 // how far the stroke extends from the outline
	outline geom.Outline
	points  int // in the outline

	holdsANode bool // it holds a labelled shape of BadgeHeight or more
	isTab      bool // it is set on the top edge of a larger node

	// A rect, a circle or an ellipse answers most questions without an outline, as long as it is upright.
	own, rounded geom.RoundedBox // in its own coordinates, and in the scene's
	upright      bool
	tracer       *tracer
}

// Outline returns the shape's line as straight pieces.
func (s *Shape) Outline() geom.Outline {
	if s.tracer != nil {
		s.trace()
	}
	return s.outline
}

// Path returns a copy of the path of a line, a polyline or a path, in the scene's coordinates.
func (s *Shape) Path() geom.Path {
	if s.Element.Name == "line" {
		return geom.Polyline(s.Outline()[0]...)
	}
	return WrittenPath(s.Element, nil).Transformed(s.Matrix)
}

func (s *Shape) trace() {
	s.outline, s.tracer = s.tracer.trace(s.own.Path(s.tracer.path), &s.Matrix), nil
}

// Stroked reports whether the shape's line is painted.
func (s *Shape) Stroked() bool { return s.Style.Stroke.Shows() && s.Style.StrokeWidth > 0 }

// Filled reports whether the shape's inside is painted.
func (s *Shape) Filled() bool {
	return s.Style.Fill.Shows() && s.Style.FillOpacity > 0 && s.Element.Name != "line"
}

// Covers reports whether p is inside the shape's true outline.
func (s *Shape) Covers(p geom.Point) bool {
	return s.Box.Has(p) && (s.upright && s.rounded.SurelyHas(p) || s.Outline().Fills(p, s.Style.EvenOdd))
}

// Depth returns how far inside the outline p is; it is negative outside.
func (s *Shape) Depth(p geom.Point) float64 {
	if depth, ok := s.rounded.SideDepth(p); ok && s.upright {
		return depth
	}
	if s.Covers(p) {
		return s.Outline().Distance(p)
	}
	return -s.Outline().Distance(p)
}

// Labelled reports whether words stand on the shape.
func (s *Shape) Labelled() bool {
	return slices.ContainsFunc(s.Labels, func(l *Label) bool { return l.Order > s.Order && l.words })
}

// Name returns the text of the shape's first label, or "".
func (s *Shape) Name() string {
	if len(s.Labels) == 0 {
		return ""
	}
	return s.Labels[0].Text
}

// Label is a drawn <text>, or a <foreignObject> with text in it.
type Label struct {
	Item
	Text  string
	Lines []geom.Box // in the element's own coordinates, without the spaces at their ends
	Runs  []Run
	Home  *Shape // the smallest closed shape around it, or nil

	origin   geom.Point // in its own coordinates
	words    bool       // Text has some
	fontSize float64    // the largest of its runs
}

// Run is the part of a label that one element holds itself.
type Run struct {
	Element *markup.Node
	Look
	Text string
	Box  geom.Box

	rise        float64 // above the line's baseline
	keepsSpaces bool
}

// Measured reports whether the label's place and size are known.
func (l *Label) Measured() bool { return !l.Moves && len(l.Lines) > 0 }

// Anchor returns the x that a label's lines are aligned on.
func (l *Label) Anchor() float64 { return l.Box.Left + AnchorShare(l.Style)*l.Box.Width() }

// Origin returns the point that a label's first line is set from.
func (l *Label) Origin() geom.Point { return l.Matrix.Apply(l.origin) }

// Bounds returns the box around the label's lines.
func (l *Label) Bounds() geom.Box {
	bounds := geom.NoBox
	for _, line := range l.Lines {
		bounds = bounds.Union(l.Matrix.ApplyBox(line))
	}
	return bounds
}

// Letters returns the part of a line that its letters cover, without the room above and below them.
func (l *Label) Letters(line geom.Box) geom.Box { return line.Grow(0, -.22*l.fontSize) }

// LetterBounds returns the box around the letters of all lines.
func (l *Label) LetterBounds() geom.Box {
	bounds := geom.NoBox
	for _, line := range l.Lines {
		bounds = bounds.Union(l.Matrix.ApplyBox(l.Letters(line)))
	}
	return bounds
}

// Free reports whether the label stands on its own and not on a node or a plate.
func (l *Label) Free() bool { return l.Home == nil || l.Home.Role == Container }

// MinFillArea is the area, in square pixels, below which a fill does not show beside a stroke.
const MinFillArea = 16
