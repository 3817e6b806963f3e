package scene

import (
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
)

// TextClass returns the host's class that is nearest to how a label is set.
func TextClass(label *Label, host *style.Host) string {
	switch d := host.Diagram; {
	case label.Style.FontSize <= 12.5:
		return d.SubtitleClass
	case label.Style.FontWeight >= 500:
		return d.TitleClass
	default:
		return d.LabelClass
	}
}

// HasTextClass reports whether n has one of the host's classes for SVG text.
func HasTextClass(n *markup.Node, host *style.Host) bool {
	d := &host.Diagram
	return n.HasClass(d.LabelClass) || n.HasClass(d.TitleClass) || n.HasClass(d.SubtitleClass)
}

// ClassKeepsSize reports whether a label's [TextClass] would make it no larger, and at most some pixels smaller.
func (s *Scene) ClassKeepsSize(label *Label, styles *style.Styles, pixels float64) bool {
	shrinks := label.Style.FontSize - sizeWithClass(label, styles)
	return 0 <= shrinks && shrinks <= pixels && !s.ClassMakesTooSmall(label, styles)
}

// ClassMakesTooSmall reports whether a label's [TextClass] would shrink it where a wide drawing shows it too small to spare that.
func (s *Scene) ClassMakesTooSmall(label *Label, styles *style.Styles) bool {
	const legible = 11
	size, zoom := sizeWithClass(label, styles), label.Matrix.Zoom()
	if s.HasViewBox {
		zoom *= min(float64(styles.Width)/s.View.Width(), 1)
	}
	return size < label.Style.FontSize && size*zoom < legible
}

// sizeWithClass returns a label's font size with its [TextClass], which beats an attribute and what is inherited, but not a style.
func sizeWithClass(label *Label, styles *style.Styles) float64 {
	if d := styles.Winner(label.Element, styles.Theme(), "font-size", "font"); d.Exists() && d.Block.Origin != style.Attribute {
		return label.Style.FontSize
	}
	return styles.Host.ClassFontSize(TextClass(label, styles.Host))
}
