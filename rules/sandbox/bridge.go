package sandbox

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/script"
	"widgetlint/spec"
)

// checkBridge finds the functions of other hosts.
func checkBridge(p *engine.Pass) {
	hint := "remove it; this host defines no such function"
	if call := p.Sandbox.SendCall("text"); call != "" {
		hint = "this host has " + engine.List(p.Sandbox.Globals(), "and") + "; to send a message, call " + call
	}
	own := p.Sandbox.Globals()
	// The widget's own function of this host's name may wrap the very call that would be renamed.
	wraps := slices.ContainsFunc(p.Scripts().Variables, func(v *script.Variable) bool { return slices.Contains(own, v.Name) && v.Defined() })
	for _, global := range spec.AnyHost().Sandbox.Globals() {
		if slices.Contains(own, global) {
			continue
		}
		probed := map[*script.Script]bool{}
		for s, i := range p.Scripts().Globals(global) {
			if probed[s] = probed[s] || s.Probes(i); !probed[s] && !s.InTry(i) {
				problem := engine.Problem{
					Span: s.Span(script.One(i)), Message: global + " is another host's, and is not defined here", Hint: hint,
					Provisional: true, // a later script may define it
				}
				if !wraps {
					problem.Fix = sendHere(p, s, i)
				}
				p.Report(problem)
			}
		}
	}
}

// sendHere turns a call that sends a text on another host into this host's. It is nil for any other use of the name at token i.
func sendHere(p *engine.Pass, s *script.Script, i int) edit.Edits {
	args := s.Arguments(i)
	before, after, known := strings.Cut(p.Sandbox.SendCall(script.Hole), script.Hole)
	if !known || len(args) != 1 || !s.Reads(i+1, "(") || !sendsText(s.At(i).Text) {
		return nil
	}
	opening, closing := script.Range{From: i, To: i + 2}, script.Range{From: args[0].To, To: s.Pair(i+1) + 1}
	return edit.All(edit.Replace(s.Span(opening), before), edit.Replace(s.Span(closing), after))
}

// sendsText reports whether some built-in host sends a plain text to the chat with a function.
func sendsText(function string) bool {
	return slices.ContainsFunc(spec.HostNames(), func(name string) bool {
		h, _ := spec.LoadHost(name) // it is embedded
		return h.Sandbox.SendCall("") == function+"()"
	})
}
