package a2ui

import (
	"fmt"

	"widgetlint/internal/a2ui"
	"widgetlint/internal/engine"
	"widgetlint/internal/input"
	"widgetlint/rules"
)

// Order flags a message that comes at the wrong time in the life of its surface.
var Order = &engine.Rule{
	Rule: rules.Rule{
		ID:      "a2ui-order",
		Concern: rules.A2UI,
		Summary: "Creating a surface that is live, or updating one that was deleted",
		Reason: "A renderer refuses the message. Updating a surface that the stream never created " +
			"is a warning, since an earlier reply may have created it.",
		Allows: "Creating a surface again after deleting it. " +
			"In v0.8, updates before `beginRendering`, and a second `beginRendering`.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Example:  example([]string{deletion, greeting}, []string{greeting, deletion}),
		Streams:  true,
	},
	Subject: engine.Messages,
	Check:   checkOrder,
}

const deletion = `"deleteSurface": {"surfaceId": "main"}`

var greeting = update(`{"id": "root", "component": "Text", "text": "Hello"}`)

func checkOrder(p *engine.Pass) {
	for _, d := range p.Stream.Disorders {
		problem, id := problemAt(d.Site, wording{}), engine.Quote(d.Message.SurfaceID)
		problem.Provisional = d.Provisional
		switch d.Kind {
		case a2ui.CreatedTwice:
			problem.Message = fmt.Sprintf("surface %s is created again while it is live", id)
			problem.Hint = "leave this message out, send deleteSurface before it, or use another surfaceId"
			problem.Related = mention(d.Earlier, "it was created here")
		case a2ui.AfterDeletion:
			problem.Message = fmt.Sprintf("%s comes after surface %s was deleted", d.Action, id)
			problem.Hint = "leave this message out, move it before the deletion, or send " + d.Message.CreationKind() + " again"
			problem.Related = mention(d.Earlier, "it was deleted here")
		case a2ui.NeverCreated:
			creation := d.Message.CreationKind()
			problem.Message, problem.WarnOnly = fmt.Sprintf("%s comes before any %s for surface %s", d.Action, creation, id), true
			problem.Hint = "send " + creation + " first, unless an earlier reply did"
			if d.Message.Protocol.Legacy && d.Action != input.DeleteSurface {
				w := wordUnrendered(d)
				problem.Message, problem.Hint = w.message, w.hint
			}
			if d.Meant != "" {
				problem.Message, problem.Hint = problem.Message+didYouMean(d.Meant), "write "+engine.Quote(d.Meant)+", or "+problem.Hint
			}
		}
		p.Report(problem)
	}
}
