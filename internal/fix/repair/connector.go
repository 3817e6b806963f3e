package repair

import (
	"slices"

	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
)

// headGap is the room that an arrowhead needs between the end of its line and a node.
const headGap = 2

// Redraw gives a connector a new path, and keeps its markers and style.
func Redraw(connector *scene.Shape, path geom.Path) edit.Edits {
	n := connector.Element
	if connector.Use != nil || len(path) < 2 {
		return nil
	}
	if n.Name == "line" && len(path) == 2 {
		return edit.All(
			edit.SetAttr(n, "x1", geom.Format(path[0].To.X)), edit.SetAttr(n, "y1", geom.Format(path[0].To.Y)),
			edit.SetAttr(n, "x2", geom.Format(path[1].To.X)), edit.SetAttr(n, "y2", geom.Format(path[1].To.Y)))
	}
	edits := edit.SetAttr(n, "d", path.String())
	if n.Name != "path" {
		edits = edit.All(edit.Rename(n, "path"), edits)
		for _, name := range []string{"x1", "y1", "x2", "y2", "points"} {
			edits = edit.All(edits, edit.RemoveAttr(n, name))
		}
	}
	if connector.Style.Fill.Shows() && len(path) > 2 {
		edits = edit.All(edits, edit.SetPaint(n, connector.Style.Fill, "fill", "none"))
	}
	return edits
}

// PathOf returns a copy of a connector's path, in its own coordinates.
func PathOf(connector *scene.Shape) geom.Path {
	if connector.Element.Name != "line" {
		return scene.WrittenPath(connector.Element, nil)
	}
	ends, back := connector.Outline().Ends(), connector.Matrix.Inverse()
	return geom.Polyline(back.Apply(ends[0]), back.Apply(ends[1]))
}

// Trim returns a connector's path with each end that lies deep in a node pulled back
// to its edge. It is nil if such an end is on a curve, or its last bend is inside too, or little more than a head would be left.
func Trim(connector *scene.Shape, nodes [2]*scene.Shape) geom.Path {
	path := PathOf(connector)
	original, last := slices.Clone(path), len(path)-1
	for i, node := range nodes {
		if node == nil {
			continue
		}
		end, before, segment, gap := 0, 1, 1, 0.
		if i == 1 {
			end, before, segment = last, last-1, last
		}
		if i == 0 && connector.Style.MarkerStart || i == 1 && connector.Style.MarkerEnd {
			gap = headGap
		}
		inside, outside := connector.Matrix.Apply(original[end].To), connector.Matrix.Apply(original[before].To)
		if original[segment].Op != 'L' || node.Depth(outside) > -gap {
			return nil
		}
		path[end].To = connector.Matrix.Inverse().Apply(node.EdgeBetween(inside, outside, gap))
	}
	if last == 1 && connector.Matrix.Apply(path[0].To).Distance(connector.Matrix.Apply(path[1].To)) <= scene.Stub {
		return nil
	}
	return path
}

// Extend returns a connector's path with one end carried straight on, until its head meets a point on a node's edge.
// It is nil if that end is on a curve.
func Extend(connector *scene.Shape, end int, edge geom.Point) geom.Path {
	path := PathOf(connector)
	last := len(path) - 1
	if path[max(end*last, 1)].Op != 'L' {
		return nil
	}
	path[end*last].To = connector.Matrix.Inverse().Apply(edge.Sub(connector.Outline().Direction(end).Scale(headGap)))
	return path
}

// moveEnds shifts each end of a connector by what shiftOf gives for it.
func moveEnds(s *scene.Scene, connector *scene.Shape, shiftOf func(end geom.Point) geom.Point) edit.Edits {
	path, moved := PathOf(connector), false
	for i, end := range connector.Outline().Ends() {
		by := shiftOf(end)
		if by == (geom.Point{}) {
			continue
		}
		if s.Arrowhead(connector) != nil || !connector.Matrix.Upright() {
			return nil
		}
		by = geom.Point{X: by.X / connector.Matrix.A, Y: by.Y / connector.Matrix.D}
		last := &path[len(path)-1]
		if moved = true; i == 0 {
			path[0].To, path[1].C1 = path[0].To.Add(by), path[1].C1.Add(by)
		} else {
			last.To, last.C2 = last.To.Add(by), last.C2.Add(by)
		}
	}
	if !moved {
		return edit.Nothing
	}
	return Redraw(connector, path)
}
