package script

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// Constant is a text that an expression is sure to be at some time.
type Constant struct {
	Text string
	At   *Node   // the literal that spells it, or its varying part
	Via  []*Node // the calls that passed it down, innermost first
}

// mostConstants bounds the values of one expression.
const mostConstants = 64

// Constants returns texts that n takes: through variables, the arguments of calls and the rows of literal tables.
// It leaves out a value if a condition on it may keep it from getting here.
func (n *Node) Constants() []Constant {
	work := 16 * mostConstants
	return n.constants(&work, nil)
}

// constants reads n or, with keys, the property of n that they lead to.
func (n *Node) constants(work *int, keys []string) (all []Constant) {
	if *work--; *work < 0 {
		return nil
	}
	switch n = n.Resolve(); {
	case n.Kind == Member:
		return n.Kids[0].constants(work, append([]string{n.Name}, keys...))
	case n.Kind == Ident && n.Var.Decl != nil && len(n.Var.Writes) == 0 && !n.conditionOnItself():
		return n.Var.Decl.given(work, keys)
	case len(keys) > 0:
		if value, _ := n.own(keys[0]); value != nil {
			return value.constants(work, keys[1:])
		}
	case n.FilledIn():
	case n.Kind == String || n.Kind == Number && n.Op == js.IntegerToken:
		return []Constant{{Text: n.Script.Content(n.From).Value, At: n}}
	case n.Kind == Template || n.Kind == Sum && slices.ContainsFunc(n.Kids[:2], func(kid *Node) bool { return kid.Kind == String }):
		all = []Constant{{At: n}}
		for _, kid := range n.Kids {
			all = joinConstants(all, kid.constants(work, nil))
		}
	}
	return all
}

// joinConstants gives up if both sides vary, since it cannot tell which values go together.
func joinConstants(left, right []Constant) (all []Constant) {
	if len(left) > 1 && len(right) > 1 {
		return nil
	}
	for _, l := range left {
		for _, r := range right {
			both := l
			if r.Via != nil || len(right) > 1 {
				both = r
			}
			both.Text = l.Text + r.Text
			all = append(all, both)
		}
	}
	return all
}

// given returns the constants that a parameter or a loop's variable is given.
func (n *Node) given(work *int, keys []string) (all []Constant) {
	var list *Node
	switch p := n.Parent; {
	case p.Kind == Declarator && p.Parent.Leads(ForEach) && p.Parent.Parent.Op == js.OfToken:
		list = p.Parent.Parent.Kids[1]
	case p.Kind != Function || n.Kind != Ident:
	case p.Kids[0] == n && (p.ArgumentOf().Callee() == "forEach" || p.ArgumentOf().Callee() == "map"):
		list = p.Parent.Receiver()
	default:
		for _, call := range p.Callers() {
			for _, c := range call.Arg(slices.Index(p.Kids, n)).constants(work, keys) {
				c.Via = append([]*Node{call}, c.Via...)
				all = append(all, c)
			}
			if *work < 0 {
				break
			}
		}
	}
	if list != nil && list.Resolve().Kind == Array {
		for _, item := range list.Resolve().Kids {
			all = append(all, item.constants(work, keys)...)
		}
	}
	return all
}

// conditionOnItself reports whether a condition that reads n's variable decides if n is reached.
func (n *Node) conditionOnItself() bool {
	reads := n.Var.Reads
	return len(reads) > mostConstants || slices.ContainsFunc(reads, func(read *Node) bool {
		for m := read; m.Parent != nil && m.Kind != Function; m = m.Parent {
			if p := m.Parent; m.Leads(If, Conditional, Logical, Switch) && read.From < n.From && (n.From < p.To || p.MayLeave()) {
				return true
			}
		}
		return false
	})
}

// ElementID returns the id that n names, or that of the element or the canvas context that it looks up. It is "" if not known.
func (n *Node) ElementID() string {
	if n = n.Resolve(); n.Callee() == "getContext" {
		n = n.Receiver().Resolve()
	}
	argument, _ := n.Arg(0).Resolve().Literal()
	switch id, _ := n.Literal(); {
	case n.Kind == Ident && !n.Var.Defined():
		return n.Name
	case n.Kind == Call && n.Callee() == "getElementById":
		return argument
	case n.Kind == Call && n.Callee() == "querySelector" && strings.HasPrefix(argument, "#"):
		return argument[1:]
	default:
		return id
	}
}
