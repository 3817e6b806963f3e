package script

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"

	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/rules"
)

// ScriptSyntax flags code that does not parse.
var ScriptSyntax = &engine.Rule{
	Rule: rules.Rule{
		ID:       "script-syntax",
		Concern:  rules.Script,
		Summary:  "A script or an event handler that does not parse",
		Reason:   "One syntax error and none of the script runs: the chart stays blank, the buttons dead.",
		Allows:   "Data blocks. A script that is cut off, which is `incomplete-widget`'s.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Example: rules.Example{
			Bad:  `<button onclick="sendPrompt('What's next?')">Next ↗</button>`,
			Good: `<button onclick="sendPrompt('What comes next?')">Next ↗</button>`,
		},
	},
	Advice: engine.Say("Keep apostrophes and line breaks out of quoted JavaScript strings, or escape them."),
	Check:  checkSyntax,
}

func checkSyntax(p *engine.Pass) {
	for _, s := range p.Scripts().All {
		fault := s.Syntax().Error
		if fault == nil || s.Handler == nil && slices.Contains(p.Doc.Open, s.Node) || p.Runs("malformed-markup") && quoteBroken(s) {
			continue
		}
		what := "the script"
		if s.Handler != nil {
			what = engine.Brief(s.Handler.Name)
		}
		reason, _, _ := strings.Cut(fault.Reason, "\n")
		p.Report(engine.Problem{
			Span: fault.Span, Message: what + " does not parse: " + engine.Clause(reason), Hint: syntaxHint(p, s, fault),
		})
	}
}

// quoteBroken reports whether a handler was cut short by a quote, which the markup has to answer for.
func quoteBroken(s *script.Script) bool {
	return s.Handler != nil && slices.ContainsFunc(s.Node.Attrs, func(a markup.Attr) bool {
		return strings.Contains(strings.Trim(a.Name, `"';,`), `"`) || len(a.Name) > 2 && strings.HasSuffix(a.Name, `"`)
	})
}

func syntaxHint(p *engine.Pass, s *script.Script, fault *script.SyntaxError) string {
	switch before := strings.TrimRight(p.Code[:fault.Span.Start], " "); {
	case strings.Contains(fault.Reason, `type="module"`):
		return `write <script type="module">, or move it into a function`
	case slices.ContainsFunc([]string{"**", "??", "||", "&&"},
		func(operator string) bool { return strings.HasPrefix(fault.Span.Of(p.Code), operator) }):
		return "put parentheses around what is on the left of this operator"
	case strings.Contains(fault.Reason, "already"):
		return "declare the name once, or rename one of the two"
	case strings.Contains(fault.Reason, "unterminated"):
		return `close it on the same line; inside a string write \n for a line break, \' for an apostrophe and <\/script> for that tag`
	case strings.HasSuffix(before, "'") || strings.HasSuffix(before, `"`):
		return `the quote before this ends a string early; write it as \' or \"`
	case fault.Span.End == s.Source.Whole().End && fault.Span.Len() == 0:
		return "close the bracket or brace that is still open"
	}
	return "look just before this place for a missing comma, bracket or operator"
}
