package color

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"widgetlint/internal/base/memo"
	"widgetlint/spec"
)

// Palette is a host's ramps and chart colours, ready for look-ups.
type Palette struct {
	stops   []Stop
	ramps   map[string][]Stop
	byColor map[Color]int
	series  []Color
	written map[Color]bool // the stops and the series
	neutral string
	// huesOnly says that the stops are not the host's. They name hues, and none may be written.
	huesOnly bool
	nearest  memo.Table[Color, Stop]
	like     memo.Table[Color, []string]
}

// Stop is one colour of a ramp.
type Stop struct {
	Ramp  string
	Level int // 50 is the lightest
	Color Color
	Look  Look
}

// NewPalette prepares a profile's palette.
func NewPalette(source spec.Palette) *Palette {
	p := &Palette{neutral: source.Neutral, ramps: map[string][]Stop{}, byColor: map[Color]int{}, written: map[Color]bool{}}
	for _, ramp := range source.RampNames() {
		for i, hex := range source.Ramps[ramp].List() {
			c, _ := Hex(hex)
			p.byColor[c], p.written[c] = len(p.stops), true
			p.stops = append(p.stops, Stop{ramp, source.Stops[i], c, c.Look()})
			p.ramps[ramp] = append(p.ramps[ramp], p.stops[len(p.stops)-1])
		}
	}
	for _, hex := range source.Series.List() {
		c, _ := Hex(hex)
		p.series, p.written[c] = append(p.series, c), true
	}
	return p
}

// WithHuesOf returns a palette that has p's series, and names hues by the ramps of source.
func (p *Palette) WithHuesOf(source spec.Palette) *Palette {
	hues := NewPalette(source)
	return &Palette{stops: hues.stops, ramps: hues.ramps, series: p.series, neutral: source.Neutral, huesOnly: true}
}

// Stop returns the stop that c is, at whatever opacity.
func (p *Palette) Stop(c Color) (Stop, bool) {
	if i, ok := p.byColor[c.Opaque()]; ok {
		return p.stops[i], true
	}
	return Stop{}, false
}

// Ramp returns the stops of a ramp, from light to dark.
func (p *Palette) Ramp(name string) []Stop { return p.ramps[name] }

// Middle returns the stop of a ramp that shows best on both a light and a dark page.
func (p *Palette) Middle(ramp string) Stop {
	const midtone = .62
	return slices.MinFunc(p.Ramp(ramp), func(a, b Stop) int { return cmp.Compare(math.Abs(a.Look.L-midtone), math.Abs(b.Look.L-midtone)) })
}

// RampsLike returns the ramps that have c's hue, the closest first.
// For a stop that is its own ramp, and for a gray the neutral ramp. The list is shared.
func (p *Palette) RampsLike(c Color) []string {
	if p.huesOnly {
		return nil
	}
	return p.like.Get(c.Opaque(), func() []string { return p.findRampsLike(c) })
}

func (p *Palette) findRampsLike(c Color) (ramps []string) {
	const sameHue = 27 * Degree
	look := c.Look()
	if _, exact := p.Stop(c); len(p.stops) > 0 && (exact || !look.Chromatic()) {
		return []string{p.Nearest(c).Ramp}
	}
	var like []Stop // each ramp's stop nearest to c in lightness, since hue varies along a ramp
	for from := 0; from < len(p.stops); {
		stops := p.Ramp(p.stops[from].Ramp)
		from += len(stops)
		stop := slices.MinFunc(stops, func(a, b Stop) int { return cmp.Compare(math.Abs(a.Look.L-look.L), math.Abs(b.Look.L-look.L)) })
		if stop.Ramp != p.neutral && look.HueGap(stop.Look) <= sameHue {
			like = append(like, stop)
		}
	}
	slices.SortStableFunc(like, func(a, b Stop) int { return cmp.Compare(look.HueGap(a.Look), look.HueGap(b.Look)) })
	for _, stop := range like {
		ramps = append(ramps, stop.Ramp)
	}
	return ramps
}

// InSeries reports whether c is one of the host's chart colours.
func (p *Palette) InSeries(c Color) bool { return slices.Contains(p.series, c.Opaque()) }

// Has reports whether c is a stop or a chart colour. Without a palette, any hue that shows on both a light and a dark page is one.
func (p *Palette) Has(c Color) bool {
	if p.huesOnly {
		look := c.Opaque().Look()
		return look.Chromatic() && look.L > .45 && look.L < .8 || p.InSeries(c)
	}
	return p.written[c.Opaque()]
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
		d := math.Abs(look.L - s.Look.L)
		if chromatic {
			d += 2 * look.HueGap(s.Look)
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

// RampNames returns the names of the ramps, sorted.
func (p *Palette) RampNames() (names []string) {
	for _, s := range p.stops {
		names = append(names, s.Ramp)
	}
	return slices.Compact(names)
}

// Writable returns the stops and the chart colours that a widget may write.
func (p *Palette) Writable() []Color { return slices.Sorted(maps.Keys(p.written)) }

// Name returns what to call a ramp. Under a host that has none, that is the usual word for its hue.
func (p *Palette) Name(ramp string) string {
	if p.huesOnly && ramp == "coral" {
		return "orange"
	}
	return ramp
}
