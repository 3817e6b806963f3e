package layout

import (
	"math"
	"slices"
	"strings"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/font"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
)

// The sides of a box that have a part in its width.
const (
	left = iota
	right
)

// properties are the computed values that bear on widths.
type properties struct {
	text // inherited

	width, minWidth, maxWidth length
	margin, padding           [2]length
	border                    [2]border
	gap                       length // of a table, its border-spacing

	basis        length
	grow, shrink float64

	template   template
	autoColumn track
	placement  placement
	rowCount   int

	display                   display
	overflow                  overflow
	float                     alignment
	justifyContent            alignment
	alignItems, alignSelf     alignment
	justifyItems, justifySelf alignment

	inline                    bool // it stands in a line
	contentBox                bool
	vertical, wraps, reversed bool // of a flex container
	flowsDown                 bool // of a grid
	collapsed, fixedLayout    bool // of a table
	ellipsis                  bool
	hasHeight                 bool
	outOfFlow                 bool
	relative, offset          bool
	moves                     bool // it is animated, or slides when a script says so
	unknown                   bool // it has a value that cannot be known, or that this package does not model
	unknownArea               bool // the same, of where it lies in a grid
}

type border struct {
	width float64
	drawn bool
}

type display uint8

const (
	inline display = iota
	block
	flexbox
	grid
	table
	tableGroup
	tableRow
	tableCell
	contents
	none
)

type overflow uint8

const (
	visible overflow = iota
	clipped
	scrolls
)

// apply gives b one declaration. Declarations come weakest first.
func (b *Box) apply(d *css.Declaration) {
	set := setterFor(d.Property)
	if set == nil {
		return
	}
	values, known := b.style.Resolve(d)
	if !known {
		values = opaque
	} else if len(values) == 0 {
		values = unset
	}
	set(b, d.Property, values)
}

var (
	opaque = []css.Value{{Kind: css.Ident, Text: script.Hole}}
	unset  = []css.Value{{Kind: css.Ident, Text: "unset"}}
)

// A setter is given at least one value.
type setter func(b *Box, property string, values []css.Value)

func setterFor(property string) setter {
	switch property {
	case "width", "min-width", "max-width", "inline-size", "min-inline-size", "max-inline-size", "flex-basis":
		return (*Box).setSize
	case "margin", "margin-inline", "margin-left", "margin-right", "margin-inline-start", "margin-inline-end",
		"padding", "padding-inline", "padding-left", "padding-right", "padding-inline-start", "padding-inline-end",
		"gap", "column-gap", "grid-gap", "grid-column-gap", "border-spacing":
		return (*Box).setSpace
	case "border", "border-inline", "border-left", "border-right", "border-inline-start", "border-inline-end",
		"border-width", "border-left-width", "border-right-width", "border-style", "border-left-style", "border-right-style":
		return (*Box).setBorder
	case "display":
		return (*Box).setDisplay
	case "flex", "flex-grow", "flex-shrink", "flex-direction", "flex-wrap", "flex-flow":
		return (*Box).setFlex
	case "grid", "grid-template", "grid-template-areas", "grid-template-columns", "grid-template-rows", "grid-auto-columns",
		"grid-auto-flow":
		return (*Box).setGrid
	case "grid-area", "grid-column", "grid-column-start", "grid-column-end", "grid-row", "grid-row-start", "grid-row-end":
		return (*Box).setPlacement
	case "justify-content", "align-items", "align-self", "justify-items", "justify-self", "place-content", "place-items",
		"place-self", "float":
		return (*Box).setAlignment
	case "white-space", "text-wrap", "text-wrap-mode", "word-break", "overflow-wrap", "word-wrap", "hyphens", "text-align",
		"font", "font-family":
		return (*Box).setText
	case "overflow", "overflow-x", "overflow-y", "text-overflow", "line-clamp":
		return (*Box).setOverflow
	case "position", "left", "right", "inset", "animation", "animation-name", "transition", "transition-property":
		return (*Box).setPosition
	case "box-sizing", "border-collapse", "table-layout", "height", "max-height":
		return (*Box).setKeyword
	case "transform", "scale", "rotate", "translate", "zoom", "writing-mode", "container", "container-type", "contain",
		"columns", "column-count", "all", "clip-path", "mask", "mask-image":
		return (*Box).setUnmodelled
	}
	return nil
}

// readLength reads a length, a percentage or a keyword for a size, and reports whether it can.
func (b *Box) readLength(v *css.Value) (length, bool) {
	switch {
	case v.Kind == css.Percentage:
		return length{kind: percentage, px: v.Number}, true
	case v.Kind == css.Number && v.Number != 0:
		return length{}, true // invalid without a unit
	case v.Kind == css.Dimension && v.Text == "ch":
		face := font.For(b.style.FontWeight, b.style.Monospace)
		px := v.Number * face.Advance('0') * b.style.FontSize
		return pixels(px), definite(px)
	case v.Kind != css.Ident:
		if px := b.style.Length(v, indefinite); definite(px) {
			return pixels(px), math.Abs(px) < longest
		}
		return length{kind: calculated, relative: v}, math.Abs(b.style.Length(v, 100)) < longest
	case v.IsIdent("auto"):
		return length{kind: auto}, true
	case v.IsIdent("min-content"):
		return length{kind: minContent}, true
	case v.IsIdent("max-content"):
		return length{kind: maxContent}, true
	case v.IsIdent("fit-content"):
		return length{kind: fitContent}, true
	}
	return length{}, v.IsIdent("none", "initial", "unset", "revert", "normal", "content")
}

// longest is about the greatest length that a browser lays out, in px.
const longest = 1 << 25

func (b *Box) setSize(property string, values []css.Value) {
	field := &b.width
	switch property {
	case "min-width", "min-inline-size":
		field = &b.minWidth
	case "max-width", "max-inline-size":
		field = &b.maxWidth
	case "flex-basis":
		field = &b.basis
	}
	var ok bool
	*field, ok = b.readLength(&values[0])
	b.unknown = b.unknown || !ok
}

// sideValues returns the values that a property gives the left and the right side, or nil for a side that it leaves.
func sideValues(property string, values []css.Value) (sides [2]*css.Value) {
	first, last := &values[0], &values[len(values)-1]
	switch {
	case strings.Contains(property, "-left"), strings.HasSuffix(property, "-start"):
		sides[left] = first
	case strings.Contains(property, "-right"), strings.HasSuffix(property, "-end"):
		sides[right] = first
	case strings.HasSuffix(property, "-inline"), len(values) == 1:
		sides[left], sides[right] = first, last
	case len(values) < 4:
		sides[left], sides[right] = &values[1], &values[1]
	default:
		sides[left], sides[right] = last, &values[1]
	}
	return sides
}

// setSpace sets a margin, a padding or a gap. One that is not known is none.
func (b *Box) setSpace(property string, values []css.Value) {
	space := func(v *css.Value) length {
		if l, ok := b.readLength(v); ok {
			return l
		}
		return length{}
	}
	switch {
	case property == "border-spacing":
		if b.display == table {
			b.gap = space(&values[0])
		}
	case strings.HasSuffix(property, "gap"):
		b.gap = space(&values[len(values)-1])
	default:
		field := &b.margin
		if strings.HasPrefix(property, "padding") {
			field = &b.padding
		}
		for side, v := range sideValues(property, values) {
			if v != nil {
				field[side] = space(v)
			}
		}
	}
}

const mediumBorder = 3 // px

func (b *Box) setBorder(property string, values []css.Value) {
	for side, v := range sideValues(property, values) {
		switch own := &b.border[side]; {
		case v == nil:
		case strings.HasSuffix(property, "-width"):
			own.width = or(b.style.Length(v, 0), 1)
		case strings.HasSuffix(property, "-style"):
			own.drawn = isLineStyle(*v)
		default:
			*own = border{mediumBorder, slices.ContainsFunc(values, isLineStyle)}
			if i := slices.IndexFunc(values, func(v css.Value) bool { return v.Numeric() || v.IsIdent("thin") }); i >= 0 {
				own.width = or(b.style.Length(&values[i], 0), 1)
			}
		}
	}
}

func isLineStyle(v css.Value) bool {
	return v.IsIdent("solid", "dashed", "dotted", "double", "groove", "ridge", "inset", "outset")
}

func (b *Box) setDisplay(_ string, values []css.Value) {
	keyword, inLine := strings.CutPrefix(css.Keyword(values), "inline-")
	b.inline = inLine
	switch keyword {
	case "inline":
		b.display, b.inline = inline, true
	case "block", "list-item", "flow-root":
		b.display = block
	case "flex":
		b.display = flexbox
	case "grid":
		b.display = grid
	case "table":
		b.display = table
	case "table-row-group", "table-header-group", "table-footer-group":
		b.display = tableGroup
	case "table-row":
		b.display = tableRow
	case "table-cell":
		b.display = tableCell
	case "contents":
		b.display = contents
	case "none":
		b.display = none
	default:
		b.display, b.unknown = block, true
	}
}

func (b *Box) setFlex(property string, values []css.Value) {
	b.unknown = b.unknown || script.HasHole(values[0].Text)
	switch property {
	case "flex-grow":
		b.grow = max(values[0].Number, 0)
	case "flex-shrink":
		b.shrink = max(values[0].Number, 0)
	case "flex":
		b.setFlexShorthand(values)
	default:
		for i := range values {
			switch v := &values[i]; {
			case v.IsIdent("wrap", "wrap-reverse", "nowrap"):
				b.wraps = !v.IsIdent("nowrap")
			case v.IsIdent("row", "row-reverse", "column", "column-reverse"):
				b.vertical, b.reversed = !v.IsIdent("row", "row-reverse"), v.IsIdent("row-reverse")
			}
		}
	}
}

func (b *Box) setFlexShorthand(values []css.Value) {
	if values[0].IsIdent("none", "initial", "unset") {
		if b.grow, b.shrink, b.basis = 0, 1, (length{}); values[0].IsIdent("none") {
			b.shrink = 0
		}
		return
	}
	b.grow, b.shrink, b.basis = 1, 1, pixels(0)
	factors := []*float64{&b.grow, &b.shrink}
	for i := range values {
		if values[i].Kind == css.Number && len(factors) > 0 {
			*factors[0], factors = max(values[i].Number, 0), factors[1:]
		} else {
			b.setSize("flex-basis", values[i:])
		}
	}
}

func (b *Box) setGrid(property string, values []css.Value) {
	ok := false
	switch property {
	case "grid-template-columns":
		b.template, ok = b.readTemplate(values)
	case "grid-template-rows":
		rows, _ := b.readTemplate(values)
		b.rowCount, ok = len(rows.tracks), true
	case "grid-auto-columns":
		if t, understood := b.readTemplate(values); understood && len(t.tracks) == 1 {
			b.autoColumn, ok = t.tracks[0], true
		}
	case "grid-auto-flow":
		b.flowsDown, ok = values[0].IsIdent("column"), css.Keyword(values) == "column" || css.Keyword(values) == "row"
	}
	b.unknown = b.unknown || !ok
}

func (b *Box) setPlacement(property string, values []css.Value) {
	p, rows := &b.placement, strings.HasPrefix(property, "grid-row")
	if property == "grid-column" {
		*p = placement{rows: p.rows}
	}
	line := &p.from
	if strings.HasSuffix(property, "-end") {
		line = &p.to
	}
	for i := range values {
		v := &values[i]
		isSpan := i > 0 && values[i-1].IsIdent("span") && v.Number > 0
		switch {
		case v.IsDelim("/"):
			line = &p.to
		case v.IsIdent("span", "auto"):
		case v.Kind != css.Number || math.Abs(v.Number) > maxColumns || property == "grid-area",
			rows && (!isSpan || v.Number > maxRowSpan):
			b.unknownArea = true
		case rows:
			p.rows = int(v.Number)
		case isSpan:
			p.span = int(v.Number)
		default:
			*line = int(v.Number)
		}
	}
}

func readAlignment(v *css.Value) alignment {
	switch strings.ToLower(v.Text) {
	case "stretch":
		return stretch
	case "start", "flex-start", "self-start", "left", "baseline":
		return start
	case "center":
		return center
	case "end", "flex-end", "self-end", "right":
		return end
	case "space-between":
		return spaceBetween
	case "space-around":
		return spaceAround
	case "space-evenly":
		return spaceEvenly
	}
	return normal
}

func (b *Box) setAlignment(property string, values []css.Value) {
	first, last := readAlignment(&values[0]), readAlignment(&values[len(values)-1])
	if values[0].IsIdent("safe") {
		first, last = start, start
	}
	switch property {
	case "justify-content", "place-content":
		b.justifyContent = last
	case "align-items":
		b.alignItems = last
	case "align-self":
		b.alignSelf = last
	case "justify-items":
		b.justifyItems = last
	case "justify-self":
		b.justifySelf = last
	case "place-items":
		b.alignItems, b.justifyItems = first, last
	case "place-self":
		b.alignSelf, b.justifySelf = first, last
	case "float":
		b.float = last
	}
}

func (b *Box) setOverflow(property string, values []css.Value) {
	switch v := &values[0]; {
	case property == "text-overflow" || property == "line-clamp":
		b.ellipsis = !v.IsIdent("clip", "none")
	case property == "overflow-y":
		// The two axes cannot differ in this: if one does not show what sticks out, the other scrolls.
		if b.overflow == visible && !v.IsIdent("visible", "clip") {
			b.overflow = scrolls
		}
	case v.IsIdent("hidden", "clip"):
		b.overflow = clipped
	case v.IsIdent("visible") && len(values) == 1:
		b.overflow = visible
	default:
		b.overflow = scrolls
	}
}

func (b *Box) setPosition(property string, values []css.Value) {
	switch v := &values[0]; property {
	case "position":
		b.outOfFlow, b.relative = !v.IsIdent("static", "relative", "sticky"), v.IsIdent("relative")
	case "left", "right", "inset":
		b.offset = b.offset || !v.IsIdent("auto") && (v.Number != 0 || !v.Numeric())
	case "animation", "animation-name":
		b.moves = b.moves || !v.IsIdent("none")
	default:
		b.moves = b.moves || slices.ContainsFunc(values, func(v css.Value) bool {
			return v.IsIdent("transform", "translate", "left", "margin-left", "width", "max-width")
		})
	}
}

func (b *Box) setKeyword(property string, values []css.Value) {
	switch v := &values[0]; property {
	case "box-sizing":
		b.contentBox = v.IsIdent("content-box")
	case "border-collapse":
		b.collapsed = v.IsIdent("collapse") && b.display == table
	case "table-layout":
		b.fixedLayout = v.IsIdent("fixed")
	default:
		b.hasHeight = b.hasHeight || !v.IsIdent("auto", "none")
	}
}

func (b *Box) setUnmodelled(_ string, values []css.Value) {
	// Cards slide up as they fade in, which moves nothing sideways.
	harmless := len(values) == 1 && (values[0].IsIdent("none", "normal", "horizontal-tb") || values[0].IsFunction("translatey"))
	b.unknown = b.unknown || !harmless
}

func (b *Box) setText(property string, values []css.Value) {
	v := &values[0]
	if v.IsIdent("inherit", "unset") {
		b.inheritText(property)
		return
	}
	switch property {
	case "white-space":
		b.noWrap, b.keepsLines = v.IsIdent("nowrap", "pre"), v.IsIdent("pre", "pre-wrap", "pre-line", "break-spaces")
	case "text-wrap", "text-wrap-mode":
		b.noWrap = v.IsIdent("nowrap")
	case "word-break", "hyphens":
		b.breaksAnywhere = b.breaksAnywhere || !v.IsIdent("normal", "keep-all", "none", "manual")
	case "overflow-wrap", "word-wrap":
		b.breaksAnywhere, b.breaksToFit = b.breaksAnywhere || v.IsIdent("anywhere"), !v.IsIdent("normal")
	case "text-align":
		b.align = readAlignment(v)
	case "font":
		b.scale = familyScale(style.SplitFont(values).Family)
	case "font-family":
		b.scale = familyScale(values)
	}
}

func (b *Box) inheritText(property string) {
	switch parent := b.Parent; property {
	case "white-space", "text-wrap", "text-wrap-mode":
		b.noWrap, b.keepsLines = parent.noWrap, parent.keepsLines
	case "text-align":
		b.align = parent.align
	case "font", "font-family":
		b.scale = parent.scale
	}
}
