package gate

import (
	"cmp"
	"slices"

	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
)

// The reasons to keep a filter.
const (
	OnlySign Reason = "it is the only sign of a state or an edge"
	Glow     Reason = "without the blur, the glow would be a hard shape"
	MayHide  Reason = "the blur may hide something until a click"
)

// Shadow reports on removing a filter that casts a shadow.
func (g *Gate) Shadow(d style.Declaration) Reason {
	marksState := d.Block.Origin == style.Sheet && g.w.StateOf(d) != model.Resting && !model.HasOtherSign(d)
	return unless(marksState || g.LacksEdge(d), OnlySign)
}

// LacksEdge reports whether some element that d applies to would not stand out at all without it.
func (g *Gate) LacksEdge(d style.Declaration) bool {
	const visible = 1.04
	styles, theme := g.w.Styles(), g.w.Styles().Theme()
	return slices.ContainsFunc(d.Targets(), func(n *markup.Node) bool {
		if shape := g.w.Drawn(n).Shape; shape != nil {
			return !shape.Stroked() && color.Contrast(shape.Style.Fill.Color.Opaque(), styles.Host.PageColor(theme)) < visible
		}
		inside, around := styles.Behind(n, theme), styles.Behind(cmp.Or(n.Parent, n), theme)
		followsContent := d.Property == "filter" && !styles.Of(n).Background.Shows()
		drawing := n.Space != markup.HTML || n.Is("img", "canvas", "video") || followsContent
		blendsIn := inside.Known && around.Known && color.Contrast(inside.Color, around.Color) < visible
		return !drawing && !styles.Bordered(n) && blendsIn
	})
}

// Blur reports on removing a blur of some radius. slight says that it changes so little that it takes no judgement.
func (g *Gate) Blur(d style.Declaration, radius float64) (reason Reason, slight bool) {
	const legible, glow = 2.5, 6 // the radii up to which text can still be read, and a shape keeps its outline
	w := g.w
	if radius <= legible && w.StateOf(d) == model.Resting || d.Block.Keyframe {
		return "", true
	}
	reach := w.WouldApply(d)
	if d.Property == "backdrop-filter" { // an overlay that a script or a click can remove hides the content under it
		return unless(slices.ContainsFunc(reach, func(n *markup.Node) bool {
			return (w.Named(n) || n.Attr("onclick") != nil) && css.Keyword(w.Styles().Value(n, "position")) == "absolute"
		}), MayHide), true
	}
	isImage := func(n *markup.Node) bool { return n.Is("img", "image", "canvas") }
	hasContent := func(n *markup.Node) bool {
		return model.HoldsText(n) || w.Scripted(n) || slices.ContainsFunc(model.Nearby(n), isImage)
	}
	return cmp.Or(unless(len(reach) == 0 || slices.ContainsFunc(reach, hasContent), MayHide), unless(radius > glow, Glow)), false
}
