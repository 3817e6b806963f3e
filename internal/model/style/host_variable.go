package style

import (
	"slices"

	"widgetlint/internal/base/memo"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/spec"
)

// A host's variables, which may differ by theme and may hold a colour's bare channels.

// variable returns the value of one of the host's variables, if the profile has it.
// The cascade is computed once for all themes, so two values become one light-dark().
func (h *Host) variable(name string) ([]css.Value, bool) {
	text, ok := h.Variables[name]
	if !ok {
		text, ok = h.DarkVariables[name]
	}
	if !ok {
		return nil, false
	}
	return h.variables.Get(name, func() []css.Value {
		if h.Unapplied {
			return voidValue(name)
		}
		if len(h.DarkVariables) == 0 {
			return hostValues(text)
		}
		light, dark := h.resolve(name, spec.Light), h.resolve(name, spec.Dark)
		switch {
		case light == nil && dark == nil:
			return hostValues(text)
		case light == nil && len(h.Themes) > 1 && len(dark) == 1 && isColor(&dark[0]) && spec.Matches(h.OtherVariables, name):
			return []css.Value{lightDark(unknownColor, dark[0])} // some element other than the root may give the light one
		case light == nil || len(h.Themes) == 1 && h.Themes[0] == spec.Dark && dark != nil:
			return dark
		case dark == nil || css.Format(light) == css.Format(dark):
			return light
		case channelSpace(light) != "":
			return []css.Value{lightDark(css.Value{Kind: css.Parens, Args: light}, css.Value{Kind: css.Parens, Args: dark})}
		case len(light) == 1 && len(dark) == 1 && isColor(&light[0]):
			return []css.Value{lightDark(light[0], dark[0])}
		}
		return light // geometry is that of the first theme
	}), true
}

// resolve returns a variable's value in one theme, with no var() left in it. It is nil if that fails.
func (h *Host) resolve(name string, theme spec.Theme) []css.Value {
	root := newScope(&Styles{Env: h.Env()}, nil)
	root.theme = theme
	if v := root.lookup(name, 0); v.state == known {
		return v.values
	}
	return nil
}

// unknownColor is a system colour, whose paint is [Unknown].
var unknownColor = css.Value{Kind: css.Ident, Text: "canvas"}

func isColor(v *css.Value) bool {
	paint, _ := readPaint(v, spec.Light, color.Black)
	return paint.Kind == Solid
}

func lightDark(light, dark css.Value) css.Value {
	return css.Value{Kind: css.Function, Text: "light-dark", Args: []css.Value{light, {Kind: css.Delim, Text: ","}, dark}}
}

func isThemedChannels(v css.Value) bool {
	return v.IsFunction("light-dark") && len(v.Args) == 3 && v.Args[0].Kind == css.Parens
}

// splitByTheme turns a function of channels that differ by theme, hsl(light-dark((A), (B))), into light-dark(hsl(A), hsl(B)).
func splitByTheme(function css.Value) css.Value {
	if function.Kind != css.Function || !slices.ContainsFunc(function.Args, isThemedChannels) {
		return function
	}
	in := func(side int) css.Value {
		themed := function
		themed.Args = nil
		for _, arg := range function.Args {
			if isThemedChannels(arg) {
				themed.Args = append(themed.Args, arg.Args[side].Args...)
			} else {
				themed.Args = append(themed.Args, arg)
			}
		}
		return themed
	}
	return lightDark(in(0), in(2))
}

// channelSpace returns the colour function that takes values as its channels: "hsl" for "222 84% 5%". It is "" for other values.
func channelSpace(values []css.Value) string {
	if len(values) == 1 && isThemedChannels(values[0]) {
		values = values[0].Args[0].Args
	}
	var kinds []css.Kind
	for _, v := range values {
		if v.IsDelim("/") {
			break
		} else if v.Kind == css.Dimension && v.Text == "deg" {
			kinds = append(kinds, css.Number)
		} else if !v.IsDelim(",") {
			kinds = append(kinds, v.Kind)
		}
	}
	switch {
	case slices.Equal(kinds, []css.Kind{css.Number, css.Percentage, css.Percentage}):
		return "hsl"
	case slices.Equal(kinds, []css.Kind{css.Percentage, css.Number, css.Number}):
		return "oklch"
	case slices.Equal(kinds, []css.Kind{css.Number, css.Number, css.Number}):
		return "rgb"
	}
	return ""
}

// ChannelSpace returns the colour function that a variable must be wrapped in, or "" if it holds no bare channels.
func (h *Host) ChannelSpace(name string) string {
	return h.spaces.Get(name, func() string {
		values, _ := h.variable(name)
		if css.HasVar(values) {
			values = h.resolve(name, spec.Light)
		}
		return channelSpace(values)
	})
}

// Reference returns how a value refers to a variable: "var(--x)", or "hsl(var(--x))" for bare channels.
// An optional variable gets a fallback.
func (h *Host) Reference(name string) string {
	arguments := name
	if fallback := h.fallback(name); fallback != "" {
		arguments += "," + fallback
	}
	if space := h.ChannelSpace(name); space != "" {
		return space + "(var(" + arguments + "))"
	}
	return "var(" + arguments + ")"
}

// VariableColor returns the colour of one of the host's variables in a theme.
func (h *Host) VariableColor(name string, theme spec.Theme) color.Color {
	return h.colorsIn(theme).Get(name, func() color.Color { return h.Color(h.Reference(name), theme).Color })
}

func (h *Host) colorsIn(theme spec.Theme) *memo.ByName[color.Color] {
	if theme == spec.Dark {
		return &h.dark
	}
	return &h.light
}

// Defines reports whether the host defines a variable.
func (h *Host) Defines(variable string) bool {
	return h.defines.Get(variable, func() bool {
		_, ok := h.Variable(variable, spec.Dark)
		return ok || h.Host.Defines(variable)
	})
}

// Unwrapped returns the var() in "hsl(var(--x))" and its like, and any other value as it is.
func Unwrapped(v *css.Value) *css.Value {
	if len(v.Args) == 1 && v.Args[0].IsFunction("var") && (v.IsFunction("hsl") || v.IsFunction("rgb") || v.IsFunction("oklch")) {
		return &v.Args[0]
	}
	return v
}
