package a2ui

import (
	"fmt"
	"slices"

	"widgetlint/internal/a2ui"
	"widgetlint/internal/engine"
	"widgetlint/internal/input/jsontree"
)

// This file words the faults that only v0.8 has, or that come of mixing it with a later version.

func wordForeignKind(r *a2ui.Rejection) wording {
	if r.Message.Protocol.Legacy {
		return wording{
			engine.Quote(r.Name) + " is not a message of A2UI v0.8, which its surface uses",
			`write surfaceUpdate, dataModelUpdate or beginRendering without "version", or start the surface with createSurface`,
		}
	}
	version := r.Message.Protocol.Version
	return wording{
		fmt.Sprintf("%s is a message of A2UI v0.8, and does not exist in %s", engine.Quote(r.Name), version),
		fmt.Sprintf(`write "version": %q with createSurface, updateComponents or updateDataModel, `+
			`and each component as {"id": …, "component": "Text", …}`, version),
	}
}

func wordLegacyStrayKey(r *a2ui.Rejection) wording {
	hint := fmt.Sprintf("remove it, or move it into %q if it belongs there", r.Owner)
	if r.Name == "version" {
		hint = "remove it"
	}
	return wording{fmt.Sprintf("a v0.8 message takes only %q, not %s", r.Owner, engine.Quote(r.Name)), hint}
}

func wordLegacyUntyped(component *jsontree.Value, types []string) wording {
	name := "Text"
	for _, m := range component.Members {
		if slices.Contains(types, m.Key) {
			name = m.Key
		} else if m.Key != "id" && slices.Contains(types, m.Value.Str()) {
			name = m.Value.Str()
		}
	}
	form := fmt.Sprintf(`"component": {%q: {…}}`, name)
	hint := "write " + form + ", with the properties in the inner object"
	switch typed := component.Get("component"); {
	case typed == nil:
		return wording{"the component lacks its type, as in " + form, hint}
	case len(typed.Members) > 1:
		return wording{`"component" must have one key, the name of a type, and has ` + allOf(typed.Keys()), hint}
	default:
		return wording{fmt.Sprintf("a v0.8 component is written %s, not with %s", form, show(typed)), hint}
	}
}

// wordUnrendered words a surface that gets updates and no beginRendering.
func wordUnrendered(d a2ui.Disorder) wording {
	return wording{
		fmt.Sprintf("surface %s gets %s but no beginRendering, so it is not shown", engine.Quote(d.Message.SurfaceID), d.Action),
		`send beginRendering with the id of the top component as "root", unless an earlier reply did`,
	}
}

// wordLegacyRoot words a beginRendering whose root is not defined. top may be nil.
func wordLegacyRoot(s *a2ui.Surface, top *a2ui.Component) wording {
	root := engine.Quote(s.Root)
	what := fmt.Sprintf("surface %s has no component with the id %s, its root, so it stays blank", engine.Quote(s.ID), root)
	if top == nil {
		return wording{what, "send surfaceUpdate with a component whose id is " + root}
	}
	return wording{what + didYouMean(top.ID), "write " + engine.Quote(top.ID) + ", or add a component with the id " + root}
}
