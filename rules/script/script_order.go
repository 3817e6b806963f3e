package script

import (
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/rules"
)

const d3Tag = `<script src="https://cdn.jsdelivr.net/npm/d3@7"></script>`

// ScriptOrder flags a library that is used before it is loaded.
var ScriptOrder = &engine.Rule{
	Rule: rules.Rule{
		ID:       "script-order",
		Concern:  rules.Script,
		Summary:  "A library's global used at the top level before the library's `<script src>`",
		Reason:   "The global does not exist yet, so the script dies on that line.",
		Allows:   "Uses inside a function that runs later, in a module, or after a test such as `if (window.Chart)`.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example: rules.Example{
			Bad:  "<p id=\"n\">0</p>\n<script>d3.select('#n').text(12)</script>\n" + d3Tag,
			Good: "<p id=\"n\">0</p>\n" + d3Tag + "\n<script>d3.select('#n').text(12)</script>",
		},
	},
	Advice: engine.Say("Put a library's <script src> before the script that uses it."),
	Check:  checkScriptOrder,
}

func checkScriptOrder(p *engine.Pass) {
	var loaders []*markup.Node
	loaded := map[string]bool{}
	for _, n := range p.Doc.ByName("script") {
		if !script.Runs(n) || script.Address(n) == nil {
			continue
		}
		loaders = append(loaders, n)
		l := libraryAt(script.Address(n).Value.Value)
		global := l.global
		if global == "" || l.addon || loaded[global] {
			continue
		}
		loaded[global] = true
		if use := earlyUse(p, global, n); use != nil {
			problem := engine.Problem{
				Span: use.NameSpan(), Message: global + " is used before its library is loaded",
				Hint:    "move the library's <script src> above this script",
				Related: []engine.Mention{{Span: n.Tag, Message: "the library is loaded here"}}, Fix: edit.Nothing,
			}
			for _, loader := range loaders { // those before it too, which it may need
				if loader.Index > use.Script.Node.Index {
					problem.Fix = edit.All(problem.Fix, edit.Move(loader, edit.WithLine(p.Code, use.Script.Node.Outer()).Start))
				}
			}
			p.Report(problem)
		}
	}
}

// earlyUse returns the first use of a global that runs before its loader, or nil.
func earlyUse(p *engine.Pass, global string, loader *markup.Node) *script.Node {
	v := p.Scripts().Global(global)
	if v == nil || v.Defined() {
		return nil
	}
	var reached *script.Node
	for _, s := range p.Scripts().All {
		if s.SharesGlobals() && s.Node.Index < loader.Index {
			s.AtLoad(func(name *script.Node, _ bool) {
				if name.Var == v && reached == nil {
					reached = name
				}
			})
		}
	}
	for _, n := range v.Reads {
		switch s := n.Script; {
		case !s.SharesGlobals() || s.Syntax().Error != nil:
		case s.Node.Index > loader.Index || n.Probes():
			return nil
		case !deferred(n) || n == reached:
			return n
		}
	}
	return nil
}

// deferred reports whether n waits for a call: it is in a function that is not invoked on the spot.
func deferred(n *script.Node) bool {
	f := n.Function()
	return f != nil && (f.Async || !f.Leads(script.Call) || deferred(f))
}
