package style

import (
	"maps"
	"math"
	"slices"

	"widgetlint/internal/color"
	"widgetlint/spec"
)

// Role is the job that a colour does.
type Role string

// The roles.
const (
	TextRole       Role = "text"
	BackgroundRole Role = "background"
	BorderRole     Role = "border"
)

// Suggestion is a host variable that hints may propose, with its colour in the host's first theme.
type Suggestion struct {
	Name  string
	Color color.Color
	look  color.Look
}

// Suggestions returns the variables for a role, sorted by name.
func (h *Host) Suggestions(role Role) []Suggestion {
	return h.suggestions.get(string(role), func() (list []Suggestion) {
		globs := h.Suggest.Text
		if role == BackgroundRole {
			globs = h.Suggest.Background
		} else if role == BorderRole {
			globs = h.Suggest.Border
		}
		page := h.Color(h.Page, h.Themes[0]).Color.Opaque()
		for _, name := range slices.Sorted(maps.Keys(h.Variables)) {
			if !spec.Matches(globs, name) {
				continue
			}
			if paint := h.Color(string(h.Variables[name]), h.Themes[0]); paint.Kind == Solid {
				list = append(list, Suggestion{name, paint.Color, paint.Color.Over(page, 1).Look()})
			}
		}
		return list
	})
}

// Nearest returns the variable of a role that looks most like c, taken as a colour
// chosen for a light page. Its name is "" if the host has none.
func (h *Host) Nearest(c color.Color, role Role) (best Suggestion) {
	look, least := c.Over(color.White, 1).Look(), math.Inf(1)
	if h.Themes[0] == spec.Dark {
		look = c.Over(color.Black, 1).Look()
	}
	for _, s := range h.Suggestions(role) {
		if d := look.Distance(s.look); d < least {
			best, least = s, d
		}
	}
	return best
}
