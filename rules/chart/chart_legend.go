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
	for s, i := range p.Scripts().Names("legend") {
		if s.IsMember(i) && s.Reads(i+1, ".", "display", "=") {
			return // Chart.defaults, or a chart after it is made
		}
		offSomewhere = offSomewhere || s.Key(i) != "" && !showsLegend(s, s.Expression(i+2))
	}
	for _, chart := range charts {
		if len(chart.Args) < 2 {
			continue
		}
		value, known := lookUp(chart.Script, chart.Args[1], "options", "plugins", "legend")
		if known && (value.Empty() || showsLegend(chart.Script, value)) || !known && !offSomewhere {
			p.Report(engine.Problem{
				Span: chart.Span(script.One(chart.Name)), Message: "the chart shows Chart.js's own legend, which does not follow the theme",
				Hint: "add plugins: {legend: {display: false}} to its options, and write the legend in HTML",
			})
		}
	}
}

// lookUp follows keys through object literals. The value is empty if a key is
// surely missing, and not known if a variable or a spread might supply it.
func lookUp(s *script.Script, value script.Range, keys ...string) (_ script.Range, known bool) {
	for _, key := range keys {
		if !s.Reads(value.From, "{") {
			return script.Range{}, false
		}
		next, found := s.Property(value.From, key)
		if !found {
			for item := range s.Items(value.From) {
				if s.Reads(item.From, "...") || s.Reads(item.From, key) {
					return script.Range{}, false
				}
			}
			return script.Range{}, true
		}
		value = next
	}
	return value, true
}

func showsLegend(s *script.Script, legend script.Range) bool {
	display, known := lookUp(s, legend, "display")
	return known && (display.Empty() || s.Reads(display.From, "true"))
}
