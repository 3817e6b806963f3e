package color

import (
	"math"
	"slices"

	"widgetlint/internal/memo"
	"widgetlint/spec"
)

// Palette is a host's ramps and chart colours, ready for look-ups.
type Palette struct {
	stops   []Stop
	byColor map[Color]int
	series  []Color
	neutral string
	nearest memo.Table[Color, Stop]
}

// Stop is one colour of a ramp.
type Stop struct {
	Ramp  string
	Level int // 50 is the lightest
	Color Color
	look  Look
}

// NewPalette prepares a profile's palette.
func NewPalette(source spec.Palette) *Palette {
	p := &Palette{neutral: source.Neutral, byColor: map[Color]int{}}
	for _, ramp := range source.RampNames() {
		for i, hex := range source.Ramps[ramp].List() {
			c, _ := Hex(hex)
			p.byColor[c] = len(p.stops)
			p.stops = append(p.stops, Stop{ramp, source.Stops[i], c, c.Look()})
		}
	}
	for _, hex := range source.Series.List() {
		c, _ := Hex(hex)
		p.series = append(p.series, c)
	}
	return p
}

// Stop returns the stop that c is, at whatever opacity.
func (p *Palette) Stop(c Color) (Stop, bool) {
	if i, ok := p.byColor[c.Opaque()]; ok {
		return p.stops[i], true
	}
	return Stop{}, false
}

// InSeries reports whether c is one of the host's chart colours.
func (p *Palette) InSeries(c Color) bool { return slices.Contains(p.series, c.Opaque()) }

// Has reports whether c is a stop or a chart colour.
func (p *Palette) Has(c Color) bool {
	_, ok := p.Stop(c)
	return ok || p.InSeries(c)
}

// Nearest returns the stop that looks most like c: of the neutral ramp unless c has a hue.
func (p *Palette) Nearest(c Color) Stop {
	if stop, exact := p.Stop(c); exact {
		return stop
	}
	return p.nearest.Get(c.Opaque(), func() Stop { return p.findNearest(c) })
}

func (p *Palette) findNearest(c Color) (best Stop) {
	look, least := c.Look(), math.Inf(1)
	chromatic := look.Chromatic()
	for _, s := range p.stops {
		d := math.Abs(look.L - s.look.L)
		if chromatic {
			d += 2 * look.HueGap(s.look)
		}
		if chromatic == (s.Ramp == p.neutral) {
			d += 2 * math.Pi
		}
		if d < least {
			best, least = s, d
		}
	}
	return best
}
