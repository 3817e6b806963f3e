package script

import (
	"cmp"
	"slices"
	"sort"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/rules"
)

// ScriptLast flags a script that holds up what comes after it.
var ScriptLast = &engine.Rule{
	Rule: rules.Rule{
		ID:       "script-last",
		Concern:  rules.Script,
		Core:     true,
		Summary:  "A script with visible content or a `<style>` after it",
		Reason:   "Scripts run only once the widget is whole, so the reader looks at nothing while an early one streams in.",
		Allows:   "Later scripts, closing tags and white space. Data blocks such as `type=\"application/json\"`, and import maps.",
		Severity: rules.Error,
		Impact:   rules.Guideline,
		Fix:      rules.SafeFix,
		Example: rules.Example{
			Bad: "<script>let total = 12</script>\n<p>Sales</p>", Good: "<p>Sales</p>\n<script>let total = 12</script>",
		},
		Streams: true,
	},
	FragmentsOnly: true,
	Advice:        engine.Say("Put every <script> after all the content."),
	Check:         checkScriptLast,
}

func checkScriptLast(p *engine.Pass) {
	var scripts, others []*markup.Node
	for _, n := range p.Doc.ByName("script", "style") {
		if script.Runs(n) && n.Closest("template") == nil {
			scripts = append(scripts, n)
		} else if n.Name == "style" {
			others = append(others, n)
		}
	}
	if scripts == nil {
		return
	}
	others = append(others, p.Content()...)
	slices.SortFunc(others, func(a, b *markup.Node) int { return a.Tag.Start - b.Tag.Start })
	if settled := p.Settled(); p.Unfinished { // a last "<" may yet become a closing tag
		others = slices.DeleteFunc(others, func(n *markup.Node) bool { return n.Tag.End > settled })
	}
	after := func(n *markup.Node) int {
		return sort.Search(len(others), func(i int) bool { return others[i].Tag.Start >= n.End })
	}
	early := sort.Search(len(scripts), func(i int) bool { return after(scripts[i]) == len(others) })
	if early == 0 {
		return
	}
	fix, withheld := moveScripts(p, scripts[:early], scripts[early:], others[len(others)-1])
	for _, n := range scripts[:early] {
		next, what := others[after(n)], "content"
		if next.Name == "style" {
			what = "a <style>"
		}
		p.Report(engine.Problem{
			Span:    n.Tag,
			Message: "the script holds up " + what + " that comes after it",
			Hint:    "move the script to the end of the widget" + p.MoveCaveat(n),
			Related: []engine.Mention{{Span: next.Tag, Message: "this waits for it"}},
			Fix:     fix, Safe: true, Withheld: withheld,
		})
	}
}

// moveScripts moves all early scripts as one change, in front of the late ones, so that their order holds.
func moveScripts(p *engine.Pass, early, late []*markup.Node, lastContent *markup.Node) (edits edit.Edits, withheld gate.Reason) {
	const mostScripts = 32
	if len(early) > mostScripts || len(p.Doc.Open) > 0 || p.Doc.Cut.Len() > 0 {
		return nil, ""
	}
	outermost := lastContent
	for outermost.Parent != p.Doc.Root {
		outermost = outermost.Parent
	}
	to, space := outermost.End, markup.HTML
	if len(late) > 0 {
		to, space = edit.WithLine(p.Code, late[0].Outer()).Start, late[0].Space
	} else if early[0].Space == markup.SVG && outermost.Name == "svg" {
		to, space = outermost.EndTag.Start, markup.SVG
	}
	edits = edit.Nothing
	for _, n := range early {
		if n.Space != space { // the two languages read a script's text differently
			return nil, ""
		}
		edits, withheld = edit.All(edits, edit.Move(n, to)), cmp.Or(withheld, p.Gate.Reorder(n, to))
	}
	return edits, withheld
}
