package layout

import (
	"slices"
	"strings"

	"widgetlint/internal/model/css"
)

// The properties of a box by itself: its size, its edges, and how it is placed and clipped.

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
