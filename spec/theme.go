package spec

import (
	"slices"

	"widgetlint/internal/base/nearest"
)

// Theme is light or dark.
type Theme string

// The themes.
const (
	Light Theme = "light"
	Dark  Theme = "dark"
)

func (t Theme) check() error {
	if themes := []string{string(Light), string(Dark)}; !slices.Contains(themes, string(t)) {
		return nearest.Unknown("theme", string(t), themes)
	}
	return nil
}
