package a2ui

import (
	"fmt"
	"slices"

	"widgetlint/internal/a2ui"
	"widgetlint/internal/a2ui/schema"
	"widgetlint/internal/engine"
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
			"That includes an unknown catalog or version, a path that is not a JSON pointer, nesting past the validator's limits, " +
			"and broken JSON, where a trailing comma has a fix.",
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
		problem.Provisional = r.Provisional
		if r.Kind == a2ui.BrokenJSON {
			problem.Fix, problem.Safe, problem.Standalone = r.Message.Repairs, true, true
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
	version, legacy := engine.Quote(r.Message.Protocol.Version), r.Message.Protocol.Legacy
	sample := `{"version": ` + version + `, "updateComponents": {"surfaceId": …, "components": […]}}`
	if legacy {
		sample = `{"surfaceUpdate": {"surfaceId": …, "components": […]}}`
	}
	switch r.Kind {
	case a2ui.BrokenJSON:
		if r.Message.Broken.Unfinished {
			return wording{"the message's JSON ends before it is closed", "finish the message, and close each of its brackets"}
		}
		return wording{
			"the message is not valid JSON: " + r.Message.Broken.Reason,
			`write strict JSON: double quotes, \" and \n inside a string, no comments, ` +
				`and commas only between the items of an array or object`,
		}
	case a2ui.NoMessage:
		return wording{
			"a list of messages holds " + show(r.Subject) + ", which is no message",
			"remove it, or write it as a message such as " + sample,
		}
	case a2ui.ForeignKind:
		return wordForeignKind(r)
	case a2ui.BadPointer:
		return wording{
			fmt.Sprintf(`the path %s is not a JSON pointer, since "~" must be written "~0"`, engine.Quote(r.Name)),
			"write " + engine.Quote(r.Meant) + `, or use a key without "~"`,
		}
	case a2ui.BadPointerInData:
		return wording{
			fmt.Sprintf(`A2UI's validator reads every "path" as a JSON pointer, even in data, and refuses the "~" in %s`, engine.Quote(r.Name)),
			`give the key another name, such as "location", here and in its bindings`,
		}
	case a2ui.TooDeep:
		return wording{
			fmt.Sprintf("this value is nested more than %d levels deep in its message, which A2UI's validator refuses", a2ui.MaxDepth),
			"flatten it, or send the inner part in a data update of its own",
		}
	case a2ui.CallsTooDeep:
		return wording{
			fmt.Sprintf("more than %d function calls are nested here, which A2UI's validator refuses", a2ui.MaxCallDepth),
			"use fewer calls, or put the computed value in the data model and bind its path",
		}
	case a2ui.NoVersion:
		return wording{
			`the message lacks "version": ` + version, `add "version": ` + version + " beside the key that says what it does",
		}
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
			"write it as " + sample + ", or with another of those keys",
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
		if legacy {
			return wordLegacyStrayKey(r)
		}
		return wording{
			fmt.Sprintf(`a message takes only "version" and %q, not %s`, r.Owner, engine.Quote(r.Name)),
			fmt.Sprintf("remove it, or move it into %q if it belongs there", r.Owner),
		}
	case a2ui.UnknownCatalog:
		return unknownCatalog(r.Name, r.Known)
	case a2ui.ForeignCatalog:
		return wording{
			fmt.Sprintf("catalog %s is for A2UI %s, but the message is in version %s", quoteID(r.Name), r.Owner, version),
			fmt.Sprintf("name %s, or write the stream in version %q", quoteID(r.Known[0]), r.Owner),
		}
	case a2ui.UnknownComponent:
		w := unknown("component", r.Name, "", r.Known)
		if r.Message.Call && schema.TypoOf(r.Name, r.Known) == "" { // a call does not name its catalog
			w.hint += "; if the host has a catalog of its own, give widgetlint that file with --catalog"
		}
		return w
	case a2ui.Untyped:
		if legacy {
			return wordLegacyUntyped(r.Subject, r.Known)
		}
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
