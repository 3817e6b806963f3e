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
// A class beats an attribute and what is inherited, but not a style.
func ClassKeepsSize(label *Label, styles *style.Styles, pixels float64) bool {
	if d := styles.Winner(label.Element, styles.Theme(), "font-size", "font"); d.Exists() && d.Block.Origin != style.Attribute {
		return true
	}
	shrinks := label.Style.FontSize - styles.Host.ClassFontSize(TextClass(label, styles.Host))
	return 0 <= shrinks && shrinks <= pixels
}
