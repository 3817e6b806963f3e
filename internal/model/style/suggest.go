package style

import (
	"math"
	"slices"
	"strings"

	"widgetlint/internal/base/nearest"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/spec"
)

// Suggestion is a host variable that hints may propose.
type Suggestion struct {
	Name        string
	Color       color.Color // in the host's first theme
	written     string
	space       string // the colour function around it, if it holds bare channels
	light, dark color.Color
	looks       [2]color.Look // on a light and a dark page
}

// Var returns the variable as it is written in a value.
func (s Suggestion) Var() string { return s.written }

// VarOr is like [Suggestion.Var], with a colour that shows where the variable is not defined.
func (s Suggestion) VarOr(fallback color.Color) string {
	if s.space == "" {
		return "var(" + s.Name + "," + fallback.String() + ")"
	}
	return s.space + "(var(" + s.Name + "," + fallback.Channels(s.space) + "))"
}

// In returns the variable's colour in a theme.
func (s Suggestion) In(theme spec.Theme) color.Color {
	if theme == spec.Dark {
		return s.dark
	}
	return s.light
}

// Look returns how the variable looks on the page of a theme.
func (s Suggestion) Look(theme spec.Theme) color.Look {
	return s.looks[slices.Index(bothThemes[:], theme)]
}

// Hued reports whether the variable stands for a hue, however pale it is in one theme.
func (s Suggestion) Hued() bool { return s.looks[0].Chromatic() || s.looks[1].Chromatic() }

// A widget may have been designed for a theme that its host lacks, so colours are matched in both.
var bothThemes = [...]spec.Theme{spec.Light, spec.Dark}

// TypicalPage returns the page in a theme or, if the host lacks that theme, the page that a model would assume.
func (h *Host) TypicalPage(theme spec.Theme) color.Color {
	switch {
	case slices.Contains(h.Themes, theme):
		return h.PageColor(theme)
	case theme == spec.Dark:
		return color.RGBA(32, 32, 32, 255)
	}
	return color.White
}

// seriesNames are how apps name the colours of their charts.
var seriesNames = []string{"--chart-*", "--color-chart-*", "--series-*"}

// Suggestions returns the variables for a role, sorted by name.
func (h *Host) Suggestions(role Role) []Suggestion {
	return h.suggestions.Get(role, func() (list []Suggestion) {
		globs := h.Suggest.Text
		if role == BackgroundRole {
			globs = h.Suggest.Background
		} else if role == BorderRole {
			globs = h.Suggest.Border
		} else if role == SeriesRole && h.Name != spec.DefaultHost {
			globs = seriesNames
		} else if role == SeriesRole {
			return nil
		}
		for name := range h.Variables {
			if !spec.Matches(globs, name) || !h.Offers(name) && !slices.Contains(globs, name) && role != SeriesRole {
				continue
			}
			if s, ok := h.Suggestion(name); ok {
				list = append(list, s)
			}
		}
		slices.SortFunc(list, func(a, b Suggestion) int { return strings.Compare(a.Name, b.Name) })
		return list
	})
}

// Suggestion returns one of the host's variables, if it is a colour.
func (h *Host) Suggestion(name string) (Suggestion, bool) {
	s := Suggestion{Name: name, written: h.Reference(name), space: h.ChannelSpace(name)}
	values := h.substitute(s.written)
	first := paintIn(values, h.Themes[0])
	s.Color, s.light, s.dark = first.Color, paintIn(values, spec.Light).Color, paintIn(values, spec.Dark).Color
	if h.Themes[0] == spec.Dark && s.light == s.dark {
		s.light = onLightPage(s.dark, h.PageColor(spec.Dark))
	}
	for i, theme := range bothThemes {
		s.looks[i] = s.In(theme).Over(h.TypicalPage(theme), 1).Look()
	}
	return s, first.Kind == Solid
}

// onLightPage returns the gray that does on a white page what c does on a dark one.
// Most widgets are designed for a white page, and their colours are matched by that.
func onLightPage(c, page color.Color) color.Color {
	look, from := c.Over(page, 1).Look(), page.Look().L
	if look.Chromatic() || from > .5 {
		return c
	}
	return color.Black.Over(color.White, math.Abs(look.L-from)/(1-from))
}

// PairedWith returns the variable for text on the one for a background, if the host has one.
func (h *Host) PairedWith(background string) (Suggestion, bool) {
	if text := h.Suggest.Pairs[background]; text != "" {
		return h.Suggestion(text)
	}
	return Suggestion{}, false
}

// VariableIn returns the name of the first variable that a value refers to, or "".
func VariableIn(value string) string {
	_, rest, _ := strings.Cut(value, "var(")
	return rest[:max(strings.IndexAny(rest, ",) "), 0)]
}

// PageColor returns the colour behind a widget.
func (h *Host) PageColor(theme spec.Theme) color.Color {
	return h.colorsIn(theme).Get(h.Page, func() color.Color { return h.Color(h.Page, theme).Color.Opaque() })
}

// Nearest returns the variable of a role that looks most like c in either theme,
// so that white text finds the primary text colour. Its name is "" if the host has none.
func (h *Host) Nearest(c color.Color, role Role) Suggestion {
	return h.nearest.Get(roleColor{c, role}, func() Suggestion { return h.findNearest(c, role) })
}

func (h *Host) findNearest(c color.Color, role Role) (best Suggestion) {
	least := math.Inf(1)
	for i, theme := range bothThemes {
		page := h.TypicalPage(theme)
		if c.A() < 255 && c.Over(page, 1) == page && theme == spec.Light {
			continue // translucent white was meant for a dark page
		}
		look := c.Over(page, 1).Look()
		for _, s := range h.Suggestions(role) {
			// Most colours were chosen for the light theme, so it wins a near tie.
			if d := look.Distance(s.looks[i], s.Hued()) + .03*float64(i); d < least {
				best, least = s, d
			}
		}
	}
	return best
}

// gray returns the variable that does the job which c does on a white page.
// Where the host has none, it is a percentage of the text's own colour, and has no name.
func (h *Host) gray(c color.Color, role Role, percent int) Suggestion {
	s := h.Nearest(c, role)
	if s.Name == "" {
		if s.written = "currentColor"; percent < 100 {
			s.written = ColorMix("currentColor", percent, "transparent")
		}
	}
	return s
}

// Foreground returns the variable for ordinary text.
func (h *Host) Foreground() Suggestion { return h.gray(color.Black, TextRole, 100) }

// PageVariable returns the variable for a surface in the colour of the page.
func (h *Host) PageVariable() Suggestion { return h.gray(color.White, BackgroundRole, 0) }

// Surface returns the variable for a panel that stands out a little from the page.
func (h *Host) Surface() Suggestion {
	return h.gray(color.RGBA(244, 244, 240, 255), BackgroundRole, 5)
}

// Hairline returns the variable for a faint border.
func (h *Host) Hairline() Suggestion { return h.gray(color.Black.WithA(32), BorderRole, 15) }

// Themed reports whether d takes its colour from the host, through a class or a variable, and so follows the theme.
func (s *Styles) Themed(d Declaration) bool {
	if !d.Written() {
		return true
	}
	return d.HasVar && nil != css.Find(d.Values, func(v *css.Value) bool {
		name, _, _ := v.Var()
		return name != "" && s.definitions[name] == nil && s.Host.Defines(name)
	})
}

// SecondaryForeground returns the variable for secondary text.
func (h *Host) SecondaryForeground() Suggestion {
	return h.gray(color.RGBA(80, 80, 80, 255), TextRole, 70)
}

// RampNamedLike returns the ramp that a name was meant for: by hue if it is the name of a colour, and else by spelling.
func (h *Host) RampNamedLike(name string) string {
	best, distance := nearest.Name(name, h.Colors.RampNames())
	if distance <= 1 {
		return best
	}
	if c, ok := color.Literal(&css.Value{Kind: css.Ident, Text: name}); ok {
		return h.Colors.Nearest(c).Ramp
	}
	for _, host := range spec.HostNames() {
		if other, err := spec.LoadHost(host); err == nil && other.Palette.Ramps[name] != "" {
			stops := other.Palette.Ramps[name].List()
			c, _ := color.Hex(stops[len(stops)/2])
			return h.Colors.Nearest(c).Ramp
		}
	}
	return best
}

// SwitchIsKnown reports whether a widget's own rule can tell the dark theme. The generic host stands for hosts that switch in different ways.
func (h *Host) SwitchIsKnown() bool { return h.Name != spec.DefaultHost && !h.OptionalVariables }

// SeriesLike returns the app's chart colour that has the hue of c in both themes, if there is one.
func (h *Host) SeriesLike(c color.Color) (Suggestion, bool) {
	for _, s := range h.Suggestions(SeriesRole) {
		if s.Hued() && max(c.Look().HueGap(s.looks[0]), c.Look().HueGap(s.looks[1])) < 25*color.Degree {
			return s, true
		}
	}
	return Suggestion{}, false
}
