package eval

import (
	"slices"

	"github.com/tdewolff/parse/v2/js"

	"widgetlint/internal/model/script"
)

// scope holds the locals of one call, or of one round of a loop.
type scope struct {
	parent, function *scope
	cells            []*cell
	this             value
}

// ending is how a statement ends.
type ending uint8

const (
	goesOn ending = iota
	breaks
	continues
	returns
)

func (p *pass) cellOf(v *script.Variable) *cell {
	if v.Global {
		return &p.globals[v.ID]
	}
	for s := p.scope; s != nil; s = s.parent {
		p.steps -= len(s.cells) / mostItems
		for _, c := range s.cells {
			if c.variable == v {
				return c
			}
		}
	}
	return nil
}

func (p *pass) hasValue(v *script.Variable) bool {
	if v == nil {
		return false
	}
	c := p.cellOf(v)
	return c != nil && c.set
}

func (p *pass) store(v *script.Variable, x value, declares bool) {
	var c *cell
	if v.Global || !declares || v.Op == js.VarToken {
		c = p.cellOf(v)
	}
	if c == nil {
		s := p.scope
		if c = p.cells.New(); v.Op == js.VarToken {
			s = s.function
		}
		s.cells = p.cellLists.Append(s.cells, c)
	} else if p.loops > 0 {
		p.written = append(p.written, c)
	}
	*c = cell{x, v, true, p.epoch}
}

// read returns a cell's value. What other events may have changed since is no longer known.
func (p *pass) read(c *cell, shared bool) value {
	if shared && c.epoch != p.epoch && c.kind <= symbol {
		c.value, c.epoch = symbolOf(p.fresh().id, c.undecided || p.exact), p.epoch
	}
	return p.settle(c.value)
}

// isShared reports whether a function other than its own assigns to a variable.
func isShared(v *script.Variable) bool {
	return slices.ContainsFunc(v.Writes[:min(len(v.Writes), mostItems)], func(n *script.Node) bool {
		return n.Function() != v.Function || n.Script.Handler != nil
	})
}

// assign gives a value to a name, a property or a pattern.
func (p *pass) assign(target *script.Node, v value, declares bool) {
	if p.guessing() && !declares {
		v = p.fresh()
	} else if v.kind < symbol && !declares { // the way that was taken last must not win
		v = p.unlessBlind(v)
	}
	switch target.Kind {
	case script.Ident:
		if target.Var != nil {
			p.store(target.Var, v, declares)
		}
	case script.Member:
		if target.Var != nil {
			p.store(target.Var, v, false)
		}
		p.setMember(p.expression(target.Kids[0]), target.Name, v, target)
	case script.Index:
		p.setIndex(p.expression(target.Kids[0]), p.expression(target.Kids[1]), v, target)
	case script.Assign:
		if v.isUndefined() {
			v = p.expression(target.Kids[1])
		}
		p.assign(target.Kids[0], v, declares)
	case script.Spread:
		p.assign(target.Kids[0], p.fresh(), declares)
	case script.Array:
		for i, kid := range target.Kids {
			p.assign(kid, p.index(v, numeric(float64(i)), kid), declares)
		}
	case script.Object:
		for _, kid := range target.Kids {
			if kid.Kind == script.Property && kid.Name == "" {
				p.assign(kid.Last(), p.index(v, p.expression(kid.Kids[0]), kid), declares)
			} else if kid.Kind == script.Property {
				p.assign(kid.Last(), p.member(v, kid.Name, kid), declares)
			} else {
				p.assign(kid, v, declares)
			}
		}
	case script.Declaration:
		p.assign(target.Kids[0].Kids[0], v, true)
	}
}

func (p *pass) statements(list []*script.Node) ending {
	for _, n := range list {
		if n.Kind == script.Declaration && n.Op == js.FunctionToken {
			p.assign(n, p.expression(n.Kids[0].Last()), true)
		}
	}
	for _, n := range list {
		if end := p.statement(n); end != goesOn {
			return end
		}
	}
	return goesOn
}

func (p *pass) execute(n *script.Node) ending {
	switch n.Kind {
	case script.Block:
		return p.statements(n.Kids)
	case script.Declaration:
		for i := 0; i < len(n.Kids) && n.Op != js.FunctionToken; i++ {
			if name := n.Kids[i].Kids[0]; n.Op == js.ImportToken {
				p.assign(name, p.nativeOf(name.Name), true)
			} else if initial := n.Kids[i].Kids[1]; initial.Kind != script.Empty || n.Op != js.VarToken || !p.hasValue(name.Var) {
				p.assign(name, p.expression(initial), true)
			}
		}
	case script.If:
		return p.branch(n)
	case script.Loop:
		return p.loop(n)
	case script.ForEach:
		return p.forEach(n)
	case script.Switch:
		return p.switchOn(n)
	case script.Try:
		end := p.statement(n.Kids[0])
		result, label := p.result, p.label
		if final := p.statement(n.Kids[2]); final != goesOn {
			return final
		}
		p.result, p.label = result, label
		return end
	case script.Jump:
		if p.result, p.label = p.expression(n.Kids[0]), ""; n.Kids[0].Kind == script.Empty && n.To-n.From > 1 {
			p.label = n.Script.At(n.From + 1).Text
		}
		switch n.Op {
		case js.ThrowToken: // it is taken for a return, though a catch block may run
			p.guessed = p.guessed || !p.blind
		case js.BreakToken:
			return breaks
		case js.ContinueToken:
			return continues
		}
		return returns
	default:
		p.expression(n)
	}
	return goesOn
}

// isTarget reports whether the break or continue that is under way is meant for a loop or a switch.
func (p *pass) isTarget(n *script.Node) bool { return p.label == "" || hasLabel(n, p.label) }

func hasLabel(n *script.Node, label string) bool {
	return n.Script.At(n.From-1).Type == js.ColonToken && n.Script.At(n.From-2).Text == label
}

// afterRound takes how the body of a loop has ended. It returns how the loop ends, unless there is more to do.
func (p *pass) afterRound(loop *script.Node, end ending) (_ ending, more bool) {
	if end == returns || end != goesOn && !p.isTarget(loop) {
		return end, false
	}
	return goesOn, end != breaks
}

// mayRun forgets, in an exact run, what is assigned by code that may or may not run.
func (p *pass) mayRun(within ending, code ...*script.Node) {
	if p.exact {
		p.runBlind(within, code...)
	}
}

// runBlind takes each of some ways, and knows nothing that they spell. If one ends further out than within, nor is what follows known.
func (p *pass) runBlind(within ending, ways ...*script.Node) {
	blind, exits := p.blind, p.exits
	p.blind = true
	for _, n := range ways {
		if p.statement(n) > within {
			p.exits++
		}
	}
	p.blind = blind || p.exits > exits
}

func (p *pass) branch(n *script.Node) ending {
	test := p.expression(n.Kids[0])
	if test.undecided {
		within := continues
		if p.exact {
			within = goesOn
		}
		p.runBlind(within, n.Kids[1:]...)
		return goesOn
	}
	if p.truthy(test, n.Kids[0]) {
		return p.statement(n.Kids[1])
	}
	return p.statement(n.Kids[2])
}

// repeat runs the rounds of a loop, each in a scope of its own, and reports whether it has run them all.
// If it has not, the numbers that the loop works out are not known.
func (p *pass) repeat(round func(i int) (more bool)) (whole bool) {
	outer, mark, limit := p.scope, len(p.written), max(mostRows>>p.loops, 2)
	if p.exact {
		limit = mostExactRows
	}
	p.loops++
	for i := 0; i <= limit && !whole && p.steps > 0; i++ {
		p.scope = p.scopes.New()
		p.scope.parent, p.scope.function, p.scope.this = outer, outer.function, outer.this
		whole = !round(i)
	}
	if p.scope, p.loops = outer, p.loops-1; !whole {
		p.forget(mark)
	}
	if p.loops == 0 {
		p.written = p.written[:0]
	}
	return whole
}

func (p *pass) forget(mark int) {
	mark = min(mark, len(p.written))
	for _, c := range p.written[mark:] {
		if c.kind == number || c.kind == boolean {
			c.value = p.fresh()
		} else if c.kind == list {
			c.object.open = true
		}
	}
	p.written = p.written[:mark]
}

func (p *pass) loop(n *script.Node) (end ending) {
	p.statement(n.Kids[0])
	mark := len(p.written)
	p.repeat(func(i int) bool {
		if p.exact && i == 1 && p.skipsRest(n) {
			return false
		}
		sure := true
		if test := n.Kids[1]; test.Kind != script.Empty && (i > 0 || n.Op != js.DoToken) {
			p.entering++
			holds := p.expression(test)
			if p.entering--; holds.vague() {
				sure = false
			} else if !p.truthy(holds, test) {
				return false
			}
		}
		if !sure && p.exact {
			p.mayRun(continues, n.Last(), n.Kids[2])
			return false
		}
		closures, more := p.closures, false
		end, more = p.afterRound(n, p.statement(n.Last()))
		if p.closures > closures {
			p.keepCounters(n.Kids[0])
		}
		if !more {
			return false
		}
		if p.expression(n.Kids[2]); !sure && i > 0 { // two rounds stand for any number
			p.forget(mark)
			return false
		}
		return true
	})
	return end
}

// keepCounters leaves the functions that a round has made with their own copy of the loop's let variables.
func (p *pass) keepCounters(start *script.Node) {
	if start.Kind != script.Declaration || start.Op != js.LetToken {
		return
	}
	round := p.scope
	for _, declarator := range start.Kids {
		if v := declarator.Kids[0].Var; p.hasValue(v) {
			round.cells = p.cellLists.Append(round.cells, p.cells.Copy(p.cellOf(v)))
		}
	}
	p.scope = round.parent // the step is for the next round
}

// each calls visit with the items of a collection. One symbol stands for those that are not known.
func (p *pass) each(items value, visit func(item, index value) (more bool)) (whole bool) {
	if items.kind != list || items.object.open && len(items.object.cells) == 0 {
		if (items.kind == symbol || items.kind == list) && !p.assumeItems(p.member(items, "length", nil)) {
			return false
		}
		p.repeat(func(int) bool {
			mark := len(p.written)
			visit(p.fresh(), p.fresh())
			p.forget(mark)
			return false
		})
		return false
	}
	cells := items.object.cells
	return len(cells) == 0 && !items.object.open || p.repeat(func(i int) bool {
		return visit(p.settle(cells[i].value), numeric(float64(i))) && i+1 < len(cells)
	}) && !items.object.open
}

func (p *pass) forEach(n *script.Node) (end ending) {
	items := p.expression(n.Kids[1])
	round := func(item, _ value) (more bool) {
		p.assign(n.Kids[0], item, false)
		end, more = p.afterRound(n, p.statement(n.Last()))
		return more
	}
	if n.Op == js.InToken {
		p.eachKey(p.entries("keys", items, n), round)
	} else {
		p.eachKey(items, round)
	}
	return end
}

// eachKey is like each, but takes all the keys of a record however deep the loop is: they may be an element's attributes.
func (p *pass) eachKey(items value, visit func(item, index value) bool) (whole bool) {
	if items.name() != "keys" {
		return p.each(items, visit)
	}
	loops := p.loops
	p.loops = 0
	written := p.written
	p.written = nil
	whole = p.each(items, visit)
	p.loops, p.written = loops, written
	return whole
}

func (p *pass) switchOn(n *script.Node) ending {
	subject, cases := p.expression(n.Kids[0]), n.Kids[1:]
	undecided := subject.undecided
	first := slices.IndexFunc(cases, func(c *script.Node) bool {
		if undecided || c.Kids[0].Kind == script.Empty {
			return false
		}
		same := p.equal(p.settle(subject), p.expression(c.Kids[0]), c.Kids[0], true)
		undecided = p.exact && same.undecided
		return !undecided && p.truthy(same, c)
	})
	if undecided {
		for _, c := range cases {
			p.runBlind(breaks, c.Kids[1:]...)
		}
		return goesOn
	}
	if first < 0 {
		first = slices.IndexFunc(cases, func(c *script.Node) bool { return c.Kids[0].Kind == script.Empty })
	}
	for i := first; i >= 0 && i < len(cases); i++ {
		if end := p.statements(cases[i].Kids[1:]); end == breaks && p.isTarget(n) {
			break
		} else if end != goesOn {
			return end
		}
	}
	return goesOn
}

func (p *pass) call(f *object, this value, args []value) value {
	if len(p.calls) >= mostCallDepth || p.steps < 0 {
		return p.fresh()
	}
	if i := slices.Index(p.calls, f.code); i >= 0 && slices.Contains(p.calls[i+1:], f.code) { // recursion goes two deep
		return p.fresh()
	}
	outer, blind, entering, exits := p.scope, p.blind, p.entering, p.exits
	if f.code.Op == js.ArrowToken {
		this = f.scope.this
	}
	p.scope, p.calls, p.entering = p.scopes.New(), append(p.calls, f.code), 0
	p.scope.parent, p.scope.function, p.scope.this = f.scope, p.scope, this
	for i, parameter := range f.code.Params() {
		if parameter.Kind == script.Spread {
			p.assign(parameter.Kids[0], p.listOf(args[min(i, len(args)):], false), true)
		} else {
			p.assign(parameter, argument(args, i), true)
		}
	}
	var result value
	if body := f.code.Last(); body.Kind != script.Block {
		result = p.expression(body)
	} else if p.statement(body) == returns {
		result = p.result
	}
	if p.blind != blind || p.exits > exits || f.code.Async {
		result = symbolOf(p.fresh().id, p.blind || p.exact)
	}
	p.scope, p.calls, p.blind, p.entering, p.exits = outer, p.calls[:len(p.calls)-1], blind, entering, exits
	return result
}

func argument(args []value, i int) value {
	if i < len(args) {
		return args[i]
	}
	return value{}
}
