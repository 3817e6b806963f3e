package sandbox

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/script"
	"widgetlint/rules"
)

// SandboxAPI flags what the host's frame does not offer.
var SandboxAPI = &engine.Rule{
	Rule: rules.Rule{
		ID:      "sandbox-api",
		Concern: rules.Sandbox,
		Summary: "Something that this host lacks: web storage, fullscreen, the network, `eval`, dialogs, forms, another host's bridge function, " +
			"a script in SVG mode, an element that it strips, or room for so long a widget",
		Reason: "The call throws and takes the rest of the script with it, or the element silently goes missing.",
		Allows: "Names that the widget declares itself. Storage inside `try`. A bridge function that is tested for first. " +
			"Requests to an origin that the host allows, or that is not known.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example: rules.Example{
			Bad:  "<p id=\"n\">0</p>\n<script>let count = localStorage.getItem('count')</script>",
			Good: "<p id=\"n\">0</p>\n<script>let count = 0</script>",
		},
		Streams: true,
	},
	Needs:  model.Code,
	Advice: sandboxAdvice,
	Check:  checkSandbox,
}

func sandboxAdvice(s engine.Setup) string {
	sandbox := s.Host.Sandbox
	var lacks, sentences []string
	for _, feature := range []struct {
		name string
		has  bool
	}{
		{"web storage", sandbox.Storage}, {"fullscreen", sandbox.Fullscreen}, {"eval", sandbox.Eval},
		{"fetch", len(sandbox.ConnectOrigins) > 0}, {"alert or confirm dialogs", sandbox.Dialogs}, {"form submission", sandbox.Forms},
	} {
		if !feature.has {
			lacks = append(lacks, feature.name)
		}
	}
	if lacks != nil {
		sentences = append(sentences, "The frame has no "+engine.List(lacks, "or")+".")
	}
	if len(sandbox.ConnectOrigins) > 0 && !slices.Contains(sandbox.ConnectOrigins, "*") {
		sentences = append(sentences, "Write data into the widget; most servers cannot be reached.")
	}
	if len(sandbox.StrippedElements) > 0 {
		sentences = append(sentences, "The host removes <"+strings.Join(sandbox.StrippedElements, ">, <")+">.")
	}
	if !sandbox.SVGScripts {
		sentences = append(sentences, "A widget that starts with <svg> runs no <script>; wrap it in a <div> if it needs one.")
	}
	if call := sandbox.SendCall("text"); call != "" {
		sentences = append(sentences, "To send a message to the chat, call "+call+".")
	}
	return strings.Join(sentences, " ")
}

func checkSandbox(p *engine.Pass) {
	checkLength(p)
	checkElements(p)
	if len(p.Scripts().All) == 0 {
		return
	}
	sandbox := p.Sandbox
	if !sandbox.Storage {
		checkStorage(p)
	}
	if !sandbox.Fullscreen {
		for s, i := range p.Scripts().Names("requestFullscreen", "webkitRequestFullscreen", "exitFullscreen", "fullscreenElement") {
			if s.IsMember(i) {
				lacking(p, s, i, "does not work in the host's frame", "remove it; let the widget grow in place")
			}
		}
	}
	if !sandbox.Eval {
		for s, i := range p.Scripts().Globals("eval", "Function") {
			if s.Reads(i+1, "(") {
				lacking(p, s, i, "is forbidden by the host's content security policy",
					"write the code out, or compute the value with ordinary functions")
			}
		}
	}
	if !sandbox.Dialogs {
		checkDialogs(p)
	}
	checkNetwork(p)
	if sandbox.KnowsBridge() {
		checkBridge(p)
	}
}

func lacking(p *engine.Pass, s *script.Script, i int, effect, hint string) {
	p.Report(engine.Problem{
		Span: s.Span(script.One(i)), Message: s.At(i).Text + " " + effect, Hint: hint,
		// The rest of its own script may declare the name.
		Provisional: s.Handler == nil && s.Node.EndTag.Len() == 0,
	})
}

func checkElements(p *engine.Pass) {
	for n := range p.Elements() {
		switch {
		case slices.Contains(p.Sandbox.StrippedElements, n.Name):
			hint := "remove it"
			if n.Name == "form" {
				hint = "write a <div>, and put onclick on its button"
			}
			p.Report(engine.Problem{Span: n.Tag, Message: "the host removes <" + n.Name + "> with all that it holds", Hint: hint})
		case n.Name == "form" && !p.Sandbox.Forms:
			checkForm(p, n)
		case script.Runs(n) && !n.Doc.Piece && !p.Sandbox.SVGScripts && p.SVGMode():
			p.Report(engine.Problem{
				Span: n.Tag, Message: "a script never runs in a widget that starts with <svg>",
				Hint: "wrap the SVG in a <div>, and put the script after it",
			})
		}
	}
}

func checkStorage(p *engine.Pass) {
	const effect, hint = "throws in the host's sandboxed frame", "keep the state in a variable"
	for s, i := range p.Scripts().Globals("localStorage", "sessionStorage", "indexedDB") {
		if !s.InTry(i) {
			lacking(p, s, i, effect, hint)
		}
	}
	for s, i := range p.Scripts().Names("cookie") {
		if s.Reads(i-2, "document", ".") && !s.InTry(i) {
			lacking(p, s, i, effect, hint)
		}
	}
}

func checkNetwork(p *engine.Pass) {
	if p.Unfinished && p.Sandbox.NetOrigins && p.Carrier == input.Call { // the call may yet name its origins
		return
	}
	hint := "write the data into the widget"
	if p.Host.Documents {
		hint = "allow the origin (in an MCP Apps resource, under _meta.ui.csp.connectDomains), or " + hint
	}
	origins := p.Sandbox.ConnectOrigins
	request := func(s *script.Script, i int) {
		args := s.Arguments(i)
		address := ""
		if len(args) > 0 {
			address = s.Texts(args[0])[0].Value
		}
		known, _, partly := strings.Cut(address, script.Hole)
		switch {
		case !s.Reads(i+1, "(") || strings.HasPrefix(address, "data:") || strings.HasPrefix(address, "blob:"):
		case len(origins) == 0:
			lacking(p, s, i, "cannot reach the network on this host", hint)
		case partly && strings.Count(known, "/") < len("///"): // the host name is not all there
		case blocked(known, origins) != "":
			lacking(p, s, i, "cannot reach "+blocked(known, origins)+" on this host", hint+", or load it from "+engine.List(origins, "or"))
		}
	}
	for s, i := range p.Scripts().Globals("fetch", "XMLHttpRequest", "WebSocket", "EventSource") {
		request(s, i)
	}
	for s, i := range p.Scripts().Names("json", "csv", "tsv") {
		if s.Reads(i-2, "d3", ".") {
			request(s, i)
		}
	}
}
