package script

import (
	"path"
	"slices"
	"strings"

	"widgetlint/internal/base/cdn"
	"widgetlint/internal/engine"
	"widgetlint/internal/model/script"
	"widgetlint/spec"
)

// library ties files of a package to the globals that they define. The zero value is one that is not known.
type library struct {
	names  []string // of the package
	builds []string // patterns for the paths of the files, without ".min"; "" is the package's default file
	global string
	file   string   // a build that defines the global, as package@version/path; "" if none is sure to fit
	also   []string // further globals
	open   bool     // it defines more globals than can be listed
	addon  bool     // it adds to the global, and does not define it
}

// libraries has each library before its addons.
var libraries = []library{
	{names: []string{"chart.js"}, builds: []string{"", "dist/[cC]hart*.js"}, global: "Chart", file: "chart.js@4.4.1/dist/chart.umd.js"},
	{names: []string{"chartjs-adapter-date-fns", "chartjs-adapter-luxon", "chartjs-adapter-moment", "chartjs-plugin-annotation"},
		builds: []string{"", "dist/chartjs-*.js"}, global: "Chart", addon: true},
	{names: []string{"chartjs-plugin-datalabels"}, builds: []string{"", "dist/chartjs-*.js"}, global: "ChartDataLabels"},
	{names: []string{"d3"}, builds: []string{"", "dist/d3.js", "build/d3.js", "d3.js"}, global: "d3", file: "d3@7.8.5/dist/d3.min.js"},
	{names: []string{"three"}, builds: []string{"", "build/three.js"}, global: "THREE", file: "three@0.128.0/build/three.min.js"},
	{names: []string{"three"}, global: "THREE", addon: true, builds: []string{
		"examples/js/controls/*", "examples/js/geometries/*", "examples/js/lines/*", "examples/js/loaders/*",
		"examples/js/postprocessing/*", "examples/js/renderers/*", "examples/js/shaders/*",
	}},
	{names: []string{"topojson", "topojson-client"}, builds: []string{"", "dist/topojson*.js"}, global: "topojson",
		file: "topojson@3.0.2/dist/topojson.min.js"},
	{names: []string{"plotly.js", "plotly.js-dist", "plotly.js-dist-min"}, builds: []string{"", "plotly.js", "dist/plotly.js"},
		global: "Plotly", file: "plotly.js-dist-min@2/plotly.min.js"},
	{names: []string{"echarts"}, builds: []string{"", "dist/echarts.js"}, global: "echarts", file: "echarts@5/dist/echarts.min.js"},
	{names: []string{"apexcharts"}, builds: []string{"", "dist/apexcharts.js"}, global: "ApexCharts",
		file: "apexcharts@3/dist/apexcharts.min.js", also: []string{"Apex", "SVG"}},
	{names: []string{"mermaid"}, builds: []string{"", "dist/mermaid.js"}, global: "mermaid", file: "mermaid@11/dist/mermaid.min.js"},
	{names: []string{"katex"}, builds: []string{"", "dist/katex.js"}, global: "katex"},
	{names: []string{"katex"}, builds: []string{"dist/contrib/auto-render.js"}, global: "katex", addon: true,
		also: []string{"renderMathInElement"}},
	{names: []string{"marked"}, builds: []string{"", "marked.js", "lib/marked.umd.js"}, global: "marked", file: "marked@12/marked.min.js"},
	{names: []string{"mathjs"}, builds: []string{"", "lib/browser/math.js", "dist/math.js"}, global: "math"},
	{names: []string{"lodash"}, builds: []string{"", "lodash.js"}, global: "_"},
	{names: []string{"papaparse"}, builds: []string{"", "papaparse.js"}, global: "Papa", file: "papaparse@5/papaparse.min.js"},
	{names: []string{"gsap"}, builds: []string{"", "dist/gsap.js"}, global: "gsap", file: "gsap@3/dist/gsap.min.js", open: true},
	{names: []string{"animejs"}, builds: []string{"", "lib/anime.js", "lib/anime.iife.js", "lib/anime.umd.js"}, global: "anime"},
	{names: []string{"p5"}, builds: []string{"", "lib/p5.js"}, global: "p5", open: true},
	{names: []string{"tone"}, builds: []string{"", "build/Tone.js"}, global: "Tone", file: "tone@14/build/Tone.js"},
	{names: []string{"leaflet"}, builds: []string{"", "dist/leaflet.js", "dist/leaflet-src.js"}, global: "L"},
	{names: []string{"matter-js"}, builds: []string{"", "build/matter.js"}, global: "Matter", file: "matter-js@0.20.0/build/matter.min.js"},
	{names: []string{"cytoscape"}, builds: []string{"", "dist/cytoscape.js", "dist/cytoscape.umd.js"}, global: "cytoscape",
		file: "cytoscape@3/dist/cytoscape.min.js"},
	{names: []string{"react"}, builds: []string{"umd/react.*.js"}, global: "React"},
	{names: []string{"react-dom"}, builds: []string{"umd/react-dom.*.js"}, global: "ReactDOM"},
	{names: []string{"vue"}, builds: []string{"", "dist/vue.js", "dist/vue.global*.js"}, global: "Vue"},
	{names: []string{"jquery"}, builds: []string{"", "dist/jquery*.js"}, global: "$", also: []string{"jQuery"}},
}

// libraryAt returns the library that a CDN address loads. Another file of its package may define anything, so it is not known.
func libraryAt(address string) library {
	f, _ := cdn.Parse(address)
	isBuild := func(pattern string) bool {
		matches, _ := path.Match(pattern, f.Unminified())
		return matches
	}
	for i := range libraries {
		if l := &libraries[i]; slices.Contains(l.names, f.Package) && slices.ContainsFunc(l.builds, isBuild) {
			return *l
		}
	}
	return library{}
}

// isAddon reports whether an address is that of a script which needs the library, and does not define it.
func isAddon(address string) bool { return libraryAt(address).addon }

// libraryOf returns the library that defines a global.
func libraryOf(global string) library {
	if i := slices.IndexFunc(libraries, func(l library) bool { return l.global == global }); i >= 0 {
		return libraries[i]
	}
	return library{}
}

// addresses returns what the widget's <script src> tags load.
func addresses(p *engine.Pass) (all []string) {
	for n := range p.ByName("script") {
		if script.Runs(n) && script.Address(n) != nil {
			all = append(all, script.Address(n).Value.Value)
		}
	}
	return all
}

// loadsMoreCode reports whether a script brings in code that has no tag of its own.
func loadsMoreCode(p *engine.Pass) bool {
	scripts := p.Scripts()
	for s, i := range scripts.Names("import") {
		if _, bare := s.Literal(script.One(i + 1)); bare || s.Reads(i+1, "(") {
			return true
		}
	}
	for range scripts.Globals("eval", "Function") {
		return true
	}
	for _, name := range scripts.Elements {
		if strings.EqualFold(name.Value, "script") {
			return true
		}
	}
	return false
}

// tagFor returns a tag that loads a package's file from an origin that the host allows, or "".
func tagFor(p *engine.Pass, file string) string {
	if address := spec.PackageAddress(file, p.Host.Sandbox.ScriptOrigins); address != "" {
		return `<script src="` + address + `"></script>`
	}
	return ""
}
