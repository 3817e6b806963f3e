package chart

import (
	"widgetlint/internal/engine"
	"widgetlint/internal/model/script"
	"widgetlint/rules"
)

// ChartLegend flags Chart.js's own legend.
var ChartLegend = &engine.Rule{
	Rule: rules.Rule{
		ID:       "chart-legend",
		Concern:  rules.Chart,
		Summary:  "Chart.js's default legend left on",
		Reason:   "It is painted on the canvas in a fixed gray, so it follows neither the theme nor the host's type.",
		Allows:   "A chart whose options come from elsewhere, if the script turns a legend off anywhere.",
		Severity: rules.Warning,
		Impact:   rules.Guideline,
		Example: rules.Example{
			Bad: chartExample(wrappedCanvas, `{maintainAspectRatio: false}`), Good: chartExample(wrappedCanvas, legendOff),
		},
	},
	Advice: engine.Say("Turn off Chart.js's legend with plugins: {legend: {display: false}}, and write one in HTML: " +
		"a small square and a label for each series."),
	Check: checkChartLegends,
}

func checkChartLegends(p *engine.Pass) {
	charts, offSomewhere := p.Scripts().Constructs("Chart"), false
	if charts == nil {
		return
	}
	for n := range p.Scripts().Named("legend") {
		if n.Leads(script.Member) && n.Parent.Name == "display" && n.Parent.Assigned() != nil {
			return // Chart.defaults, or a chart after it is made
		}
		offSomewhere = offSomewhere || n.Leads(script.Property) && !showsLegend(n.Parent.Last())
	}
	for _, chart := range charts {
		if len(chart.Args()) < 2 {
			continue
		}
		legend, known := chart.Arg(1).Lookup("options", "plugins", "legend")
		if known && (legend == nil || showsLegend(legend)) || !known && !offSomewhere {
			p.Report(engine.Problem{
				Span: chart.Kids[0].NameSpan(), Message: "the chart shows Chart.js's own legend, which does not follow the theme",
				Hint: "add plugins: {legend: {display: false}} to its options, and write the legend in HTML",
			})
		}
	}
}

func showsLegend(legend *script.Node) bool {
	display, known := legend.Lookup("display")
	return known && (display == nil || display.Name == "true")
}
