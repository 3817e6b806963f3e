package eval

import (
	"slices"
	"strings"
)

// row is an element of a D3 selection with its datum. Before a join has made the element, it is the parent.
type row struct {
	element *element
	datum   value
	index   value
}

func selectionOf(rows []row) value { return (&object{rows: rows}).as(selection) }

func (p *pass) rowsOf(found value) (rows []row) {
	items := []cell{{value: found}}
	if found.kind == list {
		items = found.object.cells
	}
	for i, item := range items[:min(len(items), mostRows)] {
		if item.kind != node {
			item.value = p.untraced()
		}
		datum := p.fresh()
		if c := item.node().extras.find(datumKey); c != nil {
			datum = c.value
		}
		rows = append(rows, row{item.node(), datum, numeric(float64(i))})
	}
	return rows
}

const datumKey = "__data__"

func (p *pass) selectWithD3(what value, all bool) value {
	if what.kind == text {
		what = p.query(nil, what, all)
	}
	return selectionOf(p.rowsOf(what))
}

// ordinalScale returns a function from a key to one of the values in the scale's range.
func (p *pass) ordinalScale(c *invocation) value {
	return value{traits: traits{kind: selection}, text: scaleName, object: &object{cells: []cell{{value: c.arg(max(len(c.args)-1, 0))}}}}
}

func (p *pass) callOnScale(scale value, c *invocation) (value, bool) {
	switch values := &scale.object.cells[0]; c.method {
	case "":
		return p.index(values.value, p.derive("scale", scale, c.arg(0)), c.at), true
	case "range":
		values.value = c.arg(0)
	}
	return scale, len(c.args) > 0
}

func (p *pass) callOnSelection(this value, c *invocation) (value, bool) {
	if this.name() == "scale" {
		return p.callOnScale(this, c)
	}
	rows := this.object.rows
	p.steps -= len(rows)
	switch c.method {
	case "select", "selectAll":
		return p.selectIn(rows, c), true
	case "data":
		return p.bindData(this, c), true
	case "exit":
		return selectionOf(nil), true
	case "append", "insert", "join":
		return p.appendTo(this, c), true
	case "enter", "merge":
		return this, true
	case "node":
		if len(rows) > 0 {
			return rows[0].element.value(), true
		}
		return value{}, false
	case "call":
		if c.arg(0).kind == function {
			p.call(c.arg(0).object, value{}, append([]value{this}, c.args[1:]...))
		} else if strings.Contains(c.at.Arg(0).Resolve().Code(), "d3.axis") {
			p.drawAxis(rows, c)
		}
		return this, true
	}
	readsValue := len(c.args) == 0 && c.method != "remove" && c.method != "transition" ||
		len(c.args) == 1 && (c.method == "attr" || c.method == "style")
	if readsValue {
		return value{}, false
	}
	for i := 0; i < len(rows) && !this.object.awaitsElements; i++ {
		p.applyToRow(rows[i], c)
	}
	return this, true
}

// of returns a value, or what a function makes of a row.
func (p *pass) of(v value, r row) value {
	if v.kind == function {
		return p.call(v.object, r.element.value(), []value{r.datum, r.index})
	}
	return v
}

func (p *pass) applyToRow(r row, c *invocation) {
	switch name := c.arg(0).String(); c.method {
	case "attr":
		p.setAttr(r.element, name, p.of(c.arg(1), r), c.at)
	case "style":
		p.setStyle(r.element, name, p.of(c.arg(1), r))
	case "classed":
		on := p.truthy(p.of(c.arg(1), r), c.at)
		for class := range strings.FieldsSeq(name) {
			p.setClass(r.element, class, on)
		}
	case "text", "html":
		p.setContent(r.element, child{content: p.of(c.arg(0), r), isMarkup: c.method == "html", at: c.at})
	case "each":
		p.of(c.arg(0), r)
	case "on":
		p.later(c.arg(1), r.element.value(), r.datum)
	case "remove":
		p.detach(r.element)
	}
}

func (p *pass) selectIn(parents []row, c *invocation) value {
	var rows []row
	for _, parent := range parents {
		found := p.rowsOf(p.query(parent.element, c.arg(0), c.method == "selectAll"))
		if rows = append(rows, found...); len(rows) >= mostRows {
			break
		}
	}
	return (&object{rows: rows, parents: parents}).as(selection)
}

// bindData returns a row for each datum, whose element is still to be made.
func (p *pass) bindData(this value, c *invocation) value {
	joined := &object{awaitsElements: true}
	for _, parent := range this.object.parents {
		p.each(p.of(c.arg(0), parent), func(datum, i value) bool {
			joined.rows = append(joined.rows, row{parent.element, datum, i})
			return len(joined.rows) < mostRows
		})
	}
	return joined.as(selection)
}

func (p *pass) appendTo(this value, c *invocation) value {
	if first := c.arg(0); first.kind == function && c.method == "join" {
		return p.call(first.object, value{}, []value{this})
	}
	rows := slices.Clone(this.object.rows)
	for i, r := range rows {
		e := p.make(strings.TrimPrefix(c.arg(0).String(), "svg:"), c.at.Kids[0])
		e.extras.put(datumKey, r.datum, p.epoch)
		p.insert(r.element, child{element: e})
		rows[i].element = e
	}
	return selectionOf(rows)
}

// drawAxis stands one label in for an axis's ticks. They lie outside the marks.
func (p *pass) drawAxis(rows []row, c *invocation) {
	for _, r := range rows {
		tick, label := p.make("g", c.at.Kids[0]), p.make("text", c.at.Kids[0])
		tick.classes = []string{"tick"}
		label.attrs = []setting{{"fill", textOf("currentColor", nil)}, {PartAttribute, textOf("axis labels", nil)}}
		p.insert(label, child{content: textOf("axis labels", nil)})
		p.insert(tick, child{element: label})
		p.insert(r.element, child{element: tick})
	}
}
