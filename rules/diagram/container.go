package diagram

import (
	"fmt"
	"math"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/relayout"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/scene"
	"widgetlint/spec"
)

// checkContainer reports a node that lies across the border of a container. It is a part of node-overlap.
func checkContainer(p *engine.Pass, s *scene.Scene, node *scene.Shape) {
	if node.IsBadge() || node.Clipped {
		return
	}
	var crossed []*scene.Shape
	for frame := range s.ShapeIndex.Touching(node.Box) {
		if frame.Role == scene.Container && liesAcross(s, node, frame) && edgeShows(p, s, frame) {
			crossed = append(crossed, frame)
		}
	}
	if len(crossed) == 0 {
		return
	}
	frame := slices.MaxFunc(crossed, func(a, b *scene.Shape) int { return int(1e3 * (shareIn(node, a) - shareIn(node, b))) })
	past, share := node.Box.Beyond(frame.Box), shareIn(node, frame)
	side := geom.Heading(slices.Index(past[:], slices.Max(past[:])))
	isTab := side == geom.North && node.Box.Height() <= scene.TabHeight
	isGateway := math.Abs(share-.5) < .1 && !inRowAcross(s, node, frame)
	spansLanes := slices.ContainsFunc(crossed, func(other *scene.Shape) bool {
		return shareIn(node, other) > .2 && !other.Box.Grow(-touchDepth, -touchDepth).Touches(frame.Box)
	})
	if isTab || isGateway || spansLanes {
		return
	}
	problem := engine.Problem{
		Span: node.Source().Tag, Related: engine.MentionItem(&frame.Item, "the container"),
		Fault: relayout.Collision{Scene: s, A: &node.Item, B: &frame.Item},
	}
	if share < .5 {
		problem.Message = "node " + engine.Quote(node.Name()) + " runs into a container that it is not in"
	} else {
		problem.Message = fmt.Sprintf("node %s sticks %s px out of the %s of its container", engine.Quote(node.Name()),
			engine.Pixels(past[side]), engine.Edge(side))
	}
	p.Report(problem)
}

// inRowAcross reports whether a node is one of three or more that lie side by side across a container's bottom, as its last row.
func inRowAcross(s *scene.Scene, node, frame *scene.Shape) bool {
	row := 0
	for other := range s.NodeIndex.Touching(geom.Rect(frame.Box.Left, frame.Box.Bottom, frame.Box.Width(), 0)) {
		if other.Box.Top == node.Box.Top && other.Box.Bottom == node.Box.Bottom {
			row++
		}
	}
	return row >= 3
}

func liesAcross(s *scene.Scene, node, frame *scene.Shape) bool {
	inner := frame.Box.Grow(-touchDepth, -touchDepth)
	return isEnclosure(s, frame) && !frame.Box.Grow(touchDepth, touchDepth).Holds(node.Box) && node.Box.Area() < frame.Box.Area() &&
		node.Outline().LengthIn(inner, geom.Identity) > 0
}

// isEnclosure tells a plain container from a picture's outline, and from the background of the whole drawing.
func isEnclosure(s *scene.Scene, frame *scene.Shape) bool {
	return frame.Element.Name == "rect" && frame.Matrix.Upright() && !frame.Clipped && !s.IsBackdrop(frame.Box)
}

// edgeShows reports whether a reader sees where a shape ends, in some theme. A faint band behind a chart's rows has no edge.
func edgeShows(p *engine.Pass, s *scene.Scene, shape *scene.Shape) bool {
	const faintFill = 1.08
	under := s.Under(&shape.Item, shape.Box.Center())
	return slices.ContainsFunc(p.Themes, func(theme spec.Theme) bool {
		c, behind := shape.In(theme), under.Backdrop(theme, p.Styles().Behind(s.Root, theme))
		behind.Known = behind.HasColor() // a pattern of dots changes little
		fill := picture.View{Paint: c.Fill, Opacity: c.FillOpacity * c.Opacity, Behind: behind}
		stroke := picture.View{Paint: c.Stroke, Opacity: c.StrokeOpacity * c.Opacity, Behind: behind}
		return shape.Filled() && !(fill.Contrast() < faintFill) || shape.Stroked() && !(stroke.Contrast() < picture.InvisibleLine)
	})
}

// shareIn returns how much of a node's box is inside a container.
func shareIn(node, frame *scene.Shape) float64 {
	return node.Box.Intersect(frame.Box).Area() / node.Box.Area()
}
