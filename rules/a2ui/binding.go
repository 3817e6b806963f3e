package a2ui

import (
	"fmt"

	"widgetlint/internal/a2ui"
	"widgetlint/internal/engine"
	"widgetlint/rules"
	"widgetlint/spec"
)

// Binding flags a displayed path that has no data, and a path that is written as a plain string.
var Binding = &engine.Rule{
	Rule: rules.Rule{
		ID:      "a2ui-binding",
		Concern: rules.A2UI,
		Summary: "A displayed path that no data update or input provides, or a path written as a plain string",
		Reason: "The component shows nothing there, or shows the path in place of its value. " +
			"A relative path is looked up in the items of its template's list.",
		Allows: "Data that arrives in a later message, a path that an input writes, paths in actions and checks, " +
			"the template of an empty list, and a surface that the stream did not create. " +
			"Text such as `/etc/hosts` or `${HOME}`, if the surface has no such path.",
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
		for _, plain := range s.PlainPaths() {
			p.Report(pending(s, plain.Site, wordPlainPath(plain)))
		}
	}
}

func wordPlainPath(p a2ui.PlainPath) wording {
	verb, protocol := "passes", p.Site.Message.Protocol
	if p.Shown {
		verb = "shows"
	}
	what := fmt.Sprintf("%s %s the plain text %s, not the data that it names",
		engine.Quote(p.Component.ID), verb, engine.Quote(p.Text))
	switch {
	case p.Path != "":
		binding := bindingTo(p.Path, protocol)
		return wording{what + "; bind it as " + binding, "write " + binding + " in place of the literal"}
	case p.CanFormat:
		return wording{
			what + "; only formatString fills in ${…}",
			fmt.Sprintf(`write {%q: "formatString", "args": {"value": …}} with this string as the value`, protocol.CallKey),
		}
	}
	return wording{what + "; nothing in this catalog fills in ${…}", "put the whole text in the data model, and bind its path"}
}

func bindingTo(path string, protocol *spec.Protocol) string {
	return fmt.Sprintf("{%q: %s}", protocol.PathKey, engine.Quote(path))
}

func wordUnbound(u a2ui.Unbound) wording {
	remedy := "send updateDataModel with a value for it"
	if m := u.Site.Message; m.Protocol.Legacy {
		remedy = "send dataModelUpdate with a value for it"
	} else if m.Call {
		remedy = `give it a value under "data"`
	}
	verb, lack, hint := "shows", "no data update or input provides", remedy+", or bind a path that has one"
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
