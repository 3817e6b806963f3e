package structure

import (
	"widgetlint/internal/engine"
	"widgetlint/rules"
)

// InvalidEnvelope flags a fence or a call that the host would drop.
var InvalidEnvelope = &engine.Rule{
	Rule: rules.Rule{
		ID:      "invalid-envelope",
		Concern: rules.Structure,
		Summary: "A `show-widget` fence or a tool call that the host would drop, or whose code is a JSX component",
		Reason:  "With JSON that does not parse, no code or a misspelt fence, the reader gets no widget, and the model no error.",
		Allows: "Mentions of the fence in a sentence. Markdown and JSON that carry no widget. " +
			"A call that is still being streamed. OpenClaw's reports, and its kinds other than HTML.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.SafeFix,
		Example: rules.Example{
			File: "reply.md",
			Bad:  "```show-widget\n" + `{"title": "sales", "widget_code": "<p class="lead">Sales</p>"}` + "\n```",
			Good: "```show-widget\n" + `{"title": "sales", "widget_code": "<p class=\"lead\">Sales</p>"}` + "\n```",
		},
		Streams: true,
	},
	Subject: engine.Envelopes,
	Check: func(p *engine.Pass) {
		d := p.Dropped
		if d.CutOff { // incomplete-widget reports it
			return
		}
		problem := engine.Problem{Span: d.Span, Message: d.Cause, Hint: d.Remedy}
		if !d.Example {
			problem.Fix, problem.Safe, problem.Standalone = d.Repairs, true, true
		}
		p.Report(problem)
	},
}
