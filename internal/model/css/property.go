package css

import "strings"

// Group is a set of properties that the computed style treats alike.
type Group uint8

// The groups. A computed style has no place for the properties of NoGroup.
const (
	NoGroup Group = iota
	PaintGroup
	BackgroundGroup
	AmountGroup
	FontGroup
	KeywordGroup
	GeometryGroup
)

// classify returns a property's group, and whether its value may hold a colour that shows.
// It runs once for a declaration, however many elements and themes that applies to.
func classify(property string) (group Group, takesColor bool) {
	switch property {
	case "color", "fill", "stroke":
		return PaintGroup, true
	case "background", "background-color", "background-image":
		return BackgroundGroup, true
	case "opacity", "fill-opacity", "stroke-opacity", "stroke-width":
		return AmountGroup, false
	case "font", "font-size", "font-weight", "font-family", "letter-spacing", "word-spacing":
		return FontGroup, false
	case "display", "visibility", "text-anchor", "dominant-baseline", "alignment-baseline", "text-transform", "white-space",
		"writing-mode", "direction", "fill-rule", "stroke-dasharray", "marker", "marker-start", "marker-end":
		return KeywordGroup, false
	case "transform", "clip-path", "mask", "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry":
		return GeometryGroup, false
	case "box-shadow", "text-shadow", "text-decoration", "text-stroke", "text-emphasis", "column-rule", "filter", "outline":
		return NoGroup, true
	}
	return NoGroup, strings.HasSuffix(property, "color") || strings.HasPrefix(property, "--") || strings.HasPrefix(property, "background") ||
		strings.HasPrefix(property, "border") && !strings.HasSuffix(property, "radius") && !strings.HasSuffix(property, "width")
}

// TakesColor reports whether d's value may hold a colour that shows. A variable's may.
func (d *Declaration) TakesColor() bool { return d.takesColor }
