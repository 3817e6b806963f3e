package style

import (
	"strings"

	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/script"
	"widgetlint/spec"
)

// PaintKind says what is known of a paint.
type PaintKind uint8

const (
	// None paints nothing.
	None PaintKind = iota
	// Solid is one known colour.
	Solid
	// Unknown is a gradient, a pattern, an image, or a colour that only the host or a script knows.
	Unknown
)

// Paint is the computed value of color, fill, stroke or a background.
type Paint struct {
	Kind    PaintKind
	current bool // it follows currentColor
	Color   color.Color
	From    Declaration // what set it, here or on an ancestor; none for the initial value
}

// Shows reports whether p puts anything on the screen.
func (p Paint) Shows() bool { return p.Kind == Unknown || p.Kind == Solid && p.Color.A() > 0 }

// readPaint reads one value that has no var() in it. It reports false if the value is no paint.
func readPaint(v *css.Value, theme spec.Theme, current color.Color) (Paint, bool) {
	if c, ok := color.Literal(v); ok {
		return Paint{Kind: Solid, Color: c}, true
	}
	switch {
	case v.IsIdent("none"):
		return Paint{}, true
	case v.IsIdent("currentcolor"):
		return Paint{Kind: Solid, Color: current, current: true}, true
	case v.IsFunction("light-dark"):
		if len(v.Args) != 3 || !v.Args[1].IsDelim(",") {
			return Paint{}, false
		} else if theme == spec.Dark {
			return readPaint(&v.Args[2], theme, current)
		}
		return readPaint(&v.Args[0], theme, current)
	case v.IsFunction("color-mix"):
		mixed, ok := color.Mix(v.Args, func(operand *css.Value) (color.Color, bool) {
			paint, _ := readPaint(operand, theme, current)
			return paint.Color, paint.Kind == Solid
		})
		if ok {
			return Paint{Kind: Solid, Color: mixed}, true
		}
	}
	otherFunction := v.Kind == css.Function && !v.IsFunction("calc")
	return Paint{Kind: Unknown}, v.Kind == css.URL || otherFunction || script.HasHole(v.Text) || isContextColor(v)
}

// isContextColor reports whether v names a system colour, or the paint of the shape that uses a marker.
func isContextColor(v *css.Value) bool {
	return v.IsIdent("context-fill", "context-stroke", "canvas", "canvastext", "buttonface", "buttontext", "field", "fieldtext",
		"graytext", "highlight", "highlighttext", "linktext", "accentcolor", "accentcolortext")
}

// IsGradient reports whether v is one of the CSS gradient functions.
func IsGradient(v *css.Value) bool {
	return v.Kind == css.Function && strings.HasSuffix(v.Text, "gradient")
}

func isImage(v *css.Value) bool {
	return v.Kind == css.URL || IsGradient(v) || v.IsFunction("image-set")
}

// isSheer reports whether an image is a gradient with a translucent stop.
func isSheer(image *css.Value) bool {
	translucent := func(v *css.Value) bool {
		c, literal := color.Literal(v)
		return literal && c.A() < 255
	}
	return IsGradient(image) && css.Find(image.Args, translucent) != nil
}
