package layout

import (
	"math"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/font"
	"widgetlint/internal/model/script"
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
