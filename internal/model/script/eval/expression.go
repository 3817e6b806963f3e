package eval

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"widgetlint/internal/model/script"
)

func (p *pass) evaluate(n *script.Node) value {
	switch n.Kind {
	case script.Empty:
		return value{}
	case script.Ident:
		return p.variable(n)
	case script.Word:
		return p.word(n)
	case script.String:
		return p.literal(n)
	case script.Number:
		code := n.Code()
		if len(code) == 1 {
			return numeric(float64(code[0] - '0'))
		} else if x, err := strconv.ParseFloat(code, 64); err == nil && (code[0] != '0' || code[1] == '.') { // 010 is octal
			return numeric(x)
		}
	case script.Template, script.Sum:
		sum := p.expression(n.Kids[0])
		for _, kid := range n.Kids[1:] {
			if n.Kind == script.Template {
				sum = p.concat(sum, p.expression(kid), kid)
			} else {
				sum = p.binary(js.AddToken, sum, p.expression(kid), kid)
			}
		}
		return sum
	case script.Array:
		items, open := p.values(n.Kids)
		return p.listOf(items, open)
	case script.Object:
		return p.record(n)
	case script.Function:
		f := p.objects.New()
		f.code, f.scope = n, p.scope
		p.closures++
		return f.as(function)
	case script.Member:
		if n.Var != nil {
			return p.variable(n)
		}
		return p.member(p.expression(n.Kids[0]), n.Name, n)
	case script.Index:
		return p.index(p.expression(n.Kids[0]), p.expression(n.Kids[1]), n)
	case script.Call, script.New:
		return p.invoke(n)
	case script.Unary:
		return p.unary(n)
	case script.Binary:
		return p.binary(n.Op, p.expression(n.Kids[0]), p.expression(n.Kids[1]), n)
	case script.Logical:
		return p.logical(n.Op, n)
	case script.Assign:
		return p.assignment(n)
	case script.Conditional:
		test := p.expression(n.Kids[0])
		if test.undecided {
			p.mayRun(goesOn, n.Kids[1:]...)
			return p.derive("?", test, p.fresh())
		} else if p.truthy(test, n.Kids[0]) {
			return p.expression(n.Kids[1])
		}
		return p.expression(n.Kids[2])
	case script.Sequence:
		values, _ := p.values(n.Kids)
		return argument(values, len(n.Kids)-1)
	}
	return p.fresh()
}

func (p *pass) variable(n *script.Node) value {
	v := n.Var
	if v == nil {
		return p.fresh()
	}
	if c := p.cellOf(v); c != nil && c.set {
		return p.read(c, c.epoch != p.epoch && isShared(v))
	}
	switch {
	case v.Defined() || strings.Contains(n.Name, script.HoleName) || n.Name == "NaN":
		return p.fresh()
	case n.Name == "undefined":
		return value{}
	case p.doc.ByID(n.Name) != nil:
		return p.own(p.doc.ByID(n.Name)).value()
	}
	return p.nativeOf(n.Name)
}

func (p *pass) word(n *script.Node) value {
	switch n.Op {
	case js.TrueToken, js.FalseToken:
		return p.unlessBlind(truth(n.Op == js.TrueToken))
	case js.NullToken:
		return nullValue
	case js.ThisToken:
		return p.scope.this
	}
	return p.fresh()
}

func (p *pass) unlessBlind(v value) value {
	if p.blind {
		return symbolOf(p.fresh().id, true)
	}
	return v
}

func (p *pass) literal(n *script.Node) value {
	r := p.literals[n]
	if r == nil {
		content, known := n.Literal()
		if !known {
			return p.fresh()
		}
		r = textOf(content, n).text
		r.literal, p.literals[n], p.novel = true, r, true
	}
	if n.ArgumentOf().Kind != script.Empty && n.ArgumentOf().Arg(0) == n { // an id, or the name of a property
		return r.value()
	}
	return p.unlessBlind(r.value())
}

// values evaluates items or arguments, and reports whether there are more than it returns.
func (p *pass) values(nodes []*script.Node) (all []value, open bool) {
	all = p.valueLists.Reserve(min(len(nodes), mostItems))
	for _, n := range nodes {
		if len(all) >= mostItems {
			return all, true
		} else if n.Kind != script.Spread {
			all = append(all, p.weigh(p.expression(n)))
			continue
		}
		spread := p.expression(n.Kids[0])
		if open = open || spread.kind != list || spread.object.open; spread.kind == list {
			for _, c := range spread.object.cells {
				all = append(all, c.value)
			}
		}
	}
	return all, open
}

func (p *pass) record(n *script.Node) value {
	size := min(len(n.Kids), mostItems)
	o := p.objects.New().as(record)
	o.object.keys, o.object.cells, o.object.open = p.keyLists.Reserve(size), p.cells.Reserve(size), size < len(n.Kids)
	for _, kid := range n.Kids[:size] {
		switch {
		case kid.Kind == script.Spread:
			p.merge(o, p.expression(kid.Kids[0]), kid)
		case kid.Kind != script.Property:
		case kid.Op == js.GetToken:
			o.object.put(kid.Name, p.fresh(), p.epoch)
		case kid.Name == "":
			p.setIndex(o, p.expression(kid.Kids[0]), p.expression(kid.Last()), kid)
		default:
			o.object.put(kid.Name, p.expression(kid.Last()), p.epoch)
		}
	}
	return o
}

// merge copies the properties of one value to another, as Object.assign does.
func (p *pass) merge(into, from value, at *script.Node) {
	if from.kind == record {
		p.steps -= len(from.object.keys)
		for i, key := range from.object.keys {
			p.setMember(into, key, from.object.cells[i].value, at)
		}
	}
	if from.vague() || from.kind == record && from.object.open {
		p.setIndex(into, p.fresh(), p.fresh(), at)
	}
}

func (p *pass) member(of value, name string, at *script.Node) value {
	switch of.kind {
	case record:
		if c := of.object.find(name); c != nil {
			return p.read(c, c.epoch != p.epoch && p.assignedKeys[name])
		} else if !of.object.open && !p.assignedKeys[name] {
			return value{}
		}
	case list:
		if name == "length" && !of.object.open {
			return numeric(float64(len(of.object.cells)))
		} else if name == "length" && len(of.object.cells) > 0 {
			length := p.derive(name, of, numeric(float64(p.epoch)))
			p.assumeItems(length)
			return length
		}
	case text:
		if name == "length" && of.scalar() {
			return numeric(float64(len(codeUnits(of.String()))))
		}
	case symbol:
		if (name == "classList" || name == "style") && !of.undecided {
			return p.elementMember(p.stranger(of), name, at)
		}
	case native:
		return p.nativeMember(of, name)
	case node, part:
		return p.elementMember(of, name, at)
	}
	return p.derive(name, of, numeric(float64(p.epoch)))
}

func (p *pass) index(of, key value, at *script.Node) value {
	key = p.weigh(p.settle(key))
	if key.undecided || of.kind != list && of.kind != record && !key.scalar() {
		return p.derive("[]", of, key)
	}
	if of.kind != list && key.scalar() {
		return p.member(of, key.String(), at)
	}
	o := of.object
	if p.exact && o.open {
		return p.fresh()
	} else if i, ok := key.toIndex(); ok && i < len(o.cells) {
		return p.settle(o.cells[i].value)
	} else if len(o.cells) == 0 || key.kind != symbol {
		return p.derive("[]", of, key)
	}
	i := p.choose(at, min(len(o.cells), mostRows))
	if of.kind == list {
		p.bind(key, numeric(float64(i)))
	} else {
		p.bind(key, textOf(o.keys[i], at))
	}
	return p.settle(o.cells[i].value)
}

func (p *pass) setMember(of value, name string, v value, at *script.Node) {
	switch of.kind {
	case record:
		of.object.put(name, v, p.epoch)
	case list:
		of.object.open = true
		p.disorder(of.object)
	case node, part:
		p.setOnElement(of, name, v, at)
	default:
		if of.kind == symbol && name == "className" {
			p.setOnElement(p.stranger(of), name, v, at)
		} else if of.name() == "Chart.defaults" && name == "color" {
			p.chartColor = v
		}
		p.later(v, p.fresh())
	}
}

func (p *pass) setIndex(of, key, v value, at *script.Node) {
	key = p.settle(key)
	i, isIndex := key.toIndex()
	switch {
	case p.exact && !key.scalar() && (of.kind == list || of.kind == record):
		p.disorder(of.object)
	case of.kind == list && isIndex && i < len(of.object.cells):
		of.object.cells[i].value = v
	case of.kind == list && !isIndex && key.scalar() && key.String() != "length": // a property, and no item
	case of.kind == list:
		of.object.open = of.object.open || !isIndex || i != len(of.object.cells)
		for isIndex && len(of.object.cells) < min(i, mostItems) {
			of.object.push(p.fresh())
		}
		of.object.push(v)
	case key.scalar() || of.node() != nil:
		p.setMember(of, key.String(), v, at)
	case of.kind == record:
		of.object.open = true
	}
}

// remove follows the delete operator.
func (p *pass) remove(target *script.Node) {
	if target.Kind != script.Member && target.Kind != script.Index {
		return
	}
	of, key := p.expression(target.Kids[0]), textOf(target.Name, target)
	if target.Kind == script.Index {
		key = p.settle(p.expression(target.Kids[1]))
	}
	if o := of.object; of.kind == record && key.scalar() && !p.guessing() {
		if i := slices.Index(o.keys, key.String()); i >= 0 {
			o.keys, o.cells = slices.Concat(o.keys[:i], o.keys[i+1:]), slices.Concat(o.cells[:i], o.cells[i+1:]) // a loop may hold the old ones
		}
	} else if of.kind == record || of.kind == list {
		p.disorder(o)
	}
}

func (p *pass) unary(n *script.Node) value {
	if n.Op == js.DeleteToken {
		p.remove(n.Kids[0])
		return p.fresh()
	}
	v := p.expression(n.Kids[0])
	switch n.Op {
	case js.NotToken:
		if !v.undecided && (p.entering == 0 || !v.vague()) {
			return truth(!p.truthy(v, n.Kids[0]))
		}
	case js.AddToken:
		if x, ok := v.toNumber(); ok {
			return numeric(x)
		} else if v.kind == symbol {
			return v
		}
	case js.SubToken:
		return p.binary(js.SubToken, numeric(math.Copysign(0, -1)), v, n)
	case js.IncrToken, js.DecrToken:
		step := numeric(-1)
		if n.Op == js.DecrToken {
			step = numeric(1)
		}
		if x, ok := v.toNumber(); ok {
			v = numeric(x)
		}
		next := p.binary(js.SubToken, v, step, n) // adding would join texts
		if p.assign(n.Kids[0], next, false); n.From < n.Kids[0].From {
			return next
		}
		return v
	case js.TypeofToken:
		if name := typeNames[v.kind]; name != "" {
			return textOf(name, n)
		}
	}
	return p.derive(n.Op.String(), v, value{})
}

var typeNames = [selection + 1]string{
	boolean: "boolean", number: "number", text: "string", list: "object", record: "object", function: "function", node: "object",
}

func (p *pass) logical(op js.TokenType, n *script.Node) value {
	left := p.expression(n.Kids[0])
	switch {
	case left.kind == native && left.name() == "matchMedia" && op == js.AndToken: // only a test that it exists
	case left.undecided:
		blind := p.blind
		p.blind = true
		right := p.expression(n.Kids[1])
		if p.blind = blind; op != js.NullishToken && right.kind == boolean && right.isFalse() == (op == js.AndToken) &&
			(!p.exact || isCondition(n)) {
			return right // the value may be the left one, which is as true or false
		}
		return p.derive("||", left, right)
	case left.vague() && p.entering > 0:
		return left
	case op == js.NullishToken:
		if left.kind != null {
			p.guessed = p.guessed || left.kind == symbol
			return left
		}
	case left.kind == symbol && op == js.OrToken && n.Kids[1].Kind == script.String: // a fallback may never be needed
		return left
	case p.truthy(left, n.Kids[0]) == (op == js.OrToken):
		return left
	}
	return p.expression(n.Kids[1])
}

// isCondition reports whether only the truth of an expression counts.
func isCondition(n *script.Node) bool {
	for n.Parent.Kind == script.Logical && n.Parent.Op != js.NullishToken {
		n = n.Parent
	}
	return n.Leads(script.If) || n.Leads(script.Conditional) || n.Parent.Kind == script.Loop || n.Parent.Op == js.NotToken
}

func (p *pass) assignment(n *script.Node) (v value) {
	switch n.Op {
	case js.EqToken:
		v = p.expression(n.Kids[1])
	case js.OrEqToken:
		v = p.logical(js.OrToken, n)
	case js.AndEqToken:
		v = p.logical(js.AndToken, n)
	case js.NullishEqToken:
		v = p.logical(js.NullishToken, n)
	case js.AddEqToken:
		if target := n.Kids[0]; target.Kind == script.Member && target.Name == "innerHTML" {
			p.insert(p.expression(target.Kids[0]).node(), child{content: p.expression(n.Kids[1]), isMarkup: true, at: n})
			return p.fresh()
		}
		v = p.binary(js.AddToken, p.expression(n.Kids[0]), p.expression(n.Kids[1]), n)
	case js.SubEqToken:
		v = p.binary(js.SubToken, p.expression(n.Kids[0]), p.expression(n.Kids[1]), n)
	case js.MulEqToken:
		v = p.binary(js.MulToken, p.expression(n.Kids[0]), p.expression(n.Kids[1]), n)
	default:
		v = p.derive(n.Op.String(), p.expression(n.Kids[0]), p.expression(n.Kids[1]))
	}
	if p.assign(n.Kids[0], v, false); n.Kids[0].Kind != script.Ident {
		p.weigh(v)
	}
	return v
}

func (p *pass) binary(op js.TokenType, a, b value, at *script.Node) value {
	if a, b = p.operand(a), p.operand(b); op != js.AddToken {
		p.weigh(a)
		p.weigh(b)
	}
	switch op {
	case js.EqEqToken, js.EqEqEqToken, js.NotEqToken, js.NotEqEqToken:
		if (a.vague() || b.vague()) && p.entering > 0 {
			return p.fresh()
		}
		same := p.equal(a, b, at, op == js.EqEqEqToken || op == js.NotEqEqToken)
		if same.kind == boolean && (op == js.NotEqToken || op == js.NotEqEqToken) {
			return truth(same.isFalse())
		}
		return same
	case js.LtToken:
		return p.less(a, b, at, false)
	case js.GtToken:
		return p.less(b, a, at, false)
	case js.GtEqToken:
		return p.less(a, b, at, true)
	case js.LtEqToken:
		return p.less(b, a, at, true)
	case js.AddToken:
		if a.kind == text || b.kind == text {
			return p.concat(a, b, at)
		}
	}
	x, leftKnown := a.toNumber()
	y, rightKnown := b.toNumber()
	switch {
	case leftKnown && rightKnown:
		if result := arithmetic(op, x, y); !math.IsNaN(result) && !math.IsInf(result, 0) {
			return numeric(result)
		}
	case a.kind == symbol && rightKnown && (op == js.AddToken || op == js.SubToken):
		a.number = arithmetic(op, a.number, y)
		return a
	case b.kind == symbol && leftKnown && op == js.AddToken:
		b.number += x
		return b
	}
	return p.derive(op.String(), a, b)
}

// weigh counts the steps that it takes to read a long text.
func (p *pass) weigh(v value) value {
	const bytesPerStep = 64
	if v.kind == text && v.text.left != nil {
		p.steps -= v.text.size / bytesPerStep
	}
	return v
}

// operand turns what is known only by its name, such as innerWidth, into a symbol.
func (p *pass) operand(v value) value {
	if v.kind == native {
		return p.derive("value", v, value{})
	}
	return p.settle(v)
}

func arithmetic(op js.TokenType, x, y float64) float64 {
	switch op {
	case js.AddToken:
		return x + y
	case js.SubToken:
		return x - y
	case js.MulToken:
		return x * y
	case js.DivToken:
		return x / y
	case js.ModToken:
		return math.Mod(x, y)
	case js.ExpToken:
		return math.Pow(x, y)
	}
	switch fits := max(math.Abs(x), math.Abs(y)) <= math.MaxInt32; { // these two take a colour's number apart
	case fits && op == js.BitAndToken:
		return float64(int32(x) & int32(y))
	case fits && op == js.GtGtToken:
		return float64(int32(x) >> (int32(y) & 31))
	}
	return math.NaN()
}

// equalKnown compares two values of which neither is vague. It reports false if that takes a conversion that is not followed.
func equalKnown(a, b value, strict bool) (same, known bool) {
	switch {
	case !strict && (a.kind == null || b.kind == null):
		return a.kind == b.kind, true
	case !a.scalar() && !b.scalar():
		return a.kind == b.kind && a.object == b.object, true
	case strict || a.kind == b.kind:
		return sameScalar(a, b), true
	}
	x, leftKnown := a.toNumber()
	y, rightKnown := b.toNumber()
	return x == y, leftKnown && rightKnown
}

func (p *pass) equal(a, b value, at *script.Node, strict bool) value {
	switch {
	case a.undecided || b.undecided || p.exact && (a.vague() || b.vague()):
		return p.derive("==", a, b)
	case !a.vague() && !b.vague():
		if same, known := equalKnown(a, b, strict); known {
			return truth(same)
		}
		return p.derive("==", a, b)
	case a.kind == symbol && b.kind == symbol && a.id == b.id:
		p.guessed = true // that it is not NaN
		return truth(a.number == b.number)
	case a.kind != symbol:
		a, b = b, a
	}
	if b.kind == number && !p.mayBe(a, b.number) {
		return truth(false)
	}
	id := p.derive("==", a, b).id
	same, decided := p.truths[id]
	if !decided {
		same = p.decide(at) != (at.Op == js.NotEqToken || at.Op == js.NotEqEqToken)
		if p.truths[id] = same; same && !b.vague() {
			p.bind(a, b)
		}
	}
	return truth(same)
}

// less decides a < b or, negated, a >= b.
func (p *pass) less(a, b value, at *script.Node, negated bool) value {
	x, leftKnown := a.toNumber()
	y, rightKnown := b.toNumber()
	switch {
	case a.kind == text && b.kind == text && a.scalar() && b.scalar():
		return truth(slices.Compare(codeUnits(a.String()), codeUnits(b.String())) < 0 != negated)
	case leftKnown && rightKnown:
		return truth(x < y != negated)
	case a.undecided || b.undecided || p.entering > 0 || p.exact:
		return p.derive("<", a, b)
	case a.kind == symbol && rightKnown:
		return truth(p.below(a, y, at, negated) != negated)
	case b.kind == symbol && leftKnown:
		return truth(p.below(b, math.Nextafter(x, math.Inf(1))+1e-9, at, !negated) == negated)
	}
	return truth(p.below(p.derive("-", a, b), 0, at, negated) != negated)
}
