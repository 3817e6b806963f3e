package color

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

// UnknownVariable flags a variable that nothing defines.
var UnknownVariable = &engine.Rule{
	Rule: rules.Rule{
		ID:      "unknown-variable",
		Concern: rules.Color,
		Summary: "A `var(--x)` without a fallback that neither the host, the widget nor a script defines, " +
			"one of MCP Apps in a document that never applies them, or a host's bare colour channels used as a colour",
		Reason: "The whole declaration is void: the background goes transparent, the border vanishes, the shape turns black.",
		Allows: "A variable with a fallback, or in `@keyframes` that nothing plays. Under the generic host, the names of every built-in host; " +
			"one of Open WebUI's that may be a typo of a common name is only a warning.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.EitherFix,
		Example: rules.Example{
			Bad:  `<div style="background:var(--color-bg-secondary)">Sales</div>`,
			Good: `<div style="background:var(--color-background-secondary)">Sales</div>`,
		},
	},
	Advice: func(s engine.Setup) string {
		if s.Host.Foreground().Name == "" {
			return "Use only variables that you define, and currentColor for the text's colour."
		}
		if s.Host.OptionalVariables {
			return "Use only the variables listed below, or define your own. They exist once your script applies the host's " +
				"(applyHostStyleVariables), so give each a fallback: " + s.Host.Foreground().Var() + "."
		}
		return "Use only the variables listed below, or define your own."
	},
	Check: checkVariables,
}

func checkVariables(p *engine.Pass) {
	const mostGuesses = 100
	defined, guesses := variablesInJSX(p), map[query]guess{}
	var idle map[frameKey]bool // on first use
	isIdle := func(d style.Declaration) bool {
		if idle == nil {
			idle = idleFrames(p)
		}
		return idle[frameKey{d.Property, d.Start, d.End}]
	}
	for _, d := range p.Styles().WithFunctions {
		if !d.HasVar || !d.Written() || d.Block.Origin == style.Canvas {
			continue
		}
		checkBareChannels(p, d)
		calculationEnd := 0
		css.Walk(d.Values, func(v *css.Value) bool {
			if v.IsFunction("calc") || v.IsFunction("min") || v.IsFunction("max") || v.IsFunction("clamp") {
				calculationEnd = max(calculationEnd, v.End)
			}
			name, _, hasFallback := style.Unwrapped(v).Var()
			if name == "" {
				return true
			}
			if _, seen := defined[name]; !seen {
				defined[name] = p.Styles().Defined(name) || script.HasHole(name) || setByComputedName(p, name)
			}
			unapplied := p.Host.Unapplied && p.Host.Defines(name) && p.Styles().Definitions(name) == nil && !setByComputedName(p, name)
			switch {
			case defined[name] && !unapplied:
				if !hasFallback {
					checkAssumedHost(p, d, v, name)
				}
				return false // the fallback of a defined variable is never read
			case hasFallback:
				return true
			case d.Block.Keyframe && isIdle(d):
				return false
			case unapplied:
				reportUnapplied(p, d, v, name)
				return false
			}
			q := query{name: name} // for a number
			if v.Start >= calculationEnd {
				q = queryFor(p, d, name)
			}
			g, seen := guesses[q]
			if !seen && len(guesses) < mostGuesses {
				g = guessVariable(p, q)
				guesses[q] = g
			}
			problem := engine.Problem{
				Span: d.SpanOf(v), Message: engine.Brief(name) + " is not defined, so the declaration is void",
				Hint: "define it, or write the value itself", Cosmetic: isCosmetic(d),
			}
			if g.value != "" {
				problem.Hint, problem.Fix, problem.Safe = "write "+engine.Clause(g.value), edit.Value(d, v, g.value), g.unmistakable
			}
			p.Report(problem)
			return false
		})
	}
}

// isCosmetic reports whether a widget is still whole without a declaration.
func isCosmetic(d style.Declaration) bool {
	return slices.Contains([]string{"border-radius", "font-family", "box-shadow", "transition", "letter-spacing", "line-height"}, d.Property)
}

// frameKey identifies a declaration in a @keyframes rule by its place in its stylesheet.
type frameKey struct {
	property   string
	start, end int
}

// idleFrames returns the declarations of the @keyframes rules that no animation and no script names.
func idleFrames(p *engine.Pass) map[frameKey]bool {
	frames := p.Styles().Keyframes()
	for _, d := range p.Styles().All {
		if d.Custom() || strings.HasPrefix(d.Property, "animation") {
			css.Walk(d.Values, func(v *css.Value) bool {
				delete(frames, v.Text)
				return true
			})
		}
	}
	idle := map[frameKey]bool{}
	for name, declarations := range frames {
		if !p.Scripts().Mentions(name) {
			for _, d := range declarations {
				idle[frameKey{d.Property, d.Start, d.End}] = true
			}
		}
	}
	return idle
}

// setByComputedName reports whether a script may define the variable through a name that it works out.
func setByComputedName(p *engine.Pass, name string) bool {
	for s, i := range p.Scripts().Names("setProperty") {
		if args := s.Arguments(i); len(args) > 0 {
			start, _, computed := strings.Cut(s.Texts(args[0])[0].Value, script.Hole)
			if computed && strings.HasPrefix(name, start) && (start != "" || p.Scripts().Mentions(name)) {
				return true
			}
		}
	}
	return false
}

// variablesInJSX returns the variables that are quoted in scripts which Babel compiles, and which are therefore not read.
func variablesInJSX(p *engine.Pass) map[string]bool {
	found := map[string]bool{}
	for _, n := range p.Doc.ByName("script") {
		if kind := n.Get("type"); kind != "text/babel" && kind != "text/jsx" {
			continue
		}
		for piece := range strings.FieldsFuncSeq(n.Code().Value, func(r rune) bool { return r == '"' || r == '\'' }) {
			if strings.HasPrefix(piece, "--") {
				found[piece] = true
			}
		}
	}
	return found
}
