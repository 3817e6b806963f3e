package a2ui

import (
	"fmt"
	"slices"
	"strings"

	"widgetlint/internal/a2ui"
	"widgetlint/internal/engine"
	"widgetlint/rules"
)

// Reference flags components that do not form one tree.
var Reference = &engine.Rule{
	Rule: rules.Rule{
		ID:      "a2ui-reference",
		Concern: rules.A2UI,
		Summary: "No `root`, an id defined twice in one message, a child that is never defined, a cycle, or a tree over 50 deep",
		Reason: "Every message is valid, yet the surface stays blank or has a hole. " +
			"A component that was never reachable from `root` is a warning.",
		Allows: "A child that a later message defines, a component that a later message replaces or takes off the surface, " +
			"and a template that repeats itself over a relative path. Of a surface that the stream did not create, " +
			"only duplicates and cycles are judged.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Example: example(
			[]string{update(`{"id": "root", "component": "Card", "child": "title"}`)},
			[]string{update(`{"id": "root", "component": "Card", "child": "title"}, ` +
				`{"id": "title", "component": "Text", "text": "Hello"}`)}),
		Streams: true,
	},
	Subject: engine.Messages,
	Check:   checkReferences,
}

func checkReferences(p *engine.Pass) {
	for _, s := range p.Stream.Surfaces {
		for _, d := range s.Duplicates {
			problem := problemAt(d.Second.Site, wording{
				fmt.Sprintf("the id %s is defined twice in one message", engine.Quote(d.Second.ID)),
				"give one of the two another id, or remove it",
			})
			problem.Related = mention(d.First.Site, "the first definition")
			p.Report(problem)
		}
		cycles := s.Cycles()
		for _, cycle := range cycles {
			p.Report(pending(s, cycle.Child.Site, wordCycle(cycle)))
		}
		if child, found := s.TooDeep(); found && cycles == nil {
			p.Report(pending(s, child.Site, wording{
				fmt.Sprintf("component %s is more than %d levels below the root, which A2UI's validator refuses",
					engine.Quote(child.ID), a2ui.MaxDepth),
				"flatten the tree: list components side by side in one parent's children",
			}))
		}
		links := s.Links()
		if links.NoRoot {
			p.Report(noRoot(s, links.Top))
		}
		for _, d := range links.Dangling {
			p.Report(pending(s, d.Child.Site, wordDangling(d)))
		}
		for _, c := range links.Orphans {
			problem := pending(s, c.Site, wording{
				fmt.Sprintf("component %s is never shown, since nothing under %s has it as a child",
					engine.Quote(c.ID), engine.Quote(s.Root)),
				"name it as a child of a component that is shown, or remove it",
			})
			problem.WarnOnly = true
			p.Report(problem)
		}
	}
}

func noRoot(s *a2ui.Surface, top *a2ui.Component) engine.Problem {
	if s.RootSite.Message != nil {
		return pending(s, s.RootSite, wordLegacyRoot(s, top))
	}
	message := fmt.Sprintf("surface %s has no component with the id %q, so it stays blank", engine.Quote(s.ID), a2ui.RootID)
	if top == nil {
		hint := fmt.Sprintf("send updateComponents with a component whose id is %q", a2ui.RootID)
		return pending(s, s.Site, wording{message, hint})
	}
	return pending(s, top.Site, wording{
		message, fmt.Sprintf("rename %s to %q, or add a %[2]q that holds it", engine.Quote(top.ID), a2ui.RootID),
	})
}

func wordDangling(d a2ui.Dangling) wording {
	what := fmt.Sprintf("%s has the child %s, which no component defines", engine.Quote(d.Parent.ID), engine.Quote(d.Child.ID))
	if d.Meant != "" {
		return wording{what + didYouMean(d.Meant), "write " + engine.Quote(d.Meant)}
	}
	return wording{what, fmt.Sprintf("add a component with the id %s, or name one that exists", engine.Quote(d.Child.ID))}
}

func wordCycle(c a2ui.Cycle) wording {
	ring := quoted(c.IDs)
	parent := ring[len(ring)-1]
	if c.Length > len(ring) {
		ring = slices.Insert(ring, len(ring)-1, "…")
	}
	return wording{
		fmt.Sprintf("component %s contains itself: %s → %[1]s", ring[0], strings.Join(ring, " → ")),
		fmt.Sprintf("take %s out of the children of %s", ring[0], parent),
	}
}
