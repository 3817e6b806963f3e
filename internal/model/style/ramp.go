package style

import (
	"strconv"
	"strings"
)

// ColorMix writes a mix that has some percent of the first colour.
func ColorMix(first string, percent int, second string) string {
	return "color-mix(in srgb," + first + " " + strconv.Itoa(percent) + "%," + second + ")"
}

// FromRamp returns a colour of a ramp that suits a role in both themes. A background is a tint for text to stand on.
// Any role but that and text gives the colour of a line or a mark.
func (h *Host) FromRamp(ramp string, role Role) string {
	middle, text, page := strings.ToUpper(h.Colors.Middle(ramp).Color.String()), h.Foreground(), h.PageVariable()
	switch {
	case role == BackgroundRole && page.Name == "":
		return ColorMix(middle, 15, "transparent")
	case role == TextRole || text.Name == "":
		return ColorMix(middle, 60, text.Var())
	case role == BackgroundRole:
		return ColorMix(middle, 12, page.Var())
	}
	if s, ok := h.SeriesLike(h.Colors.Middle(ramp).Color); ok {
		return s.Var()
	}
	return middle
}
