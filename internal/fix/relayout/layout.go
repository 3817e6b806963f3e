package relayout

import (
	"slices"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/graph"
)

// layout is a diagram while it is being changed. Each step takes it as the last one left it.
type layout struct {
	*diagram
	root  *part // the viewBox
	parts []*part
	lines []*line
	goals []*goal

	// sketchy says that it is for a hint, which takes the first fair answer of a small search.
	sketchy bool
	routed  int // lines, for hints
}

// part is a part of the graph in its present place and size.
type part struct {
	*graph.Part
	parent *part // nil only for the root
	box    geom.Box
	// ref is the box before the present step changed its size. Gaps are kept as they were to that.
	ref geom.Box

	pinned bool // it cannot change
	afloat bool // it is to be given a new place, so it neither pushes nor follows
	// least is the size that a round or pointed frame needs for its labels, or zero.
	least geom.Point

	// Of a text:
	shift  geom.Point // of its anchor
	scale  float64    // of its font
	breaks []int      // the words that start a new line
}

// line is a line of the graph with its present path.
type line struct {
	*graph.Line
	path    geom.Path
	outline geom.Outline
	box     geom.Box
	on      [2]*part // what each end is to be on, or nil

	pinned  bool
	afloat  bool    // it is to be given a new route
	redrawn bool    // it has been
	cuts    []*part // the labels for which it gets a gap
}

func newLayout(d *diagram) *layout {
	view, memory := d.Scene.View, d.Scene.Root.Doc.Arena
	l := &layout{diagram: d, root: &part{Part: &graph.Part{Index: len(d.Parts), Box: view}, box: view, ref: view}}
	parts, lines := arena.Of[part](memory).Make(len(d.Parts)), arena.Of[line](memory).Make(len(d.Lines))
	l.parts, l.lines = make([]*part, len(parts)), make([]*line, len(lines))
	for i, p := range d.Parts {
		parts[i] = part{Part: p, parent: l.root, box: p.Box, ref: p.Box, scale: 1}
		if l.parts[i] = &parts[i]; p.Parent != nil {
			parts[i].parent = &parts[p.Parent.Index]
		}
	}
	for i, ln := range d.Lines {
		lines[i] = line{Line: ln, path: ln.Path, outline: ln.Outline(), box: ln.Box, on: [2]*part{l.part(ln.Ends[0].On), l.part(ln.Ends[1].On)}}
		l.lines[i] = &lines[i]
	}
	return l
}

func (l *layout) part(p *graph.Part) *part {
	if p == nil {
		return nil
	}
	return l.parts[p.Index]
}

func (l *layout) line(ln *graph.Line) *line {
	if ln == nil {
		return nil
	}
	return l.lines[ln.Index]
}

func (p *part) isText() bool  { return p.Kind == graph.Text }
func (p *part) isFrame() bool { return p.Kind == graph.Frame }
func (p *part) isRoot() bool  { return p.parent == nil }

// isRect reports whether a part fills its box.
func (p *part) isRect() bool {
	return p.Shape == nil || p.Element.Is("rect", "image") && p.Matrix.Upright()
}

// isFree reports whether a text stands by itself, and not on a node.
func (p *part) isFree() bool { return p.isText() && !p.parent.isNode() }

// mayFloat reports whether a text can be given another place altogether.
func (p *part) mayFloat() bool { return p.isFree() && !p.pinned && !p.Inline }

func (p *part) isNode() bool { return !p.isRoot() && p.IsNode() }

// within reports whether p is inside a frame, at any depth.
func (p *part) within(frame *part) bool {
	for p = p.parent; p != nil && p != frame; p = p.parent {
	}
	return p != nil
}

func (p *part) moveBy(by geom.Point) {
	p.box, p.ref, p.shift = p.box.Shifted(by), p.ref.Shifted(by), p.shift.Add(by)
}

// depth returns how far inside a shape's present outline a point is. It is negative outside.
func (p *part) depth(at geom.Point) float64 {
	if !p.isRect() {
		return p.Shape.Depth(geom.Stretching(p.box, p.Box).Apply(at))
	}
	if outside := p.box.Distance(at); outside > 0 {
		return -outside
	}
	return min(at.X-p.box.Left, p.box.Right-at.X, at.Y-p.box.Top, p.box.Bottom-at.Y)
}

func (ln *line) setPath(path geom.Path) {
	ln.path, ln.outline = path, path.Flatten(geom.Identity)
	ln.box = ln.outline.Box()
}

// holds reports whether a round or pointed shape has a text's box inside its outline.
func (p *part) holds(text geom.Box) bool {
	return !slices.ContainsFunc(text.Grow(0, -2).Corners(), func(corner geom.Point) bool { return p.depth(corner) < 0 })
}

func overlap(a, b geom.Box) bool { return a.Grow(-.5, -.5).Touches(b) }

// joins reports whether the line runs between two parts, in either direction.
func (ln *line) joins(a, b *part) bool { return ln.on == [2]*part{a, b} || ln.on == [2]*part{b, a} }

func (l *layout) areJoined(a, b *part) bool {
	return slices.ContainsFunc(l.lines, func(ln *line) bool { return ln.joins(a, b) })
}
