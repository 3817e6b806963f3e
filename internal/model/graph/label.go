package graph

import (
	"math"
	"slices"

	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
)

// Distances, in pixels, up to which a label belongs to something.
const (
	swatchGap = 16
	// Beside is how far from its line a label may stand.
	Beside     = 20
	captionGap = 24
	hostGap    = 40
	leading    = 12 // between the letters of two lines of one text
)

func (g *Graph) readLabels() {
	named := make([]bool, len(g.Parts)) // the frames that have a label written with them
	for _, p := range g.Parts {
		if p.Kind == Text {
			if p.Parent = g.writtenIn(p); p.Parent != nil {
				named[p.Parent.Index] = true
			}
		}
	}
	for _, p := range g.Parts {
		if p.Kind == Text && p.Parent == nil && p.Label.Home != nil {
			home := g.Part(&p.Label.Home.Item)
			if p.Parent = home; home.IsNode() && named[home.Index] && g.isStray(p, home) {
				p.Parent = home.Parent
			}
		}
	}
	extents := make([]geom.Box, len(g.Parts)) // of each text with its further lines
	for _, p := range g.Parts {
		if p.Kind == Text {
			p.Follows, p.Inline, extents[p.Index] = g.setWith(p), g.isInline(p), p.Box
			for above := p.Follows; above != nil && above.Kind == Text; above = above.Follows {
				extents[above.Index] = extents[above.Index].Union(p.Box)
			}
		}
	}
	for _, p := range g.Parts {
		switch {
		case p.IsNode():
			p.Line = g.riddenBy(p)
		case p.Kind != Text:
		case p.Follows != nil && p.Follows.Kind == Text:
			p.Line, p.Host = p.Follows.Line, p.Follows.Host
		case p.Follows == nil && !p.Parent.IsNode() && !p.Inline:
			p.Line, p.Host = g.subjectOf(p, extents[p.Index])
		}
	}
}

// isInline reports whether the source writes another text right before or after one, close by on its baseline.
func (g *Graph) isInline(p *Part) bool {
	const gap = 12
	for _, step := range []int{-2, -1, 1, 2} { // a token may have a box of its own
		if i := p.Index + step; 0 <= i && i < len(g.Parts) {
			q := g.Parts[i]
			if q.Kind != Text || math.Abs(q.Label.Origin().Y-p.Label.Origin().Y) > 1 || q.Box.Has(p.Box.Center()) {
				continue
			}
			apart := q.Box.Gap(p.Box)
			isCode, isSign := p.Style.Monospace && apart < gap, !markup.HasWords(p.Label.Text) && apart < 6*gap
			if isCode || isSign || apart < gap/2 && !q.Box.Touches(p.Box.Grow(-4, 0)) {
				return true
			}
		}
	}
	return false
}

// writtenIn returns the frame that a label stands in, if the source writes it after that with no arrow in between.
func (g *Graph) writtenIn(p *Part) *Part {
	const farthest = 32
	foothold := p.Label.Foothold()
	for i := p.place - 1; i >= max(p.place-farthest, 0); i-- {
		f, l := g.items[i].part, g.items[i].line
		if l != nil && l.Role == scene.Connector {
			break
		}
		if f == nil || f.Kind != Frame {
			continue
		}
		grouped := f.IsNode() && g.Scene.Grouped(f.Shape)
		inGroup := grouped && p.Element.Index <= f.Element.Parent.Last
		if grouped && !inGroup && g.hasTextIn(f) {
			continue
		}
		spills := inGroup && f.Box.Touches(p.Box) && f.Box.Left < foothold.X && foothold.X < f.Box.Right
		if !spills && !f.Shape.Covers(foothold) {
			continue
		}
		if home := p.Label.Home; home != nil && home != f.Shape && !inGroup && f.Box.Holds(home.Box) {
			return nil // it is on something in the frame
		}
		return f
	}
	return nil
}

// hasTextIn reports whether the group around a frame goes on with a label.
func (g *Graph) hasTextIn(f *Part) bool {
	for _, next := range g.Parts[f.Index+1:] {
		if next.Element.Index > f.Element.Parent.Last {
			break
		} else if next.Kind == Text {
			return true
		}
	}
	return false
}

// isStray reports whether a label only happens to lie on a node that has labels of its own.
func (g *Graph) isStray(p, node *Part) bool {
	before := g.items[max(p.place-1, 0)].part
	goesOn := before != nil && before != p && before.Kind == Text && !before.Within(node) && stacked(before, p)
	line := g.lineWrittenWith(p, p.Box)
	return goesOn || p.Order < node.Order || !node.Box.Holds(p.Box) || line != nil && !node.Box.Grow(1, 1).Holds(line.Box)
}

// setWith returns the line of text that a label goes on from, or the swatch before it.
func (g *Graph) setWith(p *Part) *Part {
	const largestSwatch = 48
	if p.place == 0 {
		return nil
	}
	if before := g.items[p.place-1].part; before != nil && before.Kind == Text && before.Parent == p.Parent && stacked(before, p) {
		return before
	}
	if scene.AnchorShare(p.Style) != 0 {
		return nil
	}
	for _, m := range g.Parts {
		gap := p.Box.Left - m.Box.Right
		if m.Kind == Mark && -2 <= gap && gap <= swatchGap && m.Box.Width() <= largestSwatch && m.Box.Height() <= 28 &&
			math.Abs(m.Box.Center().Y-p.Box.Center().Y) < 7 && m.Parent == p.Parent && m.Line == nil {
			return m
		}
	}
	return nil
}

func stacked(above, below *Part) bool {
	return above.Matrix.Upright() && below.Matrix.Upright() && math.Abs(above.Label.Anchor()-below.Label.Anchor()) < 2 &&
		below.Box.Top > above.Box.Top+2 && below.Box.Top-above.Box.Bottom <= leading
}

// subjectOf returns the line or the shape that a free label names. A heading stays its node's, whatever line comes near it.
func (g *Graph) subjectOf(p *Part, box geom.Box) (*Line, *Part) {
	if g.IsCaption(p) {
		return nil, nil
	}
	if l := g.lineWrittenWith(p, box); l != nil {
		return l, nil
	}
	for _, step := range []int{-1, -2, 1} { // a dot or an icon that is written with it
		if i := p.Index + step; 0 <= i && i < len(g.Parts) {
			if m := g.Parts[i]; m.Kind == Mark && m.Line == nil && m.Shape.IsBadge() && m.Box.Gap(box) <= swatchGap {
				return nil, m
			}
		}
	}
	var nearest *Part
	least := float64(hostGap)
	for _, f := range g.Parts {
		if f.Kind == Text || f.Kind == Mark && f.Shape.IsBadge() && f.Box.Gap(box) > swatchGap || f.Parent != p.Parent || f.Box.Holds(box) {
			continue
		}
		gap := f.Box.Gap(box)
		share := scene.AnchorShare(p.Style)
		if gap <= captionGap && !f.Shape.IsBadge() && math.Abs(p.Label.Anchor()-(f.Box.Left+share*f.Box.Width())) < 5 {
			gap -= hostGap
		}
		if gap < least {
			nearest, least = f, gap
		}
	}
	if l, gap := g.nearestLine(box); least >= 0 && gap <= Beside*.7 {
		return l, nil
	}
	return nil, nearest
}

// lineWrittenWith returns the line beside a label that the source writes just before it, or else just after.
func (g *Graph) lineWrittenWith(p *Part, box geom.Box) *Line {
	for _, step := range []int{-1, -2, 1, 2} {
		if i := p.place + step; 0 <= i && i < len(g.items) {
			if l := g.items[i].line; l != nil && l.Stroked() && l.Outline().Gap(box) <= Beside {
				return l
			}
		}
	}
	return nil
}

func (g *Graph) nearestLine(box geom.Box) (nearest *Line, least float64) {
	least = Beside
	for _, l := range g.Lines {
		if l.Stroked() && l.Box.Gap(box) < least {
			if gap := l.Outline().Gap(box); gap < least {
				nearest, least = l, gap
			}
		}
	}
	return nearest, least
}

// riddenBy returns the line that a plate, a chip or a step number is set on, or nil.
func (g *Graph) riddenBy(p *Part) *Line {
	for _, l := range g.Lines {
		if l.Ends[0].On != p && l.Ends[1].On != p && l.Box.Touches(p.Box) &&
			(p.Shape.Role == scene.Plate && l.Outline().Gap(p.Box) == 0 || g.Scene.Rides(p.Shape, l.Shape, 1)) {
			return l
		}
	}
	return nil
}

// IsCaption reports whether a label names the container that it is in: it is written right after that, at its top or its bottom.
func (g *Graph) IsCaption(p *Part) bool {
	const band = 36
	f := p.Parent
	return f != nil && !f.IsNode() && !g.Scene.IsBackdrop(f.Box) && p.place > f.place && p.place-f.place <= 2 &&
		(p.Box.Top-f.Box.Top < band || f.Box.Bottom-p.Box.Bottom < band)
}

// LabelsOf returns the labels that name a line.
func (g *Graph) LabelsOf(l *Line) (labels []*Part) {
	for _, p := range g.Parts {
		if p.Kind == Text && (p.Line == l || p.Parent != nil && p.Parent.Line == l) {
			labels = append(labels, p)
		}
	}
	return labels
}

// IsMisplaced reports whether a label would fit its node if it were centred, and is not set from the left on purpose.
func (g *Graph) IsMisplaced(p *Part) bool {
	node := p.Parent
	if !node.IsNode() || !p.Matrix.Upright() {
		return false
	}
	box := p.Box.Grow(2, 0).Shifted(geom.Point{X: node.Box.Center().X - p.Box.Center().X})
	y := box.Center().Y
	listed := slices.ContainsFunc(g.Parts, func(q *Part) bool {
		sideBySide := q.Box.Top < p.Box.Bottom && p.Box.Top < q.Box.Bottom && !q.Box.Holds(box)
		inColumn := q.Kind == Text && scene.AnchorShare(p.Style) != .5 && math.Abs(q.Label.Anchor()-p.Label.Anchor()) < 1 && node.Box.Holds(q.Box)
		return q != p && q.Parent == node && (sideBySide || inColumn)
	})
	return !listed && math.Abs(box.Center().X-p.Box.Center().X) > 2 &&
		node.Shape.Covers(geom.Point{X: box.Left, Y: y}) && node.Shape.Covers(geom.Point{X: box.Right, Y: y})
}
