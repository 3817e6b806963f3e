package script

import (
	"slices"
	"strings"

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

// library ties the name of a package to the global that it defines.
type library struct{ name, global string }

var libraries = []library{
	{"chart.js", "Chart"}, {"d3", "d3"}, {"three", "THREE"}, {"topojson", "topojson"}, {"topojson-client", "topojson"},
	{"plotly.js", "Plotly"}, {"plotly.js-dist", "Plotly"}, {"plotly.js-dist-min", "Plotly"}, {"echarts", "echarts"},
	{"apexcharts", "ApexCharts"},
	{"mermaid", "mermaid"}, {"katex", "katex"}, {"marked", "marked"}, {"mathjs", "math"}, {"lodash", "_"}, {"papaparse", "Papa"},
	{"gsap", "gsap"}, {"animejs", "anime"}, {"p5", "p5"}, {"tone", "Tone"}, {"leaflet", "L"}, {"matter-js", "Matter"},
	{"cytoscape", "cytoscape"}, {"react", "React"}, {"react-dom", "ReactDOM"}, {"vue", "Vue"}, {"jquery", "$"},
}

// globalOf returns the global of the package that a CDN address names, or "".
func globalOf(address string) string {
	for segment := range strings.SplitSeq(strings.ToLower(address), "/") {
		name, _, _ := strings.Cut(segment, "@")
		if i := slices.IndexFunc(libraries, func(l library) bool { return name == l.name || name == l.name+".js" }); i >= 0 {
			return libraries[i].global
		}
	}
	return ""
}

func checkScriptOrder(p *engine.Pass) {
	var loaders []*markup.Node
	loaded := map[string]bool{}
	for _, n := range p.Doc.Written() {
		if !script.Runs(n) || script.Address(n) == nil {
			continue
		}
		loaders = append(loaders, n)
		global := globalOf(script.Address(n).Value.Value)
		if global == "" || loaded[global] {
			continue
		}
		loaded[global] = true
		if s, i := earlyUse(p, global, n); s != nil {
			problem := engine.Problem{
				Span: s.Span(script.One(i)), Message: global + " is used before its library is loaded",
				Hint:    "move the library's <script src> above this script",
				Related: []engine.Mention{{Span: n.Tag, Message: "the library is loaded here"}}, Fix: edit.Nothing,
			}
			for _, loader := range loaders { // those before it too, which it may need
				if loader.Index > s.Node.Index {
					problem.Fix = edit.All(problem.Fix, edit.Move(loader, edit.WithLine(p.Code, s.Node.Outer()).Start))
				}
			}
			p.Report(problem)
		}
	}
}

func earlyUse(p *engine.Pass, global string, loader *markup.Node) (*script.Script, int) {
	if !slices.ContainsFunc(p.Scripts().All, func(s *script.Script) bool { return s.Handler == nil && s.Node.Index < loader.Index }) {
		return nil, 0
	}
	for s, i := range p.Scripts().Globals(global) {
		switch {
		case s.Handler != nil || s.Module:
		case s.Node.Index > loader.Index || s.Probes(i):
			return nil, 0
		case !s.Deferred(i) || calledAtOnce(s, i):
			return s, i
		}
	}
	return nil, 0
}

// calledAtOnce reports whether token i is directly in a top-level function that a top-level statement calls.
func calledAtOnce(s *script.Script, i int) bool {
	body := s.Parent(i)
	if body < 1 || s.Parent(body) >= 0 || !s.Reads(body-1, ")", "{") {
		return false
	}
	name := s.Pair(body-1) - 1
	if !s.Reads(name-1, "function") || s.Reads(name-2, "async") {
		return false
	}
	for j := 0; j < len(s.Tokens); j = max(s.Pair(j), j) + 1 {
		if before := s.At(j - 1).Text; j != name && s.Reads(j, s.At(name).Text, "(") && (before == "" || before == ";" || before == "}") {
			return true
		}
	}
	return false
}
