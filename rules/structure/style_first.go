package structure

import (
	"slices"
	"strings"
	"sync"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model/markup"
	"widgetlint/rules"
)

// StyleFirst flags styles and definitions that arrive after what needs them.
var StyleFirst = &engine.Rule{
	Rule: rules.Rule{
		ID:       "style-first",
		Concern:  rules.Structure,
		Summary:  "A `<style>` after visible content, or `<defs>` after drawn elements",
		Reason:   "What streams in before them shows unstyled, and then jumps.",
		Allows:   "A wrapper that opens before the `<style>`, and a summary for screen readers.",
		Severity: rules.Warning,
		Impact:   rules.Guideline,
		Fix:      rules.SafeFix,
		Example: rules.Example{
			Bad:  "<p class=\"lead\">Sales</p>\n<style>.lead{margin:0}</style>",
			Good: "<style>.lead{margin:0}</style>\n<p class=\"lead\">Sales</p>",
		},
		Streams: true,
	},
	FragmentsOnly: true,
	Advice:        engine.Say("Put <style> before the content, and <defs> before the shapes."),
	Check:         checkStyleOrder,
}

func checkStyleOrder(p *engine.Pass) {
	const mostStyles = 16 // each waits a round for the one before it
	movable := sync.OnceValue(func() bool { return strings.Count(p.Code, "<style") <= mostStyles })
	lateDefs := -1 // the last element inside a <defs> that was reported
	for _, n := range p.Doc.ByName("style", "defs") {
		if n.Closest("template") != nil {
			continue
		}
		within, problem := p.Doc.Root, engine.Problem{
			Span: n.Tag, Message: "<style> comes after content, which shows unstyled until it arrives",
			Hint: "move it to the top of the widget", Safe: true,
		}
		if n.Name == "defs" {
			within = n.Closest("svg")
			problem.Message, problem.Hint = "<defs> comes after shapes, which lack what it defines until it arrives",
				"move it to the top of its <svg>"
		}
		if first := firstShown(p, within, n); first != nil && n.Index > lateDefs {
			problem.Related = []engine.Mention{{Span: first.Tag, Message: "this shows first"}}
			problem.Hint += p.MoveCaveat(n)
			if n.Name == "style" && p.LinksStylesheetIn(span.Span{Start: first.Tag.Start, End: n.Tag.Start}) {
				problem.Hint += ", together with the <link> before it, so that the same rules win"
			}
			if n.Name == "defs" { // they all go to one place, where they would else wait a round for each other
				problem.Plan = p.Together(within.Index)
			}
			if movable() {
				problem.Fix, problem.Withheld = moveBefore(p, n, first)
			}
			p.Report(problem)
			lateDefs = n.Last
		}
	}
}

// firstShown returns the first content inside an element that is complete before n starts, or nil.
func firstShown(p *engine.Pass, within, n *markup.Node) *markup.Node {
	if within == nil {
		return nil
	}
	content := p.Content()
	from, _ := slices.BinarySearchFunc(content, within.Tag.End, func(c *markup.Node, offset int) int { return c.Tag.Start - offset })
	for _, c := range content[from:] {
		if c.Tag.Start >= n.Tag.Start {
			break
		}
		if c.End <= n.Tag.Start && !p.ForScreenReaders(c) {
			return c
		}
	}
	return nil
}

// moveBefore moves n in front of the content, out of the elements around that, but not out of its own <svg>.
func moveBefore(p *engine.Pass, n, content *markup.Node) (edit.Edits, gate.Reason) {
	home := p.Doc.Root
	if n.Space == markup.SVG {
		home = n.Closest("svg")
	}
	for content != nil && content.Parent != home {
		content = content.Parent
	}
	if content == nil || n.EndTag.Len() == 0 || content == p.Doc.First() && content.Attr("data-widgetlint-module") != nil {
		return nil, ""
	}
	to := content.Tag.Start
	if lineStart := len(strings.TrimRight(p.Code[:to], " \t")); lineStart == 0 || p.Code[lineStart-1] == '\n' {
		to = lineStart
	}
	return edit.Move(n, to), p.Gate.Reorder(n, to)
}
