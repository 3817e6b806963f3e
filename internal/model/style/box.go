package style

import (
	"slices"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
)

// What an HTML box looks like, as far as its declarations tell.

// OutOfSight reports whether n is, or is inside, an element that is kept out of sight for screen readers.
func (s *Styles) OutOfSight(n *markup.Node) bool {
	if n == nil {
		return false
	}
	hidden, known := s.outOfSight[n]
	if !known {
		hidden = n.ForScreenReaders() || s.HidesVisually(func(property string) []css.Value { return s.Value(n, property) }) ||
			s.OutOfSight(n.Parent)
		s.outOfSight[n] = hidden
	}
	return hidden
}

// HidesVisually reports whether a box's declarations hide it from the eye but not from a screen
// reader: it is taken out of the flow, and clipped away, shrunk to a pixel or moved far off.
func (s *Styles) HidesVisually(valueOf func(property string) []css.Value) bool {
	if position := css.Keyword(valueOf("position")); position != "absolute" && position != "fixed" {
		return false
	}
	atMost := func(property string, pixels float64) bool {
		v := valueOf(property)
		return len(v) == 1 && v[0].Kind != css.Percentage && s.Width.Length(&v[0], rootFontSize, 0) <= pixels
	}
	clip, clipPath := valueOf("clip"), valueOf("clip-path")
	return len(clip) == 1 && css.Find(clip[0].Args, func(v *css.Value) bool { return v.Number > 1 }) == nil && clip[0].IsFunction("rect") ||
		len(clipPath) == 1 && clipPath[0].IsFunction("inset") && len(clipPath[0].Args) == 1 &&
			clipPath[0].Args[0].Kind == css.Percentage && clipPath[0].Args[0].Number >= 50 ||
		atMost("width", 1) && atMost("height", 1) && valueOf("overflow") != nil ||
		atMost("left", -999) || atMost("top", -999)
}

// BorderProperties are those that can give a box a border.
var BorderProperties = []string{"border", "border-top", "border-right", "border-bottom", "border-left", "border-style"}

// DrawsLine reports whether the value of a border or an outline draws one.
func DrawsLine(values []css.Value) bool {
	return len(values) > 0 && !slices.ContainsFunc(values, func(v css.Value) bool {
		return v.IsIdent("none", "transparent") || v.Numeric() && v.Number == 0
	})
}

// Bordered reports whether n has a border on any side.
func (s *Styles) Bordered(n *markup.Node) bool {
	d := s.Winner(n, s.Theme(), BorderProperties...)
	if !d.Exists() {
		return n.IsControl() // the browser gives them one
	}
	return DrawsLine(d.Values)
}
