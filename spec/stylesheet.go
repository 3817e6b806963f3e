package spec

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// PageCSS returns the stylesheet that a browser needs to show a widget as the host does in a theme.
func (h *Host) PageCSS(theme Theme) string {
	variables := h.Variables
	if h.Unapplied {
		variables = nil
	} else if theme == Dark {
		variables = merged(variables, h.DarkVariables)
	}
	// A real host swaps its colours outright, so a widget's own color-scheme must not flip light-dark().
	return fmt.Sprintf(":root, body { color-scheme: %s !important }\n:root {\n%s}\n%s", theme, declare(variables), h.rules())
}

// ThemedCSS returns the stylesheet that a host should inject: all its themes, switched as the profile says.
func (h *Host) ThemedCSS() string {
	if len(h.Themes) == 1 {
		return h.PageCSS(h.Themes[0])
	}
	dark := "{\n  color-scheme: dark;\n" + declare(h.DarkVariables) + "}"
	if len(h.Root.Dark) == 0 {
		dark = h.Root.DarkSelector() + " { :root " + dark + " }"
	} else {
		dark = ":root" + h.Root.DarkSelector() + " " + dark
	}
	return ":root {\n  color-scheme: light;\n" + declare(h.Variables) + "}\n" + dark + "\n" + h.rules()
}

func declare(variables map[string]CSS) string {
	var css strings.Builder
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		fmt.Fprintf(&css, "  %s: %s;\n", name, variables[name])
	}
	return css.String()
}

// rules returns all but the variables, in the order in which the linter's cascade ranks them.
func (h *Host) rules() string {
	var css strings.Builder
	css.WriteString(h.NativeControls.Rules())
	fmt.Fprintf(&css, "%sbody { margin: 0; background: %s }\n%s\n", h.App.Rules, h.Page, h.Stylesheet)
	for _, class := range slices.Sorted(maps.Keys(h.Classes)) {
		// An attribute selector weighs as much as a class, and takes a name such as "text-[10px]" as it is.
		fmt.Fprintf(&css, "[class~=%q] { %s }\n", class, h.Classes[class])
	}
	if h.Diagram.RampClass != "" {
		for _, ramp := range h.Palette.RampNames() {
			css.WriteString(h.RampRules(ramp))
		}
	}
	return css.String()
}
