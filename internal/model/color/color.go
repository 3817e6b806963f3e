// Package color reads CSS colours and measures their contrast and perceived difference.
package color

import (
	"encoding/hex"
	"math"
	"sync/atomic"

	"github.com/lucasb-eyer/go-colorful"
)

// Color is an sRGB colour with straight alpha, as a browser stores it: 0xRRGGBBAA.
// One word is compared and hashed much faster than a struct of four bytes.
type Color uint32

// The colours that CSS falls back to.
const (
	Transparent Color = 0x00000000
	Black       Color = 0x000000ff
	White       Color = 0xffffffff
)

// RGBA returns the colour with these channels.
func RGBA(r, g, b, a uint8) Color { return Color(r)<<24 | Color(g)<<16 | Color(b)<<8 | Color(a) }

// RGB returns the red, green and blue channels.
func (c Color) RGB() (r, g, b uint8) { return uint8(c >> 24), uint8(c >> 16), uint8(c >> 8) }

// A returns the alpha channel, from 0 to 255.
func (c Color) A() uint8 { return uint8(c) }

// Alpha returns the opacity, from 0 to 1.
func (c Color) Alpha() float64 { return float64(c.A()) / 255 }

// WithA returns c with another alpha channel.
func (c Color) WithA(a uint8) Color { return c&^0xff | Color(a) }

// Opaque returns c at full opacity.
func (c Color) Opaque() Color { return c | 0xff }

// String returns "#rrggbb", or "#rrggbbaa" for a translucent colour.
func (c Color) String() string {
	r, g, b := c.RGB()
	channels := []byte{r, g, b, c.A()}
	if c.A() == 255 {
		channels = channels[:3]
	}
	return string(hex.AppendEncode(append(make([]byte, 0, len("#rrggbbaa")), '#'), channels))
}

// Over returns what shows when c, dimmed to opacity, is painted on an opaque colour.
func (c Color) Over(under Color, opacity float64) Color {
	if c.A() == 255 && opacity == 1 {
		return c
	}
	a := c.Alpha() * opacity
	blend := func(shift int) uint8 {
		return uint8(float64(uint8(c>>shift))*a + float64(uint8(under>>shift))*(1-a) + .5)
	}
	return RGBA(blend(24), blend(16), blend(8), 255)
}

// Contrast returns the WCAG 2 contrast ratio of two opaque colours, from 1 to 21.
func Contrast(a, b Color) float64 {
	x, y := a.luminance()+.05, b.luminance()+.05
	if x < y { // max and min are slower, since they look out for NaN
		return y / x
	}
	return x / y
}

// linear maps each sRGB channel value to linear light. It is a table because the transfer function is slow.
var linear = func() (table [256]float64) {
	for i := range table {
		table[i], _, _ = RGBA(uint8(i), 0, 0, 255).colorful().LinearRgb()
	}
	return table
}()

func (c Color) luminance() float64 {
	r, g, b := c.RGB()
	return .2126*linear[r] + .7152*linear[g] + .0722*linear[b]
}

func (c Color) colorful() colorful.Color {
	r, g, b := c.RGB()
	return colorful.Color{R: float64(r) / 255, G: float64(g) / 255, B: float64(b) / 255}
}

// Look is a colour in OkLch, where distances match what people see.
type Look struct {
	L      float64 // from 0 for black to 1 for white
	Chroma float64 // 0 for a gray, about 0.3 at most
	hue    float64
}

// Look returns how the opaque form of c looks.
func (c Color) Look() Look {
	key := uint32(c >> 8)
	slot := &looks[key*0x9e3779b1>>22] // Fibonacci hashing, to ten bits
	if known := slot.Load(); known != nil && known.key == key {
		return known.Look
	}
	look := c.look()
	slot.Store(&knownLook{key, look})
	return look
}

// looks caches recent conversions, since a widget asks about the same few colours again and again.
var looks [1 << 10]atomic.Pointer[knownLook]

type knownLook struct {
	key uint32
	Look
}

func (c Color) look() Look {
	red, green, blue := c.RGB()
	l, a, b := colorful.XyzToOkLab(colorful.LinearRgbToXyz(linear[red], linear[green], linear[blue]))
	return Look{l, math.Sqrt(a*a + b*b), math.Atan2(b, a)}
}

// Chromatic reports whether people would name the colour by a hue, which excludes warm and slate grays.
// Pale tints have little chroma, so the threshold falls as lightness nears white.
func (k Look) Chromatic() bool { return k.Chroma > min(.05, .006+.2*(1-k.L)) }

// Degree is the unit in which to write a [Look.HueGap].
const Degree = math.Pi / 180

// HueGap returns the angle between two hues, from 0 to π.
func (k Look) HueGap(other Look) float64 {
	gap := math.Abs(k.hue - other.hue)
	return min(gap, 2*math.Pi-gap)
}

// Difference returns the distance between two looks in OkLab, where 0.02 can just be seen.
func (k Look) Difference(other Look) float64 {
	across := k.Chroma*k.Chroma + other.Chroma*other.Chroma - 2*k.Chroma*other.Chroma*math.Cos(k.hue-other.hue)
	return math.Sqrt((k.L-other.L)*(k.L-other.L) + max(across, 0))
}

// Midtone returns the colour of this hue that shows on both a light and a dark page.
func (k Look) Midtone() Color {
	const lightness, chroma = .63, .11 // sRGB has that chroma for every hue
	return k.With(lightness, min(max(k.Chroma, chroma), 2*chroma))
}

// With returns the colour of this hue that has another lightness, and as much of a chroma as sRGB allows there.
func (k Look) With(lightness, chroma float64) Color {
	sin, cos := math.Sincos(k.hue)
	for ; ; chroma *= .93 { // in linear light, which has the same bounds and spares the transfer function
		r, g, b := colorful.XyzToLinearRgb(colorful.OkLabToXyz(lightness, chroma*cos, chroma*sin))
		if min(r, g, b) >= 0 && max(r, g, b) <= 1 || !(chroma > .001) {
			red, green, blue := colorful.LinearRgb(r, g, b).Clamped().RGB255()
			return RGBA(red, green, blue, 255)
		}
	}
}

// Gap returns the largest difference between two colours in any of red, green and blue.
func Gap(a, b Color) int {
	apart := func(shift int) int {
		x, y := uint8(a>>shift), uint8(b>>shift)
		return int(max(x, y) - min(x, y))
	}
	return max(apart(24), apart(16), apart(8))
}

// Distance ranks other as a replacement for a colour. Hue weighs more than lightness, because
// hue carries the meaning. hued says to treat other as chromatic, however pale it is.
func (k Look) Distance(other Look, hued bool) float64 {
	d := math.Sqrt((k.L-other.L)*(k.L-other.L) + (k.Chroma-other.Chroma)*(k.Chroma-other.Chroma))
	switch {
	case k.Chromatic() != hued:
		return d + 1
	case hued:
		return d/2 + k.HueGap(other)/2
	}
	return d
}
