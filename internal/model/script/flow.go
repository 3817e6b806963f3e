package script

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// Flow finds the literals whose text can end up in given expressions. It goes backwards through
// variables, parameters and results, and takes all properties of one name for the same.
type Flow struct {
	Literals []*Node // strings and templates, in the order found

	all       *Scripts
	seen      map[*Node]bool
	variables map[*Variable]bool
	keys      map[string]bool
	pending   []*Node
	verbatim  bool
}

// Sources returns the literals that may become part of the sinks.
func (all *Scripts) Sources(sinks []*Node) *Flow { return all.flow(sinks, false) }

// Origins is like Sources, but has only those that surely arrive as they are: it stops at calls, and at what is reassigned.
func (all *Scripts) Origins(sinks []*Node) *Flow { return all.flow(sinks, true) }

func (all *Scripts) flow(sinks []*Node, verbatim bool) *Flow {
	f := &Flow{all: all, verbatim: verbatim}
	if len(sinks) == 0 {
		return f
	}
	f.seen, f.variables, f.keys = map[*Node]bool{}, map[*Variable]bool{}, map[string]bool{}
	for f.add(sinks...); len(f.pending) > 0; {
		n := f.pending[len(f.pending)-1]
		f.pending = f.pending[:len(f.pending)-1]
		f.follow(n)
	}
	return f
}

// Has reports whether a literal is among the sources.
func (f *Flow) Has(n *Node) bool { return f.seen[n] }

func (f *Flow) add(nodes ...*Node) {
	for _, n := range nodes {
		if n != nil && n.Kind != Empty && n.Kind != Number && !f.seen[n] {
			f.seen[n], f.pending = true, append(f.pending, n)
		}
	}
}

func (f *Flow) follow(n *Node) {
	mayChange := n.Kind == Member || n.Kind == Call || n.Kind == New || n.Kind == Function || n.Var != nil && len(n.Var.Writes) > 0
	if f.verbatim && mayChange {
		f.add(n.Resolve())
		return
	}
	switch n.Kind {
	case String:
		f.Literals = append(f.Literals, n)
	case Template, Sum, Array, Spread, Logical:
		f.add(n.Kids...)
	case Conditional:
		f.add(n.Kids[1:]...)
	case Assign, Sequence, Unary:
		f.add(n.Last())
	case Object:
		for _, p := range n.Kids {
			f.add(p.Last())
		}
	case Function:
		f.add(n.Results()...)
	case Index:
		f.add(n.Kids[0])
	case Ident, Member:
		if n.Var != nil {
			f.followVariable(n.Var)
		} else {
			f.followKey(n.Name)
		}
	case Call, New:
		f.followCall(n)
	}
}

func (f *Flow) followKey(key string) {
	if !f.keys[key] {
		f.keys[key] = true
		f.add(f.all.valuesByKey()[key]...)
	}
}

// valuesByKey returns all that is put into a property of each name.
func (all *Scripts) valuesByKey() map[string][]*Node {
	if all.byKey == nil {
		all.byKey = map[string][]*Node{}
		for _, s := range all.All {
			s.Tree.Walk(func(n *Node) bool {
				if n.Kind == Property {
					all.byKey[n.Name] = append(all.byKey[n.Name], n.Kids[1])
				} else if n.Kind == Member && n.Name != "innerHTML" && n.Name != "textContent" {
					if stored := n.stored(); stored != nil {
						all.byKey[n.Name] = append(all.byKey[n.Name], stored...)
					}
				}
				return true
			})
		}
	}
	return all.byKey
}

// stored returns what is put into n at this place: by "n = x", "n[i] = x" or "n.push(x)".
func (n *Node) stored() []*Node {
	switch p := n.Parent; {
	case n.Assigned() != nil:
		return p.Kids[1:]
	case n.Leads(Index):
		return p.stored()
	case n.Leads(Member) && p.Leads(Call) && slices.Contains([]string{"push", "unshift", "splice", "set", "add", "fill"}, p.Name):
		return p.Parent.Args()
	}
	return nil
}

func (f *Flow) followVariable(v *Variable) {
	if f.variables[v] {
		return
	}
	f.variables[v] = true
	if v.Decl != nil {
		f.followTarget(v.Decl)
	}
	for _, n := range v.Writes {
		f.followTarget(n)
	}
	for _, n := range v.Reads {
		f.add(n.stored()...)
	}
}

// followTarget finds what a name in a declaration, a pattern or a list of parameters is given.
func (f *Flow) followTarget(n *Node) {
	switch p := n.Parent; {
	case n.Kind == Function:
		f.add(n)
	case p.Kind == Property:
		f.followKey(p.Name)
	case p.Kind == Array || p.Kind == Spread:
		f.followTarget(p)
	case p.Kind == Function:
		f.followParameter(p, slices.Index(p.Kids, n))
	case p.Kind == ForEach:
		f.add(p.Kids[1])
	case p.Kind == Declarator && p.Parent.Leads(ForEach):
		f.add(p.Parent.Parent.Kids[1])
	case n.Leads(Assign, Declarator):
		if f.add(p.Kids[1]); p.Op == js.EqToken && p.Parent.Kind < Block {
			f.followTarget(p) // it may be a default value
		}
	}
}

func (f *Flow) followParameter(function *Node, i int) {
	owner, uses := function.Owner(), []*Node{function}
	if owner.Var != nil {
		uses = owner.Var.Reads
	} else if owner.Name != "" {
		uses = f.all.methodsCalled()[owner.Name]
	}
	for _, use := range uses {
		if use.Leads(Call, New) {
			f.add(use.Parent.Arg(i))
		} else if call := use.ArgumentOf(); call.Kind == Call && (i == 0 || call.Callee() == "reduce") {
			f.add(call.Receiver()) // a callback is given the items of a list
		}
	}
}

// methodsCalled returns the callees that are members, by their names.
func (all *Scripts) methodsCalled() map[string][]*Node {
	if all.methods == nil {
		all.methods = map[string][]*Node{}
		for _, s := range all.All {
			for i := range s.Tokens {
				if n := s.Tokens[i].node; n != nil && n.Kind == Member && n.Leads(Call) {
					all.methods[n.Name] = append(all.methods[n.Name], n)
				}
			}
		}
	}
	return all.methods
}

func (f *Flow) followCall(n *Node) {
	callee := n.Kids[0]
	switch {
	case callee.Var != nil && callee.Var.Defined() || callee.Kind == Function || callee.Kind == Index:
		f.add(callee)
	case n.Callee() == "map" || n.Callee() == "flatMap":
		f.add(n.Arg(0))
	case escapes(n):
	default:
		f.add(callee, n.Receiver())
		f.add(n.Args()...)
	}
}

// escapes reports whether a call takes the meaning out of "<".
func escapes(call *Node) bool {
	switch call.Callee() {
	case "replace", "replaceAll", "split":
		pattern := call.Arg(0)
		if pattern.Kind != String && pattern.Kind != Regexp {
			return false
		}
		text := pattern.Script.Tokens[pattern.From].Text
		return strings.Contains(text, "<") && !strings.Contains(text, "(?<") && !hasTag(text)
	case "encodeURIComponent", "escape", "highlight", "highlightAuto":
		return true
	}
	return false
}
