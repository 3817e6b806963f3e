package scene

import (
	"math"
	"slices"
	"strings"

	"widgetlint/internal/model/geom"
)

// Sizes that tell the parts of a diagram apart, in pixels.
const (
	minBodyWidth, minBodyHeight = 16, 12 // anything smaller is a dot or a tick
	maxPlateHeight              = 22     // of the unstroked patch behind an arrow's label
	// BadgeHeight is the height under which a labelled shape is a badge on something else.
	BadgeHeight = 24
	// TabHeight is the height up to which a node on a top edge may be a tab.
	TabHeight = 32
	// Reach is how far from a node's edge a line may end and still be on it.
	Reach = 10
	// Stub is the length up to which a line is too short to be a connector.
	Stub = 8
	// maxOutlinePoints keeps a coastline from being tested against every label and arrow.
	maxOutlinePoints = 1000
)

func (s *Scene) classify(lists lists, arrowClass string) {
	memory := s.Root.Doc.Arena
	still := slices.DeleteFunc(lists.shapes.Clone(s.Shapes), func(shape *Shape) bool { return shape.Moves })
	s.ShapeIndex = geom.NewIndex(memory, still, func(shape *Shape) geom.Box { return shape.Box.Grow(shape.reach, shape.reach) })
	measured := slices.DeleteFunc(lists.labels.Clone(s.Labels), func(l *Label) bool { return !l.Measured() })
	s.LabelIndex = geom.NewIndex(memory, measured, func(l *Label) geom.Box { return l.Box })
	for _, l := range s.Labels {
		if !l.Moves {
			if l.Home = s.homeOf(l); l.Home != nil {
				l.Home.Labels = lists.labels.Append(l.Home.Labels, l)
			}
		}
	}
	s.findNodes(lists)
	s.NodeIndex = geom.NewIndex(memory, s.Nodes, func(node *Shape) geom.Box { return node.Box })
	for _, shape := range s.Shapes {
		if s.connects(shape, arrowClass) {
			shape.Role = Connector
			s.Connectors = lists.shapes.Append(s.Connectors, shape)
		}
	}
}

// Foothold returns the point of a label that stays on its node however long the text gets.
func (l *Label) Foothold() geom.Point {
	p := l.Box.Center()
	if l.Matrix.Upright() && l.Measured() {
		p.X += (2*AnchorShare(l.Style) - 1) * max(l.Box.Width()/2-6, 0)
	}
	return p
}

func (s *Shape) isBody() bool {
	return s.Closed && s.Box.Width() >= minBodyWidth && s.Box.Height() >= minBodyHeight &&
		(s.Filled() || s.Stroked()) && s.Element.Name != "image" && !s.intricate()
}

func (s *Shape) intricate() bool { return s.points > maxOutlinePoints }

// homeOf returns the smallest shape around a label, or the one that hides that from it, as a donut's hole does a slice.
// Of two shapes of one size it prefers the lower one: the other is a tint on it.
func (s *Scene) homeOf(l *Label) (smallest *Shape) {
	p := l.Foothold()
	for shape := range s.ShapeIndex.At(p) {
		if smallest != nil && (shape.Box.Area() > smallest.Box.Area() ||
			shape.Box.Area() == smallest.Box.Area() && shape.Order > smallest.Order) {
			continue
		}
		if shape.isBody() && shape.Covers(p) {
			smallest = shape
		}
	}
	if smallest == nil || smallest.Order+1 >= l.Order {
		return smallest
	}
	for cover := range s.ShapeIndex.At(p) {
		if smallest.Order < cover.Order && cover.Order < l.Order && cover.Box.Area() > smallest.Box.Area() &&
			cover.isBody() && cover.Opaque() && cover.Covers(p) {
			smallest = cover
		}
	}
	return smallest
}

func (s *Scene) findNodes(lists lists) {
	for _, inner := range s.Shapes {
		if inner.Labels == nil || inner.Box.Height() < BadgeHeight {
			continue
		}
		for outer := range s.ShapeIndex.At(inner.Box.Center()) {
			if !outer.Box.Grow(1, 1).Holds(inner.Box) || inner.Box.Grow(1, 1).Holds(outer.Box) || !outer.isBody() ||
				!outer.Covers(inner.Box.Center()) {
				continue
			}
			// One badge beside a box's own words, such as a step's number, is a part of that node.
			if outer.holdsANode || outer.Labels == nil || !inner.IsBadge() {
				outer.Role = Container
			}
			outer.holdsANode = true
		}
	}
	for _, shape := range s.Shapes {
		switch {
		case shape.Labels == nil || shape.Role == Container:
		case s.IsBackdrop(shape.Box):
			shape.Role = Container
		case s.isPlate(shape):
			shape.Role = Plate
		default:
			shape.Role, shape.isTab, shape.TitleBar = Node, s.isSetOnTop(shape), s.isTitleBar(shape)
			s.Nodes = lists.shapes.Append(s.Nodes, shape)
		}
	}
}

// isPlate reports whether a labelled shape is only a patch behind its words: low or,
// under several lines, gray, no higher than they, and laid over a line.
func (s *Scene) isPlate(shape *Shape) bool {
	const margin = 6
	if shape.Stroked() || shape.Box.Height() <= maxPlateHeight {
		return !shape.Stroked()
	}
	lines := shape.Labels[0].Box.Union(shape.Labels[len(shape.Labels)-1].Box).Height()
	if len(shape.Labels) == 1 || shape.Box.Height() > lines+margin || shape.Style.Fill.Color.Look().Chromatic() {
		return false
	}
	for line := range s.ShapeIndex.Touching(shape.Box) {
		if line.Order < shape.Order && line.mayConnect() && line.Outline().Gap(shape.Box.Grow(-margin, -margin)) == 0 {
			return true
		}
	}
	return false
}

// NodeAt returns the node that a line ending at p ends on or in, or nil.
func (s *Scene) NodeAt(p geom.Point) (nearest *Shape) {
	best := math.Inf(1)
	for node := range s.NodeIndex.Touching(geom.Around(p).Grow(Reach, Reach)) {
		if depth := node.Depth(p); depth > -Reach && math.Abs(depth) < best {
			nearest, best = node, math.Abs(depth)
		}
	}
	return nearest
}

// EndsOn reports whether either end of a line is on a node.
func (s *Scene) EndsOn(line, node *Shape) bool {
	ends := line.Outline().Ends()
	return s.NodeAt(ends[0]) == node || s.NodeAt(ends[1]) == node
}

// IsPointedInto reports whether an end of a line points at one of the many words on a node, as a callout does in a listing.
func (s *Shape) IsPointedInto(line *Shape, end int) bool {
	const few, near = 3, 8
	at := line.Outline().Ends()[end]
	return !line.Headed() && len(s.Labels) > few && slices.ContainsFunc(s.Labels, func(l *Label) bool { return l.Box.Distance(at) < near })
}

// Headed reports whether the shape has an arrow marker.
func (s *Shape) Headed() bool { return s.Style.MarkerStart || s.Style.MarkerEnd }

// Markers reports whether the start of the shape's path has an arrow marker, and whether its finish has.
func (s *Shape) Markers() [2]bool { return [2]bool{s.Style.MarkerStart, s.Style.MarkerEnd} }

// mayConnect reports whether a shape is a line that could be a connector, or a part of one.
func (s *Shape) mayConnect() bool {
	return !s.Closed && !s.Moves && s.Stroked() && !s.intricate() && s.Outline().Length() > Stub && !s.namedAsGuide()
}

func (s *Scene) connects(line *Shape, arrowClass string) bool {
	if !line.mayConnect() {
		return false
	}
	if line.Headed() || line.Element.HasClass(arrowClass) || s.Arrowhead(line) != nil {
		return true
	}
	ends := line.Outline().Ends()
	from, to := s.NodeAt(ends[0]), s.NodeAt(ends[1])
	// A lifeline runs between two boxes of the same name, and a row's divider starts and ends on its own box.
	return from != nil && to != nil && from.Name() != to.Name() && len(line.Outline()) == 1 && !s.dividesTable(line)
}

// dividesTable reports whether a level or upright line runs nearly all its way on labelled shapes, as one between columns does.
func (s *Scene) dividesTable(line *Shape) bool {
	const mostRows = 64
	if min(line.Box.Width(), line.Box.Height()) > 0 {
		return false
	}
	covered, rows := 0., 0
	for row := range s.ShapeIndex.Touching(line.Box) {
		if row.Labels != nil && row.Role != Container && rows < mostRows {
			covered, rows = covered+line.Outline().LengthIn(row.Box, geom.Identity), rows+1
		}
	}
	return rows > 2 && covered > .8*line.Outline().Length()
}

func (s *Shape) namedAsGuide() bool {
	return slices.ContainsFunc(s.Element.Classes, namesGuide) || namesGuide(s.Element.Get("id"))
}

func namesGuide(name string) bool {
	if len(name) < len("axis") {
		return false
	}
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"axis", "grid", "lifeline", "divider"}, func(word string) bool {
		return strings.Contains(name, word)
	})
}

// Arrowhead returns the small triangle that is drawn by hand at an end of a line, or nil.
func (s *Scene) Arrowhead(line *Shape) *Shape {
	const largest, gap = 20, 3
	for _, end := range line.Outline().Ends() {
		for head := range s.ShapeIndex.Touching(geom.Around(end).Grow(gap, gap)) {
			size := max(head.Box.Width(), head.Box.Height())
			if head == line || size > largest || !head.Element.Is("polygon", "path", "polyline") ||
				len(head.Outline()) != 1 || head.Headed() {
				continue
			}
			if corners := len(head.Outline()[0]); (corners == 3 || head.Closed && corners <= 5) && head.Outline().Area() > size &&
				line.Outline().Length() > 2*size {
				return head
			}
		}
	}
	return nil
}

// IsBackdrop reports whether a box fills the whole view, give or take a pixel.
func (s *Scene) IsBackdrop(b geom.Box) bool { return b.Holds(s.View.Grow(-1, -1)) }
