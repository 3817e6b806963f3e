package color

import (
	"fmt"

	"github.com/lucasb-eyer/go-colorful"
)

// Channels returns what goes inside rgb(), hsl() or oklch() to give c, without its alpha.
func (c Color) Channels(space string) string {
	exact := colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}
	switch space {
	case "hsl":
		h, s, l := exact.Hsl()
		return fmt.Sprintf("%.1f %.1f%% %.1f%%", h, 100*s, 100*l)
	case "oklch":
		l, chroma, h := exact.OkLch()
		return fmt.Sprintf("%.1f%% %.3f %.1f", 100*l, chroma, h)
	}
	return fmt.Sprintf("%d %d %d", c.R, c.G, c.B)
}
