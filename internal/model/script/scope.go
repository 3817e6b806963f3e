package script

import (
	"iter"
	"slices"

	"github.com/tdewolff/parse/v2/js"

	"widgetlint/internal/base/arena"
)

// Variable is what a name stands for. A name that nothing declares is a global without a declaration.
type Variable struct {
	Name     string
	ID       int          // counts from 0 in each widget
	Decl     *Node        // the name in its first declaration, or nil
	Op       js.TokenType // var, let, const, function, class or import; for a parameter, the arrow
	Global   bool
	Function *Node   // that it is local to, or nil
	Reads    []*Node // in the order of the code
	Writes   []*Node // the targets of assignments, and of later declarations

	scope    *Node
	shadowed *Variable
}

// Lexical reports whether the variable cannot be used before its declaration has run.
func (v *Variable) Lexical() bool { return IsLexical(v.Op) }

// IsLexical reports whether a keyword declares a name that no other declaration may share.
func IsLexical(op js.TokenType) bool {
	return op == js.LetToken || op == js.ConstToken || op == js.ClassToken
}

// Parameter reports whether v is a parameter of a function or a catch.
func (v *Variable) Parameter() bool { return v.Op == js.ArrowToken }

// Defined reports whether the widget declares the variable or assigns to it.
func (v *Variable) Defined() bool { return v.Decl != nil || len(v.Writes) > 0 }

// Value returns the one expression that the variable is ever given, or nil.
func (v *Variable) Value() *Node {
	var first *Node
	if v.Decl != nil && !v.Parameter() {
		first = v.Decl.Assigned()
	}
	switch {
	case len(v.Writes) == 0:
		return first
	case len(v.Writes) == 1 && !v.Parameter() && (first == nil || first.Op == js.NullToken) && v.Writes[0].Parent.Op == js.EqToken:
		return v.Writes[0].Assigned()
	}
	return nil
}

// resolver ties each name to its variable.
type resolver struct {
	all           *Scripts
	variables     *arena.Store[Variable]
	lists         *arena.Store[*Node]
	variableLists *arena.Store[*Variable]
	visible       map[string]*Variable // locals
	declared      []*Variable          // the locals of the open scopes, outermost first
	function      *Node
}

// resolve declares the globals of all the scripts first, since a function may use those of a later one.
func (r *resolver) resolve(scripts []*Script) {
	for _, s := range scripts {
		if s.SharesGlobals() {
			r.hoist(s.Tree, nil)
			r.declareIn(s.Tree.Kids, nil)
		}
	}
	for _, s := range scripts {
		if s.SharesGlobals() {
			r.visitAll(s.Tree.Kids)
		} else {
			r.hoist(s.Tree, s.Tree)
			r.visit(s.Tree)
			r.leave(0)
		}
	}
}

// SharesGlobals reports whether what the script declares at its top level is global.
func (s *Script) SharesGlobals() bool { return s.Handler == nil && !s.Module }

func (r *resolver) newVariable(name string) *Variable {
	v := r.variables.New()
	v.Name, v.ID = name, len(r.all.Variables)
	r.all.Variables = r.variableLists.Append(r.all.Variables, v)
	return v
}

func (r *resolver) global(name string) *Variable {
	v := r.all.globals[name]
	if v == nil {
		v = r.newVariable(name)
		v.Global, r.all.globals[name] = true, v
	}
	return v
}

func (r *resolver) local(name string, scope *Node) *Variable {
	v := r.visible[name]
	if v == nil || v.scope != scope {
		outer := v
		v = r.newVariable(name)
		v.scope, v.shadowed, v.Function = scope, outer, r.function
		r.visible[name], r.declared = v, r.variableLists.Append(r.declared, v)
	}
	return v
}

// declare puts the names of a pattern into a scope; nil is the global one.
func (r *resolver) declare(pattern *Node, op js.TokenType, scope *Node) {
	pattern.eachTarget(func(n *Node) {
		if n.Kind != Ident || n.Var != nil {
			return
		}
		if scope == nil {
			n.Var = r.global(n.Name)
		} else {
			n.Var = r.local(n.Name, scope)
		}
		if n.Var.Decl == nil {
			n.Var.Decl, n.Var.Op = n, op
		} else {
			n.Var.Writes = r.lists.Append(n.Var.Writes, n)
		}
	})
}

// eachTarget visits what a pattern assigns to.
func (n *Node) eachTarget(visit func(*Node)) {
	switch n.Kind {
	case Array, Object, Spread:
		for _, kid := range n.Kids {
			kid.eachTarget(visit)
		}
	case Property:
		n.Kids[1].eachTarget(visit)
	case Assign:
		n.Kids[0].eachTarget(visit)
	default:
		visit(n)
	}
}

// hoist declares the vars and functions of a body. A function in a block is visible outside it, as in sloppy mode.
func (r *resolver) hoist(n, scope *Node) {
	if n.Kind == Declaration && (n.Op == js.VarToken || n.Op == js.FunctionToken) {
		for _, d := range n.Kids {
			r.declare(d.Kids[0], n.Op, scope)
		}
	} else if n.Kind >= Block {
		for _, kid := range n.Kids {
			r.hoist(kid, scope)
		}
	}
}

func (r *resolver) declareIn(statements []*Node, scope *Node) {
	for _, n := range statements {
		if n.Kind == Case {
			r.declareIn(n.Kids, scope)
		} else if n.Kind == Declaration {
			for _, d := range n.Kids {
				r.declare(d.Kids[0], n.Op, scope)
			}
		}
	}
}

func (r *resolver) leave(mark int) {
	for _, v := range slices.Backward(r.declared[mark:]) {
		r.visible[v.Name] = v.shadowed
	}
	r.declared = r.declared[:mark]
}

func (r *resolver) visitAll(nodes []*Node) {
	for _, n := range nodes {
		r.visit(n)
	}
}

func (r *resolver) visit(n *Node) {
	mark, function := len(r.declared), r.function
	switch n.Kind {
	case Ident:
		if n.Var == nil {
			if n.Var = r.visible[n.Name]; n.Var == nil {
				n.Var = r.global(n.Name)
			}
			r.use(n)
		}
		return
	case Function, Class:
		if n.Name != "" {
			own := r.local(n.Name, n.Last())
			own.Decl, own.Op = n, js.FunctionToken
		}
		if n.Kind == Function {
			r.function = n
			for _, parameter := range n.Params() {
				r.declare(parameter, js.ArrowToken, n)
			}
			r.hoist(n.Last(), n)
		}
	case Catch:
		r.declare(n.Kids[0], js.ArrowToken, n)
	case Block, Loop, ForEach, Switch:
		r.declareIn(n.Kids, n)
	}
	r.visitAll(n.Kids)
	if n.Kind == Member && n.Kids[0].IsWindow() {
		n.Var = r.global(n.Name)
		r.use(n)
	}
	r.leave(mark)
	r.function = function
}

// IsWindow reports whether n is the global object.
func (n *Node) IsWindow() bool {
	return n.Kind == Ident && (n.Name == "window" || n.Name == "globalThis" || n.Name == "self") && n.Var.Decl == nil
}

func (r *resolver) use(n *Node) {
	target, v := n, n.Var
	for p := target.Parent; p.Kind == Array || p.Kind == Object || p.Kind == Spread || p.Kind == Property && p.Kids[1] == target; {
		target, p = p, p.Parent
	}
	written := n.Updated() || target.Leads(Assign, ForEach)
	if written {
		v.Writes = r.lists.Append(v.Writes, n)
	}
	if !written || n.Updated() {
		v.Reads = r.lists.Append(v.Reads, n)
	}
}

// Updated reports whether n is both read and written, as in "n++" and "n += 2".
func (n *Node) Updated() bool {
	op := n.Parent.Op
	return n.Leads(Unary) && (op == js.IncrToken || op == js.DecrToken) || n.Leads(Assign) && op != js.EqToken
}

// DeclaredBy returns the keyword of the declaration whose pattern has n, or the zero value.
func (n *Node) DeclaredBy() js.TokenType {
	for ; n.Parent != nil && n.Kind < Block && n.Kind != Function; n = n.Parent {
		if n.Leads(Declarator) {
			return n.Parent.Parent.Op
		}
	}
	return js.ErrorToken
}

// Global returns the global variable of a name, or nil if no script has that name.
func (all *Scripts) Global(name string) *Variable { return all.globals[name] }

// Globals yields the token of each use of one of the names as a global that the widget does not define itself.
func (all *Scripts) Globals(names ...string) iter.Seq2[*Script, int] {
	return func(yield func(*Script, int) bool) {
		for _, name := range names {
			if v := all.globals[name]; v != nil && !v.Defined() {
				for _, n := range v.Reads {
					if n.Script.Syntax().Error == nil && !yield(n.Script, n.To-1) {
						return
					}
				}
			}
		}
	}
}

// Resolve follows variables that are given one value, and the keys of object literals, to the expression behind n.
func (n *Node) Resolve() *Node { return n.resolve(maxNesting) }

func (n *Node) resolve(steps int) *Node {
	var next *Node
	switch {
	case steps == 0:
	case n.Var != nil:
		next = n.Var.Value()
	case n.Kind == Member:
		next, _ = n.Kids[0].resolve(steps - 1).own(n.Name)
	}
	if next == nil {
		return n
	}
	return next.resolve(steps - 1)
}

// own returns the value of a key in an object literal. It is not known if a spread may supply it.
func (n *Node) own(key string) (value *Node, known bool) {
	const largest = 256 // keeps the search linear
	if n.Kind != Object || len(n.Kids) > largest {
		return nil, false
	}
	for _, p := range slices.Backward(n.Kids) {
		if p.Kind != Property {
			return nil, false
		} else if p.Name == key {
			return p.Kids[1], true
		}
	}
	return nil, true
}

// Lookup follows keys through object literals. The value is nil if a key is surely missing, or if it is not known.
func (n *Node) Lookup(keys ...string) (value *Node, known bool) {
	for _, key := range keys {
		if n, known = n.Resolve().own(key); n == nil {
			return nil, known
		}
	}
	return n.Resolve(), true
}

// Callers returns the calls of a function that a variable holds or that is called on the spot.
func (n *Node) Callers() (calls []*Node) {
	if n.Leads(Call) {
		return []*Node{n.Parent}
	}
	if v := n.Owner().Var; v != nil {
		for _, use := range v.Reads {
			if use.Leads(Call, New) {
				calls = append(calls, use.Parent)
			}
		}
	}
	return calls
}

// Tested reports whether n's value is only asked whether it is there: by typeof, a condition, a comparison or "?.".
func (n *Node) Tested() bool {
	switch p := n.Parent; p.Kind {
	case Unary:
		return p.Op == js.TypeofToken || p.Op == js.NotToken
	case Logical:
		return p.Kids[0] == n || p.Tested()
	case If, Conditional:
		return p.Kids[0] == n
	case Loop:
		return p.Kids[1] == n
	case Binary:
		return precedence(p.Op) == precedence(js.EqEqToken) || p.Op == js.InstanceofToken
	}
	return n.Parent.Optional && n.Parent.Kids[0] == n
}

// Probes reports whether a global is tested for in a way that cannot throw: "typeof x", "window.x &&".
func (n *Node) Probes() bool {
	return n.Parent.Kind == Unary && n.Parent.Op == js.TypeofToken || n.Kind == Member && n.Tested()
}
