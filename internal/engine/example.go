package engine

import (
	"fmt"
	"strings"

	"widgetlint/rules"
)

// Drawn returns the example of a diagram: each version goes into an SVG 680 wide and 140 high.
func Drawn(bad, good string) rules.Example {
	inSVG := func(content string) string {
		return `<svg width="100%" viewBox="0 0 680 140">` + "\n" + strings.TrimSpace(content) + "\n</svg>"
	}
	return rules.Example{Bad: inSVG(bad), Good: inSVG(good)}
}

// Box returns a node for an example: 120 wide and 44 high, at y = 40.
func Box(x int, label string) string {
	return fmt.Sprintf(`<g class="c-teal"><rect x="%d" y="40" width="120" height="44"/>`+
		`<text class="th" x="%d" y="67" text-anchor="middle">%s</text></g>`+"\n", x, x+60, label)
}
