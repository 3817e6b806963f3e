package spec

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// PageCSS returns the stylesheet that a browser needs to show a widget as the host does in a theme.
// Its rules are in the order in which the linter's cascade ranks them.
func (h *Host) PageCSS(theme Theme) string {
	var css strings.Builder
	// A real host swaps its colours outright, so a widget's own color-scheme must not flip light-dark().
	fmt.Fprintf(&css, ":root, body { color-scheme: %s !important }\n:root {\n", theme)
	for _, name := range slices.Sorted(maps.Keys(h.Variables)) {
		fmt.Fprintf(&css, "%s: %s;\n", name, h.Variables[name])
	}
	fmt.Fprintf(&css, "}\nbody { margin: 0; background: %s }\n%s\n", h.Page, h.Stylesheet)
	for _, class := range slices.Sorted(maps.Keys(h.Classes)) {
		// An attribute selector weighs as much as a class, and takes a name such as "text-[10px]" as it is.
		fmt.Fprintf(&css, "[class~=%q] { %s }\n", class, h.Classes[class])
	}
	if h.Diagram.RampClass != "" {
		for _, ramp := range h.Palette.RampNames() {
			css.WriteString(h.RampRules(ramp))
		}
	}
	return css.String()
}
