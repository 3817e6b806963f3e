package layout

import (
	"slices"
	"strconv"
	"strings"

	"widgetlint/internal/model/markup"
)

// What Chromium gives each element before any stylesheet does. Boxes are border-box unless a
// rule says otherwise: hosts reset them so, and it is the narrower reading.

func (b *Box) setDefaults() {
	both := func(px float64) [2]length { return [2]length{pixels(px), pixels(px)} }
	framed := func(width float64) [2]border { return [2]border{{width, true}, {width, true}} }
	n := b.Node
	b.display, b.border = block, [2]border{{width: mediumBorder}, {width: mediumBorder}}
	switch n.Name {
	case "div", "p", "body", "section", "article", "header", "footer", "main", "nav", "aside", "form",
		"h1", "h2", "h3", "h4", "h5", "h6", "li", "dl", "dt", "details", "summary",
		"figcaption", "address", "hr", "hgroup", "legend", "center", "search":
	case "ul", "ol", "menu":
		b.padding[left] = pixels(40)
	case "dd":
		b.margin[left] = pixels(40)
	case "blockquote", "figure":
		b.margin = both(40)
	case "fieldset":
		b.margin, b.padding, b.border, b.minWidth = both(2), both(12), framed(2), length{kind: minContent}
	case "pre":
		b.noWrap, b.keepsLines = true, true
	case "dialog", "marquee", "math", "ruby":
		b.unknown = true
	case "table":
		b.display, b.gap, b.width = table, pixels(2), attributeLength(n, "width")
	case "thead", "tbody", "tfoot", "colgroup":
		b.display = tableGroup
	case "tr":
		b.display = tableRow
	case "col":
		b.width = attributeLength(n, "width")
	case "td", "th":
		b.display, b.padding, b.width = tableCell, both(1), attributeLength(n, "width")
	case "button":
		b.inline, b.padding, b.border, b.align = true, both(6), framed(2), center
	case "select":
		b.inline, b.border = true, framed(1)
	case "textarea":
		b.inline, b.padding, b.border = true, both(2), framed(1)
	case "input":
		switch b.inline = true; inputType(n) {
		case "range":
			b.margin = both(2)
		case "checkbox", "radio":
			b.margin = [2]length{pixels(4), pixels(3)}
		default:
			b.padding, b.border = both(2), framed(2)
		}
	case "img", "svg", "video", "iframe":
		b.display, b.inline, b.width = inline, true, attributeLength(n, "width")
	default:
		b.display, b.inline = inline, true
	}
}

func inputType(n *markup.Node) string { return strings.ToLower(n.Get("type")) }

// attributeLength reads an attribute such as width="120" or width="50%".
func attributeLength(n *markup.Node, name string) length {
	number, isPercentage := strings.CutSuffix(strings.TrimSuffix(strings.TrimSpace(n.Get(name)), "px"), "%")
	if number == "" {
		return length{}
	}
	switch x, err := strconv.ParseFloat(number, 64); {
	case err != nil || !(0 <= x && x < longest):
		return length{}
	case isPercentage:
		return length{kind: percentage, px: x}
	default:
		return pixels(x)
	}
}

func attributeNumber(n *markup.Node, name string, otherwise float64) float64 {
	if l := attributeLength(n, name); l.kind == absolute {
		return l.px
	}
	return otherwise
}

func isReplaced(n *markup.Node) bool {
	return n.Is("canvas", "svg", "img", "input", "select", "textarea", "video", "audio", "iframe", "progress", "meter")
}

// measureReplaced gives a box the natural width of its element.
func (b *builder) measureReplaced(box *Box) {
	const (
		defaultWidth = 300 // px, of a canvas or a frame
		sliderWidth  = 129
		tickWidth    = 13
		arrowWidth   = 20 // of a <select>, with the space around its text
		letterWidth  = .5 // em, which a field allows at least for each character
	)
	n, em := box.Node, or(box.style.FontSize, 0)
	switch kind := inputType(n); {
	case n.Name == "canvas" && !box.hasHeight: // a height would scale it
		box.max = attributeNumber(n, "width", defaultWidth)
	case n.Name == "iframe":
		box.max = defaultWidth
	case n.Name == "progress":
		box.max = 10 * em
	case n.Name == "meter":
		box.max = 5 * em
	case n.Name == "textarea":
		box.max = attributeNumber(n, "cols", 20) * letterWidth * em
	case n.Name == "select":
		box.max = b.widestOption(box) + arrowWidth
	case n.Name != "input":
	case kind == "range":
		box.max = sliderWidth
	case kind == "checkbox" || kind == "radio":
		box.max = tickWidth
	case slices.Contains([]string{"", "text", "search", "email", "password", "url", "tel"}, kind):
		box.max = attributeNumber(n, "size", 20) * letterWidth * em
	case kind == "number" && (n.Attr("min") == nil || n.Attr("max") == nil):
		box.max = 20 * letterWidth * em
	case kind == "number":
		box.max = float64(len(n.Get("max"))) * letterWidth * em
	}
	// With a percentage, it gives way to its parent: https://drafts.csswg.org/css-sizing-3/#compressible
	if box.compressible = box.width.isRelative() || box.maxWidth.isRelative(); !box.compressible || !n.IsControl() {
		box.min = box.max
	}
	if n.Name == "canvas" && b.drawsCharts {
		// It props its parent open at first, and then takes the parent's width.
		box.maxWidth = length{kind: percentage, px: 100}
		if box.style.Undisplayed { // a chart that is made in a hidden tab starts at a width of 0
			box.min = 0
		}
	}
}

func (b *builder) widestOption(box *Box) float64 {
	line := lineBuilder{box: &Box{}, textScale: b.TextScale}
	for _, option := range box.Node.Descendants() {
		if option.Name == "option" {
			line.addText(option.ShownText(), box)
			line.endLine()
		}
	}
	return line.box.max
}
