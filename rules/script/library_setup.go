package script

import (
	"slices"
	"strings"

	"widgetlint/internal/base/cdn"
	"widgetlint/internal/engine"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

const leafletFiles = "https://unpkg.com/leaflet@1.9.4/dist/leaflet"

const leafletMap = `<div id="map" style="height:300px"></div>` + "\n" + `<script src="` + leafletFiles + `.js"></script>` + "\n" +
	`<script>L.map('map').setView([48, 11], 6)</script>`

// LibrarySetup flags a library that is loaded but cannot do what is asked of it.
var LibrarySetup = &engine.Rule{
	Rule: rules.Rule{
		ID:      "library-setup",
		Concern: rules.Script,
		Summary: "A file that this version of a library lacks, or a module in a classic `<script>`; " +
			"a Chart.js time axis without a date adapter, a key in `scales` that is no scale, or two charts on one canvas; " +
			"Leaflet without its stylesheet; three.js without its OrbitControls",
		Reason: "The library does not load, or it throws and draws nothing; Leaflet scatters its tiles and markers over the page.",
		Allows: "A tag with a fallback: `onerror`, or another tag for the library. Chart.js 2, which has no such checks. " +
			"A canvas whose chart is destroyed or that is built anew. Leaflet's rules in the widget's own `<style>`.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Example:  rules.Example{Bad: leafletMap, Good: `<link rel="stylesheet" href="` + leafletFiles + `.css">` + "\n" + leafletMap},
	},
	Advice: engine.Say("A Chart.js time axis needs a date adapter, so prefer labels on a category axis. " +
		"Update a chart or destroy() it before you draw on its canvas again. Leaflet needs its stylesheet, " +
		"and THREE.OrbitControls a script of its own."),
	Check: checkLibraries,
}

func checkLibraries(p *engine.Pass) {
	checkLibraryFiles(p)
	used := func(global string) bool { return p.Scripts().Global(global) != nil }
	if !used("Chart") && !used("THREE") && !used("L") || !understood(p) {
		return
	}
	if doubt := p.TemplateDoubt(); doubt != "" { // it may send the tags that seem to be missing
		p.Skip(doubt)
		return
	}
	loaded := addresses(p)
	addressOf := func(global string) string {
		for _, address := range loaded {
			if l := libraryAt(address); l.global == global && !l.addon {
				return address
			}
		}
		return ""
	}
	if f, ok := cdn.Parse(addressOf("Chart")); ok && !f.Version.Before(3) {
		charts := p.Scripts().Constructs("Chart")
		charts = charts[:min(len(charts), style.Sample)]
		checkTimeAxes(p, charts, loaded)
		checkSharedCanvases(p, charts)
		if f.Version.AtLeast("4") {
			checkScaleKeys(p, charts)
		}
	}
	if addressOf("THREE") != "" {
		checkThreeControls(p, loaded)
	}
	if addressOf("L") != "" {
		checkLeaflet(p)
	}
}

// scalesOf returns the entries of a chart's options.scales.
func scalesOf(p *engine.Pass, chart *script.Node) []*script.Node {
	scales, _ := chart.Arg(1).Lookup("options", "scales")
	if scales == nil || scales.Kind != script.Object || p.Scripts().Unused(chart) {
		return nil
	}
	return scales.Kids
}

// checkScaleKeys finds a key whose axis Chart.js 4 cannot tell: by its first letter, its options or a dataset that names it.
func checkScaleKeys(p *engine.Pass, charts []*script.Node) {
	reported := map[*script.Node]bool{} // charts may share their options
	for _, chart := range charts {
		for _, scale := range scalesOf(p, chart) {
			if scale.Kind != script.Property || scale.Name == "" || strings.ContainsAny(scale.Name[:1], "xyrXYR") || reported[scale] {
				continue
			}
			lacks := func(key string) bool {
				value, known := scale.Last().Lookup(key)
				return value == nil && known
			}
			if !lacks("axis") || !lacks("position") || mayBindAxis(p, scale.Name) {
				continue
			}
			reported[scale] = true
			p.Report(engine.Problem{
				Span:    scale.Kids[0].Span(),
				Message: engine.Quote(scale.Name) + " in scales is no axis, so Chart.js throws and draws nothing",
				Hint:    "move an axis's option into x or y, and a chart's option out of scales; give a further axis a position",
			})
		}
	}
}

// mayBindAxis reports whether a dataset may name a scale as its axis.
func mayBindAxis(p *engine.Pass, id string) bool {
	for s, i := range p.Scripts().Names("xAxisID", "yAxisID") {
		if named, literal := s.Literal(s.Expression(i + 2)); !literal || named == id {
			return true
		}
	}
	return p.Scripts().Mentions("xAxisID") || p.Scripts().Mentions("yAxisID")
}

func checkTimeAxes(p *engine.Pass, charts []*script.Node, loaded []string) {
	if loadsMoreCode(p) || slices.ContainsFunc(loaded, func(address string) bool { return strings.Contains(address, "adapter") }) {
		return
	}
	if p.Scripts().HasName("_adapters") {
		return
	}
	hint := "write the dates as labels, and remove the axis's type"
	if tag := tagFor(p, "chartjs-adapter-date-fns@3/dist/chartjs-adapter-date-fns.bundle.min.js"); tag != "" {
		hint = "after Chart.js, add " + tag + "; or " + hint
	}
	for _, chart := range charts {
		for _, axis := range scalesOf(p, chart) {
			kind, _ := axis.Last().Lookup("type")
			if kind == nil {
				continue
			}
			if text, _ := kind.Literal(); text == "time" || text == "timeseries" {
				p.Report(engine.Problem{
					Span: kind.Span(), Message: "a " + text + " axis needs a date adapter, so Chart.js throws and draws nothing", Hint: hint,
				})
				return
			}
		}
	}
}

func checkSharedCanvases(p *engine.Pass, charts []*script.Node) {
	if p.Scripts().HasName("destroy", "getChart", "replaceWith", "replaceChild", "outerHTML", "cloneNode") {
		return
	}
	taken := map[string]*script.Node{}
	for _, chart := range charts {
		id := chart.Arg(0).ElementID()
		if p.Doc.ByID(id) == nil || !isUnconditional(chart) || p.Scripts().Unused(chart) || p.Scripts().Naming().GivesID(id) {
			continue
		}
		problem := engine.Problem{
			Span:    chart.Kids[0].NameSpan(),
			Message: "the canvas " + engine.Quote(id) + " already has a chart, so Chart.js throws",
			Hint:    "give each chart a canvas of its own; to redraw one, first call Chart.getChart(" + engine.Quote(id) + ")?.destroy()",
		}
		switch first := taken[id]; {
		case first != nil && first.Function() == nil:
			problem.Related = []engine.Mention{{Span: first.Kids[0].NameSpan(), Message: "the first chart"}}
			p.Report(problem)
		case runsAgain(chart.Function()):
			problem.Message = "this runs again when the canvas " + engine.Quote(id) + " already has a chart, so Chart.js throws"
			p.Report(problem)
		case first == nil:
			taken[id] = chart
		}
	}
}

// isUnconditional reports whether n runs whenever the function or the script around it does.
func isUnconditional(n *script.Node) bool {
	for ; n.Parent != nil && n.Kind != script.Function; n = n.Parent {
		switch p := n.Parent; p.Kind {
		case script.If, script.Conditional, script.Logical, script.Switch, script.Try, script.Loop, script.ForEach:
			return false
		case script.Block:
			if slices.ContainsFunc(p.Kids[:slices.Index(p.Kids, n)], (*script.Node).MayLeave) {
				return false
			}
		}
	}
	return true
}

// runsAgain reports whether each use of a control calls a function.
func runsAgain(function *script.Node) bool {
	if function == nil {
		return false
	}
	uses := []*script.Node{function}
	if v := function.Owner().Var; v != nil {
		uses = v.Reads
	}
	return slices.ContainsFunc(uses, func(use *script.Node) bool {
		if use.Leads(script.Call) && isUnconditional(use) {
			if use.Function() == nil {
				return use.Script.Handler != nil && isControlEvent(strings.TrimPrefix(use.Script.Handler.Name, "on"))
			}
			use = use.Function()
		}
		call := use.ArgumentOf()
		event, _ := call.Arg(0).Literal()
		return call.Callee() == "addEventListener" && len(call.Args()) == 2 && isControlEvent(event) ||
			use.Owner().Kind == script.Member && isControlEvent(strings.TrimPrefix(use.Owner().Name, "on"))
	})
}

func isControlEvent(event string) bool {
	return event == "click" || event == "input" || event == "change"
}

// checkThreeControls finds the camera controls that three.js leaves to a file of their own.
func checkThreeControls(p *engine.Pass, loaded []string) {
	const name = "OrbitControls"
	mayHave := func(address string) bool { return strings.Contains(address, name) || libraryAt(address).global == "" }
	if slices.ContainsFunc(loaded, mayHave) || loadsMoreCode(p) || p.Scripts().Global("THREE") == nil {
		return
	}
	var use *script.Node
	for n := range p.Scripts().Named(name) {
		if !n.Path("THREE", name) || n.Assigned() != nil || n.Tested() && !onlyWaits(n) || n.InTry() {
			return
		} else if n.Leads(script.New) && use == nil {
			use = n
		}
	}
	if use == nil {
		return
	}
	hint := "turn the camera with your own pointer events"
	if tag := tagFor(p, "three@0.128.0/examples/js/controls/OrbitControls.js"); tag != "" {
		hint = "after three.js r128, add " + tag + "; or " + hint
	}
	p.Report(engine.Problem{
		Span: use.Span(), Message: "three.js has no OrbitControls of its own, so the scene never starts", Hint: hint,
	})
}

func hasLeafletStyles(p *engine.Pass) bool {
	isSheet := func(address string) bool {
		address = strings.ToLower(address) // a copy on any server will do
		return strings.Contains(address, "leaflet") && strings.Contains(address, ".css")
	}
	for n := range p.ByName("link") {
		if isSheet(n.Get("href")) {
			return true
		}
	}
	return p.Styles().OwnClass("leaflet-pane") || p.Scripts().Mentions("stylesheet") ||
		slices.ContainsFunc(p.Styles().AtRules, func(r style.AtRule) bool { return len(r.Prelude) > 0 && isSheet(r.Prelude[0].Text) })
}

func checkLeaflet(p *engine.Pass) {
	if hasLeafletStyles(p) {
		return
	}
	hint := "this host loads no stylesheets, so draw the map in SVG"
	if sheet := spec.PackageAddress("leaflet@1.9.4/dist/leaflet.css", p.Host.Sandbox.StyleOrigins); sheet != "" {
		hint = `at the start of the widget, add <link rel="stylesheet" href="` + sheet + `">`
	}
	for call := range p.Scripts().Calls("map") {
		if call.Kids[0].Path("L", "map") {
			p.Report(engine.Problem{
				Span: call.Kids[0].Span(), Message: "Leaflet has no stylesheet, so its tiles and markers fall out of place", Hint: hint,
			})
			return
		}
	}
}
