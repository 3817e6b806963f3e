package core

import (
	"slices"
	"strings"
	"unicode"

	"widgetlint/internal/color"
	"widgetlint/internal/style"
)

var stateWords = []string{"active", "on", "selected", "sel", "current", "checked", "pressed", "primary"}

// inverse returns the variable for one half of a state that is shown as light on dark, such as the chosen tab.
// The nearest surface and ink would make it look like the others, so the two swap roles.
func (j *colorJudge) inverse(d style.Declaration, c color.Color) (style.Suggestion, bool) {
	if d.Block.Origin != style.Sheet || d.Custom() || j.onDarkGround() {
		return style.Suggestion{}, false
	}
	var paper, ink color.Color
	for i := range d.Neighbours() {
		if other := &d.Block.Declarations[i]; len(other.Values) == 1 && other.Property == "color" {
			ink, _ = color.Literal(&other.Values[0])
		} else if len(other.Values) == 1 && (other.Property == "background" || other.Property == "background-color") {
			paper, _ = color.Literal(&other.Values[0])
		}
	}
	if paper.A < 255 || ink.A < 255 || paper.Look().L > .4 || paper.Look().Chromatic() || ink.Look().L < .85 || ink.Look().Chromatic() {
		return style.Suggestion{}, false
	}
	words := strings.FieldsFunc(strings.ToLower(selectorText(d.Block.Selectors)), func(r rune) bool { return !unicode.IsLetter(r) })
	switch {
	case !slices.ContainsFunc(words, func(word string) bool { return slices.Contains(stateWords, word) }):
	case c == paper:
		return j.Host.Ink(), true
	case c == ink:
		return j.Host.Nearest(j.Host.PageColor(j.Host.Themes[0]), style.BackgroundRole), true
	}
	return style.Suggestion{}, false
}
