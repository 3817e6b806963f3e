package spec

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"widgetlint/internal/base/nearest"
)

// check finds the mistakes in a profile that its TOML types allow.
func (h *Host) check() error {
	if h.Themes != nil && len(h.Themes) == 0 {
		return errors.New("themes is empty")
	}
	if len(h.Weights) == 0 || slices.Min(h.Weights) < 1 || slices.Max(h.Weights) > 1000 {
		return fmt.Errorf("weights must list font weights from 1 to 1000, not %v", h.Weights)
	}
	if h.MaxLength < 0 {
		return fmt.Errorf("max-length must not be negative, as %d is", h.MaxLength)
	}
	for _, other := range h.Recognizes {
		if !slices.Contains(HostNames(), other) {
			return fmt.Errorf("recognizes: %w", nearest.Unknown("host", other, HostNames()))
		}
	}
	for _, theme := range h.Themes {
		if err := theme.check(); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(merged(h.Variables, h.DarkVariables))) {
		if !strings.HasPrefix(name, "--") {
			return fmt.Errorf("variable %q must start with two dashes", name)
		}
	}
	for _, background := range slices.Sorted(maps.Keys(h.Suggest.Pairs)) {
		for _, name := range []string{background, h.Suggest.Pairs[background]} {
			if _, ok := h.Variables[name]; !ok {
				return fmt.Errorf("suggest.pairs: %w", nearest.Unknown("variable", name, h.VariableNames()))
			}
		}
	}
	for _, glob := range slices.Concat(h.OtherVariables, h.Suggest.Text, h.Suggest.Background, h.Suggest.Border,
		h.Sandbox.ScriptOrigins, h.Sandbox.StyleOrigins, h.Sandbox.ConnectOrigins, h.Sandbox.ImageOrigins, h.Sandbox.FontOrigins) {
		if !doublestar.ValidatePattern(glob) || strings.Contains(glob, "/") {
			return fmt.Errorf("%q is not a name or a glob of names", glob)
		}
	}
	return errors.Join(h.Icons.Check(), h.NativeControls.check(), h.Palette.check(), h.Diagram.check(h.Palette), h.Widths.Check(), CheckTools(h.Tools))
}

func (p Palette) check() error {
	colors := p.Series.List()
	for _, ramp := range p.RampNames() {
		stops := p.Ramps[ramp].List()
		if len(stops) != len(p.Stops) {
			return fmt.Errorf("ramp %q has %d colours, but the palette has %d stops", ramp, len(stops), len(p.Stops))
		}
		colors = append(colors, stops...)
	}
	for _, c := range colors {
		if len(c) != len("#rrggbb") || strings.TrimRight(strings.ToLower(c), "0123456789abcdef") != "#" {
			return fmt.Errorf("palette colour %q is not of the form #rrggbb", c)
		}
	}
	if p.Neutral != "" && p.Ramps[p.Neutral] == "" {
		return fmt.Errorf("palette.neutral: %w", nearest.Unknown("ramp", p.Neutral, p.RampNames()))
	}
	return nil
}

func (d *Diagram) check(p Palette) error {
	if d.RampClass == "" {
		return nil
	}
	if !strings.Contains(d.RampClass, "{ramp}") {
		return fmt.Errorf(`diagram.ramp-class %q lacks "{ramp}"`, d.RampClass)
	}
	for _, s := range []Stops{d.RampFill, d.RampStroke, d.RampTitle, d.RampSubtitle} {
		if !slices.Contains(p.Stops, s.Light) || !slices.Contains(p.Stops, s.Dark) {
			return fmt.Errorf("diagram.ramp-fill, -stroke, -title and -subtitle must use the palette's stops %v, not %d and %d",
				p.Stops, s.Light, s.Dark)
		}
	}
	return nil
}
