package style

import (
	"widgetlint/spec"
)

// Themes is a set of themes.
type Themes uint8

// The sets of themes.
const (
	LightOnly Themes = 1 << iota
	DarkOnly
	BothThemes = LightOnly | DarkOnly
)

func only(theme spec.Theme) Themes {
	if theme == spec.Dark {
		return DarkOnly
	}
	return LightOnly
}

// Single reports whether t is one theme and not the other.
func (t Themes) Single() bool { return t == LightOnly || t == DarkOnly }

func themesIf(holds bool) Themes {
	if holds {
		return BothThemes
	}
	return 0
}
