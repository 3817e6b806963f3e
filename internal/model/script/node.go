package script

import (
	"iter"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"widgetlint/internal/base/span"
)

// Kind is what a node of the syntax tree is.
type Kind uint8

// The kinds of node, each with its kids. Patterns are written as the expressions that they look like.
const (
	Empty       Kind = iota // a part that is left out, or that does not parse
	Ident                   // a variable's name
	Word                    // this, true, null and their kin, or the key of a property
	String                  // also a template without substitutions, and each text in one that has them
	Number                  //
	Regexp                  //
	Template                // text, expression, text, …
	Array                   // items
	Object                  // properties and spreads
	Property                // key, value; Name is the key unless it is computed
	Spread                  // operand
	Function                // parameters, body
	Class                   // base, properties
	Member                  // object; Name is the property
	Index                   // object, key
	Call                    // callee, arguments
	New                     // callee, arguments
	Unary                   // operand
	Sum                     // the operands of a run of "+"
	Binary                  // left, right
	Logical                 // left, right
	Assign                  // target, value
	Conditional             // test, then, else
	Sequence                // expressions

	Block       // statements
	Declaration // declarators; Op is var, let, const, function, class or import
	Declarator  // pattern, value
	If          // test, then, else
	Loop        // start, test, step, body
	ForEach     // target, collection, body; Op is in or of
	Switch      // value, cases
	Case        // test, statements
	Try         // block, catch, finally
	Catch       // pattern, block
	Jump        // operand; Op is return, throw, break or continue
)

// Node is a node of a script's syntax tree.
type Node struct {
	Kind     Kind
	Optional bool // it is reached through "?."
	Async    bool // a function that may pause: async, or a generator
	Op       js.TokenType
	Name     string
	Range
	Script *Script
	Parent *Node
	Kids   []*Node
	Var    *Variable // of an Ident, and of a Member of window
}

// Span returns where n stands in the widget.
func (n *Node) Span() span.Span { return n.Script.Span(n.Range) }

// NameSpan returns where the name of an Ident or a Member stands.
func (n *Node) NameSpan() span.Span { return n.Script.Span(One(n.To - 1)) }

// Code returns n as it is written.
func (n *Node) Code() string {
	if n.Script == nil {
		return ""
	}
	from, to := n.Script.offsets(n.Range)
	return n.Script.Source.Value[from:to]
}

// Last returns the last of n's kids, such as the body of a function or a loop.
func (n *Node) Last() *Node { return n.Kids[len(n.Kids)-1] }

// Params returns a function's parameters.
func (n *Node) Params() []*Node { return n.Kids[:len(n.Kids)-1] }

// Args returns a call's arguments.
func (n *Node) Args() []*Node { return n.Kids[1:] }

var noNode = &Node{}

// Arg returns one of a call's arguments, or an Empty node.
func (n *Node) Arg(i int) *Node {
	if i+1 < len(n.Kids) {
		return n.Kids[i+1]
	}
	return noNode
}

// Callee returns the name of the function or method that n calls, or "" if n is no call.
func (n *Node) Callee() string {
	if n.Kind != Call && n.Kind != New {
		return ""
	}
	return n.Kids[0].Name
}

// Receiver returns the object whose method n calls, or an Empty node.
func (n *Node) Receiver() *Node {
	if n.Kind == Call && n.Kids[0].Kind == Member {
		return n.Kids[0].Kids[0]
	}
	return noNode
}

// Leads reports whether n is the first kid of a node of one of the kinds: a callee, an object, a target or a test.
func (n *Node) Leads(kinds ...Kind) bool {
	return n.Parent != nil && n.Parent.Kids[0] == n && slices.Contains(kinds, n.Parent.Kind)
}

// ArgumentOf returns the call that n is an argument of, or an Empty node.
func (n *Node) ArgumentOf() *Node {
	if p := n.Parent; p != nil && (p.Kind == Call || p.Kind == New) && p.Kids[0] != n {
		return p
	}
	return noNode
}

// Assigned returns what is assigned or appended to n, or nil.
func (n *Node) Assigned() *Node {
	if n.Leads(Assign, Declarator) && n.Parent.Kids[1].Kind != Empty {
		return n.Parent.Kids[1]
	}
	return nil
}

// Owner returns the key, the variable or the property that n is the value of, or an Empty node.
func (n *Node) Owner() *Node {
	switch p := n.Parent; {
	case p == nil || p.Kids[0] == n:
	case p.Kind == Property:
		return p
	case p.Kind == Assign || p.Kind == Declarator:
		return p.Kids[0]
	}
	return noNode
}

// Literal returns the value of a string without substitutions.
func (n *Node) Literal() (string, bool) {
	if n.Kind != String || n.FilledIn() {
		return "", false
	}
	return n.Script.Content(n.From).Value, true
}

// FilledIn reports whether n is a string in a built handler, of which a part is only known at run time.
func (n *Node) FilledIn() bool {
	return n.Kind == String && n.Script.Built() && strings.Contains(n.token().Text, HoleName)
}

// Path reports whether n is written as the names, joined by dots. Anything may come before them.
func (n *Node) Path(names ...string) bool {
	for i, name := range slices.Backward(names) {
		if n.Name != name || n.Kind != Member && (i > 0 || n.Kind != Ident) {
			return false
		}
		if i > 0 {
			n = n.Kids[0]
		}
	}
	return true
}

// Function returns the function that n is in, or nil.
func (n *Node) Function() *Node {
	for n = n.Parent; n != nil && n.Kind != Function; {
		n = n.Parent
	}
	return n
}

// InTry reports whether n is inside a try block.
func (n *Node) InTry() bool {
	for ; n != nil; n = n.Parent {
		if n.Leads(Try) {
			return true
		}
	}
	return false
}

// Walk visits n and, wherever visit returns true, the nodes below.
func (n *Node) Walk(visit func(*Node) bool) {
	if visit(n) {
		for _, kid := range n.Kids {
			kid.Walk(visit)
		}
	}
}

// Results returns the expressions that a function returns.
func (n *Node) Results() (results []*Node) {
	if n.Last().Kind != Block {
		return n.Kids[len(n.Kids)-1:]
	}
	n.Last().Walk(func(m *Node) bool {
		if m.Kind == Jump && m.Op == js.ReturnToken {
			results = append(results, m.Kids[0])
		}
		return m.Kind >= Block
	})
	return results
}

// Named yields each variable, member and key in any script that has one of the names.
func (all *Scripts) Named(names ...string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for s, i := range all.Names(names...) {
			if n := s.Tokens[i].node; n != nil && !yield(n) {
				return
			}
		}
	}
}

// Calls yields each call of a function or a method with one of the names.
func (all *Scripts) Calls(names ...string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for n := range all.Named(names...) {
			if n.Leads(Call) && !yield(n.Parent) {
				return
			}
		}
	}
}

// Constructs returns each "new NAME(…)".
func (all *Scripts) Constructs(name string) (calls []*Node) {
	for n := range all.Named(name) {
		if n.Leads(New) && n.Var != nil {
			calls = append(calls, n.Parent)
		}
	}
	return calls
}
