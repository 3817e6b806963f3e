package script

import (
	"cmp"
	"slices"
	"strings"

	"widgetlint/internal/base/nearest"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/script/browser"
	"widgetlint/rules"
	"widgetlint/spec"
)

// UndefinedName flags a name whose use throws a ReferenceError.
var UndefinedName = &engine.Rule{
	Rule: rules.Rule{
		ID:      "undefined-name",
		Concern: rules.Script,
		Summary: "A name that nothing defines, that is out of a handler's reach, or that is used before its `let` or `const`; " +
			"a library's global without the library",
		Reason: "The script stops at that name, so the button does nothing or the chart stays blank.",
		Allows: "The browser's globals, the ids of elements, `window.x = …`, a name that is tested with `typeof` or stands in `try`, " +
			"code that nothing calls, and any name once an unknown library is loaded.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example: rules.Example{
			Bad:  "<p id=\"n\">0</p>\n<script>d3.select('#n').text(12)</script>",
			Good: "<p id=\"n\">0</p>\n" + d3Tag + "\n<script>d3.select('#n').text(12)</script>",
		},
	},
	Needs: model.Code,
	Advice: engine.Say("Declare each function that an on* attribute calls at the top level of a plain <script>, " +
		"load each library that you use, and start the script's work after its last const."),
	Check: checkNames,
}

// understood reports whether all of the widget's scripts have been read, so that what they lack is known.
// If not, it notes that the rule was skipped.
func understood(p *engine.Pass) bool {
	for _, s := range p.Scripts().All {
		switch {
		case p.Doc.Cut.Len() > 0 || s.Handler == nil && slices.Contains(p.Doc.Open, s.Node):
			p.Skip("the widget is cut off")
		case s.Handler == nil && s.Syntax().Error != nil:
			p.Skip(cmp.Or(p.CodeDoubt(s), "a script does not parse"))
		case s.Opaque:
			p.Skip("a script's names cannot be followed: it has a with statement, or is nested too deeply")
		default:
			continue
		}
		return false
	}
	return len(p.Scripts().All) > 0 && !p.Unfinished
}

func checkNames(p *engine.Pass) {
	if !understood(p) {
		return
	}
	checkEarlyUses(p)
	var free []*script.Variable
	for _, v := range p.Scripts().Variables {
		if v.Decl == nil && !isAssigned(v) && !browser.Global(v.Name) && !isBridge(p, v.Name) && p.Doc.ByID(v.Name) == nil {
			free = append(free, v)
		}
	}
	if free == nil {
		return
	}
	provided, doubt := providedGlobals(p)
	var known *knownNames
	for _, v := range free {
		if use := failingUse(p, v); use != nil && !provided[v.Name] && !p.Scripts().Naming().GivesID(v.Name) {
			if known == nil {
				known = newKnownNames(p)
			}
			p.ReportUnless(cmp.Or(doubt, p.TemplateDoubt()), describeUndefined(p, use, known))
		}
	}
}

// isAssigned reports whether an assignment creates the global. "x++" does not.
func isAssigned(v *script.Variable) bool {
	return slices.ContainsFunc(v.Writes, func(n *script.Node) bool { return n.Kind == script.Member || !n.Updated() })
}

// isBridge also takes another host's function, which is sandbox-api's to report.
func isBridge(p *engine.Pass, name string) bool {
	return p.Host.Sandbox.DefinesGlobal(name) || spec.AnyHost().Sandbox.DefinesGlobal(name)
}

// providedGlobals returns the globals of the widget's libraries and named elements, and why there may be others.
func providedGlobals(p *engine.Pass) (provided map[string]bool, doubt string) {
	provided = map[string]bool{}
	for _, address := range addresses(p) {
		l := libraryAt(address)
		if l.global == "" || l.open {
			doubt = cmp.Or(doubt, "the names that "+engine.Clause(address)+" defines are not known")
		}
		provided[l.global] = provided[l.global] || !isAddon(address)
		for _, name := range l.also {
			provided[name] = true
		}
	}
	for n := range p.Elements() {
		provided[n.Get("name")] = true
	}
	// window[name] = f and Object.assign(window, …) define names that cannot be listed.
	if window := p.Scripts().Global("window"); window != nil {
		for _, n := range window.Reads {
			handedOn := n.ArgumentOf().Kind == script.Call && n.Parent.Callee() != "select"
			if handedOn || n.Leads(script.Index) && n.Parent.Assigned() != nil {
				doubt = cmp.Or(doubt, "a script gives the window names that cannot be listed")
			}
		}
	}
	for _, s := range p.Scripts().All {
		for _, n := range s.Tree.Kids {
			if s.SharesGlobals() && n.Kind == script.Assign && n.Kids[0].Kind == script.Member && n.Kids[0].Kids[0].Name == "this" {
				provided[n.Kids[0].Name] = true
			}
		}
	}
	if doubt == "" && loadsMoreCode(p) {
		doubt = "a script loads or evaluates more code"
	}
	return provided, cmp.Or(doubt, p.UnreadScript())
}

// failingUse returns the first use of an undefined global that throws, or nil.
func failingUse(p *engine.Pass, v *script.Variable) *script.Node {
	if v.Name == "arguments" || strings.Contains(v.Name, script.HoleName) || slices.ContainsFunc(v.Reads, excuses) {
		return nil
	}
	for _, n := range v.Reads {
		throws := n.Kind == script.Ident || n.Leads(script.Call, script.New) && libraryOf(v.Name).global != ""
		onElement := n.Script.Handler != nil && browser.InHandler(v.Name, n.Script.Node)
		if throws && !onElement && !n.InTry() && !p.Scripts().Unused(n) && n.Script.Syntax().Error == nil {
			return n
		}
	}
	return nil
}

// excuses reports whether a use is a test that lets a global be missing.
func excuses(n *script.Node) bool {
	return n.Probes() && !(n.Kind == script.Member && libraryOf(n.Name).file != "" && onlyWaits(n))
}

// onlyWaits reports whether a test has nothing to show if it fails,
// as in "if (window.Chart) draw()" and "if (!window.Chart) return".
func onlyWaits(n *script.Node) bool {
	negated := false
	for ; n.Parent.Kind == script.Logical || n.Parent.Kind == script.Unary; n = n.Parent {
		negated = negated != (n.Parent.Kind == script.Unary)
	}
	if !n.Leads(script.If) || n.Parent.Kids[2].Kind != script.Empty {
		return false
	}
	then := n.Parent.Kids[1]
	if negated {
		return then.Kind == script.Jump && then.Kids[0].Kind == script.Empty
	}
	return then.Kind == script.Call && n.Function() == nil
}

// knownNames is what an undefined name may have been meant for.
type knownNames struct {
	globals []string
	locals  map[string]*script.Variable
}

func newKnownNames(p *engine.Pass) *knownNames {
	const mostCandidates = 256
	known := &knownNames{locals: map[string]*script.Variable{}}
	for _, v := range p.Scripts().Variables {
		if v.Decl != nil && !v.Global && !v.Parameter() && known.locals[v.Name] == nil {
			known.locals[v.Name] = v
		} else if v.Global && (v.Decl != nil || isAssigned(v)) && len(known.globals) < mostCandidates {
			known.globals = append(known.globals, v.Name)
		}
	}
	return known
}

func describeUndefined(p *engine.Pass, use *script.Node, known *knownNames) engine.Problem {
	name := engine.Brief(use.Name)
	problem := engine.Problem{
		Span: use.NameSpan(), Message: name + " is not defined, so " + victim(use) + " stops here",
		Hint: "declare it, or correct the name",
	}
	l, local := libraryOf(use.Name), known.locals[use.Name]
	switch {
	case local != nil:
		problem.Message = name + " is out of reach here, so " + victim(use) + " stops"
		problem.Related = []engine.Mention{{Span: local.Decl.Span(), Message: "it is declared here"}}
		problem.Hint = "declare it in a scope around both places"
		if use.Script.Handler != nil {
			problem.Hint = "a handler sees only globals; after the declaration write window." + name + " = " + name
		}
	case l.global != "" && (l.file != "" || len(name) > 1) && use.Leads(script.Member, script.New):
		problem.Message = name + " is not defined: no <script src> loads its library"
		problem.Hint = "load " + l.names[0] + " with a <script src> before this script"
		if tag := tagFor(p, l.file); tag != "" {
			problem.Hint, problem.Fix = "before the first script, add "+tag, insertBeforeScripts(p, tag)
		}
	default:
		if best, distance := nearest.Name(use.Name, known.globals); best != "" && distance <= max(len(name), len(best))/2 {
			problem.Hint = "declare it, or write " + engine.Brief(best) + " if that was meant"
		}
		called := use.Leads(script.Call) || use.Leads(script.Member) && use.Parent.Leads(script.Call)
		if called && !p.Host.Sandbox.KnowsBridge() {
			problem.Hint += "; a function that the app's page provides goes in a host profile's bridge"
		}
	}
	return problem
}

func victim(n *script.Node) string {
	if n.Script.Handler != nil {
		return engine.Brief(n.Script.Handler.Name)
	}
	return "the script"
}

// insertBeforeScripts puts a tag in front of all scripts, since another library may need it.
func insertBeforeScripts(p *engine.Pass, tag string) edit.Edits {
	i := slices.IndexFunc(p.Doc.Written(), script.Runs)
	if i < 0 || p.Doc.Written()[i].Space != markup.HTML {
		return nil
	}
	first := p.Doc.Written()[i]
	if first.Tag.Start > 0 && p.Code[first.Tag.Start-1] == '\n' {
		tag += edit.Newline(p.Code)
	}
	return edit.Insert(first.Tag.Start, tag)
}

// checkEarlyUses reports, for each script, the first name that it uses before the declaration has run.
func checkEarlyUses(p *engine.Pass) {
	for _, s := range p.Scripts().All {
		if s.Handler != nil {
			continue
		}
		reported := false
		s.AtLoad(func(n *script.Node, early bool) {
			v := n.Var
			later := v.Global && v.Decl != nil && !s.Module && v.Decl.Script.Node.Index > s.Node.Index && v.Decl.Script != n.Script
			if reported || !early && !(later && n.Kind == script.Ident && !hasOtherSource(p, v)) {
				return
			}
			reported = true
			p.Report(engine.Problem{
				Span: n.Span(), Message: engine.Brief(n.Name) + " is used before its declaration has run, so the script stops here",
				Hint:    "move the declaration above the code that first needs it, or that code to the end",
				Related: []engine.Mention{{Span: v.Decl.Span(), Message: "it is declared here"}},
			})
		})
	}
}

// hasOtherSource reports whether a global that a later script declares may exist before that.
func hasOtherSource(p *engine.Pass, v *script.Variable) bool {
	return len(v.Writes) > 0 || browser.Global(v.Name) || isBridge(p, v.Name) || p.Doc.ByID(v.Name) != nil ||
		slices.ContainsFunc(v.Reads, (*script.Node).Probes)
}
