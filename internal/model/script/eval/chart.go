package eval

import (
	"cmp"
	"slices"

	"widgetlint/internal/model/script"
)

// PartAttribute names the part of a chart that a <text> or, for a mark, a <line> stands for.
const PartAttribute = "data-part"

// The marks of a chart. A share is a slice or a stacked bar, which may only be the track of a gauge.
// A stroke is one that a script draws itself, which may only be a grid line.
const (
	Bar    = "bar"
	Curve  = "line"
	Point  = "point"
	Share  = "share"
	Stroke = "stroke"
)

// drawChart draws the texts and the marks of a Chart.js chart whose colours the widget sets. All stand on the bare canvas.
func (p *pass) drawChart(target, config value, at *script.Node) {
	if target.kind == text {
		target = p.byID(target)
	}
	if target.node() == nil || config.get("plugins").kind == list && p.paintsGround() {
		return
	}
	e := target.node()
	e.canvas = nil
	p.context(e)
	p.setContent(e, child{})
	write := func(part string, options value, shownUnlessOff bool) {
		display, foreground := options.get("display"), options.get("color")
		if foreground.kind == null {
			foreground = p.chartColor
		}
		shown := display.kind == boolean && !display.isFalse() || display.kind == null && shownUnlessOff
		if !shown || foreground.kind != text {
			return
		}
		label := p.make("text", cmp.Or(foreground.text.at, at))
		label.attrs, label.children = []setting{{PartAttribute, textOf(part, nil)}}, []child{{content: textOf(part, nil)}}
		p.paint(e, label, foreground)
	}
	p.drawSeries(e, config, at)
	options, kind := config.get("options"), config.get("type").String()
	if !options.get("plugins", "legend", "display").isFalse() && options.get("plugins", "legend").kind == record {
		write("legend", options.get("plugins", "legend", "labels"), true)
	}
	write("title", options.get("plugins", "title"), false)
	if scales := options.get("scales"); scales.kind == record && !slices.Contains([]string{"pie", "doughnut"}, kind) {
		for _, axis := range scales.object.cells {
			switch display := axis.get("display"); {
			case axis.kind != record || display.isFalse() || display.vague():
			case kind == "radar" || kind == "polarArea": // their ticks have plates of their own
				write("point labels", axis.get("pointLabels"), kind == "radar")
			default:
				write("axis labels", axis.get("ticks"), true)
				write("axis title", axis.get("title"), false)
			}
		}
	} else if scales.kind == null && !options.vague() && slices.Contains([]string{"bar", "line", "scatter"}, kind) {
		write("axis labels", value{}, true)
	}
}

// paintsGround reports whether a plug-in of the widget's may fill a chart's canvas.
func (p *pass) paintsGround() bool {
	for range p.scripts.Calls("fillRect") {
		return true
	}
	return false
}

// drawSeries draws a mark for each colour of each dataset, with the fill and the stroke that it shows.
func (p *pass) drawSeries(canvas *element, config value, at *script.Node) {
	sets, scales := config.get("data", "datasets"), config.get("options", "scales")
	if sets.kind != list || config.get("options", "elements").kind != null {
		return
	}
	stacked := scales.get("x", "stacked").kind != null || scales.get("y", "stacked").kind != null
	for _, set := range sets.object.cells {
		fill, stroke, width := set.get("backgroundColor"), set.get("borderColor"), set.get("borderWidth")
		kind, outlined := cmp.Or(set.get("type"), config.get("type")).String(), width.kind != number || width.number != 0
		part := ""
		switch {
		case set.kind != record || set.object.open || set.get("hidden").kind != null || set.get("segment").kind != null:
		case kind == "bar" && !stacked:
			part, outlined = Bar, outlined && width.kind != null
		case kind == "bar":
			part, outlined = Share, outlined && width.kind != null
		case kind == "pie" || kind == "doughnut" || kind == "polarArea":
			if part = Share; stroke.kind == null {
				stroke = textOf("#fff", nil)
			}
		case (kind == "line" || kind == "radar") && outlined && set.get("showLine").kind == null &&
			(set.get("fill").kind == null || set.get("fill").isFalse() || kind == "radar" || width.kind == null || width.number >= 1):
			part, fill = Curve, textOf("none", nil)
		case (kind == "scatter" || kind == "bubble") && set.get("showLine").kind == null:
			part, fill = Point, cmp.Or(set.get("pointBackgroundColor"), fill)
			stroke = cmp.Or(set.get("pointBorderColor"), stroke)
		}
		if !outlined || stroke.kind == null {
			stroke = textOf("none", nil)
		}
		for i := 0; part != "" && i < max(lengthOf(fill), lengthOf(stroke)); i++ {
			if fill, stroke := itemOf(fill, i), itemOf(stroke, i); fill.kind == text && stroke.kind == text {
				p.drawMark(canvas, part, fill, stroke, at)
			}
		}
	}
}

func (p *pass) drawMark(canvas *element, part string, fill, stroke value, at *script.Node) {
	mark := p.make("line", cmp.Or(fill.text.at, stroke.text.at, at))
	mark.attrs, mark.styles = []setting{{PartAttribute, textOf(part, nil)}}, []setting{{"stroke", stroke}}
	p.paint(canvas, mark, fill)
}

func lengthOf(option value) int {
	if option.kind == list {
		return len(option.object.cells)
	}
	return 1
}

// itemOf returns an option's value for one mark. Chart.js goes round a list that is too short.
func itemOf(option value, i int) value {
	if option.kind == list && len(option.object.cells) > 0 {
		return option.object.cells[i%len(option.object.cells)].value
	}
	return option
}
