package style

import (
	"math"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/spec"
)

// TextOutline returns the paint of the line around an element's letters: a stroke, or sharp shadows on several sides.
// Few texts have one, so the cascade does not compute it.
func (s *Styles) TextOutline(n *markup.Node, theme spec.Theme) Paint {
	const thinnest, mostBlur = .5, 2 // px
	c := s.In(n, theme)
	if n.Space == markup.SVG && c.Stroke.Shows() && c.StrokeWidth >= thinnest && c.StrokeOpacity > .5 {
		return c.Stroke
	}
	if !s.MayDeclare("text-shadow", "text-stroke", "text-stroke-width") {
		return Paint{}
	}
	width, _ := c.readLine(s.inherited(n, theme, "text-stroke", "text-stroke-width"))
	if n.Space == markup.HTML && len(width) > 0 && width[0] >= thinnest {
		_, paint := c.readLine(s.inherited(n, theme, "text-stroke", "text-stroke-color"))
		return paint
	}
	sides := 0
	for layer := range css.Split(s.inherited(n, theme, "text-shadow")) {
		if lengths, paint := c.readLine(layer); len(lengths) == 2 || len(lengths) == 3 && lengths[2] <= mostBlur {
			if sides++; sides == 2 {
				return paint
			}
		}
	}
	return Paint{}
}

// inherited returns the value of an inherited property, from the nearest element that declares it.
func (s *Styles) inherited(n *markup.Node, theme spec.Theme, properties ...string) []css.Value {
	for ; n != nil; n = n.Parent {
		if d := s.Winner(n, theme, properties...); d.Exists() && css.Keyword(d.Values) != "inherit" {
			values, _ := s.In(n, theme).Resolve(d.Declaration)
			return values
		}
	}
	return nil
}

// readLine sorts the values of a stroke or a shadow into lengths and a paint, which is the text's own unless one is given.
func (c *Computed) readLine(values []css.Value) (lengths []float64, paint Paint) {
	paint = c.Color
	for i := range values {
		if v := &values[i]; v.IsIdent("thin", "medium", "thick") {
			lengths = append(lengths, 1)
		} else if length := c.Length(v, 0); !math.IsNaN(length) {
			lengths = append(lengths, length)
		} else if own, ok := readPaint(v, c.theme, c.Color.Color); ok {
			paint = own
		}
	}
	return lengths, paint
}
