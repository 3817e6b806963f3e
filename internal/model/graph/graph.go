// Package graph reads what a diagram says: which box holds what, which line joins what, and what each label names.
// It goes by the order and the groups of the source as well as by distance, since a faulty diagram has things in the wrong place.
package graph

import (
	"slices"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
)

// MaxItems is the most shapes and labels in a scene that is read. Reading takes quadratic time.
const MaxItems = 500

// Graph is the parts and the lines of a scene, each in paint order.
type Graph struct {
	Scene *scene.Scene
	Parts []*Part
	Lines []*Line
	// Pictorial says that it looks like a plot or an illustration, where position is the content.
	Pictorial bool

	items []item // both, in paint order
}

// Kind says how a part is laid out.
type Kind uint8

// The kinds.
const (
	Frame Kind = iota // a node, a container or a plate, which fits around what it holds
	Mark              // any other shape that is no line, such as an icon or a swatch
	Text
)

// Part is a shape that is no line, or a label.
type Part struct {
	*scene.Item
	Index int // in Parts
	Kind  Kind
	Shape *scene.Shape // nil for a text
	Label *scene.Label // nil for a shape
	Box   geom.Box     // of a text, that around its letters, in whole pixels so that what is fitted to it gets whole numbers

	Parent *Part // the frame that it is meant to be in, or nil
	// A part that is in no node may stand by one of these. A label names it; a head, a plate or a badge sits on it.
	Line *Line
	Host *Part
	// Follows is the part that it is set together with: the line of text above it, or its swatch.
	Follows *Part
	// Inline says that a text is one piece of a sentence, a formula or a scale, and means nothing in another place.
	Inline bool

	node  bool
	place int // in items
}

// Line is an arrow, a leg of one, a lifeline or a divider.
type Line struct {
	*scene.Shape
	Index int       // in Lines
	Path  geom.Path // in the scene's coordinates
	Ends  [2]End

	place int // in items
}

// End is what one end of a line is on. At most one of On and Joins is set.
type End struct {
	On    *Part // it is on the outline of this, or stops inside it
	Joins *Line
	Head  *Part // an arrowhead that is drawn as a shape
}

// item is a part or a line.
type item struct {
	part *Part
	line *Line
}

// Read returns the graph of a scene. It is nil if that has more than [MaxItems], or something so far out that sums would lose their precision.
func Read(s *scene.Scene) *Graph {
	const far = 1e5
	world := geom.Box{}.Grow(far, far)
	if len(s.Shapes)+len(s.Labels) > MaxItems || !world.Holds(s.View) && s.HasViewBox ||
		slices.ContainsFunc(s.Shapes, func(shape *scene.Shape) bool { return !world.Holds(shape.Box) }) ||
		slices.ContainsFunc(s.Labels, func(label *scene.Label) bool { return label.Box.Sane() && !world.Holds(label.Box) }) {
		return nil
	}
	memory, count := s.Root.Doc.Arena, len(s.Shapes)+len(s.Labels)
	g := &Graph{Scene: s, Parts: arena.Of[*Part](memory).Reserve(count), items: arena.Of[item](memory).Reserve(count)}
	parts := arena.Of[Part](memory).Reserve(count)
	add := func(p Part) {
		p.Index, p.place = len(parts), len(g.items)
		parts = append(parts, p)
		g.Parts, g.items = append(g.Parts, &parts[p.Index]), append(g.items, item{part: &parts[p.Index]})
	}
	for shapes, labels := s.Shapes, s.Labels; len(shapes)+len(labels) > 0; {
		if len(shapes) == 0 || len(labels) > 0 && labels[0].Order < shapes[0].Order {
			if box := boxOf(labels[0]); box.Sane() {
				add(Part{Item: &labels[0].Item, Kind: Text, Label: labels[0], Box: box})
			}
			labels = labels[1:]
			continue
		}
		shape := shapes[0]
		if shapes = shapes[1:]; !g.addLine(shape) {
			p := Part{Item: &shape.Item, Kind: Mark, Shape: shape, Box: shape.Box}
			p.node = shape.Role == scene.Node || shape.Role == scene.Plate || len(labels) > 0 && lostItsLabel(shape, labels[0])
			if p.node || shape.Role == scene.Container || holdsBadges(s, shape) {
				p.Kind = Frame
			}
			add(p)
		}
	}
	for _, p := range g.Parts {
		p.node = p.node && (p.Shape.Role != scene.Node || !holdsMostOfANode(s, p.Shape))
	}
	for _, p := range g.Parts {
		if p.Kind != Text {
			p.Parent = g.frameAround(p)
		}
	}
	for _, l := range g.Lines {
		g.findEnds(l)
	}
	g.shareEnds()
	g.readLabels()
	g.Pictorial = g.hasAxes() || g.hasOutlines()
	return g
}

func boxOf(label *scene.Label) geom.Box {
	if len(label.Lines) == 0 {
		return label.Box
	}
	return label.LetterBounds().Whole()
}

// lostItsLabel reports whether a shape is a node whose label, which comes next, another node has come to lie on.
func lostItsLabel(shape *scene.Shape, next *scene.Label) bool {
	return shape.Role == scene.Mark && next.Order == shape.Order+1 && next.Home != nil && !shape.IsBadge() && shape.Closed &&
		shape.Covers(next.Foothold()) && !shape.Box.Holds(next.Home.Box)
}

// holdsMostOfANode reports whether a shape is a container that is too small for all of its nodes, so that the rules take it for one more.
func holdsMostOfANode(s *scene.Scene, shape *scene.Shape) bool {
	for inner := range s.NodeIndex.Touching(shape.Box) {
		if area := inner.Box.Area(); inner.Order > shape.Order && !inner.IsBadge() && shape.Box.Area() > 3*area &&
			shape.Box.Intersect(inner.Box).Area() > .6*area && !shape.Labels[0].Box.Touches(inner.Box) {
			return true
		}
	}
	return false
}

// holdsBadges reports whether a shape is a strip around low nodes, which is no container to the rules.
func holdsBadges(s *scene.Scene, shape *scene.Shape) bool {
	if shape.Closed && shape.Box.Height() >= scene.BadgeHeight {
		for inner := range s.ShapeIndex.Touching(shape.Box) {
			if inner.Labels != nil && shape.Box.Grow(-1, -1).Holds(inner.Box) {
				return true
			}
		}
	}
	return false
}

// frameAround returns the smallest frame that holds a shape or, of a node that sticks out, the most of it.
func (g *Graph) frameAround(p *Part) (smallest *Part) {
	area := p.Box.Area()
	for _, f := range g.Parts {
		if f.Kind != Frame || f == p || !f.Box.Touches(p.Box) || smallest != nil && f.Box.Area() > smallest.Box.Area() ||
			f.Box.Area() < area || f.Order > p.Order && (p.Kind == Frame && f.Box.Area() == area || f.Shape.Conceals()) {
			continue
		}
		mostlyIn := p.Kind == Frame && !f.node && 2*f.Box.Intersect(p.Box).Area() >= area && f.Box.Area() > 1.5*area
		if f.Box.Grow(1, 1).Holds(p.Box) && f.Shape.Covers(p.Box.Center()) || mostlyIn {
			smallest = f
		}
	}
	return smallest
}

// Within reports whether p is meant to be inside a frame, at any depth. All is within nil.
func (p *Part) Within(frame *Part) bool {
	for p = p.Parent; p != nil && p != frame; p = p.Parent {
	}
	return p == frame
}

// IsNode reports whether p is a frame that holds its own labels, and no other nodes.
func (p *Part) IsNode() bool { return p != nil && p.node }

// Part returns the part that an item is, or nil.
func (g *Graph) Part(of *scene.Item) *Part {
	if i, found := slices.BinarySearchFunc(g.Parts, of.Order, func(p *Part, order int) int { return p.Order - order }); found {
		return g.Parts[i]
	}
	return nil
}

// Line returns the line that a shape is, or nil.
func (g *Graph) Line(of *scene.Shape) *Line {
	if i, found := slices.BinarySearchFunc(g.Lines, of.Order, func(l *Line, order int) int { return l.Order - order }); found {
		return g.Lines[i]
	}
	return nil
}
