package spec

import (
	"maps"
	"slices"
	"strings"
)

// Diagram names the host's classes for SVG. A host without them leaves it empty.
type Diagram struct {
	LabelClass    string `toml:"label-class"`
	TitleClass    string `toml:"title-class"`
	SubtitleClass string `toml:"subtitle-class"`
	BoxClass      string `toml:"box-class"`
	ArrowClass    string `toml:"arrow-class"`

	// A ramp class paints the shapes and labels that carry it or are its direct children.
	RampClass    string   `toml:"ramp-class"` // "{ramp}" stands for the ramp's name
	RampShapes   []string `toml:"ramp-shapes"`
	RampFill     Stops    `toml:"ramp-fill"`
	RampStroke   Stops    `toml:"ramp-stroke"`
	RampTitle    Stops    `toml:"ramp-title"`
	RampSubtitle Stops    `toml:"ramp-subtitle"`
	// RampNeedsGroup says that the class paints only children, and no shape that carries it.
	RampNeedsGroup bool `toml:"ramp-needs-group,omitempty"`
	// RampRules is the CSS behind the class, where it is not the usual. See [Host.RampRules] for its placeholders.
	RampRules string `toml:"ramp-rules,omitempty,multiline"`
}

// Stops picks a stop of a ramp for each theme.
type Stops struct {
	Light int `toml:"light"`
	Dark  int `toml:"dark"`
}

// TextClasses returns the classes that give SVG text its size and colour.
func (d *Diagram) TextClasses() []string {
	return slices.DeleteFunc([]string{d.LabelClass, d.SubtitleClass, d.TitleClass}, func(c string) bool { return c == "" })
}

// ClassFor returns the class that paints with a ramp, or "" if the host has none.
func (d *Diagram) ClassFor(ramp string) string {
	return strings.Replace(d.RampClass, "{ramp}", ramp, 1)
}

// RampIn returns the name that class has in the place of a ramp's, known to the palette or not.
func (d *Diagram) RampIn(class string) (ramp string, ok bool) {
	prefix, suffix, ok := strings.Cut(d.RampClass, "{ramp}")
	if !ok || len(class) <= len(prefix)+len(suffix) || !strings.HasPrefix(class, prefix) || !strings.HasSuffix(class, suffix) {
		return "", false
	}
	return class[len(prefix) : len(class)-len(suffix)], true
}

// RampOf returns the palette's ramp that class paints with, or "".
func (h *Host) RampOf(class string) string {
	if ramp, ok := h.Diagram.RampIn(class); ok && h.Palette.Ramps[ramp] != "" {
		return ramp
	}
	return ""
}

// RampNames returns the names of the palette's ramps, sorted.
func (p Palette) RampNames() []string { return slices.Sorted(maps.Keys(p.Ramps)) }

// Stop returns a ramp's colour at a stop that the palette has.
func (p Palette) Stop(ramp string, stop int) string {
	return p.Ramps[ramp].List()[slices.Index(p.Stops, stop)]
}

// rampPaint returns the CSS colour that is one stop of a ramp in each theme.
func (h *Host) rampPaint(ramp string, s Stops) string {
	return "light-dark(" + h.Palette.Stop(ramp, s.Light) + "," + h.Palette.Stop(ramp, s.Dark) + ")"
}

// RampRules returns the CSS behind one ramp's class.
func (h *Host) RampRules(ramp string) string {
	d := &h.Diagram
	rules := d.RampRules
	if rules == "" {
		rules = "g.{class}>:is({shapes})"
		if !d.RampNeedsGroup {
			rules += ",.{class}:is({shapes})"
		}
		rules += "{fill:{fill};stroke:{stroke}}\n" +
			".{class}>:is(." + d.LabelClass + ",." + d.TitleClass + "){fill:{title}}\n.{class}>." + d.SubtitleClass + "{fill:{subtitle}}\n"
	}
	return strings.NewReplacer(
		"{class}", d.ClassFor(ramp), "{shapes}", strings.Join(d.RampShapes, ","),
		"{fill}", h.rampPaint(ramp, d.RampFill), "{stroke}", h.rampPaint(ramp, d.RampStroke),
		"{title}", h.rampPaint(ramp, d.RampTitle), "{subtitle}", h.rampPaint(ramp, d.RampSubtitle),
	).Replace(rules)
}

// Has reports whether class is one of the classes for labels, boxes and arrows.
func (d *Diagram) Has(class string) bool {
	return class == d.LabelClass || class == d.TitleClass || class == d.SubtitleClass || class == d.BoxClass || class == d.ArrowClass
}
