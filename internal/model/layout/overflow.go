package layout

import "math"

// Overflow is a place where a reader sees content stick out, or sees it cut off.
type Overflow struct {
	Widest *Box    // the lines or the replaced box that stick out furthest or, if none do, a painted box
	Frame  *Box    // what it sticks out of: the column, or a box that is painted or clips
	By     float64 // px
	// Cause is the box to change: one that is wider than its room, or whose row, columns or text are wider than itself.
	Cause *Box
	// EdgeOnly says that no text, control or picture sticks out, but only a background or a border.
	EdgeOnly bool
	Excess   float64 // how much narrower Cause must be, in px
}

// Cut reports whether the content is cut off, as opposed to spilling over an edge.
func (o Overflow) Cut() bool { return o.Frame.Parent == nil || o.Frame.overflow == clipped }

// How far things may stick out before a reader minds, in px.
const (
	textTolerance = 2
	boxTolerance  = 6
	// A narrower box is a bar or a dot, which its content is not meant to fit in.
	smallestFrame = 8
)

// Overflows returns the overflows in a column, one for each cause, in document order.
func (column *Box) Overflows() []Overflow {
	f := overflowFinder{}
	whole := edge{column, 0}
	f.visit(column.Children[0], [2]edge{whole, {column, column.Width}})
	for i := range f.found {
		f.found[i].Cause = f.found[i].Cause.widestPart()
	}
	return f.found
}

type overflowFinder struct {
	found   []Overflow
	byCause map[*Box]int
}

// edge is the side of the frame that is nearest on the left, or on the right.
type edge struct {
	frame *Box
	x     float64
}

var unbounded = [2]edge{{x: math.Inf(-1)}, {x: math.Inf(1)}}

func (f *overflowFinder) visit(b *Box, edges [2]edge) {
	if b.Kind == Unknown || b.overflow == clipped && b.Width < smallestFrame {
		return
	}
	for side, e := range edges {
		if b.moves && e.frame != nil && e.frame.overflow == clipped { // a ticker, or a carousel
			edges[side] = unbounded[side]
		}
	}
	f.check(b, edges)
	switch {
	case b.overflow == scrolls || b.overflow == clipped && b.ellipsis:
		edges = unbounded
	case b.overflow == clipped || b.Painted() && b.Width >= smallestFrame && b.Node.Index > b.Node.Doc.Root.Index:
		tie := -rounding // a box that clips takes the place of a frame that ends where it does
		if b.overflow == clipped {
			tie = rounding
		}
		if b.X+tie > edges[left].x {
			edges[left] = edge{b, b.X}
		}
		if b.X+b.Width-tie < edges[right].x {
			edges[right] = edge{b, b.X + b.Width}
		}
	}
	if b.Kind == Grid && b.awaited && b.template.repeatTo == 0 {
		first := b.columns[0].x
		f.add(b, edges, first, first+b.Need, boxTolerance)
	}
	for _, child := range b.Children {
		f.visit(child, edges)
	}
}

// check looks at what b itself draws.
func (f *overflowFinder) check(b *Box, edges [2]edge) {
	switch {
	case b.style.Invisible:
	case b.Kind == Lines && b.Run.Node != nil:
		// Text that wraps fills its lines, but for a word.
		width := b.max
		if width > b.Width {
			width = max(b.Run.Width, b.Width-b.min)
		}
		offset, _ := b.align.spread(max(b.Width-width, 0), 1)
		f.add(b, edges, b.X+offset, b.X+offset+width, textTolerance)
	case b.Kind == Replaced || b.Painted():
		for side, e := range edges {
			// A picture or a bar is cropped on purpose.
			if e.frame != nil && e.frame.overflow == clipped && !b.Node.IsControl() && b.Node.Name != "canvas" {
				edges[side] = unbounded[side]
			}
		}
		// So is a box pulled out by a negative margin.
		from, to := b.X-min(b.amount(b.margin[left], b.Room), 0), b.X+b.Width+min(b.amount(b.margin[right], b.Room), 0)
		f.add(b, edges, from, to, boxTolerance)
	}
}

func (f *overflowFinder) add(content *Box, edges [2]edge, from, to, tolerance float64) {
	o := Overflow{Widest: content, Frame: edges[right].frame, By: to - edges[right].x}
	if by := edges[left].x - from; by > o.By {
		o.Frame, o.By = edges[left].frame, by
	}
	if !(o.By > tolerance) {
		return
	}
	if o.Cause, o.Excess = causeOf(o); o.Cause == nil {
		return
	}
	o.EdgeOnly = content.Kind != Lines && content.Kind != Replaced && !content.awaited
	if i, seen := f.byCause[o.Cause]; !seen {
		if f.byCause == nil {
			f.byCause = map[*Box]int{}
		}
		f.byCause[o.Cause], f.found = len(f.found), append(f.found, o)
	} else if old := f.found[i]; old.EdgeOnly && !o.EdgeOnly || old.EdgeOnly == o.EdgeOnly && o.By > old.By {
		f.found[i] = o
	}
}

// causeOf finds the box between the content and the frame that most exceeds its room, and by how much.
// It returns nil if none does, or if the content is meant to be out of view.
func causeOf(o Overflow) (cause *Box, most float64) {
	most = 1
	for b := o.Widest; b.Parent != nil; b = b.Parent {
		if o.Frame.overflow == clipped && b != o.Frame && b.isSlide(o.Frame) {
			return nil, 0
		}
		if excess := b.Need - b.Inner(); excess > most && (b != o.Widest || b.Kind == Lines || b.awaited) {
			cause, most = b, excess
		}
		if b == o.Frame {
			break
		}
		if excess := b.Outer() - b.Room; excess > most+rounding || excess > 1 && cause == nil {
			cause, most = b, excess
		}
	}
	return cause, most
}

// isSlide reports whether b is one of the pages that a frame shows in turn, or the strip of them.
func (b *Box) isSlide(frame *Box) bool {
	isPage := b.Parent.Kind == Row && len(b.Parent.Children) > 1 && math.Abs(b.Outer()-frame.Inner()) < 1
	return isPage || b.width.kind == percentage && b.width.px >= 200
}

// isFixed reports whether b is as wide as it is because a width, a min-width or a flex basis says so.
func (b *Box) isFixed() bool {
	for _, l := range [...]length{b.width, b.minWidth, b.basis} {
		if math.Abs(b.size(l, b.Room)-b.Width) < rounding && (l.kind == absolute || b.Outer() > b.Room+1) {
			return b.Kind != Table || b.Width > b.min+b.edges(b.Room)+rounding
		}
	}
	return false
}

// Rigid reports whether an overflow that b causes is down to b's own width, as opposed to its row, its columns or its text.
func (b *Box) Rigid() bool {
	return b.Kind == Replaced || b.isFixed() && (b.Outer() > b.Room+1 || b.Need <= b.Inner()+1)
}

// widestPart goes down from b for as long as one child alone accounts for the width.
func (b *Box) widestPart() *Box {
	for room := min(b.Room, b.Inner()); ; {
		byItself := b.isFixed() && b.Outer() > b.Room+1 || b.Kind == Lines && b.Run.Width >= b.min
		if byItself || b.Kind == Table || len(b.Children) == 0 {
			return b
		}
		widest := b.Children[0]
		for _, child := range b.Children {
			if child.Least() > widest.Least() {
				widest = child
			}
		}
		sideBySide := b.Kind == Row && !b.wraps && len(b.Children) > 1 || b.Kind == Grid && len(b.columns) > 1
		switch {
		case sideBySide && widest.Least() <= room, b.Kind == Grid && widest.Least() < widest.Room-1 && !sideBySide:
			return b
		case widest.isFixed():
			return widest
		}
		b = widest
	}
}

// Cramped reports whether b is too narrow for what it holds, whether or not an edge shows it.
func (b *Box) Cramped() bool {
	const narrowestField, narrowestChart = 48, 200 // px; a narrower chart drops its labels
	switch {
	case b.Parent == nil || b.overflow == scrolls || b.Parent.overflow == scrolls || b.Parent.ellipsis:
		return false
	case b.Kind == Replaced && b.Node.IsControl() && b.Width < min(b.max, narrowestField),
		b.Kind == Replaced && b.Node.Name == "canvas" && b.Width < min(b.max, narrowestChart):
		return true
	}
	return b.Need > b.Inner()+textTolerance || b.Outer() > b.Room+textTolerance
}
