package script

import (
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model"
	"widgetlint/internal/model/mermaid"
	"widgetlint/rules"
)

func mermaidWidget(statement string) string {
	return "<pre class=\"mermaid\">\nflowchart LR\n  " + statement + "\n</pre>\n" +
		`<script src="https://cdn.jsdelivr.net/npm/mermaid@11/dist/mermaid.min.js"></script>`
}

// MermaidSyntax flags the commonest reasons for which Mermaid refuses a diagram.
var MermaidSyntax = &engine.Rule{
	Rule: rules.Rule{
		ID:      "mermaid-syntax",
		Concern: rules.Script,
		Summary: "In a widget's Mermaid: brackets, braces, quotes or a leading slash in an unquoted label; `end` as an id; " +
			"a semicolon in a message",
		Reason:   "Mermaid draws its error picture in the place of the whole diagram.",
		Allows:   "All that Mermaid's own parser accepts. The rest of its syntax is checked only with `--browser`, by `script-error`.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.SafeFix,
		Example:  rules.Example{Bad: mermaidWidget("A[Weigh (in grams)] --> B[Mix]"), Good: mermaidWidget(`A["Weigh (in grams)"] --> B[Mix]`)},
	},
	Advice: engine.Say(`In Mermaid, quote every label that has punctuation: A["f(x)"].`),
	Check:  checkMermaid,
}

func checkMermaid(p *engine.Pass) {
	if !p.UsesMermaid() {
		return
	}
	p.Skip("of Mermaid's syntax, only the commonest faults are checked without a browser")
	for _, source := range p.MermaidSources() {
		for _, fault := range mermaid.Check(source.Value) {
			problem := describeMermaidFault(fault, source.Value)
			problem.Span, problem.Fix, problem.Safe = source.Span(fault.Span.Start, fault.Span.End), mermaidEdits(fault, source), true
			p.ReportUnless(p.TemplateDoubt(), problem)
		}
	}
}

func describeMermaidFault(fault mermaid.Fault, diagram string) engine.Problem {
	text := fault.Span.Of(diagram)
	switch fault.Kind {
	case mermaid.EndAsID:
		return engine.Problem{
			Message: `Mermaid takes the id "end" for the end of a subgraph, and draws no diagram`,
			Hint:    "give the node another id, as in end_node[end]",
		}
	case mermaid.Semicolon:
		return engine.Problem{
			Message: `Mermaid ends the statement at the ";" in ` + engine.Quote(text) + ", and draws no diagram",
			Hint:    "write the semicolon as #59;",
		}
	}
	problem := engine.Problem{
		Message: "Mermaid stops at the " + fault.Sign + " in the label " + engine.Quote(text) + ", and draws no diagram",
		Hint:    `put the whole label in double quotes, as in A["f(x)"]`,
	}
	if strings.Contains(text, `"`) {
		problem.Hint += ", and write each quote inside it as #quot;"
	}
	if fault.Fix == nil {
		problem.Hint = "close the label with the sign that matches its opening one, and " + problem.Hint
	}
	return problem
}

// mermaidEdits returns a fault's fix in the terms of the widget, or nil.
func mermaidEdits(fault mermaid.Fault, source model.MermaidSource) (edits edit.Edits) {
	if source.Quote == "" {
		return nil
	}
	for _, e := range fault.Fix {
		at := source.Span(e.Span.Start, e.Span.End)
		if e.Span.Len() == 0 { // an insertion follows the sign before it, however that is written
			at.End = source.Span(e.Span.Start-1, e.Span.Start).End
			at.Start = at.End
		}
		edits = append(edits, edit.Replace(at, strings.ReplaceAll(e.Text, `"`, source.Quote))...)
	}
	return edits
}
