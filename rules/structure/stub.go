package structure

import (
	"slices"
	"sort"
	"strings"

	"widgetlint/internal/base/phrase"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/model/script"
)

// standsForLogic reports whether a comment takes the place of code that was not written.
// It is the only trace of what is missing, so no fix may delete it.
func standsForLogic(p *engine.Pass, comment span.Span) bool {
	if saysCodeIsMissing(comment.Of(p.Code)) {
		return true
	}
	all := p.Scripts().All
	i := sort.Search(len(all), func(i int) bool { return all[i].Source.Whole().End >= comment.End })
	if i == len(all) || !all[i].Source.Whole().Contains(comment) {
		return false
	}
	s := all[i]
	if len(s.Tokens) == 0 {
		return isStub(p, s, nil, comment)
	}
	next := sort.Search(len(s.Tokens), func(i int) bool { return s.Span(script.One(i)).Start >= comment.End })
	function := emptyFunctionAt(s, next)
	return function != nil && isStub(p, s, function, function.Last().Span())
}

// checkStubs reports the handlers and functions that hold only a comment in the place of their logic.
func checkStubs(p *engine.Pass) {
	report := func(at span.Span) {
		p.Report(engine.Problem{
			Span: at, Message: "a comment stands in the place of this code, so nothing happens when it runs",
			Hint: "write the code in full: a widget has nothing from an earlier version",
		})
	}
	for _, s := range p.Scripts().All {
		if len(s.Comments) == 0 {
			continue
		}
		if whole := s.Source.Whole(); len(s.Tokens) == 0 && isStub(p, s, nil, whole) {
			report(s.Source.Span(s.Comments[0].Start, s.Comments[0].End))
		}
		for i := range s.Tokens {
			if f := emptyFunctionAt(s, i); f != nil && !p.Scripts().Unused(f.Last()) && isStub(p, s, f, f.Last().Span()) {
				report(f.Span())
			}
		}
	}
}

// emptyFunctionAt returns the function without statements whose body a token closes, or nil.
func emptyFunctionAt(s *script.Script, closer int) *script.Node {
	if s.At(closer).Text != "}" || s.At(closer-1).Text != "{" || s.Tree == nil {
		return nil
	}
	for n := s.Tree; ; {
		i := sort.Search(len(n.Kids), func(i int) bool { return n.Kids[i].To > closer })
		if i == len(n.Kids) || n.Kids[i].From > closer {
			return nil
		}
		if kid := n.Kids[i]; n.Kind == script.Function && kid.Kind == script.Block && kid.From == closer-1 {
			return n
		}
		n = n.Kids[i]
	}
}

// isStub judges a body that has no code: a function's, or all of a script if function is nil.
// One that a control runs is a stub unless its comment says that it is meant to do nothing.
func isStub(p *engine.Pass, s *script.Script, function *script.Node, body span.Span) bool {
	text := body.Of(p.Code)
	switch {
	case !strings.Contains(text, "//") && !strings.Contains(text, "/*"), deliberate.In(text) && !saysCodeIsMissing(text):
		return false
	case function == nil && s.Handler != nil:
		return saysCodeIsMissing(text) || isControlEvent(s.Handler.Name)
	case function == nil:
		return saysCodeIsMissing(text)
	case function.ArgumentOf().Callee() == "catch":
		return false
	}
	name := function.Owner().Var
	if name != nil && name.Value() != function { // it is a default, which other code replaces
		return false
	}
	return saysCodeIsMissing(text) || runsOnControl(function) || name != nil && slices.ContainsFunc(name.Reads, runsOnControl)
}

// runsOnControl reports whether n is all that an event of a control runs.
func runsOnControl(n *script.Node) bool {
	if n.Script.Handler != nil {
		return n.Leads(script.Call) && len(n.Script.Tree.Kids) == 1 && isControlEvent(n.Script.Handler.Name)
	}
	if call := n.ArgumentOf(); call.Callee() == "addEventListener" {
		event, _ := call.Arg(0).Literal()
		return isControlEvent("on" + event)
	}
	return isControlEvent(n.Owner().Name)
}

func isControlEvent(handler string) bool {
	return slices.Contains([]string{"onclick", "oninput", "onchange", "onsubmit"}, strings.ToLower(handler))
}

// The phrases by which a comment says that there is to be no code, and that code was left out.
var (
	deliberate = phrase.New(
		"ignore", "ignored", "noop", "nothing", "intentional", "intentionally", "deliberately", "on purpose", "empty",
		"unused", "no", "not needed", "not used", "handled", "handles", "automatically", "disabled", "read-only", "readonly",
		"optional", "static", "decorative", "ios", "safari",
	)
	omission = phrase.New(
		"todo", "for brevity", "not implemented", "to be implemented", "implement this", "implement later",
		"code here", "logic here", "implementation here", "code goes here", "logic goes here", "implementation goes here",
		"would go here", "code omitted", "logic omitted", "code unchanged", "logic unchanged", "remains unchanged",
		"rest of the code", "rest of code", "rest of the logic", "rest of the script", "rest of the function",
		"rest of the implementation", "existing code", "same as before", "previous version", "last version",
	)
)

// saysCodeIsMissing reports whether a comment starts with an ellipsis, or says that it stands for code.
func saysCodeIsMissing(comment string) bool {
	text := strings.TrimLeft(comment, "{<!-/*([ \t\r\n")
	return strings.HasPrefix(text, "...") || strings.HasPrefix(text, "…") || omission.In(text)
}
