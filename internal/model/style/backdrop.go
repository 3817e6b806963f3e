package style

import (
	"strings"

	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/spec"
)

// Backdrop is what shows behind something. The zero value is unknown.
type Backdrop struct {
	Known bool
	Color color.Color // opaque
	From  Declaration // what painted its top layer; none for the page

	// Likely says that Color is what the ancestors paint, though a positioned sibling or a pattern may lie in between.
	Likely bool
	// The top layer by itself and, if that is translucent, what it lies on.
	Top     color.Color
	Opacity float64
	Below   *Backdrop
}

// HasColor reports whether b's colour is known, or at least likely.
func (b *Backdrop) HasColor() bool { return b.Known || b.Likely }

// Painted returns b with a layer of paint on top, dimmed to opacity.
func (b Backdrop) Painted(paint Paint, opacity float64) Backdrop {
	if !paint.Shows() || opacity == 0 {
		return b
	}
	opaque := paint.Color.Alpha()*opacity >= 1
	if paint.Kind == Unknown || !opaque && !b.HasColor() {
		return Backdrop{From: paint.From}
	}
	top := Backdrop{Known: true, Color: paint.Color.Over(b.Color, opacity), From: paint.From, Top: paint.Color, Opacity: opacity}
	if !opaque {
		top.Known, top.Likely, top.Below = b.Known, b.Likely, new(b)
	}
	return top
}

// Veiled returns b under something whose colour is not known. If that is sheer, as a grid or a fade is, b still shows through.
func (b Backdrop) Veiled(sheer bool) Backdrop {
	if !sheer || !b.HasColor() {
		return Backdrop{}
	}
	b.Known, b.Likely = false, true
	return b
}

// Backdrop returns the page behind a widget.
func (h *Host) Backdrop(theme spec.Theme) Backdrop {
	page := h.PageColor(theme)
	return Backdrop{Known: true, Color: page, Top: page, Opacity: 1}
}

// Behind returns what shows behind an element's content: its own background
// and its ancestors', composited on the host's page.
func (s *Styles) Behind(n *markup.Node, theme spec.Theme) Backdrop {
	c := s.In(n, theme)
	if n.Parent != nil && c == s.In(n.Parent, theme) { // it shares its parent's style, and with that the answer
		return s.Behind(n.Parent, theme)
	}
	if c.backdrop != nil {
		return *c.backdrop
	}
	if n.Parent == nil { // the host paints <body>, which hides the root's background
		c.backdrop = new(s.Host.Backdrop(theme))
		return *c.backdrop
	}
	var under Backdrop
	positioned := s.isPositioned(n)
	if n.Name != "foreignobject" && !(positioned && s.besideUnderlay(n)) {
		if under = s.Behind(n.Parent, theme); positioned && s.hangsOutside(n) {
			under = s.beside(n.Parent, theme)
		} else if under.Known && positioned && s.overlapsSibling(n) {
			under = under.Veiled(true)
		}
	}
	if n.Space == markup.HTML || n.Name == "svg" {
		if under = under.Painted(c.Background, 1); c.BackgroundImage {
			under = under.Veiled(c.SheerImage)
		}
		if positioned && s.hasSunkUnderlay(n) {
			under = Backdrop{}
		}
	}
	c.backdrop = s.backdrops.Copy(&under)
	return under
}

// hangsOutside reports whether an offset puts an element off its parent, as a value above its bar or a label under its dot.
func (s *Styles) hangsOutside(n *markup.Node) bool {
	if css.Keyword(s.Value(n, "position")) != "absolute" || n.Parent.Parent == nil || !s.isPositioned(n.Parent) {
		return false
	}
	own := s.Of(n)
	// extent is about how far a label reaches along the axis, in ems.
	isOff := func(side, size string, extent float64) bool {
		whole, offset := float64(anyBox), s.Value(n, side)
		if declared := s.Value(n.Parent, size); len(declared) == 1 && declared[0].Text == "px" {
			whole = declared[0].Number
		}
		return len(offset) == 1 && (own.Length(&offset[0], whole) >= whole || own.Length(&offset[0], 0) <= -extent*own.FontSize)
	}
	return isOff("top", "height", 1) || isOff("bottom", "height", 1) ||
		!strings.Contains(css.Format(s.Value(n, "transform")), "100%") && (isOff("left", "width", 2) || isOff("right", "width", 2))
}

// beside returns what shows next to an element. A parent with a height may be a track that ends there too.
func (s *Styles) beside(n *markup.Node, theme spec.Theme) Backdrop {
	if s.In(n.Parent, theme).Background.Shows() && s.Value(n.Parent, "height") != nil {
		return Backdrop{}
	}
	return s.Behind(n.Parent, theme)
}

const nearbySiblings = 16 // the bound keeps the work linear

// overlapsSibling reports whether a positioned element may lie over a sibling that paints
// something, as a caption over a picture. Only layout could tell what is behind it then.
func (s *Styles) overlapsSibling(n *markup.Node) bool {
	position := css.Keyword(s.Value(n, "position"))
	for sibling := range n.Parent.Elements() {
		if sibling.Nth > nearbySiblings {
			return true
		}
		lifted := position == "absolute" || position == "fixed" || css.Keyword(s.Value(sibling, "position")) == "absolute"
		if c := s.Of(sibling); sibling != n && lifted &&
			(c.Background.Shows() || c.BackgroundImage || sibling.Is("img", "canvas", "svg", "video")) {
			return true
		}
	}
	return false
}
