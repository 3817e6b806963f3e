package structure

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/script"
)

// checkLateWrites reports markup that is written once the parser has finished. It is a part of malformed-markup.
func checkLateWrites(p *engine.Pass) {
	for call := range p.Scripts().Calls("write", "writeln") {
		target := call.Receiver()
		own := target.Kind == script.Ident || target.Path("window", "document") // and not a frame's or a new window's
		if own && target.Name == "document" && (target.Var == nil || target.Var.Decl == nil) && runsLate(call, map[*script.Node]bool{}) {
			p.Report(engine.Problem{
				Span:    call.Kids[0].Span(),
				Message: "document." + call.Callee() + " runs after the page has loaded, so its markup replaces the whole widget",
				Hint:    "add an empty element for the result, and set its innerHTML or textContent",
			})
		}
	}
}

// runsLate reports whether an event or a timer leads to n. seen has the functions that have been followed.
func runsLate(n *script.Node, seen map[*script.Node]bool) bool {
	const mostFollowed = 64 // the bound keeps the work linear
	f := n.Function()
	if f == nil {
		return n.Script.Handler != nil
	} else if seen[f] || len(seen) == mostFollowed {
		return false
	}
	seen[f] = true
	uses := []*script.Node{f}
	if v := f.Owner().Var; v != nil {
		uses = append(uses, v.Reads[:min(len(v.Reads), mostFollowed)]...)
	}
	return slices.ContainsFunc(uses, func(use *script.Node) bool {
		switch use.ArgumentOf().Callee() {
		case "addEventListener", "setTimeout", "setInterval", "requestAnimationFrame":
			return true
		}
		owner := use.Owner()
		called := use.Leads(script.Call) || use.ArgumentOf().Kind == script.Call
		return owner.Kind == script.Member && strings.HasPrefix(owner.Name, "on") || called && runsLate(use, seen)
	})
}
