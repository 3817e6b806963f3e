package style

import (
	"slices"
	"strings"

	"widgetlint/internal/model/css"
)

// mediaThemes returns the themes in which a media query list holds, on a screen of this width.
func (c Column) mediaThemes(query []css.Value) (themes Themes) {
	for part := range css.Split(query) {
		themes |= condition(part, c.feature)
	}
	return themes
}

// onlyInPrint reports whether a media query list holds on no screen of any width.
func onlyInPrint(query []css.Value) bool {
	for part := range css.Split(query) {
		if !slices.ContainsFunc(part, func(v css.Value) bool { return v.IsIdent("print") }) || part[0].IsIdent("not") {
			return false
		}
	}
	return len(query) > 0
}

// condition evaluates not, and, or and brackets. feature evaluates what is in the innermost brackets.
func condition(values []css.Value, feature func(args []css.Value) Themes) Themes {
	if len(values) > 0 && values[0].IsIdent("not") {
		return BothThemes &^ condition(values[1:], feature)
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
		case v.Kind != css.Parens || len(v.Args) == 0:
		case v.Args[0].Kind == css.Parens || v.Args[0].IsIdent("not"):
			term = condition(v.Args, feature)
		default:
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

// feature evaluates one media feature for a reader with a mouse and default settings.
// No test of the height holds, because the frame grows with its content.
func (c Column) feature(args []css.Value) Themes {
	last := &args[len(args)-1]
	width := c.Length(last, rootFontSize, 0)
	switch strings.ToLower(args[0].Text) {
	case "prefers-color-scheme":
		switch {
		case last.IsIdent("dark"):
			return DarkOnly
		case last.IsIdent("light"):
			return LightOnly
		}
		return themesIf(len(args) == 1)
	case "forced-colors":
		return themesIf(last.IsIdent("none"))
	case "min-width":
		return themesIf(float64(c) >= width)
	case "max-width":
		return themesIf(float64(c) <= width)
	}
	if at := slices.IndexFunc(args, func(v css.Value) bool { return v.IsIdent("width", "inline-size") }); at >= 0 {
		return themesIf(c.inRange(args, at))
	}
	return themesIf(last.IsIdent("no-preference", "hover", "fine", "landscape"))
}

// inRange evaluates "(400px <= width < 700px)" and its one-sided forms, where args[at] is "width".
func (c Column) inRange(args []css.Value, at int) bool {
	holds := func(left float64, signs []css.Value, right float64) bool {
		return slices.ContainsFunc(signs, func(sign css.Value) bool {
			equals := sign.IsDelim("=") || sign.IsDelim(":")
			return sign.IsDelim("<") && left < right || sign.IsDelim(">") && left > right || equals && left == right
		})
	}
	last := len(args) - 1
	leftHolds := at == 0 || holds(c.Length(&args[0], rootFontSize, 0), args[1:at], float64(c))
	rightHolds := at == last || holds(float64(c), args[at+1:last], c.Length(&args[last], rootFontSize, 0))
	return leftHolds && rightHolds
}
