package color

import (
	"fmt"
)

// Channels returns what goes inside rgb(), hsl() or oklch() to give c, without its alpha.
func (c Color) Channels(space string) string {
	exact := c.colorful()
	switch space {
	case "hsl":
		h, s, l := exact.Hsl()
		return fmt.Sprintf("%.1f %.1f%% %.1f%%", h, 100*s, 100*l)
	case "oklch":
		l, chroma, h := exact.OkLch()
		return fmt.Sprintf("%.1f%% %.3f %.1f", 100*l, chroma, h)
	}
	r, g, b := c.RGB()
	return fmt.Sprintf("%d %d %d", r, g, b)
}
