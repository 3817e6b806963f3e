package script

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// AtLoad visits the names that a script is sure to use as it loads, in that order. It follows calls into the widget's
// functions, and leaves out whatever a condition guards. A name is early if its let, const or class has not run yet.
func (s *Script) AtLoad(use func(name *Node, early bool)) {
	w := loadWalk{script: s, use: use, done: map[*Node]bool{}}
	w.visit(s.Tree)
}

type loadWalk struct {
	script  *Script
	use     func(*Node, bool)
	done    map[*Node]bool // declared names, and functions that have been entered
	running []*Node
}

func (w *loadWalk) isEarly(n *Node) bool {
	v := n.Var
	return n.Kind == Ident && v.Lexical() && v.Decl.Script == w.script && !w.done[v.Decl] &&
		(v.Function == nil || slices.Contains(w.running, v.Function))
}

func (w *loadWalk) declare(declarator *Node) {
	declarator.Kids[0].eachTarget(func(name *Node) { w.done[name] = true })
}

// visit reports whether the code after n is sure to run too.
func (w *loadWalk) visit(n *Node) bool {
	switch n.Kind {
	case Function, Class:
		return true
	case Ident, Member:
		if n.Kind == Member && !w.visit(n.Kids[0]) {
			return false
		}
		if n.Var != nil {
			w.use(n, w.isEarly(n))
		}
		return true
	case Declarator:
		goesOn := w.visit(n.Kids[1])
		w.declare(n)
		return goesOn
	case If, Conditional, Logical, Switch, Try:
		return (n.Kind == Try || w.visit(n.Kids[0])) && !n.MayLeave()
	case Loop:
		return w.visit(n.Kids[0]) && w.visit(n.Kids[1]) && !n.MayLeave()
	case ForEach:
		if w.visit(n.Kids[1]) && hasItems(n.Kids[1]) && n.Kids[0].Kind == Declaration {
			w.declare(n.Kids[0].Kids[0])
			w.visit(n.Last())
		}
		return !n.MayLeave()
	}
	for _, kid := range n.Kids {
		if !w.visit(kid) || n.Optional {
			return n.Optional
		}
	}
	if n.Kind == Call {
		if w.enter(n.Kids[0]); (n.Callee() == "forEach" || n.Callee() == "map") && hasItems(n.Receiver()) {
			w.enter(n.Arg(0))
		}
	}
	return n.Kind != Jump && n.Op != js.AwaitToken && n.Op != js.YieldToken
}

func hasItems(list *Node) bool {
	list = list.Resolve()
	return list.Kind == Array && len(list.Kids) > 0
}

func (w *loadWalk) enter(callee *Node) {
	if f := callee.Resolve(); f.Kind == Function && !w.done[f] && len(w.running) < maxNesting && !f.isGenerator() {
		w.done[f], w.running = true, append(w.running, f)
		w.visit(f.Last())
		w.running = w.running[:len(w.running)-1]
	}
}

func (n *Node) isGenerator() bool { return n.Async && n.token().Type != js.AsyncToken }

// Unused reports whether n is in a function that nothing calls or names.
func (all *Scripts) Unused(n *Node) bool {
	for f := n.Function(); f != nil; f = f.Function() {
		if v := f.Owner().Var; v != nil && len(v.Reads) == 0 && !all.Mentions(v.Name) {
			return true
		}
	}
	return false
}

// MayLeave reports whether a statement can end or pause the function that it is in.
func (n *Node) MayLeave() (found bool) {
	loops := n.Kind == Loop || n.Kind == ForEach || n.Kind == Switch
	n.Walk(func(m *Node) bool {
		stays := loops && (m.Op == js.BreakToken || m.Op == js.ContinueToken)
		found = found || m.Kind == Jump && !stays || m.Op == js.AwaitToken
		return !found && m.Kind != Function
	})
	return found
}

// isOption reports whether a property belongs to a library's options or to a
// style, and not to data that only looks like one. It goes by what the objects around it are given to.
func (n *Node) isOption() bool {
	for n = n.Parent; n != nil && n.Kind < Block && n.Kind != Function; n = n.Parent {
		if n.Kind != Object && n.Kind != Array {
			continue
		}
		call, owner := n.ArgumentOf(), strings.ToLower(n.Owner().Name)
		if call.Kind == New || slices.Contains(optionTakers, call.Callee()) ||
			slices.ContainsFunc(optionWords, func(word string) bool { return strings.Contains(owner, word) }) {
			return true
		} else if call.Kind == Call {
			return false
		}
	}
	return false
}

var (
	optionTakers = []string{
		"setOption", "setOptions", "updateOptions", "newPlot", "chart", "plot", "init", "initialize", "assign", "animate", "css",
	}
	optionWords = []string{
		"style", "opt", "config", "cfg", "layout", "theme", "font", "label", "title", "axis", "tooltip", "legend", "series",
		"dataset", "emphasis",
	}
)
