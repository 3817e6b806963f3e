package scene

import (
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
)

// Mask is a mask that only cuts holes: it is a white rect with black ones on it.
// claude.ai's export cuts them where a line would run through text.
type Mask struct {
	Ground *markup.Node
	Gaps   []Gap
}

// Gap is a hole in a mask.
type Gap struct {
	Element *markup.Node
	Box     geom.Box
}

// MaskElement returns the shape's own <mask>, or nil.
func (s *Shape) MaskElement(styles *style.Styles) *markup.Node {
	if !s.Masked {
		return nil
	}
	values := styles.Value(s.Element, "mask")
	if len(values) == 0 {
		return nil
	}
	id, _ := style.LocalID(&values[0])
	return s.Element.Doc.ByID(id)
}

// Mask returns the shape's own mask. It is empty if there is none, or one of another kind.
func (s *Shape) Mask(styles *style.Styles) (m Mask) {
	const mostGaps = 256
	mask := s.MaskElement(styles)
	if mask == nil || len(mask.Descendants()) > mostGaps || mask.Get("maskcontentunits") == "objectBoundingBox" {
		return Mask{}
	}
	for i, n := range mask.Descendants() {
		fill := styles.Of(n).Fill
		if n.Name != "rect" || n.Attr("transform") != nil || fill.Kind != style.Solid || fill.Color != maskColors[min(i, 1)] {
			return Mask{}
		}
		if i == 0 {
			m.Ground = n
		} else {
			m.Gaps = append(m.Gaps, Gap{n, s.Matrix.ApplyBox(geom.Rect(number(n, "x"), number(n, "y"), number(n, "width"), number(n, "height")))})
		}
	}
	return m
}

var maskColors = [...]color.Color{color.White, color.Black}

func number(n *markup.Node, name string) float64 {
	x, _ := plainNumber(n.Get(name))
	return x
}
