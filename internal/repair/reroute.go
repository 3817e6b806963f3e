// Package repair works out changes to a drawing: a clear route for an arrow, a
// box that fits its label, a class in the place of painted colours. Hints quote
// its numbers, and fixes use its edits.
package repair

import (
	"math"
	"slices"

	"widgetlint/internal/geom"
	"widgetlint/internal/scene"
)

// The bounds on the search, which keep a huge diagram linear. Real ones stay far below them.
const (
	MaxRoutes    = 100 // in one scene
	maxObstacles = 60
	maxLines     = 60
)

// Router finds new routes for the arrows of one scene. Each route keeps clear of the earlier ones.
type Router struct {
	Scene *scene.Scene
	tried int
	taken []geom.Box
}

// Detour is a new way for a connector.
type Detour struct {
	Path   geom.Path // in the connector's own coordinates
	Height float64   // that the viewBox needs for it; 0 if it has the room
}

// Route returns an orthogonal way for a connector, if there is room for one. It joins
// the same nodes, at the same points unless moving one spares several bends. An end with a label moves only as a last resort.
func (r *Router) Route(connector *scene.Shape) (Detour, bool) {
	if r.tried++; r.tried > MaxRoutes || len(connector.Outline) > 1 {
		return Detour{}, false
	}
	const reach, edge, below = 140, 4, 30
	ends, view := connector.Outline.Ends(), r.Scene.View
	type attempt struct {
		clearance, growth float64
		pinned            [2]bool // the ends that must stay where they are
	}
	attempts := []attempt{{clearance: 14}, {clearance: 7}, {clearance: 14, growth: below}}
	if pinned := [2]bool{r.labelled(connector, ends[0]), r.labelled(connector, ends[1])}; pinned[0] || pinned[1] {
		attempts = append([]attempt{{14, 0, pinned}, {7, 0, pinned}}, attempts...)
	}
	for _, try := range attempts {
		bounds := view.Grow(-edge, -edge)
		bounds.Bottom += try.growth
		maze := r.maze(connector, connector.Box.Grow(reach, reach).Intersect(bounds))
		if len(maze.Obstacles) > maxObstacles || try.growth > 0 && !r.Scene.HasViewBox {
			break
		}
		maze.Clearance = try.clearance
		if corners := maze.Route(r.ports(connector, ends[0], try.pinned[0]), r.ports(connector, ends[1], try.pinned[1])); corners != nil {
			var detour Detour
			if bottom := geom.Around(corners...).Bottom; bottom > view.Bottom-edge {
				detour.Height = math.Ceil(bottom + try.clearance - view.Top)
			}
			for i := 1; i < len(corners); i++ {
				r.taken = append(r.taken, geom.Around(corners[i-1], corners[i]))
			}
			for i := range corners {
				corners[i] = connector.Matrix.Inverse().Apply(corners[i])
			}
			detour.Path = geom.Polyline(corners...)
			return detour, true
		}
	}
	return Detour{}, false
}

func (r *Router) maze(connector *scene.Shape, bounds geom.Box) geom.Maze {
	maze := geom.Maze{Bounds: bounds}
	ends := connector.Outline.Ends()
	addLine := func(b geom.Box) {
		if (b.Width() == 0) != (b.Height() == 0) && b.Touches(bounds) && len(maze.Lines) < maxLines {
			maze.Lines = append(maze.Lines, b)
		}
	}
	for _, b := range r.taken {
		addLine(b)
	}
	for shape := range r.Scene.ShapeIndex.Touching(bounds) {
		switch {
		case shape.Role == scene.Node && !(shape.Depth(ends[0]) > scene.Reach && shape.Depth(ends[1]) > scene.Reach):
			maze.Obstacles = append(maze.Obstacles, shape.Box)
		case shape.Role == scene.Container:
			for p, q := range (geom.Outline{shape.Box.Border()}).Edges() {
				addLine(geom.Around(p, q))
			}
		case shape.Role == scene.Connector && shape != connector:
			for p, q := range shape.Outline.Edges() {
				addLine(geom.Around(p, q))
			}
		}
	}
	for label := range r.Scene.LabelIndex.Touching(bounds) {
		if label.Home == nil || label.Home.Role != scene.Node {
			// Text needs less room around it than a box does.
			ink := label.Ink()
			maze.Obstacles = append(maze.Obstacles, ink.Grow(-min(2, ink.Width()/2), -min(3, ink.Height()/2)))
		}
	}
	return maze
}

// labelled reports whether a label stands beside a connector near one end, as "No" does at a decision.
func (r *Router) labelled(connector *scene.Shape, end geom.Point) bool {
	const near, beside = 40, 14
	for label := range r.Scene.LabelIndex.Touching(geom.Around(end).Grow(near, near)) {
		if ink := label.Ink(); label.Free() && slices.ContainsFunc(ink.Corners(), func(p geom.Point) bool { return connector.Outline.Distance(p) < beside }) {
			return true
		}
	}
	return false
}

// occupied reports whether another connector ends at p, so that the two would read as one.
func (r *Router) occupied(connector *scene.Shape, p geom.Point) bool {
	const apart = 6
	for other := range r.Scene.ShapeIndex.Touching(geom.Around(p).Grow(apart, apart)) {
		if other.Role == scene.Connector && other != connector {
			if ends := other.Outline.Ends(); min(ends[0].Distance(p), ends[1].Distance(p)) < apart {
				return true
			}
		}
	}
	return false
}

// ports returns where a route may meet what an end is on.
func (r *Router) ports(connector *scene.Shape, end geom.Point, pinned bool) (ports []geom.Port) {
	node := r.Scene.NodeAt(end)
	if node == nil {
		return r.freePorts(end)
	}
	const moveCost = 2.5 * geom.BendCost
	box, gap := node.Box, min(max(-node.Depth(end), 0), 4)
	sides := [...]float64{geom.East: box.Right - end.X, geom.South: box.Bottom - end.Y, geom.West: end.X - box.Left, geom.North: end.Y - box.Top}
	if side := slices.Index(sides[:], slices.Min(sides[:])); sides[side] <= 2.5 {
		ports = append(ports, geom.Port{At: end, Outward: geom.Heading(side)})
	}
	if pinned {
		return ports
	}
	shares := []float64{0}
	if node.Element.Name == "rect" {
		shares = []float64{0, -.25, .25}
	}
	for heading := range geom.Heading(4) {
		step := heading.Step()
		for _, share := range shares {
			at := box.Center().Add(geom.Point{
				X: step.X*(box.Width()/2+gap) + step.Y*share*box.Width(),
				Y: step.Y*(box.Height()/2+gap) + step.X*share*box.Height(),
			})
			if node.Depth(at) > -gap-3 && !r.occupied(connector, at) {
				at = geom.Point{X: math.Round(at.X), Y: math.Round(at.Y)}
				ports = append(ports, geom.Port{At: at, Outward: heading, Cost: moveCost + 4*math.Abs(share)*geom.BendCost + at.Distance(end)})
			}
		}
	}
	return ports
}

// freePorts lets a loose end be left in any direction, but one on a container's border only across it.
func (r *Router) freePorts(end geom.Point) (ports []geom.Port) {
	for heading := range geom.Heading(4) {
		port := geom.Port{At: end, Outward: heading}
		for shape := range r.Scene.ShapeIndex.Touching(geom.Around(end).Grow(4, 4)) {
			if shape.Closed && shape.Box.Height() >= scene.BadgeHeight && math.Abs(shape.Depth(end)) <= 4 && shape.Depth(end.Add(heading.Step().Scale(12))) > -6 {
				port.Cost = 4 * geom.BendCost
			}
		}
		ports = append(ports, port)
	}
	return ports
}
