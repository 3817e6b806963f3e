package eval

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"widgetlint/internal/model/color"
	"widgetlint/internal/model/script"
	"widgetlint/spec"
)

// invocation is a call with its arguments worked out.
type invocation struct {
	at     *script.Node
	method string
	args   []value
}

func (c *invocation) arg(i int) value { return argument(c.args, i) }

func (p *pass) invoke(n *script.Node) value {
	callee, c := n.Kids[0], &invocation{at: n}
	var this, f value
	if callee.Kind == script.Member && callee.Var == nil {
		if this, c.method = p.expression(callee.Kids[0]), callee.Name; this.kind == record || this.kind == native {
			f = p.member(this, c.method, callee)
		}
	} else {
		f = p.expression(callee)
	}
	var open bool
	if c.args, open = p.values(n.Args()); open {
		c.args = append(c.args, p.fresh(), p.fresh())
	}
	var result value
	known := false
	switch {
	case f.kind == function && n.Kind == script.Call:
		return p.call(f.object, this, c.args)
	case f.name() == "scale":
		result, known = p.callOnScale(f, c)
	case f.kind == native:
		result, known = p.callNative(f.name(), c)
	case this.kind == list || this.kind == symbol:
		result, known = p.callOnList(this, c)
	case this.kind == text || this.kind == number:
		result, known = p.callOnText(this, c)
	case this.kind == selection:
		result, known = p.callOnSelection(this, c)
	case this.node() != nil:
		result, known = p.callOnElement(this, c)
	}
	if known {
		return result
	}
	result = p.derive(c.method, this, f)
	for _, arg := range c.args {
		p.later(arg, p.fresh(), p.fresh())
		result = p.derive(",", result, arg)
	}
	if len(c.args) == 0 || n.Kind == script.New {
		result = p.derive("()", result, p.fresh())
	}
	// What is worked out from a colour has one value, which suits that colour. A guess would put white text on yellow.
	if result.kind == symbol && (this.spellsColor() || c.arg(0).spellsColor()) {
		result.undecided = true
	}
	return result
}

func (v value) spellsColor() bool {
	const longest = len("rgba(255, 255, 255, 0.555)")
	if v.kind != text || v.text.size > longest {
		return false
	}
	s := v.String()
	_, isHex := color.Hex(s)
	return isHex && (s[0] == '#' || len(s) == len("rrggbb")) || strings.HasPrefix(s, "rgb") || strings.HasPrefix(s, "hsl")
}

func (p *pass) nativeMember(of value, name string) value {
	switch path := of.name() + "." + name; path {
	case "matchMedia.dark.matches", "matchMedia.light.matches":
		p.readsTheme = true
		return truth(p.theme == spec.Dark == (of.name() == "matchMedia.dark"))
	case "event.target", "event.currentTarget":
		if name == "currentTarget" || p.target.node() != nil && !p.target.node().hasElements() {
			return p.target
		}
		return p.derive(name, of, numeric(float64(p.epoch)))
	case "Math.PI":
		return numeric(math.Pi)
	default:
		const deepest = 4
		if of.name() == "event" || strings.Count(path, ".") > deepest {
			return p.derive(name, of, numeric(float64(p.epoch)))
		}
		return p.nativeOf(path)
	}
}

func (p *pass) callNative(name string, c *invocation) (value, bool) {
	first := c.arg(0)
	switch name {
	case "matchMedia":
		if _, scheme, ok := strings.Cut(first.String(), "prefers-color-scheme"); ok && !strings.Contains(first.String(), "not") {
			return p.nativeOf("matchMedia." + strings.Trim(scheme, ": )")), true
		}
	case "document.getElementById":
		return p.byID(first), true
	case "document.querySelector", "document.querySelectorAll":
		return p.query(nil, first, name == "document.querySelectorAll"), true
	case "document.createElement", "document.createElementNS":
		tag, at := c.arg(max(len(c.args)-1, 0)), c.at
		if tag.kind == text && tag.text.literal && tag.text.at.ArgumentOf().Kind == script.Call {
			at = tag.text.at.Parent // the call of a helper says more than the helper
		}
		return p.make(tag.String(), at).value(), true
	case "document.createDocumentFragment":
		return p.make("", c.at).value(), true
	case "document.createTextNode", "Object.freeze", "structuredClone":
		return first, true
	case "String":
		return p.concat(textOf("", c.at), first, c.at), first.kind != symbol
	case "Number", "parseFloat", "parseInt":
		if name == "parseInt" && c.arg(1).kind == number && c.arg(1).number == 16 { // as of a colour, to choose the text for it
			x, err := strconv.ParseUint(first.String(), 16, 32)
			return numeric(float64(x)), err == nil
		}
		x, ok := first.toNumber()
		if name == "Number" {
			return numeric(x), ok
		} else if first.kind == number && x == 0 { // the others read a text, and -0 is written "0"
			x = 0
		}
		whole := len(c.args) == 1 && !strings.ContainsAny(first.String(), "eE"+script.Hole)
		return numeric(x), ok && first.kind != boolean && (name == "parseFloat" || whole && x == math.Trunc(x))
	case "JSON.stringify":
		differs := func(r rune) bool { return !strconv.IsPrint(r) && !strings.ContainsRune("\n\r\t", r) } // in Go's quoting
		return textOf(strconv.Quote(first.String()), c.at), first.kind == text && first.scalar() && !strings.ContainsFunc(first.String(), differs)
	case "Object.keys", "Object.values", "Object.entries":
		return p.entries(c.method, first, c.at), true
	case "Object.assign":
		for i := 1; i < len(c.args); i++ {
			p.merge(first, c.args[i], c.at)
		}
		return first, true
	case "Array.isArray":
		return truth(first.kind == list), !first.vague()
	case "Array.from":
		if len(c.args) == 2 {
			return p.callOnList(first, &invocation{c.at, "map", c.args[1:]})
		}
		return p.callOnList(first, &invocation{at: c.at, method: "slice"})
	case "Chart":
		p.drawChart(first, c.arg(1), c.at)
		return p.fresh(), true
	case "d3.select", "d3.selectAll":
		return p.selectWithD3(first, c.method == "selectAll"), true
	case "d3.scaleOrdinal":
		return p.ordinalScale(c), true
	default:
		if strings.HasPrefix(name, "Math.") {
			return calculate(c)
		}
	}
	return value{}, false
}

func calculate(c *invocation) (value, bool) {
	if len(c.args) == 0 || slices.ContainsFunc(c.args, func(v value) bool { return v.kind != number }) {
		return value{}, false
	}
	x := c.args[0].number
	switch c.method {
	case "min":
		for _, arg := range c.args {
			x = min(x, arg.number)
		}
	case "max":
		for _, arg := range c.args {
			x = max(x, arg.number)
		}
	case "round": // a half rounds up
		if rounded := math.Round(x); x-rounded == .5 {
			x = math.Ceil(x)
		} else {
			x = rounded
		}
	case "floor":
		x = math.Floor(x)
	case "ceil":
		x = math.Ceil(x)
	case "sqrt":
		x = math.Sqrt(x)
	case "abs":
		x = math.Abs(x)
	case "pow":
		if len(c.args) < 2 {
			return value{}, false
		}
		x = math.Pow(x, c.args[1].number)
	default:
		return value{}, false
	}
	return numeric(x), !math.IsNaN(x) && !math.IsInf(x, 0)
}

// entries returns the keys, the values or the entries of a record.
func (p *pass) entries(which string, of value, at *script.Node) value {
	if of.kind != record {
		return p.fresh()
	}
	all := p.listOf(nil, of.object.open)
	p.steps -= len(of.object.keys)
	for _, key := range of.object.keys {
		switch name, v := textOf(key, at), p.member(of, key, at); which {
		case "keys":
			all.object.push(name)
		case "values":
			all.object.push(v)
		default:
			all.object.push(p.listOf([]value{name, v}, false))
		}
	}
	all.text = keysName
	return all
}

func (p *pass) callOnText(this value, c *invocation) (value, bool) {
	if this.kind == number && c.method == "toLocaleString" {
		return textOf(withCommas(this.number), c.at), len(c.args) == 0 || len(c.args) == 1 && c.arg(0).String() == "en-US"
	} else if this.kind == number {
		const mostDigits = 20
		digits, ok := c.arg(0).toIndex()
		if c.method != "toFixed" || !ok && len(c.args) > 0 || digits > mostDigits || math.Abs(this.number) >= 1e21 {
			return value{}, false
		}
		return textOf(toFixed(this.number, digits), c.at), true
	}
	if c.method == "replace" || c.method == "replaceAll" {
		return p.replace(this, c)
	}
	if c.method == "trim" && (!this.scalar() || this.text.size > mostItems) {
		return this, true
	}
	if !this.scalar() || this.text.size > mostItems || slices.ContainsFunc(c.args, value.vague) {
		return value{}, false
	}
	switch s := this.String(); c.method {
	case "slice", "substring", "substr":
		part, ok := substring(s, c)
		return textOf(part, c.at), ok
	case "trim":
		return textOf(trimSpace(s), c.at), true
	case "toLowerCase":
		return textOf(strings.ToLower(s), c.at), !strings.ContainsAny(s, "İΣ") // the two that Go maps otherwise
	case "toUpperCase":
		return textOf(strings.ToUpper(s), c.at), !strings.ContainsFunc(s, mayExpandInUpperCase)
	case "includes":
		return truth(strings.Contains(s, c.arg(0).String())), len(c.args) == 1 && !script.HasHole(c.arg(0).String())
	case "startsWith":
		return truth(strings.HasPrefix(s, c.arg(0).String())), len(c.args) == 1 && !script.HasHole(c.arg(0).String())
	}
	return value{}, false
}

// substring cuts an ASCII text at places that count from its start. It reports false for any other cut.
func substring(s string, c *invocation) (string, bool) {
	from, fromKnown := c.arg(0).toIndex()
	to, toKnown := c.arg(1).toIndex()
	if len(c.args) == 1 {
		to, toKnown = len(s), true
	} else if c.method == "substr" {
		to += from
	}
	if !fromKnown || !toKnown || from > to || strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII }) {
		return "", false
	}
	return s[min(from, len(s)):min(to, len(s))], true
}

// mayExpandInUpperCase reports whether r may become several letters, as ß does. Go maps one letter to one.
func mayExpandInUpperCase(r rune) bool {
	return unicode.Is(unicode.Ll, r) && unicode.ToUpper(r) == r || '\u1f80' <= r && r <= '\u1ffc' // Greek with iota below
}

// callOnList also takes a symbol, which may be a list.
func (p *pass) callOnList(this value, c *invocation) (value, bool) {
	if p.exact && this.kind == list {
		if result, handled := p.callExactly(this, c); handled {
			return result, true
		}
	}
	if callback := c.arg(0); callback.kind == function && c.method != "push" && c.method != "unshift" {
		return p.iterate(this, callback.object, c)
	}
	if this.kind != list {
		return value{}, false
	}
	o := this.object
	p.steps -= len(o.cells) / 4
	switch c.method {
	case "push", "unshift":
		for _, arg := range c.args {
			o.push(arg)
		}
		if p.loops > 0 {
			p.written = append(p.written, &cell{value: this})
		}
	case "pop", "shift", "splice", "fill":
		if o.open = true; c.method == "pop" || c.method == "shift" {
			return p.index(this, p.fresh(), c.at), true
		}
	case "slice", "concat", "reverse", "sort", "flat":
		return (&object{cells: slices.Clone(o.cells), open: o.open || len(c.args) > 0}).as(list), true
	case "join":
		joined := textOf("", c.at)
		for i, item := range o.cells {
			if i > 0 && len(c.args) > 0 {
				joined = p.concat(joined, c.args[0], c.at)
			} else if i > 0 {
				joined = p.concat(joined, textOf(",", c.at), c.at)
			}
			joined = p.concat(joined, item.value, c.at)
		}
		return joined, len(o.cells) > 0 || !o.open
	case "includes", "indexOf":
		wanted := p.settle(c.arg(0))
		i := slices.IndexFunc(o.cells, func(item cell) bool { return item.scalar() && sameScalar(item.value, wanted) })
		vague := slices.IndexFunc(o.cells, func(item cell) bool { return item.vague() })
		known := wanted.scalar() && len(c.args) == 1 && (i >= 0 || vague < 0 && !o.open)
		if c.method == "includes" {
			return truth(i >= 0), known
		}
		return numeric(float64(i)), known && (vague < 0 || i < vague)
	}
	return value{}, false
}

// iterate runs a method that takes a callback.
func (p *pass) iterate(this value, callback *object, c *invocation) (value, bool) {
	results, found := p.listOf(nil, false), c.arg(1)
	if this.kind == list && c.method != "forEach" {
		results.object.cells = p.cells.Reserve(len(this.object.cells))
	}
	started := len(c.args) > 1 || this.kind != list || len(this.object.cells) == 0
	visit := func(item, i value) bool {
		if c.method == "reduce" && !started {
			found, started = item, true
			return true
		} else if c.method == "reduce" {
			found = p.call(callback, value{}, []value{found, item, i, this})
			return true
		}
		result := p.call(callback, value{}, []value{item, i, this})
		switch {
		case c.method == "map":
			result.undecided = result.undecided || result.kind == symbol && this.undecided
			results.object.push(result)
		case p.exact && result.kind == symbol && c.method != "forEach":
			results.object.open, found = true, p.fresh()
			return c.method != "find"
		case c.method == "forEach" || !p.truthy(result, callback.code):
		case c.method == "find":
			found = item
			return false
		default:
			results.object.push(item)
		}
		return true
	}
	switch c.method {
	case "forEach", "map", "filter":
		results.object.open = !p.eachKey(this, visit) || results.object.open
		return results, true
	case "find", "reduce":
		if whole := p.each(this, visit); found.kind == null || !whole && c.method == "reduce" && found.kind != text {
			return p.fresh(), true
		}
		return found, true
	case "sort":
		return this, true
	case "some", "every", "findIndex":
		return p.fresh(), true
	}
	return value{}, false
}
