package script

import "github.com/tdewolff/parse/v2/js"

// enclosed reads an expression in a bracket.
func (p *parser) enclosed() (n *Node) {
	if p.inside(func() { n = p.expression() }); n == nil {
		return p.empty()
	}
	return n
}

func (p *parser) atExpressionEnd() bool {
	return p.at >= p.end || p.is(js.SemicolonToken) || p.is(js.ColonToken)
}

func (p *parser) optionalExpression() *Node {
	if p.atExpressionEnd() {
		return p.empty()
	}
	return p.expression()
}

func (p *parser) expression() *Node {
	from, mark := p.at, len(p.pending)
	first := p.assignment()
	if !p.is(js.CommaToken) {
		return first
	}
	for p.push(first); p.eat(js.CommaToken); {
		p.push(p.assignment())
	}
	return p.close(Sequence, from, mark)
}

// items reads the content of a bracket as a list with commas.
func (p *parser) items() {
	p.inside(func() {
		p.repeat(func() {
			p.push(p.assignment())
			p.eat(js.CommaToken)
		})
	})
}

func (p *parser) assignment() *Node {
	if p.at >= p.end || p.tooDeep() {
		return p.empty()
	}
	from, depth := p.at, p.depth
	p.depth++
	n := p.arrow()
	if n == nil {
		n = p.binary(0)
		if op := p.peek(0).Type; assigns(op) {
			p.at++
			n = p.node(Assign, from, n, p.assignment()).with(op)
		} else if p.eat(js.QuestionToken) {
			then := p.assignment()
			p.eat(js.ColonToken)
			n = p.node(Conditional, from, n, then, p.assignment())
		}
	}
	p.depth, p.Tokens[from].starts = depth, n
	return n
}

func assigns(op js.TokenType) bool {
	switch op {
	case js.EqToken, js.AddEqToken, js.SubEqToken, js.MulEqToken, js.DivEqToken, js.ModEqToken, js.ExpEqToken, js.LtLtEqToken,
		js.GtGtEqToken, js.GtGtGtEqToken, js.BitAndEqToken, js.BitOrEqToken, js.BitXorEqToken, js.AndEqToken, js.OrEqToken,
		js.NullishEqToken:
		return true
	}
	return false
}

// arrow reads an arrow function, if one starts here.
func (p *parser) arrow() *Node {
	from, mark, head := p.at, len(p.pending), p.at
	if p.is(js.AsyncToken) && p.peek(1).Type != js.ArrowToken {
		head++
	}
	if head >= p.end || p.next(head) >= p.end || p.Tokens[p.next(head)].Type != js.ArrowToken {
		return nil
	}
	if p.at = head; p.peek(0).opens() {
		p.items()
	} else {
		p.push(p.leaf(Ident))
	}
	if p.at++; p.is(js.OpenBraceToken) {
		p.push(p.block())
	} else {
		p.push(p.assignment())
	}
	n := p.close(Function, from, mark).with(js.ArrowToken)
	n.Async = head > from
	return n
}

func precedence(op js.TokenType) int {
	switch op {
	case js.NullishToken, js.OrToken:
		return 1
	case js.AndToken:
		return 2
	case js.BitOrToken:
		return 3
	case js.BitXorToken:
		return 4
	case js.BitAndToken:
		return 5
	case js.EqEqToken, js.NotEqToken, js.EqEqEqToken, js.NotEqEqToken:
		return 6
	case js.LtToken, js.GtToken, js.LtEqToken, js.GtEqToken, js.InstanceofToken, js.InToken:
		return 7
	case js.LtLtToken, js.GtGtToken, js.GtGtGtToken:
		return 8
	case js.AddToken, js.SubToken:
		return 9
	case js.MulToken, js.DivToken, js.ModToken:
		return 10
	case js.ExpToken:
		return 11
	}
	return 0
}

// binary reads operands and the operators between them that bind tighter than a level.
func (p *parser) binary(above int) *Node {
	from, depth := p.at, p.depth
	left := p.unary()
	for {
		op := p.peek(0).Type
		level := precedence(op)
		if level <= above || op == js.InToken && p.noIn || p.tooDeep() {
			p.depth = depth
			return left
		}
		p.depth++
		if op == js.AddToken {
			mark := len(p.pending)
			for p.push(left); p.eat(js.AddToken); {
				p.push(p.binary(level))
			}
			left = p.close(Sum, from, mark).with(op)
			continue
		}
		kind := Binary
		if level <= precedence(js.AndToken) {
			kind = Logical
		}
		p.at++
		left = p.node(kind, from, left, p.binary(level)).with(op)
	}
}

func (p *parser) unary() *Node {
	from, op := p.at, p.peek(0).Type
	switch op {
	case js.EllipsisToken:
		p.at++
		return p.node(Spread, from, p.assignment())
	case js.YieldToken:
		p.at++
		p.eat(js.MulToken)
		return p.node(Unary, from, p.assignment()).with(op)
	case js.NotToken, js.SubToken, js.AddToken, js.BitNotToken, js.TypeofToken, js.VoidToken, js.DeleteToken, js.AwaitToken,
		js.IncrToken, js.DecrToken:
		if p.tooDeep() {
			return p.empty()
		}
		p.at, p.depth = p.at+1, p.depth+1
		operand := p.unary()
		p.depth--
		return p.node(Unary, from, operand).with(op)
	}
	n := p.chain(true)
	if t := p.peek(0); (t.Type == js.IncrToken || t.Type == js.DecrToken) && !t.Newline {
		p.at++
		return p.node(Unary, from, n).with(t.Type)
	}
	return n
}

// chain reads an operand with the members, indexes and, unless it follows "new", the calls after it.
func (p *parser) chain(calls bool) *Node {
	from, depth := p.at, p.depth
	n := p.primary()
	for ; n.Kind != Empty && !p.tooDeep(); p.depth++ {
		optional, mark := p.eat(js.OptChainToken), len(p.pending)
		switch t := p.peek(0); {
		case t.Type == js.OpenBracketToken:
			n = p.node(Index, from, n, p.enclosed())
		case t.Type == js.OpenParenToken && calls:
			p.push(n)
			p.items()
			n = p.close(Call, from, mark)
		case t.Type == js.TemplateToken || t.Type == js.TemplateStartToken:
			n = p.node(Call, from, n, p.primary())
		case (optional || p.eat(js.DotToken)) && p.at < p.end && !p.peek(0).opens():
			name := p.peek(0)
			p.at++
			n = p.node(Member, from, n)
			n.Name, name.node = name.Text, n
		default:
			p.depth = depth
			return n
		}
		n.Optional = optional
	}
	p.depth = depth
	return n
}

func (p *parser) primary() *Node {
	from, mark, t := p.at, len(p.pending), p.peek(0)
	switch t.Type {
	case js.OpenParenToken:
		return p.enclosed()
	case js.OpenBracketToken:
		p.items()
		return p.close(Array, from, mark)
	case js.OpenBraceToken:
		p.properties(false)
		return p.close(Object, from, mark)
	case js.StringToken, js.TemplateToken:
		return p.leaf(String)
	case js.TemplateStartToken:
		return p.template()
	case js.RegExpToken:
		return p.leaf(Regexp)
	case js.ThisToken, js.NullToken, js.TrueToken, js.FalseToken:
		return p.leaf(Word)
	case js.SuperToken, js.ImportToken, js.DebuggerToken, js.PrivateIdentifierToken:
		return p.leaf(Word)
	case js.NewToken:
		if p.peek(1).Type == js.DotToken || p.tooDeep() {
			p.at = min(p.at+1, p.end)
			return p.node(Word, from)
		}
		p.at, p.depth = p.at+1, p.depth+1
		if p.push(p.chain(false)); p.is(js.OpenParenToken) {
			p.items()
		}
		p.depth--
		return p.close(New, from, mark)
	}
	switch {
	case t.Type == js.FunctionToken || t.Type == js.ClassToken || t.Type == js.AsyncToken && p.peek(1).Type == js.FunctionToken:
		n, name := p.functionOrClass()
		if name != nil {
			n.Name, p.Tokens[name.From].node = name.Name, nil
		}
		return n
	case js.IsNumeric(t.Type):
		return p.leaf(Number)
	case isName(t):
		return p.leaf(Ident)
	}
	return p.empty()
}

func (p *parser) template() *Node {
	from, mark, end, closer := p.at, len(p.pending), p.end, min(p.Pair(p.at), p.end)
	p.push(p.leaf(String))
	p.end = closer
	p.repeat(func() {
		if p.is(js.TemplateMiddleToken) {
			p.push(p.leaf(String))
		} else {
			p.push(p.expression())
		}
	})
	p.end = end
	if p.is(js.TemplateEndToken) {
		p.push(p.leaf(String))
	}
	return p.close(Template, from, mark)
}

func (p *parser) functionOrClass() (n, name *Node) {
	from, mark := p.at, len(p.pending)
	async := p.eat(js.AsyncToken)
	isClass := p.is(js.ClassToken)
	p.at++
	async = p.eat(js.MulToken) || async
	if isName(p.peek(0)) {
		name = p.leaf(Ident)
	}
	if !isClass {
		return p.function(from, async), name
	}
	if p.eat(js.ExtendsToken) {
		p.push(p.assignment())
	} else {
		p.push(p.empty())
	}
	p.properties(true)
	return p.close(Class, from, mark).with(js.ClassToken), name
}

// function reads parameters and a body.
func (p *parser) function(from int, async bool) *Node {
	mark := len(p.pending)
	if p.is(js.OpenParenToken) {
		p.items()
	}
	p.push(p.block())
	n := p.close(Function, from, mark).with(js.FunctionToken)
	n.Async = async
	return n
}

func (p *parser) properties(inClass bool) {
	p.inside(func() {
		p.repeat(func() {
			p.property(inClass)
			p.eat(js.CommaToken)
		})
	})
}

// property reads one part of an object or a class. Op is "get" for an accessor.
func (p *parser) property(inClass bool) {
	from, async, op := p.at, false, js.ColonToken
	if p.is(js.CommaToken) || p.is(js.SemicolonToken) {
		return
	}
	if after := p.peek(1).Type; p.is(js.EllipsisToken) {
		p.push(p.assignment())
		return
	} else if !inClass && isName(p.peek(0)) && (after == js.CommaToken || after == js.EqToken || p.at+1 == p.end) {
		name := p.peek(0).Text
		p.push(p.node(Property, from, p.empty(), p.assignment()).named(name))
		return
	}
	for p.atModifier() {
		if async = async || p.is(js.AsyncToken) || p.is(js.MulToken); p.is(js.GetToken) || p.is(js.SetToken) {
			op = js.GetToken
		}
		p.at++
	}
	var key, value *Node
	name := ""
	switch t := p.peek(0); {
	case t.Type == js.OpenBraceToken: // a static block
		key = p.empty()
	case t.opens():
		key = p.enclosed()
	case t.Type == js.StringToken:
		key = p.leaf(String)
		name, _ = key.Literal()
	default:
		key, name = p.leaf(Word), t.Text
	}
	switch start := p.at; {
	case p.is(js.OpenParenToken) || p.is(js.OpenBraceToken):
		value = p.function(start, async)
	case inClass && p.eat(js.EqToken): // a field's value waits for an instance, as a method's body does
		value = p.node(Function, start, p.assignment()).with(js.FunctionToken)
	case p.eat(js.ColonToken):
		value = p.assignment()
	default:
		value = p.empty()
	}
	p.push(p.node(Property, from, key, value).named(name).with(op))
}

func (n *Node) named(name string) *Node {
	n.Name = name
	return n
}

// atModifier tells "get x(){}" from a method that is called get.
func (p *parser) atModifier() bool {
	switch p.peek(0).Type {
	case js.MulToken, js.AsyncToken, js.GetToken, js.SetToken, js.StaticToken:
		switch p.peek(1).Type {
		case js.OpenParenToken, js.ColonToken, js.EqToken, js.SemicolonToken, js.CommaToken, js.ErrorToken:
			return false
		}
		return true
	}
	return false
}
