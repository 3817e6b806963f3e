package host

import (
	"maps"
	"math"
	"slices"
	"strings"

	"widgetlint/internal/model/color"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// The least contrasts, in every theme.
const (
	readsOnPage    = 3
	readsOnSurface = 4.5
)

// roleFinder gives variables their roles. The name says what a variable is meant for, and its colours whether it is fit for that.
type roleFinder struct {
	host    *style.Host
	suggest spec.Suggest
	taken   map[look]bool
}

// look is a variable's colours in a role. Of several that look alike, only the plainest name is suggested.
type look struct {
	role        style.Role
	light, dark color.Color
}

func findRoles(h *style.Host, b body) spec.Suggest {
	f := roleFinder{host: h, suggest: spec.Suggest{Pairs: map[string]string{}}, taken: map[look]bool{}}
	tokens := slices.DeleteFunc(nameTokens(h.Variables), func(t token) bool { return !h.Offers(t.name) })
	f.findPairs(tokens)
	f.add(style.TextRole, style.VariableIn(b.color))
	f.add(style.BackgroundRole, style.VariableIn(h.Page))
	general := slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return !t.general() })
	for _, t := range general {
		if s, ok := h.Suggestion(t.name); ok && f.isText(t, s) {
			f.add(style.TextRole, t.name)
		}
	}
	if f.suggest.Text == nil {
		f.addGrayScale(tokens)
	}
	for _, t := range general {
		switch s, ok := h.Suggestion(t.name); {
		case !ok || s.Color.A() == 0:
		case t.has(borderWords):
			f.add(style.BorderRole, t.name)
		case f.isBackground(t, s):
			f.add(style.BackgroundRole, t.name)
		}
	}
	return f.suggest
}

// addGrayScale gives roles to the steps of a scale such as --gray-1 to --gray-12, by their contrast with the page.
func (f *roleFinder) addGrayScale(tokens []token) {
	for _, t := range tokens {
		if len(t.words) != 2 || !slices.Contains(grayWords, t.words[0]) {
			continue
		}
		s, ok := f.host.Suggestion(t.name)
		followsTheme := len(f.host.Themes) == 1 || s.In(spec.Light) != s.In(spec.Dark)
		if !ok || s.Color.A() < 255 || !followsTheme {
			continue
		}
		switch ratio := f.contrast(s, style.Suggestion{}); {
		case ratio >= readsOnSurface:
			f.add(style.TextRole, t.name)
		case ratio < 1.2:
			f.add(style.BackgroundRole, t.name)
		case ratio < 2:
			f.add(style.BorderRole, t.name)
		}
	}
}

func (f *roleFinder) add(role style.Role, name string) {
	s, ok := f.host.Suggestion(name)
	key := look{role, s.In(spec.Light), s.In(spec.Dark)}
	if !ok || f.taken[key] || !f.host.Offers(name) {
		return
	}
	f.taken[key] = true
	switch role {
	case style.TextRole:
		f.suggest.Text = append(f.suggest.Text, name)
	case style.BackgroundRole:
		f.suggest.Background = append(f.suggest.Background, name)
	default:
		f.suggest.Border = append(f.suggest.Border, name)
	}
}

func (f *roleFinder) findPairs(tokens []token) {
	byWords := map[string]string{}
	for _, t := range slices.Backward(tokens) {
		byWords[strings.Join(t.words, " ")] = t.name
	}
	for _, t := range tokens {
		key := t.backgroundKey()
		if key == "" || byWords[key] == "" {
			continue
		}
		background, isColor := f.host.Suggestion(byWords[key])
		if text, ok := f.host.Suggestion(t.name); isColor && ok && f.contrast(text, background) >= readsOnPage {
			f.suggest.Pairs[background.Name] = text.Name
		}
	}
}

// contrast returns the least that a text has on a background in any theme. The zero background is the page.
func (f *roleFinder) contrast(text, background style.Suggestion) float64 {
	least := math.Inf(1)
	for _, theme := range f.host.Themes {
		behind := background.In(theme).Over(f.host.PageColor(theme), 1)
		least = min(least, color.Contrast(text.In(theme).Over(behind, 1), behind))
	}
	return least
}

func (f *roleFinder) isText(t token, s style.Suggestion) bool {
	if t.has(borderWords) || f.contrast(s, style.Suggestion{}) < readsOnPage {
		return false
	}
	if key := t.backgroundKey(); slices.Contains(slices.Collect(maps.Values(f.suggest.Pairs)), t.name) {
		return key == "muted" || key == "surface variant" || key == "surface" || key == "background" // these serve on the page too
	}
	if t.has(backgroundWords) {
		return false
	}
	// A gray that is not named as text is a button's fill, or a brand's colour that may change.
	return t.has(textWords) || t.colorSuffix || s.Hued() || slices.Equal(t.words, []string{"muted"})
}

func (f *roleFinder) isBackground(t token, s style.Suggestion) bool {
	if t.has(textWords) || slices.Contains(f.suggest.Text, t.name) && f.suggest.Pairs[t.name] == "" {
		return false
	}
	if f.suggest.Pairs[t.name] != "" {
		return true
	}
	if len(f.suggest.Text) == 0 {
		return t.has(backgroundWords)
	}
	named := t.has(backgroundWords) || t.has([]string{"base", "subtle", "soft", "muted", "container"})
	return named && slices.ContainsFunc(f.suggest.Text, func(name string) bool {
		text, _ := f.host.Suggestion(name)
		return f.contrast(text, s) >= readsOnSurface
	})
}
