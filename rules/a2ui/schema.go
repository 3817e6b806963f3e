package a2ui

import (
	"fmt"
	"slices"

	"widgetlint/internal/engine"

	"widgetlint/internal/a2ui"
	"widgetlint/internal/a2ui/schema"
	"widgetlint/internal/input/jsontree"
	"widgetlint/rules"
)

// Schema flags what the protocol or a catalog rejects.
var Schema = &engine.Rule{
	Rule: rules.Rule{
		ID:      "a2ui-schema",
		Concern: rules.A2UI,
		Summary: "A message, component, property or function call that the protocol or the catalog rejects",
		Reason: "A renderer refuses the message or leaves the component out. " +
			"That includes an unknown catalog or version, and broken JSON, where a trailing comma has a fix.",
		Allows:   "What a renderer sends back, and JSON that is not A2UI.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.SafeFix,
		Example: example(
			[]string{update(`{"id": "root", "component": "Txet", "text": "Hello"}`)},
			[]string{update(`{"id": "root", "component": "Text", "text": "Hello"}`)}),
		Streams: true,
	},
	Subject: engine.Messages,
	Check:   checkSchema,
}

func checkSchema(p *engine.Pass) {
	for i := range p.Stream.Rejections {
		r := &p.Stream.Rejections[i]
		problem := problemAt(r.Site, wordRejection(r))
		if r.Kind == a2ui.BrokenJSON {
			problem.Fix, problem.Safe = r.Message.Repairs, true
		}
		p.Report(problem)
	}
	for _, s := range p.Stream.Surfaces {
		for _, m := range s.Misplaced() {
			p.Report(pending(s, m.Site, wordMisplaced(m)))
		}
	}
}

func wordRejection(r *a2ui.Rejection) wording {
	version := engine.Quote(r.Message.Protocol.Version)
	switch r.Kind {
	case a2ui.BrokenJSON:
		if r.Message.Broken.Unfinished {
			return wording{"the message's JSON ends before it is closed", "finish the message, and close each of its brackets"}
		}
		return wording{
			"the message is not valid JSON: " + r.Message.Broken.Reason,
			`write strict JSON: double quotes, \" and \n inside a string, no comments, and commas only between the items of an array or object`,
		}
	case a2ui.NoMessage:
		return wording{
			"a list of messages holds " + show(r.Subject) + ", which is no message",
			fmt.Sprintf(`remove it, or write it as {"version": %s, …} with a key such as "updateComponents"`, version),
		}
	case a2ui.LegacyVersion:
		what := "the stream is A2UI v0.8"
		if r.Name != "" {
			what = engine.Quote(r.Name) + " is a message of A2UI v0.8"
		}
		return wording{
			what + ", and only v0.9 and 1.0 are checked",
			`write "version": "v0.9" with createSurface, updateComponents and updateDataModel, and each component as {"id": …, "component": "Text", …}`,
		}
	case a2ui.NoVersion:
		return wording{`the message lacks "version": ` + version, `add "version": ` + version + " beside the key that says what it does"}
	case a2ui.UnknownVersion:
		return wording{fmt.Sprintf("unknown version %s; did you mean %s?", show(r.Subject), version), `write "version": ` + version}
	case a2ui.MixedVersions:
		return wording{
			fmt.Sprintf("the message has version %s, but its surface was created with %s", engine.Quote(r.Name), version),
			`write "version": ` + version,
		}
	case a2ui.NoKind:
		return wording{
			"the message lacks a key that says what it does: " + anyOf(r.Known),
			fmt.Sprintf(`write it as {"version": %s, "updateComponents": {"surfaceId": …, "components": […]}}, or with another of those keys`, version),
		}
	case a2ui.UnknownKind:
		return unknown("message", r.Name, " in A2UI "+r.Message.Protocol.Version, r.Known)
	case a2ui.StrayKey:
		if slices.Contains(r.Known, r.Name) {
			return wording{
				fmt.Sprintf("one message has both %q and %q, and may have only one", r.Owner, r.Name),
				fmt.Sprintf("send %q in a message of its own", r.Name),
			}
		}
		return wording{
			fmt.Sprintf(`a message takes only "version" and %q, not %s`, r.Owner, engine.Quote(r.Name)),
			fmt.Sprintf("remove it, or move it into %q if it belongs there", r.Owner),
		}
	case a2ui.UnknownCatalog:
		return unknownCatalog(r.Name, r.Known)
	case a2ui.ForeignCatalog:
		return wording{
			fmt.Sprintf("catalog %s is for A2UI %s, but the message has version %s", quoteID(r.Name), r.Owner, version),
			fmt.Sprintf("name %s, or write the stream in version %q", quoteID(r.Known[0]), r.Owner),
		}
	case a2ui.UnknownComponent:
		return unknown("component", r.Name, "", r.Known)
	case a2ui.Untyped:
		return wordUntyped(r.Subject, r.Known)
	case a2ui.Unidentified:
		return wording{engine.Brief(r.Owner) + ` lacks a string under "id"`, `give it an "id", and name that in its parent`}
	}
	return wordFault(r)
}

func wordUntyped(component *jsontree.Value, types []string) wording {
	if name := component.Get("component"); name != nil {
		hint := `write the name under "component", and the properties beside it`
		if keys := name.Keys(); len(keys) == 1 && slices.Contains(types, keys[0]) {
			hint = fmt.Sprintf(`write "component": %s, and its properties beside that`, engine.Quote(keys[0]))
		}
		return wording{`"component" must be the name of a component, not ` + show(name), hint}
	}
	for _, m := range component.Members {
		if m.Key != "id" && (slices.Contains(types, m.Value.Str()) || schema.TypoOf(m.Key, []string{"component"}) != "") {
			return wording{
				fmt.Sprintf(`a component's type goes under "component", not %s`, engine.Quote(m.Key)),
				fmt.Sprintf(`rename %s to "component"`, engine.Quote(m.Key)),
			}
		}
	}
	return wording{`the component lacks "component", the name of its type`, `add "component" with ` + anyOf(types)}
}

func wordMisplaced(m a2ui.Misplaced) wording {
	what, allowed := fmt.Sprintf("%s may not be a child of %s", engine.Brief(m.Child), engine.Brief(m.Parent)), anyOf(m.Allowed)
	switch {
	case len(m.Allowed) == 0:
		return wording{what, "take it out"}
	case m.ByParent:
		return wording{what + ", which takes only " + allowed, "put " + allowed + " there"}
	}
	return wording{what + ", only of " + allowed, "move it into " + allowed}
}
