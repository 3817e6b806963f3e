package script

import (
	"github.com/tdewolff/parse/v2/js"

	"widgetlint/internal/base/arena"
)

// maxTreeDepth bounds what brackets do not: chains of operators, calls and else-ifs.
const maxTreeDepth = 4 * MaxDepth

// parser builds a tree from tokens whose brackets are paired. It accepts anything, since a script
// that is still streaming has to be read too; whether the script is valid is for [Script.Syntax] to say.
type parser struct {
	*Script
	at, end int // the next token, and the end of the bracket that it is in
	depth   int
	noIn    bool // "in" ends the expression, as in the head of a loop
	nodes   *arena.Store[Node]
	lists   *arena.Store[*Node]
	pending []*Node // the kids of the nodes that are being read
}

func (p *parser) parse(s *Script) {
	p.Script, p.at, p.end = s, 0, len(s.Tokens)
	p.statements()
	s.Tree = p.close(Block, 0, 0)
}

func (p *parser) peek(ahead int) *Token {
	if p.at+ahead >= p.end {
		return &noToken
	}
	return &p.Tokens[p.at+ahead]
}

func (p *parser) is(kind js.TokenType) bool { return p.at < p.end && p.Tokens[p.at].Type == kind }

func (p *parser) eat(kind js.TokenType) bool {
	found := p.is(kind)
	if found {
		p.at++
	}
	return found
}

func (p *parser) skip() { p.at = min(p.next(p.at), p.end) }

func (p *parser) push(n *Node) { p.pending = append(p.pending, n) }

// node makes a node of the tokens from one up to the present one.
func (p *parser) node(kind Kind, from int, kids ...*Node) *Node {
	n := p.nodes.New()
	n.Kind, n.Range, n.Script, n.Kids = kind, Range{from, p.at}, p.Script, p.lists.Clone(kids)
	for _, kid := range kids {
		kid.Parent = n
	}
	return n
}

// close makes a node whose kids are those pushed since mark.
func (p *parser) close(kind Kind, from, mark int) *Node {
	n := p.node(kind, from, p.pending[mark:]...)
	p.pending = p.pending[:mark]
	return n
}

func (n *Node) with(op js.TokenType) *Node {
	n.Op = op
	return n
}

func (p *parser) empty() *Node { return p.node(Empty, p.at) }

func (p *parser) leaf(kind Kind) *Node {
	t := &p.Tokens[p.at]
	p.at++
	t.node = p.node(kind, p.at-1).with(t.Type)
	if kind == Ident || kind == Word {
		t.node.Name = t.Text
	}
	return t.node
}

// inside reads the content of the bracket that opens here, if one does, and moves past its end.
func (p *parser) inside(read func()) {
	if !p.peek(0).opens() {
		return
	}
	end, noIn, closer := p.end, p.noIn, min(p.Pair(p.at), p.end)
	p.at, p.end, p.noIn = p.at+1, closer, false
	read()
	p.at, p.end, p.noIn = min(closer+1, end), end, noIn
}

// repeat calls read up to the end of the bracket, and steps over whatever it does not take.
func (p *parser) repeat(read func()) {
	for p.at < p.end {
		before := p.at
		if read(); p.at == before {
			p.skip()
		}
	}
}

// tooDeep gives up on the rest of the bracket once the tree is as deep as it may be.
func (p *parser) tooDeep() bool {
	if p.depth < maxTreeDepth {
		return false
	}
	p.at, p.Opaque = p.end, true
	return true
}

func (p *parser) statements() {
	p.repeat(func() {
		if n := p.statement(); n.Kind != Empty {
			p.push(n)
		}
	})
}

func (p *parser) block() *Node {
	from, mark := p.at, len(p.pending)
	p.inside(p.statements)
	return p.close(Block, from, mark)
}

func (p *parser) statement() *Node {
	if p.tooDeep() {
		return p.empty()
	}
	p.depth++
	n := p.bareStatement()
	p.depth--
	p.eat(js.SemicolonToken)
	return n
}

func (p *parser) bareStatement() *Node {
	from, t, after := p.at, p.peek(0), p.peek(1)
	switch t.Type {
	case js.SemicolonToken:
		return p.empty()
	case js.OpenBraceToken:
		return p.block()
	case js.IfToken:
		p.at++
		test, then := p.enclosed(), p.statement()
		if p.eat(js.ElseToken) {
			return p.node(If, from, test, then, p.statement())
		}
		return p.node(If, from, test, then, p.empty())
	case js.ForToken:
		return p.forLoop()
	case js.WhileToken, js.WithToken:
		p.at, p.Opaque = p.at+1, p.Opaque || t.Type == js.WithToken
		return p.node(Loop, from, p.empty(), p.enclosed(), p.empty(), p.statement())
	case js.DoToken:
		p.at++
		body := p.statement()
		p.eat(js.WhileToken)
		return p.node(Loop, from, p.empty(), p.enclosed(), p.empty(), body).with(js.DoToken)
	case js.SwitchToken:
		return p.switchStatement()
	case js.TryToken:
		return p.tryStatement()
	case js.ReturnToken, js.ThrowToken:
		if p.at++; after.Newline || p.atExpressionEnd() {
			return p.node(Jump, from, p.empty()).with(t.Type)
		}
		return p.node(Jump, from, p.expression()).with(t.Type)
	case js.BreakToken, js.ContinueToken:
		if p.at++; js.IsIdentifier(after.Type) && !after.Newline {
			p.at++
		}
		return p.node(Jump, from, p.empty()).with(t.Type)
	case js.ImportToken:
		if after.Type != js.OpenParenToken && after.Type != js.DotToken {
			return p.imports()
		}
	case js.ExportToken:
		if p.at++; p.is(js.OpenBraceToken) || p.is(js.MulToken) {
			p.at--
			p.imports()
			return p.empty()
		}
		p.eat(js.DefaultToken)
		return p.statement()
	}
	switch {
	case p.startsDeclaration():
		return p.declaration()
	case js.IsIdentifier(t.Type) && after.Type == js.ColonToken: // a label
		p.at += 2
		return p.statement()
	case t.Type == js.FunctionToken || t.Type == js.ClassToken || t.Type == js.AsyncToken && after.Type == js.FunctionToken:
		return p.namedDeclaration()
	}
	return p.expression()
}

func (p *parser) startsDeclaration() bool {
	after := p.peek(1)
	return p.is(js.VarToken) || p.is(js.ConstToken) ||
		p.is(js.LetToken) && (isName(after) || after.Type == js.OpenBraceToken || after.Type == js.OpenBracketToken)
}

func isName(t *Token) bool { return js.IsIdentifier(t.Type) }

func (p *parser) declaration() *Node {
	from, mark, op := p.at, len(p.pending), p.peek(0).Type
	for p.at++; ; {
		start := p.at
		pattern := p.primary()
		if p.eat(js.EqToken) {
			p.push(p.node(Declarator, start, pattern, p.assignment()))
		} else {
			p.push(p.node(Declarator, start, pattern, p.empty()))
		}
		if !p.eat(js.CommaToken) {
			return p.close(Declaration, from, mark).with(op)
		}
	}
}

// namedDeclaration reads "function f(){}" as a declaration of f, and likewise a class.
func (p *parser) namedDeclaration() *Node {
	from := p.at
	value, name := p.functionOrClass()
	if name == nil {
		return value
	}
	return p.node(Declaration, from, p.node(Declarator, from, name, value)).with(value.Op)
}

func (p *parser) imports() *Node {
	from, mark := p.at, len(p.pending)
	name := func() {
		if after := p.peek(1).Type; isName(p.peek(0)) && !p.is(js.AsToken) && after != js.AsToken && after != js.StringToken {
			name := p.leaf(Ident)
			p.push(p.node(Declarator, name.From, name, p.empty()))
		}
	}
	for p.at++; p.at < p.end && !p.is(js.SemicolonToken) && !p.eat(js.StringToken); {
		before := p.at
		if p.inside(func() { p.repeat(name) }); p.at > before && !p.is(js.FromToken) {
			break
		} else if p.at == before {
			if name(); p.at == before {
				p.at++
			}
		}
	}
	if p.is(js.WithToken) && p.peek(1).Type == js.OpenBraceToken {
		p.at++
		p.skip()
	}
	return p.close(Declaration, from, mark).with(js.ImportToken)
}

func (p *parser) forLoop() *Node {
	from, mark, kind, op := p.at, len(p.pending), Loop, js.ForToken
	p.at++
	p.eat(js.AwaitToken)
	p.inside(func() {
		if p.noIn = true; p.startsDeclaration() {
			p.push(p.declaration())
		} else {
			p.push(p.optionalExpression())
		}
		if p.noIn = false; p.atForEach() {
			kind, op = ForEach, p.peek(0).Type
			p.at++
			p.push(p.expression())
			return
		}
		for range 2 {
			p.eat(js.SemicolonToken)
			p.push(p.optionalExpression())
		}
	})
	if len(p.pending) == mark {
		return p.empty()
	}
	p.push(p.statement())
	return p.close(kind, from, mark).with(op)
}

func (p *parser) atForEach() bool { return p.is(js.OfToken) || p.is(js.InToken) }

func (p *parser) switchStatement() *Node {
	from, mark := p.at, len(p.pending)
	p.at++
	p.push(p.enclosed())
	p.inside(func() {
		p.repeat(func() {
			start, first := p.at, len(p.pending)
			if !p.eat(js.CaseToken) && !p.eat(js.DefaultToken) {
				return
			}
			p.push(p.optionalExpression())
			for p.eat(js.ColonToken); p.at < p.end && !p.is(js.CaseToken) && !p.is(js.DefaultToken); {
				before := p.at
				if p.push(p.statement()); p.at == before {
					p.skip()
				}
			}
			p.push(p.close(Case, start, first))
		})
	})
	return p.close(Switch, from, mark)
}

func (p *parser) tryStatement() *Node {
	from := p.at
	p.at++
	block, catch, finally := p.block(), p.empty(), p.empty()
	if start := p.at; p.eat(js.CatchToken) {
		pattern := p.empty()
		if p.is(js.OpenParenToken) {
			pattern = p.enclosed()
		}
		catch = p.node(Catch, start, pattern, p.block())
	}
	if p.eat(js.FinallyToken) {
		finally = p.block()
	}
	return p.node(Try, from, block, catch, finally)
}
