package style

import (
	"math"
	"slices"
	"strings"

	"widgetlint/internal/color"
	"widgetlint/internal/css"
	"widgetlint/spec"
)

// Suggestion is a host variable that hints may propose.
type Suggestion struct {
	Name    string
	Color   color.Color // in the host's first theme
	written string
	looks   []color.Look // on the page, in each theme
}

// Var returns the variable as it is written in a value.
func (s Suggestion) Var() string { return s.written }

// Suggestions returns the variables for a role, sorted by name.
func (h *Host) Suggestions(role Role) []Suggestion {
	return h.suggestions.Get(role, func() (list []Suggestion) {
		globs := h.Suggest.Text
		if role == BackgroundRole {
			globs = h.Suggest.Background
		} else if role == BorderRole {
			globs = h.Suggest.Border
		}
		for name, value := range h.Variables {
			if !spec.Matches(globs, name) {
				continue
			}
			first := h.Color(string(value), h.Themes[0])
			if first.Kind != Solid {
				continue
			}
			s := Suggestion{Name: name, written: "var(" + name + ")", Color: first.Color}
			for i, theme := range h.Themes {
				paint := first
				if i > 0 {
					paint = h.Color(string(value), theme)
				}
				s.looks = append(s.looks, paint.Color.Over(h.PageColor(theme), 1).Look())
			}
			list = append(list, s)
		}
		slices.SortFunc(list, func(a, b Suggestion) int { return strings.Compare(a.Name, b.Name) })
		return list
	})
}

// PageColor returns the colour behind a widget.
func (h *Host) PageColor(theme spec.Theme) color.Color {
	return h.colors.Get(themedColor{h.Page, theme}, func() color.Color { return h.Color(h.Page, theme).Color.Opaque() })
}

// Nearest returns the variable of a role that looks most like c in either theme,
// so that white text finds the primary text colour. Its name is "" if the host has none.
func (h *Host) Nearest(c color.Color, role Role) Suggestion {
	return h.nearest.Get(roleColor{c, role}, func() Suggestion { return h.findNearest(c, role) })
}

func (h *Host) findNearest(c color.Color, role Role) (best Suggestion) {
	least := math.Inf(1)
	for i, theme := range h.Themes {
		page := h.PageColor(theme)
		if c.A < 255 && c.Over(page, 1) == page && i+1 < len(h.Themes) {
			continue // translucent white was meant for a dark page
		}
		look := c.Over(page, 1).Look()
		for _, s := range h.Suggestions(role) {
			// Most colours were chosen for the first theme, so it wins a near tie.
			if d := look.Distance(s.looks[i], slices.ContainsFunc(s.looks, color.Look.Chromatic)) + .03*float64(i); d < least {
				best, least = s, d
			}
		}
	}
	return best
}

// Ink returns the variable for ordinary text.
func (h *Host) Ink() Suggestion { return h.Nearest(color.Black, TextRole) }

// Surface returns the variable for a panel that stands out a little from the page.
func (h *Host) Surface() Suggestion {
	return h.Nearest(color.Color{R: 244, G: 244, B: 240, A: 255}, BackgroundRole)
}

// Hairline returns the variable for a faint border.
func (h *Host) Hairline() Suggestion { return h.Nearest(color.Color{A: 32}, BorderRole) }

// Themed reports whether d takes its colour from the host, through a class or a variable, and so follows the theme.
func (s *Styles) Themed(d Declaration) bool {
	if !d.Written() {
		return true
	}
	return nil != css.Find(d.Values, func(v *css.Value) bool {
		name, _, _ := v.Var()
		return name != "" && s.definitions[name] == nil && s.Host.Defines(name)
	})
}

// QuietInk returns the variable for text of second rank.
func (h *Host) QuietInk() Suggestion {
	return h.Nearest(color.Color{R: 80, G: 80, B: 80, A: 255}, TextRole)
}
