package style

import (
	"math"
	"slices"
	"strings"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
)

// anyBox is the size of a box that is not known. It is so large that only percentages add up to it.
const anyBox = 10_000

// clipsAll reports whether a clip-path leaves nothing of a box of any size. doc has the <clipPath> that it may refer to.
// https://drafts.csswg.org/css-shapes-1/#supported-basic-shapes
func (c Column) clipsAll(values []css.Value, doc *markup.Document) bool {
	at := slices.IndexFunc(values, func(v css.Value) bool { return v.Kind != css.Ident }) // a reference box may come first
	if at < 0 {
		return false
	}
	shape := &values[at]
	if shape.Kind == css.URL {
		id, local := strings.CutPrefix(shape.Text, "#")
		return local && isEmptyClipPath(doc.ByID(id))
	}
	var lengths []float64
	for i := range shape.Args {
		if v := &shape.Args[i]; v.IsIdent("round", "at") {
			break
		} else if !v.IsDelim(",") && !v.IsIdent("nonzero", "evenodd") {
			lengths = append(lengths, c.Length(v, rootFontSize, anyBox))
		}
	}
	switch count := len(lengths); {
	case count == 0:
	case shape.IsFunction("inset"):
		top, right := lengths[0], lengths[1%count]
		bottom, left := top, right
		if count > 2 {
			bottom = lengths[2]
		}
		if count > 3 {
			left = lengths[3]
		}
		const all = .99 * anyBox // a few negative pixels leave room for a shadow
		return top+bottom >= all || left+right >= all
	case shape.IsFunction("circle"), shape.IsFunction("ellipse"):
		return slices.Contains(lengths, 0)
	case shape.IsFunction("rect") && count == 4:
		return lengths[2] <= lengths[0] || lengths[1] <= lengths[3]
	case shape.IsFunction("xywh") && count == 4:
		return slices.Contains(lengths[2:], 0)
	case shape.IsFunction("polygon"):
		return inOneLine(lengths)
	case shape.IsFunction("path"):
		data := &shape.Args[len(shape.Args)-1]
		return data.Kind == css.String && geom.ParsePath(data.Text, nil).Flatten(geom.Identity).Box().Area() == 0
	}
	return false
}

// inOneLine reports whether points, given as x and y in turn, enclose nothing.
func inOneLine(coordinates []float64) bool {
	var along geom.Point
	for i := 2; i+1 < len(coordinates); i += 2 {
		to := geom.Point{X: coordinates[i] - coordinates[0], Y: coordinates[i+1] - coordinates[1]}
		if !(math.Abs(along.X*to.Y-along.Y*to.X) < 1e-6) {
			return false
		}
		if to != (geom.Point{}) {
			along = to
		}
	}
	return true
}

// isEmptyClipPath reports whether n is a <clipPath> without a shape that has a size, or that may be animated to one.
func isEmptyClipPath(n *markup.Node) bool {
	mayShow := func(shape *markup.Node) bool {
		return shape.Classes != nil || shape.Attr("style") != nil || shape.Attr("id") != nil ||
			shape.Get("width") != "0" && shape.Get("height") != "0" && shape.Get("r") != "0"
	}
	return n != nil && n.Name == "clippath" && len(n.Descendants()) <= Sample && !slices.ContainsFunc(n.Descendants(), mayShow)
}
