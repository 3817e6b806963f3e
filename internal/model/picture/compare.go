package picture

import (
	"iter"
	"slices"

	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
)

// Origin returns the offset that a start tag had before a change, or false if the change made the element.
type Origin func(n *markup.Node) (offset int, ok bool)

// pairs yields each mark of before with what it became in after, or nil.
func pairs(before, after *Picture, origin Origin) iter.Seq2[*Mark, *Mark] {
	type identity struct {
		offset int
		kind   Kind
	}
	return func(yield func(*Mark, *Mark) bool) {
		became, marks := map[identity][]*Mark{}, after.Marks()
		for i := range marks {
			offset, ok := origin(marks[i].Element)
			if n := marks[i].Element; !ok && n.Name == "tspan" { // a line of a label that was wrapped
				offset, ok = origin(n.Parent)
			}
			if ok {
				id := identity{offset, marks[i].Kind}
				became[id] = append(became[id], &marks[i])
			}
		}
		marks = before.Marks()
		for i := range marks {
			if marks[i].Element.Tag.Len() == 0 { // the host's, or one that the parser implied
				continue
			}
			var now *Mark
			if id := (identity{marks[i].Element.Tag.Start, marks[i].Kind}); len(became[id]) > 0 {
				now, became[id] = became[id][0], became[id][1:]
			}
			if !yield(&marks[i], now) {
				return
			}
		}
	}
}

// Harmed reports whether a change made some mark worse: it fades or vanishes in some theme,
// outgrows its place or, unless recolored is set, loses its hue or comes to look like another.
func Harmed(before, after *Picture, origin Origin, recolored bool) bool {
	designed := slices.Index(before.Themes, before.Design())
	var seen categories
	for was, is := range pairs(before, after, origin) {
		switch {
		case before.isUnpainted(was), is == nil && (was.Kind == Fill || was.Latent):
		case is == nil, !was.Unplaced() && !before.isOnUnpainted(was) && fades(was, is, designed),
			was.Label != nil && is.Label != nil && outgrows(before.Drawn(was.Element), after.Drawn(is.Element)):
			return true
		case !recolored:
			old, now := &was.Views[max(designed, 0)], &is.Views[max(designed, 0)]
			if old.Paint.Kind != style.Solid || now.Paint.Kind != style.Solid || before.Styles().IsVoid(old.Paint.From) {
				continue
			}
			if old.Paint.Color != now.Paint.Color && !KeepsHue(old.Paint.Color, now.Paint.Color) ||
				seen.add(recoloring{was.Kind, shade(was.Kind, old), shade(is.Kind, now)}) {
				return true
			}
		}
	}
	return false
}

// Enlarged reports whether a change made some HTML text larger or bolder.
func Enlarged(before, after *Picture, origin Origin) bool {
	for was, is := range pairs(before, after, origin) {
		if is != nil && was.Kind == Text && was.Label == nil {
			old, now := before.Styles().Of(was.Element), after.Styles().Of(is.Element)
			if now.FontSize > old.FontSize || now.FontWeight > old.FontWeight {
				return true
			}
		}
	}
	return false
}

// isUnpainted reports whether a shape is black only for lack of paint, so that any paint is better.
func (p *Picture) isUnpainted(m *Mark) bool {
	from := m.Views[0].Paint.From
	return m.Shape != nil && m.Kind == Fill && (!from.Exists() || p.Styles().IsVoid(from))
}

// isOnUnpainted reports whether a mark is on such a shape, so that its contrast is an accident.
func (p *Picture) isOnUnpainted(m *Mark) bool {
	behind := &m.Views[0].Behind
	return m.Label != nil && behind.Color == color.Black && m.Label.Home != nil && (!behind.From.Exists() || p.Styles().IsVoid(behind.From))
}

// fades reports whether a mark loses contrast in some theme. designed is the index of the theme that it was made for, or -1.
func fades(was, is *Mark, designed int) bool {
	if is.Kind == Fill && designed < 0 {
		return false
	}
	for i := range was.Views {
		if is.Views[i].likelyContrast() < LeastContrast(was.Kind, is.Outlined, was.Views[i].likelyContrast(),
			was.Views[max(designed, 0)].likelyContrast()) {
			return true
		}
	}
	return false
}

// outgrows reports whether a label now touches the outline of its shape, reaches farther out of it, or into
// a node that is not its own. The rules leave small tags and plates alone, but a fix must not burst them.
func outgrows(was, is model.Drawn) bool {
	const slack, padding = 1.5, 1.5
	if was.Label == nil || is.Label == nil || !was.Label.Measured() || !is.Label.Measured() ||
		was.Label.Box == is.Label.Box && (was.Label.Home == nil) == (is.Label.Home == nil) {
		return false
	}
	if was.Label.Home != nil && is.Label.Home != nil && (is.Label.Home.Stroked() || is.Label.Home.Style.Fill.Color.Look().Chromatic()) {
		return spill(is) > max(spill(was)+slack, -padding)
	}
	return spill(is) > max(spill(was), 0)+slack
}

func spill(d model.Drawn) (farthest float64) {
	letters := d.Label.Letters(d.Label.Bounds())
	if home := d.Label.Home; home != nil {
		farthest = max(home.Box.Left-letters.Left, letters.Right-home.Box.Right, home.Box.Top-letters.Top, letters.Bottom-home.Box.Bottom)
	}
	for node := range d.Scene.NodeIndex.Touching(letters) {
		if shared := node.Box.Intersect(letters); node != d.Label.Home && !node.Box.Holds(letters) && node.Element.Name == "rect" {
			farthest = max(farthest, min(shared.Width(), shared.Height()))
		}
	}
	return farthest
}

// shade returns the colour by which a reader tells a mark from others. A tint takes it from what is behind.
func shade(kind Kind, v *View) color.Color {
	if kind == Fill {
		return v.Color()
	}
	return v.Paint.Color.Opaque()
}

// Redrawn reports whether a change altered some mark's colour. For a drawing that is shown as an image, that is harm.
func Redrawn(before, after *Picture, origin Origin) bool {
	for was, is := range pairs(before, after, origin) {
		if is == nil {
			continue
		}
		old, now := &was.Views[0], &is.Views[0]
		if old.Paint.Kind == style.Solid && now.Paint.Kind == style.Solid && color.Gap(old.Color(), now.Color()) > SameColor {
			return true
		}
	}
	return false
}

// SameColor is the [color.Gap] up to which an image counts as drawing the same.
const SameColor = 20

// NeedsHost reports whether some text of a picture that was made without a host cannot be seen at all.
func (p *Picture) NeedsHost() bool {
	return slices.ContainsFunc(p.Texts(), func(m Mark) bool { return m.Views[0].Contrast() < 1.1 })
}
