package repair

import (
	"slices"

	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
)

// Unfill turns off a shape's fill.
func Unfill(shape *scene.Shape) edit.Edits {
	return SetPaint(shape.Element, shape.Style.Fill, "fill", "none")
}

// SetPaint gives n a fill or a stroke in the place of the one that it has.
// It is nil if a stylesheet's rule would still win.
func SetPaint(n *markup.Node, current style.Paint, property, value string) edit.Edits {
	if from := current.From; from.Exists() && from.Block.Node == n && from.Block.Origin == style.Inline {
		return edit.Values(from, value)
	} else if from.Exists() && from.Block.Origin == style.Sheet && slices.Contains(from.Block.Targets, n) {
		return nil
	}
	return edit.SetAttr(n, property, value)
}

// ForcePaint is [SetPaint], with a style attribute where a rule would win over a presentation attribute.
func ForcePaint(n *markup.Node, current style.Paint, property, value string) edit.Edits {
	if from := current.From; from.Exists() && from.Block.Origin != style.Attribute && from.Block.Origin != style.Inline {
		return edit.AddStyle(n, property+":"+value)
	}
	return SetPaint(n, current, property, value)
}

// TextClass returns the host's class that is nearest to how a label is set.
func TextClass(label *scene.Label, host *style.Host) string {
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
func ClassKeepsSize(label *scene.Label, styles *style.Styles, pixels float64) bool {
	if d := styles.Winner(label.Element, styles.Theme(), "font-size", "font"); d.Exists() && d.Block.Origin != style.Attribute {
		return true
	}
	shrinks := label.Style.FontSize - styles.Host.ClassFontSize(TextClass(label, styles.Host))
	return 0 <= shrinks && shrinks <= pixels
}
