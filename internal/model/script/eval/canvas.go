package eval

import "slices"

// What is drawn on a canvas becomes an <svg> inside it, so that it is judged as any drawing is.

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
	return e.part(contextName)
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
		} else if len(c.path) == 2 && c.stroke.kind == text && c.isBare() {
			p.drawMark(e, Stroke, textOf("none", nil), c.stroke, call.at)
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

// isBare reports whether nothing but lines and text is on a canvas so far.
func (c *canvas) isBare() bool {
	return c.surface == nil || !slices.ContainsFunc(c.surface.children, func(drawn child) bool {
		return drawn.element != nil && drawn.element.tag != "line" && drawn.element.tag != "text"
	})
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
