package style

import (
	"strings"

	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/script"
)

// ShadowKind is the effect of a shadow property.
type ShadowKind uint8

// The effects, weakest first.
const (
	NoShadow ShadowKind = iota
	Ring                // a spread without an offset or a blur
	Shadow
)

// ShadowOf returns the strongest effect that any layer of any reading of d has.
func (s *Styles) ShadowOf(d Declaration) (kind ShadowKind) {
	for layer := range css.Split(d.Values) {
		kind = max(kind, ShadowLayer(layer))
		if len(layer) == 1 { // the host's shadows are known by name only
			if name, _, _ := layer[0].Var(); strings.Contains(name, "shadow") && s.Definitions(name) == nil && s.Host.Defines(name) {
				if kind = max(kind, Ring); !strings.Contains(name, "focus") {
					return Shadow
				}
			}
		}
	}
	for values := range s.Readings(d) {
		for layer := range css.Split(values) {
			kind = max(kind, ShadowLayer(layer))
		}
	}
	return kind
}

// ShadowLayer reads one layer: two offsets, a blur, a spread and a colour.
func ShadowLayer(layer []css.Value) ShadowKind {
	kind, lengths := NoShadow, 0
	for i := range layer {
		v := &layer[i]
		if c, literal := color.Literal(v); literal && c.A() == 0 {
			return NoShadow
		}
		if !v.Numeric() && !v.IsFunction("calc") && !(script.HasHole(v.Text) && strings.HasSuffix(v.Text, "px")) {
			continue
		}
		if lengths++; v.Number != 0 || !v.Numeric() {
			if kind = max(kind, Ring); lengths < 4 {
				kind = Shadow
			}
		}
	}
	return kind
}
