package a2ui

import (
	"fmt"

	"widgetlint/internal/engine"

	"widgetlint/internal/a2ui"
	"widgetlint/rules"
)

// Binding flags a displayed path that has no data.
var Binding = &engine.Rule{
	Rule: rules.Rule{
		ID:      "a2ui-binding",
		Concern: rules.A2UI,
		Summary: "A displayed path that no data update or input provides",
		Reason:  "The component shows nothing there. A relative path is looked up in the items of its template's list.",
		Allows: "Data that arrives in a later message, a path that an input writes, paths in actions and checks, " +
			"the template of an empty list, and a surface that the stream did not create.",
		Severity: rules.Warning,
		Impact:   rules.Broken,
		Example: example(
			[]string{update(`{"id": "root", "component": "Text", "text": {"path": "/nmae"}}`), nameData},
			[]string{update(`{"id": "root", "component": "Text", "text": {"path": "/name"}}`), nameData}),
		Streams: true,
	},
	Subject: engine.Messages,
	Check:   checkBindings,
}

const nameData = `"updateDataModel": {"surfaceId": "main", "path": "/name", "value": "Ada"}`

func checkBindings(p *engine.Pass) {
	for _, s := range p.Stream.Surfaces {
		for _, u := range s.Unbound() {
			p.Report(pending(s, u.Site, wordUnbound(u)))
		}
	}
}

func wordUnbound(u a2ui.Unbound) wording {
	verb, lack, hint := "shows", "no data update or input provides", "send updateDataModel with a value for it, or bind a path that has one"
	if u.Repeats {
		verb = "repeats over"
	}
	if u.List != "" {
		lack, hint = "no item of "+engine.Quote(u.List)+" has", "add it to the items, or bind a key that they have"
	}
	what := fmt.Sprintf("%s %s %s, which %s", engine.Quote(u.Component.ID), verb, engine.Quote(u.Path), lack)
	if u.Meant != "" {
		return wording{what + didYouMean(u.Meant), "write " + engine.Quote(u.Meant)}
	}
	return wording{what, hint}
}
