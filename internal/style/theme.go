package style

import (
	"slices"
	"strings"

	"widgetlint/internal/css"
	"widgetlint/spec"
)

// The frame that a widget is laid out in, in CSS pixels.
const (
	ColumnWidth  = 680
	columnHeight = 600 // nominal: the frame grows with its content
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

// mediaThemes returns the themes in which a media query list holds, on a desktop screen.
func mediaThemes(query []css.Value) (themes Themes) {
	for part := range css.Split(query) {
		themes |= condition(part)
	}
	return themes
}

func condition(values []css.Value) Themes {
	if len(values) > 0 && values[0].IsIdent("not") {
		return BothThemes &^ condition(values[1:])
	}
	holds, either := BothThemes, false
	for i := range values {
		term := BothThemes
		switch v := &values[i]; {
		case v.IsIdent("or"):
			either = true
			continue
		case v.IsIdent("print", "speech"):
			term = 0
		case v.Kind == css.Parens && len(v.Args) > 0:
			term = feature(v.Args)
		}
		if either {
			holds |= term
		} else {
			holds &= term
		}
	}
	return holds
}

func feature(args []css.Value) Themes {
	if args[0].Kind == css.Parens || args[0].IsIdent("not") {
		return condition(args)
	}
	last := &args[len(args)-1]
	width := Length(last, rootFontSize, 0)
	switch strings.ToLower(args[0].Text) {
	case "prefers-color-scheme":
		if last.IsIdent("dark") {
			return DarkOnly
		}
		return LightOnly
	case "min-width":
		return themesIf(ColumnWidth >= width)
	case "max-width":
		return themesIf(ColumnWidth <= width)
	}
	if at := slices.IndexFunc(args, func(v css.Value) bool { return v.IsIdent("width", "inline-size") }); at >= 0 {
		return themesIf(inRange(args, at))
	}
	return themesIf(last.IsIdent("no-preference", "hover", "fine", "landscape"))
}

// inRange evaluates "(400px <= width < 700px)" and its one-sided forms, where args[at] is the word.
func inRange(args []css.Value, at int) bool {
	holds := func(left float64, signs []css.Value, right float64) bool {
		return slices.ContainsFunc(signs, func(sign css.Value) bool {
			return sign.IsDelim("<") && left < right || sign.IsDelim(">") && left > right || (sign.IsDelim("=") || sign.IsDelim(":")) && left == right
		})
	}
	last := len(args) - 1
	return (at == 0 || holds(Length(&args[0], rootFontSize, 0), args[1:at], ColumnWidth)) &&
		(at == last || holds(ColumnWidth, args[at+1:last], Length(&args[last], rootFontSize, 0)))
}
