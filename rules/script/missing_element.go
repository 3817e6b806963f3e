package script

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"widgetlint/internal/base/nearest"
	"widgetlint/internal/engine"
	"widgetlint/internal/model"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/rules"
)

// MissingElement flags a look-up that finds nothing.
var MissingElement = &engine.Rule{
	Rule: rules.Rule{
		ID:      "missing-element",
		Concern: rules.Script,
		Summary: "A look-up by id or selector that matches nothing, and whose result is used without a test",
		Reason:  "The result is null, so the script stops at its first use, or the library draws nothing.",
		Allows: "An element that a script builds, or may build under a computed id. A result that is tested, or read with `?.`. " +
			"A class, once a library is loaded.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Example: rules.Example{
			Bad:  "<p id=\"total\">0</p>\n<script>document.getElementById('totals').textContent = 12</script>",
			Good: "<p id=\"total\">0</p>\n<script>document.getElementById('total').textContent = 12</script>",
		},
	},
	Needs:  model.Code,
	Advice: engine.Say("Each id that a script looks up must be in the markup, spelt the same."),
	Check:  checkLookups,
}

// lookup is a call that finds an element by one text.
type lookup struct {
	call *script.Node
	script.Constant
	test css.Test // the id or the class in it that the markup lacks
}

func checkLookups(p *engine.Pass) {
	if !understood(p) {
		return
	}
	var failing []lookup
	places := map[string]map[*script.Node]bool{} // the literals that look each name up
	classes := sync.OnceValue(func() map[string]bool { return writtenClasses(p.Doc) })
	for call, bySelector := range lookupCalls(p.Scripts()) {
		for _, c := range call.Arg(0).Constants() {
			for _, test := range namesIn(c.Text, bySelector) {
				if test.Kind == css.ID && p.Doc.ByID(test.Name) != nil || test.Kind == css.Class && classes()[test.Name] {
					continue
				}
				if failing = append(failing, lookup{call, c, test}); places[test.Name] == nil {
					places[test.Name] = map[*script.Node]bool{}
				}
				if text, _ := c.At.Literal(); strings.Contains(text, test.Name) {
					places[test.Name][c.At] = true
				}
			}
		}
	}
	if failing == nil {
		return
	}
	naming, reported, ids := p.Scripts().Naming(), map[string]bool{}, writtenIDs(p.Doc)
	librariesBuild := len(addresses(p)) > 0 || loadsMoreCode(p)
	const mostFollowed = 512 // each may take a search of the scripts
	for _, l := range failing[:min(len(failing), mostFollowed)] {
		name := l.test.Name
		built := l.test.Kind == css.ID && naming.MayGiveID(name, len(places[name])) ||
			l.test.Kind == css.Class && (librariesBuild || naming.MayGiveClass(name, len(places[name])))
		if !built && !reported[name] && !p.Scripts().Unused(l.At) && fails(p.Scripts(), l.call, l.Via, 0) {
			reported[name] = true
			p.ReportUnless(cmp.Or(p.TemplateDoubt(), p.UnreadScript()), describeMissing(l, ids))
		}
	}
}

// lookupCalls yields the calls that look an element up, and whether each takes a selector and not an id.
func lookupCalls(scripts *script.Scripts) iter.Seq2[*script.Node, bool] {
	return func(yield func(*script.Node, bool) bool) {
		for n := range scripts.Named("getElementById", "querySelector", "select", "Chart", "map") {
			call := n.Parent
			switch {
			case !n.Leads(script.Call, script.New):
			case n.Name == "getElementById" && n.Path("document", n.Name), n.Path("L", "map"), n.Name == "Chart":
				if !yield(call, false) {
					return
				}
			case n.Name == "querySelector" && n.Kind == script.Member, n.Path("d3", "select"):
				if !yield(call, true) {
					return
				}
			}
		}
	}
}

// namesIn returns the ids and classes without which a look-up finds nothing.
func namesIn(text string, bySelector bool) (tests []css.Test) {
	if !bySelector {
		return []css.Test{{Kind: css.ID, Name: text}}[:min(len(text), 1)]
	}
	parsed, _ := css.Parse(text)
	if selectors := css.ParseSelectors(parsed.Values, nil); len(selectors) == 1 {
		for _, compound := range selectors[0].Compounds {
			tests = append(tests, compound.Tests...)
		}
	}
	return slices.DeleteFunc(tests, func(t css.Test) bool { return t.Kind != css.ID && t.Kind != css.Class })
}

func writtenClasses(doc *markup.Document) map[string]bool {
	classes := map[string]bool{}
	for _, n := range doc.Written() {
		for _, class := range n.Classes {
			classes[class] = true
		}
	}
	return classes
}

func writtenIDs(doc *markup.Document) (ids []string) {
	const mostCandidates = 256
	for _, n := range doc.Written() {
		if id := n.Get("id"); id != "" && len(ids) < mostCandidates {
			ids = append(ids, id)
		}
	}
	return ids
}

// fails reports whether the code goes wrong if n is null. via are the calls that n's function returns to.
func fails(scripts *script.Scripts, n *script.Node, via []*script.Node, depth int) bool {
	const deepest, mostUses = 4, 64
	anyFails := func(uses []*script.Node) bool {
		uses = uses[:min(len(uses), mostUses>>depth)]
		return !slices.ContainsFunc(uses, (*script.Node).Tested) &&
			slices.ContainsFunc(uses, func(use *script.Node) bool { return fails(scripts, use, via, depth+1) })
	}
	call, owner, function := n.ArgumentOf(), n.Owner(), n.Function()
	switch {
	case depth > deepest || n.InTry() || scripts.Unused(n) || n.Kind == script.Call && isGuarded(n):
		return false
	case n.Kind == script.New || n.Callee() == "map" && depth == 0:
		return true
	case n.Leads(script.Member, script.Index):
		return !n.Parent.Optional && n.Parent.Name != "empty" && n.Parent.Name != "size" && !isD3Cleanup(n)
	case owner.Var != nil:
		return anyFails(owner.Var.Reads)
	case owner.Kind == script.Property || owner.Kind == script.Member:
		return anyFails(readsOfKey(scripts, owner.Name))
	case call.Kind != script.Empty:
		if callee := call.Kids[0].Resolve(); callee.Kind == script.Function {
			i := slices.Index(call.Args(), n)
			return i < len(callee.Params()) && callee.Kids[i].Var != nil && anyFails(callee.Kids[i].Var.Reads)
		}
		return slices.Contains(needElements, call.Callee()) && call.Arg(0) == n
	case function != nil && slices.Contains(function.Results(), n):
		if len(via) > 0 && via[0].Kids[0].Resolve() == function {
			return fails(scripts, via[0], via[1:], depth+1)
		}
		return anyFails(function.Callers())
	}
	return false
}

// needElements are the functions of browsers and libraries that fail on null.
var needElements = []string{"Chart", "ApexCharts", "init", "newPlot", "observe", "getComputedStyle", "appendChild", "select"}

// isD3Cleanup reports whether a selection is only removed, which is harmless if it is empty.
func isD3Cleanup(n *script.Node) bool { return n.Callee() == "select" && n.Parent.Name == "remove" }

// isGuarded reports whether a condition around a look-up makes the same look-up first.
func isGuarded(call *script.Node) (found bool) {
	same := func(n *script.Node) bool {
		found = found || n != call && n.Kind == script.Call && n.Callee() == call.Callee() && n.Arg(0).Code() == call.Arg(0).Code()
		return !found
	}
	for n := call; n.Parent != nil && !found; n = n.Parent {
		if kind := n.Parent.Kind; kind == script.If || kind == script.Conditional || kind == script.Logical {
			n.Parent.Kids[0].Walk(same)
		}
	}
	return found
}

func readsOfKey(scripts *script.Scripts, key string) []*script.Node {
	return slices.DeleteFunc(slices.Collect(scripts.Named(key)), func(n *script.Node) bool {
		return n.Kind != script.Member || n.Assigned() != nil
	})
}

func describeMissing(l lookup, ids []string) engine.Problem {
	kind, name := "id", engine.Quote(l.test.Name)
	if l.test.Kind == css.Class {
		kind = "class"
	}
	problem := engine.Problem{
		Span: l.At.Span(), Message: "no element has the " + kind + " " + name + ", so the script fails where it uses the result",
		Hint: "give the element " + kind + "=" + name + ", or remove the code that looks for it",
	}
	best, distance := nearest.Name(l.test.Name, ids)
	if kind == "id" && best != "" && distance <= max(len(best), len(l.test.Name))/2 {
		problem.Hint = "give the element id=" + name + ", or look up " + engine.Quote(best) + " if that was meant"
	}
	if !l.call.Span().Contains(problem.Span) {
		problem.Related = []engine.Mention{{Span: l.call.Span(), Message: "it is looked up here"}}
	}
	return problem
}
