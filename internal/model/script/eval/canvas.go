package eval

import (
	"cmp"
	"slices"

	"widgetlint/internal/model/script"
)

// What is drawn on a canvas becomes an <svg> inside it, so that it is judged as any drawing is.

// PartAttribute names the part of a chart that a <text> stands for.
const PartAttribute = "data-part"

// canvas is a drawing context.
type canvas struct {
	pen
	saved   []pen
	surface *element
	path    []*element // the shapes since beginPath
}

type pen struct {
	fill, alpha, align, baseline, stroke, width value
	frame                                       *element // holds what is drawn under the present transform
}

func (p *pass) context(e *element) value {
	if e.canvas == nil {
		e.canvas = &canvas{pen: pen{fill: textOf("#000", nil), alpha: numeric(1)}}
	}
	return value{kind: part, name: "context", node: e}
}

func (c *canvas) set(name string, v value) {
	switch name {
	case "fillStyle":
		c.fill = v
	case "strokeStyle":
		c.stroke = v
	case "lineWidth":
		c.width = v
	case "globalAlpha":
		c.alpha = v
	case "textAlign":
		c.align = v
	case "textBaseline":
		c.baseline = v
	}
}

func (p *pass) figure(tag string, c *invocation, attrs ...string) *element {
	e := p.make(tag, c.at)
	for i, name := range attrs {
		e.attrs = append(e.attrs, setting{name, p.settle(c.arg(i))})
	}
	return e
}

// paint puts a figure on the canvas of e.
func (p *pass) paint(e, figure *element, fill value) {
	c := e.canvas
	if c.surface == nil {
		c.surface = p.make("svg", figure.made)
		p.insert(e, child{element: c.surface})
	}
	if c.alpha.kind != number {
		fill = p.fresh()
	}
	figure.styles = append(figure.styles, setting{"fill", fill}, setting{"opacity", c.alpha})
	if c.frame == nil {
		p.insert(c.surface, child{element: figure})
		return
	}
	if c.frame.parent != c.surface {
		c.frame.children = nil
		p.insert(c.surface, child{element: c.frame})
	}
	p.insert(c.frame, child{element: figure})
}

func (p *pass) draw(e *element, call *invocation) (value, bool) {
	const thick = 10 // a line as wide as this can carry a label
	switch c := e.canvas; call.method {
	case "fillRect":
		p.paint(e, p.figure("rect", call, "x", "y", "width", "height"), c.fill)
	case "beginPath":
		c.path = nil
	case "rect", "roundRect":
		c.path = append(c.path, p.figure("rect", call, "x", "y", "width", "height"))
	case "arc":
		c.path = append(c.path, p.figure("circle", call, "cx", "cy", "r"))
	case "moveTo", "ellipse":
		c.path = append(c.path[:0], nil, nil)
	case "fill":
		if len(c.path) == 1 {
			p.paint(e, c.path[0], c.fill)
		} else {
			p.paint(e, p.figure("path", call), c.fill)
		}
	case "stroke":
		if c.width.vague() || c.width.number >= thick {
			p.paint(e, p.figure("path", call), c.stroke)
		}
	case "drawImage", "putImageData", "strokeText":
		p.paint(e, p.figure("path", call), p.fresh())
	case "fillText":
		p.write(e, call)
	case "clearRect":
		if c.surface != nil && call.arg(0).kind == number && call.arg(0).number == 0 {
			p.setContent(c.surface, child{})
		}
	case "translate", "rotate", "transform", "setTransform", "scale":
		c.frame = p.figure("g", call)
		c.frame.attrs = []setting{{"transform", p.fresh()}}
	case "save":
		c.saved = append(c.saved, c.pen)
	case "restore":
		if last := len(c.saved) - 1; last >= 0 {
			c.pen, c.saved = c.saved[last], c.saved[:last]
		}
	default:
		return value{}, false
	}
	return value{}, true
}

func (p *pass) write(e *element, call *invocation) {
	label := p.figure("text", &invocation{at: call.at, args: call.args[min(len(call.args), 1):]}, "x", "y")
	switch e.canvas.align.String() {
	case "center":
		label.styles = append(label.styles, setting{"text-anchor", textOf("middle", nil)})
	case "right", "end":
		label.styles = append(label.styles, setting{"text-anchor", textOf("end", nil)})
	}
	if align := e.canvas.align.String(); align == "left" || align == "right" { // these do not follow the page's direction
		label.styles = append(label.styles, setting{"direction", textOf("ltr", nil)})
	}
	switch e.canvas.baseline.String() {
	case "middle":
		label.styles = append(label.styles, setting{"dominant-baseline", textOf("central", nil)})
	case "top", "hanging":
		label.styles = append(label.styles, setting{"dominant-baseline", textOf("hanging", nil)})
	}
	label.children = []child{{content: call.arg(0), at: call.at}}
	p.paint(e, label, e.canvas.fill)
}

// drawChart writes the texts of a Chart.js chart whose colours the widget sets. They stand beside the marks, on the bare canvas.
func (p *pass) drawChart(target, config value, at *script.Node) {
	if target.kind == text {
		target = p.byID(target)
	}
	if target.node == nil || config.get("plugins").kind == list && p.paintsGround() {
		return
	}
	e := target.node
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
