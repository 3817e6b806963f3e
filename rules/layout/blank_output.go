package layout

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/live"
	"widgetlint/internal/model/markup"
	"widgetlint/rules"
)

const drawPlot = "\n<script>document.getElementById('plot').innerHTML = " +
	`'<svg style="position:absolute" width="300" height="120"><rect width="200" height="100" fill="#378ADD"/></svg>'</script>`

// BlankOutput flags a part of a widget that is there to show something, and does not.
var BlankOutput = &engine.Rule{
	Rule: rules.Rule{
		ID:      "blank-output",
		Concern: rules.Layout,
		Summary: "A chart, map, canvas or mount point that shows nothing: it is empty, or has no height",
		Reason:  "Nothing throws, and the reader gets a heading over an empty space.",
		Allows: "One that a control or a timer fills, or that may wait for typing or drawing. A closed panel. A canvas over other content. " +
			"One that is empty because a script fails, which is reported itself.",
		Severity:     rules.Error,
		Impact:       rules.Broken,
		NeedsBrowser: true,
		Example: rules.Example{
			Bad:  "<p>Rainfall</p>\n" + `<div id="plot" style="position:relative;overflow:hidden;height:100%"></div>` + drawPlot,
			Good: "<p>Rainfall</p>\n" + `<div id="plot" style="position:relative;overflow:hidden;height:120px"></div>` + drawPlot,
		},
	},
	Subject: engine.Runs,
	Advice:  engine.Say("Give each chart's or map's container a height in px, and draw into it on loading."),
	Check:   checkBlanks,
}

func checkBlanks(p *engine.Pass) {
	fails := p.HasFound("script-syntax", "cdn-allowlist", "library-setup", "incomplete-widget") ||
		slices.ContainsFunc(slices.Concat(p.States...), func(s live.State) bool { return s.Failures != nil })
	for state, f := range p.Flaws(live.Flat, live.FlatBar, live.Empty, live.NoData) {
		if !fails || f.Kind == live.Flat || f.Kind == live.FlatBar {
			problem := describeBlank(f)
			if f.Kind == live.Empty && lacksBabel(p) {
				problem.Hint = "load @babel/standalone, without which a browser ignores a text/babel script"
			}
			p.ReportFlaw(state, f, "", problem)
		}
	}
}

func lacksBabel(p *engine.Pass) bool {
	scripts := p.Doc.ByName("script")
	return slices.ContainsFunc(scripts, live.IsCompiled) &&
		!slices.ContainsFunc(scripts, func(n *markup.Node) bool { return strings.Contains(n.Get("src"), "babel") })
}

func describeBlank(f live.Flaw) engine.Problem {
	name, size := engine.Brief(f.Text), engine.Brief(f.Size)
	switch {
	case f.Kind == live.NoData:
		return engine.Problem{
			Message: "the chart in " + name + " has no value that is a number, so it shows no data",
			Hint:    "give each dataset's data as numbers, without units or separators, or as {x, y} objects",
		}
	case f.Kind == live.FlatBar && f.Side.Sideways():
		return engine.Problem{
			Message: "the bar " + name + " does not show: its width of " + size + " has no effect on an inline element",
			Hint:    "give it display: block",
		}
	case f.Kind == live.FlatBar:
		return engine.Problem{
			Message: "the bar " + name + " does not show: its height is " + size + " of a parent that has none set",
			Hint:    "give the bar's parent a height, or the bar one in px",
		}
	case f.Kind == live.Flat && f.Side.Sideways():
		return engine.Problem{
			Message: name + " is 0 px wide, so nothing in it shows", Hint: "give it width: 100%, or flex: 1 in a row",
		}
	case f.Kind == live.Flat:
		problem := engine.Problem{
			Message: name + " is 0 px high, so nothing in it shows", Hint: "give it a height in px, such as height: 300px",
		}
		if strings.HasSuffix(size, "%") {
			problem.Message += ": its height is " + size + " of a parent that has none set"
		}
		return problem
	}
	return engine.Problem{
		Message: "nothing is drawn into " + name + ", on loading or after any control",
		Hint:    "call the code that draws it once on loading, after its library, and check that its data and coordinates are numbers",
	}
}
