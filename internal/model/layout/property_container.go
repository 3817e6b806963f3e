package layout

import (
	"math"
	"strings"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/script"
)

// The properties of containers and their items.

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
