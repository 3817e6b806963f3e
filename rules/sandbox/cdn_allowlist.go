package sandbox

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"

	"github.com/tdewolff/parse/v2/js"

	"widgetlint/internal/base/span"
	"widgetlint/internal/input/jsontree"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/rules"
)

// CDNAllowlist flags code and styles from an origin that the host blocks.
var CDNAllowlist = &engine.Rule{
	Rule: rules.Rule{
		ID:       "cdn-allowlist",
		Concern:  rules.Sandbox,
		Summary:  "A script, a module or a stylesheet from an origin that the host blocks",
		Reason:   "The host's content security policy refuses it without a word, and whatever needed it dies.",
		Allows:   "Links and images. Every built-in host takes scripts from cdnjs.cloudflare.com, esm.sh, cdn.jsdelivr.net and unpkg.com.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Example: rules.Example{
			Bad:  "<div id=\"map\"></div>\n<script src=\"https://d3js.org/d3.v7.min.js\"></script>",
			Good: "<div id=\"map\"></div>\n<script src=\"https://cdn.jsdelivr.net/npm/d3@7\"></script>",
		},
		Streams: true,
	},
	Advice: func(s engine.Setup) string {
		switch origins := s.Host.Sandbox.ScriptOrigins; {
		case slices.Contains(origins, "*"):
			return ""
		case len(origins) == 0:
			return "Load no libraries."
		default:
			return "Load libraries only from " + engine.List(origins, "or") + "."
		}
	},
	Check: checkOrigins,
}

func checkOrigins(p *engine.Pass) {
	check := func(what, address string, at span.Span, origins []string) {
		origin := blocked(address, origins)
		if origin == "" || script.HasHole(address) {
			return
		}
		hint := "load it over https from " + engine.List(origins, "or")
		if len(origins) == 0 {
			hint = "remove it, and write what it provides into the widget"
		}
		p.Report(engine.Problem{Span: at, Message: "the host blocks a " + what + " from " + origin, Hint: hint})
	}
	sandbox := p.Host.Sandbox
	module := func(specifier string, at span.Span) {
		if strings.Contains(specifier, "//") || strings.HasPrefix(specifier, ".") { // a bare name goes through an import map
			check("module", specifier, at, sandbox.ScriptOrigins)
		}
	}
	for n := range p.Elements() {
		switch href := n.Attr("href"); {
		case script.Runs(n) && script.Address(n) != nil:
			check("script", script.Address(n).Value.Value, script.Address(n).Span, sandbox.ScriptOrigins)
		case n.Name == "link" && href != nil && strings.Contains(strings.ToLower(n.Get("rel")), "stylesheet"):
			check("stylesheet", href.Value.Value, href.Span, sandbox.StyleOrigins)
		case n.Name == "script" && strings.EqualFold(n.Get("type"), "importmap"):
			checkImportMap(n, module)
		}
	}
	for _, rule := range p.Styles().AtRules {
		if rule.At == "import" && len(rule.Prelude) > 0 {
			v := &rule.Prelude[0]
			check("stylesheet", v.Text, rule.Block.Source.Span(v.Start, v.End), sandbox.StyleOrigins)
		}
	}
	for s, i := range p.Scripts().Names("import", "from") {
		if s.Reads(i, "import", "(") {
			i++
		}
		if specifier, ok := s.Literal(script.One(i + 1)); ok && s.At(i+1).Type == js.StringToken && !s.IsMember(i) {
			module(specifier, s.Span(script.One(i+1)))
		}
	}
	if slices.ContainsFunc(p.Scripts().Elements, func(name span.Text) bool { return name.Value == "script" }) {
		for s, i := range p.Scripts().Names("src") {
			value, _ := s.Assigned(i)
			if address, ok := s.Literal(value); ok && strings.HasSuffix(address, ".js") {
				check("script", address, s.Span(value), sandbox.ScriptOrigins)
			}
		}
	}
}

func checkImportMap(n *markup.Node, check func(specifier string, at span.Span)) {
	code := n.Code()
	parsed, _ := jsontree.NewParser(code.Value, 0).Next() // what does parse is still checked
	if imports := parsed.Get("imports"); imports != nil {
		for _, m := range imports.Members {
			check(m.Value.Str(), code.Span(m.Value.Start, m.Value.End))
		}
	}
}
