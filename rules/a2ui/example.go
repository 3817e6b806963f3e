package a2ui

import (
	"strings"

	"widgetlint/rules"
	"widgetlint/spec"
)

// example returns a stream that creates the surface "main", and then has the bad or the good messages.
func example(bad, good []string) rules.Example {
	stream := func(messages []string) string {
		create := `"createSurface": {"surfaceId": "main", "catalogId": "` + spec.Protocols[0].BasicIDs[0] + `"}`
		const opening = `{"version": "v0.9", `
		return opening + strings.Join(append([]string{create}, messages...), "}\n"+opening) + "}"
	}
	return rules.Example{Bad: stream(bad), Good: stream(good), File: "example.jsonl"}
}

// update returns a message for an example.
func update(components string) string {
	return `"updateComponents": {"surfaceId": "main", "components": [` + components + `]}`
}
