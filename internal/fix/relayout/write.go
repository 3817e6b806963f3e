package relayout

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
)

// write returns the edits that make the diagram what the layout is. Each element is edited in place. They are nil if one cannot be.
func (l *layout) write() edit.Edits {
	edits, moved := edit.Nothing, map[*markup.Node]bool{}
	for _, p := range l.parts {
		switch {
		case p.box == p.Box && p.breaks == nil || moved[p.Use]:
		case p.Use != nil:
			edits, moved[p.Use] = edit.All(edits, translate(p.Use, p.Matrix, p.shift)), true
		case p.isText():
			edits = edit.All(edits, l.writeText(p))
		default:
			edits = edit.All(edits, writeShape(p))
		}
	}
	for _, ln := range l.lines {
		if !slices.Equal(ln.path, ln.Path) {
			edits = edit.All(edits, writeLine(ln.Shape, ln.path.Transformed(ln.Matrix.Inverse())))
		}
	}
	return edit.All(edits, l.writeGaps(), l.writeCuts(), l.writeHeight(l.root.box.Height()))
}

// resizable reports whether a shape's size can be written.
func resizable(s *scene.Shape) bool {
	return s.Use == nil && s.Matrix.Upright() && s.Element.Is("rect", "circle", "ellipse", "polygon") && s.Element.Attr("transform") == nil
}

// add adds to an attribute. It is nil if that is no plain number.
func add(n *markup.Node, name string, by float64) edit.Edits {
	if math.Abs(by) < .05 {
		return edit.Nothing
	}
	at, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(n.Get(name)), "px"), 64)
	if err != nil && n.Attr(name) != nil {
		return nil
	}
	return edit.SetAttr(n, name, geom.Format(at+by))
}

// own returns a displacement of the scene in the coordinates that a matrix leads from.
func own(m geom.Matrix, by geom.Point) geom.Point {
	back := m.Inverse()
	return back.Apply(by).Sub(back.Apply(geom.Point{}))
}

// translate moves an element by a transform, after any that it has.
func translate(n *markup.Node, m geom.Matrix, by geom.Point) edit.Edits {
	by = own(m.Times(geom.ParseTransform(n.Get("transform")).Inverse()), by)
	return edit.SetAttr(n, "transform", strings.TrimSpace("translate("+geom.Format(by.X)+" "+geom.Format(by.Y)+") "+n.Get("transform")))
}

func writeShape(p *part) edit.Edits {
	n := p.Element
	if !p.Matrix.Upright() || n.Name == "path" {
		return translate(n, p.Matrix, p.box.Center().Sub(p.Box.Center()))
	}
	back := p.Matrix.Inverse()
	was, is := back.ApplyBox(p.Box), back.ApplyBox(p.box)
	by, growth := is.Center().Sub(was.Center()), geom.Point{X: is.Width() - was.Width(), Y: is.Height() - was.Height()}
	switch n.Name {
	case "circle":
		return edit.All(edit.Nothing, add(n, "cx", by.X), add(n, "cy", by.Y), add(n, "r", min(growth.X, growth.Y)/2))
	case "ellipse":
		return edit.All(edit.Nothing, add(n, "cx", by.X), add(n, "cy", by.Y), add(n, "rx", growth.X/2), add(n, "ry", growth.Y/2))
	case "line":
		return edit.All(edit.Nothing, add(n, "x1", by.X), add(n, "y1", by.Y), add(n, "x2", by.X), add(n, "y2", by.Y))
	case "polygon", "polyline":
		return writePoints(n, scene.WrittenPath(n, nil).Transformed(geom.Stretching(was, is)))
	}
	if n.Get("height") == "100%" { // a background, which grows with the viewBox
		growth.Y = 0
	}
	return edit.All(edit.Nothing, add(n, "x", is.Left-was.Left), add(n, "y", is.Top-was.Top), add(n, "width", growth.X), add(n, "height", growth.Y))
}

func writePoints(n *markup.Node, path geom.Path) edit.Edits {
	points := make([]string, len(path))
	for i, s := range path {
		points[i] = engine.Point(s.To)
	}
	return edit.SetAttr(n, "points", strings.Join(points, " "))
}

// writeText moves a label with each of its lines, and puts those that it is wrapped into in a <tspan> each.
func (l *layout) writeText(p *part) edit.Edits {
	n, by := p.Element, own(p.Matrix, p.shift)
	if !p.Matrix.Upright() {
		return translate(n, p.Matrix, p.shift)
	}
	edits := edit.All(edit.Nothing, add(n, "x", by.X), add(n, "y", by.Y))
	for _, inner := range n.Descendants() {
		if inner.Space == markup.SVG && inner.Attr("x") != nil {
			edits = edit.All(edits, add(inner, "x", by.X))
		}
		if inner.Space == markup.SVG && inner.Attr("y") != nil {
			edits = edit.All(edits, add(inner, "y", by.Y))
		}
	}
	if p.breaks == nil {
		return edits
	}
	text, words := n.Children[0].Data, l.wordsOf(p)
	for line, word := range slices.Concat([]int{0}, p.breaks) {
		// A line keeps the space at its end, so that the words stay apart when they are copied. Its anchor makes up for that.
		x := p.Label.Origin().X + p.shift.X
		if line < len(p.breaks) {
			x += math.Round(words.spaceBefore(p.breaks[line])*scene.AnchorShare(p.Style)) * float64(count(!p.Style.RightToLeft))
		}
		tag := "<tspan " + edit.Attr(n, "x", geom.Format(p.Matrix.Inverse().Apply(geom.Point{X: x}).X))
		if line > 0 {
			tag = "</tspan>" + tag + " " + edit.Attr(n, "dy", geom.Format(lineHeight)+"em")
		}
		edits = edit.All(edits, edit.Insert(text.Span(words.starts[word], words.starts[word]+1).Start, tag+">"))
	}
	end := len(strings.TrimRight(text.Value, " \t\r\n"))
	return edit.All(edits, edit.Insert(text.Span(end-1, end).End, "</tspan>"))
}

// writeLine gives a line a new path, in its own coordinates, and keeps its markers and style.
func writeLine(shape *scene.Shape, path geom.Path) edit.Edits {
	n, edits := shape.Element, edit.Nothing
	if shape.Style.Fill.Shows() && len(path) > 2 && len(shape.Path()) == 2 {
		edits = edit.SetPaint(n, shape.Style.Fill, "fill", "none")
	}
	switch {
	case n.Name == "line" && len(path) == 2:
		return edit.All(edits,
			edit.SetAttr(n, "x1", geom.Format(path[0].To.X)), edit.SetAttr(n, "y1", geom.Format(path[0].To.Y)),
			edit.SetAttr(n, "x2", geom.Format(path[1].To.X)), edit.SetAttr(n, "y2", geom.Format(path[1].To.Y)))
	case n.Name == "polyline":
		return edit.All(edits, writePoints(n, path))
	case n.Name == "line":
		edits = edit.All(edits, edit.Rename(n, "path"))
		for _, name := range []string{"x1", "y1", "x2", "y2"} {
			edits = edit.All(edits, edit.RemoveAttr(n, name))
		}
	}
	return edit.All(edits, edit.SetAttr(n, "d", path.String()))
}

// writeHeight gives the viewBox another height, and with it what has to cover all of it.
// A height in pixels on the <svg> grows in step, or the drawing would shrink.
func (d *diagram) writeHeight(height float64) edit.Edits {
	s := d.scene
	if height == s.View.Height() {
		return edit.Nothing
	}
	edits := edit.SetAttr(s.Root, "viewBox", viewBox(s, height))
	if pixels, err := strconv.ParseFloat(strings.TrimSuffix(s.Root.Get("height"), "px"), 64); err == nil {
		edits = edit.All(edits, edit.SetAttr(s.Root, "height", geom.Format(pixels*height/s.View.Height())))
	}
	for _, mask := range d.masks() {
		edits = append(edits, add(mask.Ground, "height", height-s.View.Height())...)
	}
	return edits
}

func viewBox(s *scene.Scene, height float64) string {
	return geom.Format(s.View.Left) + " " + geom.Format(s.View.Top) + " " + geom.Format(s.View.Width()) + " " + geom.Format(height)
}

// writeBackgrounds gives the rects that fill the viewBox its new height.
func (d *diagram) writeBackgrounds(height float64) edit.Edits {
	edits, view := edit.Nothing, d.scene.View
	for _, s := range d.scene.Shapes {
		if s.Element.Name == "rect" && s.Use == nil && s.Matrix == geom.Identity && d.scene.IsBackdrop(s.Box) && d.gate.Move(&s.Item) == "" {
			edits = append(edits, add(s.Element, "height", max(view.Top+height-s.Box.Bottom, 0))...) // a percentage grows by itself
		}
	}
	return edits
}
