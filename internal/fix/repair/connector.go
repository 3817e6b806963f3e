package repair

import (
	"math"
	"slices"

	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
)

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
		edits = edit.All(edits, Unfill(connector))
	}
	return edits
}

// PathOf returns a copy of a connector's path, in its own coordinates.
func PathOf(connector *scene.Shape) geom.Path {
	if connector.Element.Name != "line" {
		return scene.WrittenPath(connector.Element)
	}
	ends, back := connector.Outline.Ends(), connector.Matrix.Inverse()
	return geom.Polyline(back.Apply(ends[0]), back.Apply(ends[1]))
}

// Trim returns a connector's path with each end that lies deep in a node pulled back
// to its edge. It is nil if such an end is on a curve, or its last bend is inside too.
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
			gap = 2 // for the arrowhead
		}
		inside, outside := original[end].To, original[before].To
		depth := func(p geom.Point) float64 { return node.Depth(connector.Matrix.Apply(p)) }
		if original[segment].Op != 'L' || depth(outside) > -gap {
			return nil
		}
		for range 20 {
			if middle := inside.Toward(outside, .5); depth(middle) > -gap {
				inside = middle
			} else {
				outside = middle
			}
		}
		path[end].To = geom.Point{X: math.Round(10*outside.X) / 10, Y: math.Round(10*outside.Y) / 10}
	}
	return path
}
