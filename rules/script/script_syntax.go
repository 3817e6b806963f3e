package script

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"widgetlint/internal/engine"
	"widgetlint/internal/model"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/rules"
)

// ScriptSyntax flags code that does not parse.
var ScriptSyntax = &engine.Rule{
	Rule: rules.Rule{
		ID:      "script-syntax",
		Concern: rules.Script,
		Summary: "A script or an event handler that does not parse, also in built markup; " +
			"a name that two scripts declare, or that is the browser's own, such as `const top`",
		Reason:   "One syntax error and none of the script runs: the chart stays blank, the buttons dead.",
		Allows:   "Data blocks. A script that is cut off, which is `incomplete-widget`'s.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example: rules.Example{
			Bad:  `<button onclick="sendPrompt('What's next?')">Next ↗</button>`,
			Good: `<button onclick="sendPrompt('What comes next?')">Next ↗</button>`,
		},
	},
	Needs: model.Code,
	Advice: engine.Say("Keep apostrophes and line breaks out of quoted JavaScript strings, or escape them. " +
		"Never name a top-level variable top or location."),
	Check: checkSyntax,
}

func checkSyntax(p *engine.Pass) {
	for _, s := range p.Scripts().All {
		fault := s.Syntax().Error
		if fault == nil || s.Handler == nil && slices.Contains(p.Doc.Open, s.Node) || quoteBroken(s) {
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
	checkBuiltHandlers(p)
	checkGlobalDeclarations(p)
}

// checkGlobalDeclarations finds the declarations that a browser refuses, though each script parses by itself.
func checkGlobalDeclarations(p *engine.Pass) {
	for _, v := range p.Scripts().Variables {
		if !v.Global || v.Decl == nil {
			continue
		}
		name := engine.Brief(v.Name)
		if slices.Contains(fixedGlobals, v.Name) && v.Op != js.VarToken {
			p.Report(engine.Problem{
				Span: v.Decl.Span(), Message: "the browser's own " + name + " cannot be declared again, so none of the script runs",
				Hint: "rename it, to " + name + "Value for one",
			})
		}
		if i := slices.IndexFunc(v.Writes, func(n *script.Node) bool {
			op := n.DeclaredBy()
			return n.Script != v.Decl.Script && op != js.ErrorToken && (v.Lexical() || script.IsLexical(op))
		}); i >= 0 {
			p.ReportUnless(p.TemplateDoubt(), engine.Problem{ // a template may send only one of the two
				Span: v.Writes[i].Span(), Message: name + " is declared by an earlier script too, so none of this one runs",
				Hint:    "rename one of the two, or put this script's code in a block: { … }",
				Related: []engine.Mention{{Span: v.Decl.Span(), Message: "the first declaration"}},
			})
		}
	}
}

// fixedGlobals are the properties of a window that cannot be configured.
var fixedGlobals = []string{"top", "window", "document", "location", "undefined", "NaN", "Infinity"}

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
