package eval

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"widgetlint/internal/model/script"
)

// An exact run follows loops to their end, but the longest only trace a curve or a mesh, and nothing on the page depends on them.

// skipsRest reports whether the remaining rounds of a loop can change nothing that is seen outside it.
func (p *pass) skipsRest(loop *script.Node) bool {
	inert := !p.activeLoops[loop]
	loop.Walk(func(n *script.Node) bool {
		inert = inert && p.isInert(n, loop)
		return inert
	})
	if inert {
		p.steps -= (loop.To - loop.From) / 4 // for the walk
	} else {
		p.activeLoops[loop] = true
	}
	return inert
}

func (p *pass) isInert(n, loop *script.Node) bool {
	if v := n.Var; v != nil {
		written := v.Decl == n || len(v.Writes) > mostItems || slices.Contains(v.Writes, n)
		return (!written || isOnlyReadIn(v, loop)) && !p.variable(n).mayReachPage()
	}
	leavesContext := n.Name == "canvas" || n.Kind == script.Index
	return n.Kind != script.Function && n.Kind != script.Jump && n.Op != js.ThisToken && !leavesContext
}

func isOnlyReadIn(v *script.Variable, loop *script.Node) bool {
	inside := func(n *script.Node) bool { return n.Script == loop.Script && loop.From <= n.From && n.To <= loop.To }
	return len(v.Reads) == 0 || inside(v.Reads[0]) && inside(v.Reads[len(v.Reads)-1])
}

// mayReachPage reports whether code can come by an element, or change what other code reads, through v.
func (v value) mayReachPage() bool {
	if v.kind == native {
		root, _, _ := strings.Cut(v.name(), ".")
		return root == "document" || root == "event" || root == "d3" || root == "Chart"
	}
	return v.kind > native && v.name() != "context"
}
