package script

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// What the code around a token says about when it runs.

// InFunction reports whether token i is in the body of a function, a method or a class.
func (s *Script) InFunction(i int) bool { return s.inFunction(i, false) }

// Deferred reports whether token i waits for a call: it is in a function that is not invoked on the spot.
func (s *Script) Deferred(i int) bool { return s.inFunction(i, true) }

func (s *Script) inFunction(i int, skipInvoked bool) bool {
	for ; i >= 0; i = s.Parent(i) {
		around := s.Parent(i)
		invoked := s.Reads(around, "(") && s.Reads(s.Pair(around)+1, "(") && !s.At(around-1).Name()
		if (s.afterArrow(i) || s.opensBody(i)) && !(invoked && skipInvoked) {
			return true
		}
	}
	return false
}

// afterArrow reports whether an arrow comes before token i in its expression.
func (s *Script) afterArrow(i int) bool {
	const reach = 256 // an expression body is never longer
	end := s.Tokens[i].exprEnd
	for j, steps := i-1, 0; j > s.Parent(i) && steps < reach; j, steps = j-1, steps+1 {
		if j = min(j, s.Pair(j)); s.Tokens[j].exprEnd != end {
			return false
		}
		if s.Tokens[j].Type == js.ArrowToken {
			return true
		}
	}
	return false
}

func (s *Script) opensBody(i int) bool {
	if s.Tokens[i].Type != js.OpenBraceToken || i == 0 {
		return false
	}
	if s.Reads(i-1, ")") {
		switch s.At(s.Pair(i-1) - 1).Type {
		case js.IfToken, js.ForToken, js.WhileToken, js.SwitchToken, js.CatchToken, js.WithToken, js.AwaitToken:
			return false
		}
		return true
	}
	return s.Reads(i-1, "class") || s.Reads(i-2, "class") || s.Reads(i-2, "extends")
}

// InTry reports whether token i is inside a try block.
func (s *Script) InTry(i int) bool {
	for i = s.Parent(i); i >= 0; i = s.Parent(i) {
		if s.At(i-1).Type == js.TryToken {
			return true
		}
	}
	return false
}

// Probes reports whether the global at token i is only tested for: "typeof x", "window.x &&", "if (window.x)", "window.x?.()".
func (s *Script) Probes(i int) bool {
	start := i
	if s.IsMember(i) {
		start -= 2
	}
	if s.At(start-1).Type == js.TypeofToken {
		return true
	}
	switch s.At(i + 1).Type {
	case js.AndToken, js.OrToken, js.NullishToken, js.QuestionToken, js.OptChainToken, js.CloseParenToken, js.NotEqToken, js.NotEqEqToken:
		return start != i
	}
	return false
}

// Constructs returns each "new NAME(…)".
func (all *Scripts) Constructs(name string) (calls []Call) {
	for s, i := range all.Names(name) {
		if (s.Reads(i-1, "new") || s.Reads(i-3, "new", "window", ".")) && s.Reads(i+1, "(") {
			calls = append(calls, Call{s, i, s.Arguments(i)})
		}
	}
	return calls
}

// Call is a call of a constructor.
type Call struct {
	*Script
	Name int // the token of the constructor's name
	Args []Range
}

// IsOption reports whether the key at token i belongs to a library's options or to a
// style, and not to data that only looks like one. It goes by what the objects around it are given to.
func (s *Script) IsOption(i int) bool {
	for open := s.Parent(i); s.Reads(open, "{") || s.Reads(open, "["); open = s.Parent(open) {
		switch callee := s.Callee(open); {
		case slices.Contains([]string{"setOption", "setOptions", "updateOptions", "newPlot", "chart", "plot", "init", "initialize",
			"assign", "animate", "css"}, callee),
			callee != "" && s.Reads(s.Parent(open)-2, "new"):
			return true
		}
		owner := strings.ToLower(s.Owner(open))
		if slices.ContainsFunc(optionWords, func(word string) bool { return strings.Contains(owner, word) }) {
			return true
		}
	}
	return false
}

var optionWords = []string{
	"style", "opt", "config", "cfg", "layout", "theme", "font", "label", "title", "axis", "tooltip", "legend", "series",
	"dataset", "emphasis",
}
