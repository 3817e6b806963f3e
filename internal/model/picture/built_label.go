package picture

import (
	"math"
	"slices"
	"strings"

	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/script/eval"
	"widgetlint/internal/model/style"
)

// A drawing that a script builds cannot be laid out, since many of its numbers are known only up to a symbol.
// That is still enough to tell that a label at (x, y+4) is on a circle at (x, y), and that one at (x, y+30) is not.

// placing is how a label lies to a shape.
type placing uint8

const (
	apart placing = iota
	maybe
	over
)

// spot is a point in the coordinates of frame, the nearest element around it whose transform is not known.
type spot struct {
	frame *markup.Node
	x, y  eval.Coordinate
	known bool
}

func spotOf(n *markup.Node, xName, yName string) (s spot) {
	x, knownX := eval.ReadCoordinate(n.Get(xName))
	y, knownY := eval.ReadCoordinate(n.Get(yName))
	s = spot{x: x, y: y, known: knownX && knownY}
	for s.frame = n; s.frame.Name != "svg" && s.frame.Parent != nil; s.frame = s.frame.Parent {
		transform := s.frame.Get("transform")
		m := geom.ParseTransform(transform)
		if m != geom.Translate(m.E, m.F) || m == geom.Identity && strings.Trim(strings.TrimPrefix(transform, "translate"), "(0, )") != "" { // or it has a symbol
			break
		}
		s.x.Offset, s.y.Offset = s.x.Offset+m.E, s.y.Offset+m.F
	}
	return s
}

// labelSpot returns a point in the first letters of a label, or in its middle.
func (p *Picture) labelSpot(n *markup.Node) spot {
	label, c := n.Closest("text"), p.Styles().Of(n)
	if label == nil {
		return spot{}
	}
	s, size := spotOf(label, "x", "y"), c.FontSize
	shift := func(name string) float64 {
		amount, inEms := strings.CutSuffix(label.Get(name), "em")
		length, ok := eval.ReadCoordinate(amount)
		if s.known = s.known && ok && length.Symbol == ""; inEms {
			return length.Offset * size
		}
		return length.Offset
	}
	inLetters := scene.InLetters(c)
	dx, dy := shift("dx")+inLetters.X, shift("dy")+inLetters.Y
	s.x.Offset, s.y.Offset = s.x.Offset+dx, s.y.Offset+dy
	s.known = s.known && !math.IsNaN(size) && (n == label || n.Attr("y") == nil && n.Attr("dy") == nil)
	return s
}

func sizeOf(n *markup.Node, name string) float64 {
	if c, ok := eval.ReadCoordinate(n.Get(name)); ok && c.Symbol == "" && n.Attr(name) != nil {
		return c.Offset
	}
	return math.NaN()
}

func place(label spot, shape *markup.Node) placing {
	const smallest = 9 // of a shape that can be behind letters
	var corner spot
	var width, height float64
	switch shape.Name {
	case "line":
		return apart
	case "rect":
		corner, width, height = spotOf(shape, "x", "y"), sizeOf(shape, "width"), sizeOf(shape, "height")
	case "circle":
		r := sizeOf(shape, "r")
		corner, width, height = spotOf(shape, "cx", "cy"), 2*r, 2*r
		corner.x.Offset, corner.y.Offset = corner.x.Offset-r, corner.y.Offset-r
	default:
		return maybe
	}
	if 0 <= width && width < smallest || 0 <= height && height < smallest {
		return apart
	} else if !label.known || !corner.known || label.frame != corner.frame || width < 0 || height < 0 {
		return maybe
	}
	across, down := placeAlong(label.x, corner.x, width), placeAlong(label.y, corner.y, height)
	if shape.Name == "circle" && across == over && down == over &&
		math.Hypot(label.x.Offset-corner.x.Offset-width/2, label.y.Offset-corner.y.Offset-width/2) > width/2 {
		return maybe
	}
	return min(across, down)
}

func placeAlong(at, start eval.Coordinate, length float64) placing {
	switch offset := at.Offset - start.Offset; {
	case at.Symbol != start.Symbol:
		return maybe
	case offset < 0 || offset > length:
		return apart
	case offset <= length:
		return over
	}
	return maybe
}

// appendBuiltLabel adds a label of a variant, given the shapes that are painted before it.
// Its backdrop is unknown if a shape that it may be on would give it a milder verdict.
func (p *Picture) appendBuiltLabel(marks []Mark, n *markup.Node, shapes []*markup.Node) []Mark {
	const mostShapes = 256
	styles, root := p.Styles(), n.Closest("svg")
	if root == nil || len(shapes) > mostShapes || n.InDefinition() {
		return marks
	}
	under, perhaps := p.shapesUnder(n, shapes)
	if root.Parent.Name == "canvas" && slices.ContainsFunc(shapes, isGround) || slices.ContainsFunc(under, p.isUncertain) {
		return marks
	}
	m := Mark{Kind: Text, Element: n, Latent: true}
	for i, theme := range p.Themes {
		on := func(behind style.Backdrop, shape *markup.Node) style.Backdrop {
			if c := styles.In(shape, theme); !shape.IsShape() || p.isUncertain(shape) {
				return style.Backdrop{}
			} else if c.Shown() || !p.isShown(n) {
				return behind.Painted(c.Fill, c.FillOpacity*opacityOnceShown(c))
			}
			return behind
		}
		c, behind := styles.In(n, theme), styles.Behind(root, theme)
		for _, shape := range under {
			behind = on(behind, shape)
		}
		view := labelView(c, opacityOnceShown(c), behind)
		if !slices.ContainsFunc(perhaps, func(shape *markup.Node) bool {
			other := view
			other.Behind = on(behind, shape)
			return !(other.Contrast() < Readable) || view.Contrast() < Unreadable && other.Contrast() >= Unreadable
		}) {
			m.Views[i] = view
		}
	}
	return append(marks, m)
}

// shapesUnder returns the shapes that a label is on, and those that it may be on.
func (p *Picture) shapesUnder(n *markup.Node, shapes []*markup.Node) (under, perhaps []*markup.Node) {
	if n.Attr(eval.PartAttribute) != nil { // only a ground is behind an axis
		return nil, slices.DeleteFunc(slices.Clone(shapes), func(shape *markup.Node) bool { return !isGround(shape) })
	}
	label := p.labelSpot(n)
	// A loop draws each label with its shape. Where one of the loop's shapes could be placed, the others are other labels'.
	placed := map[int]bool{}
	for _, shape := range shapes {
		if shape.InDefinition() {
			continue
		}
		switch place(label, shape) {
		case over:
			under, placed[shape.Tag.Start] = append(under, shape), true
		case apart:
			placed[shape.Tag.Start] = placed[shape.Tag.Start] || label.frame != n.Closest("svg") || label.x.Symbol != ""
		default:
			perhaps = append(perhaps, shape)
		}
	}
	return under, slices.DeleteFunc(perhaps, func(shape *markup.Node) bool {
		if len(under) == 0 {
			return placed[shape.Tag.Start]
		}
		top := under[len(under)-1]
		c := p.Styles().Of(top)
		return placed[shape.Tag.Start] || shape.Index < top.Index && c.Fill.Color.Alpha()*c.FillOpacity*c.Opacity >= 1
	})
}

// isGround reports whether a shape starts at the corner of its drawing, as one that fills it does.
func isGround(shape *markup.Node) bool {
	corner := spotOf(shape, "x", "y")
	return shape.Name == "rect" && corner.known && corner.x == eval.Coordinate{} && corner.y == eval.Coordinate{}
}
