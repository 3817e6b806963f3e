package style

import (
	"strings"

	"widgetlint/internal/model/css"
	"widgetlint/spec"
)

// A host whose variables are optional: a document has them only if its own script applies them.

// WithoutVariables returns the host as a document sees it that never applies the variables, where each var() gives its fallback.
// Its hints still name them. A document that does not follow the colour scheme by itself looks the same in a dark chat:
// a browser paints a white canvas behind a frame whose scheme is not its parent's.
func (h *Host) WithoutVariables(followsScheme bool) *Host {
	return h.unapplied.Get(followsScheme, func() *Host {
		profile := *h.Host
		profile.Unapplied = true
		profile.Page = "light-dark(" + h.PageColor(spec.Light).String() + ", " + h.PageColor(spec.Dark).String() + ")"
		if !followsScheme && len(h.Themes) > 1 {
			profile.Themes = []spec.Theme{spec.Light}
		}
		bare := NewHost(&profile)
		bare.offered = h
		return bare
	})
}

// voidValue makes a variable invalid, as one that nothing defines is: it refers to itself.
func voidValue(name string) []css.Value { return hostValues("var(" + name + ")") }

// appliedVariables returns a rule that stands for the script which applies the variables.
// That sets them in the root's style attribute, so they override the defaults in a document's own :root rule.
func (h *Host) appliedVariables() string {
	if !h.OptionalVariables || h.Unapplied {
		return ""
	}
	var rule strings.Builder
	for name := range h.Variables {
		values, _ := h.variable(name)
		rule.WriteString(name + ":" + css.Format(values) + " !important;")
	}
	return "\n:root{" + rule.String() + "}"
}

// fallback returns what a reference to an optional variable falls back to: its value in the first theme. It is "" for any other.
func (h *Host) fallback(name string) string {
	if !h.OptionalVariables {
		return ""
	}
	values := h.resolve(name, h.Themes[0])
	if paint := paintIn(values, h.Themes[0]); paint.Kind == Solid {
		return paint.Color.String()
	}
	return css.Format(values)
}
