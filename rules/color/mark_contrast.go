package color

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/recolor"
	"widgetlint/internal/model"
	"widgetlint/internal/model/live"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/script/eval"
	"widgetlint/rules"
	"widgetlint/spec"
)

func barChart(color string) string {
	return `<div style="position:relative;height:200px"><canvas id="c"></canvas></div>
<script src="https://cdnjs.cloudflare.com/ajax/libs/Chart.js/4.4.1/chart.umd.js"></script>
<script>new Chart('c', {type: 'bar', data: {labels: ['May'], datasets: [{data: [4], backgroundColor: '` + color + `'}]},
  options: {plugins: {legend: {display: false}}}})</script>`
}

// MarkContrast flags a chart's marks that cannot be seen in one of the themes.
var MarkContrast = &engine.Rule{
	Rule: rules.Rule{
		ID:      "mark-contrast",
		Concern: rules.Color,
		Summary: "A chart's bar, line or point under 1.25:1 (an error) or 1.5:1 (a warning) in either theme, " +
			"or in a colour that a canvas rejects. A chart's only line is an error under 1.5:1 on the dark page",
		Reason: "A canvas does not follow the theme. A near-black line on the dark page leaves a chart with axes and no data.",
		Allows: "Grid lines and the fill under a line. A mark whose outline shows, or that is wholly transparent. " +
			"A faint gray slice or stacked bar, which is a gauge's track. A translucent mark is at most a warning.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example:  rules.Example{Bad: barChart("#2C2C2A"), Good: barChart("#378ADD")},
	},
	Needs:  model.Code,
	Advice: engine.Say("Give a chart's bars and lines mid-tones, which show on a light and a dark page."),
	Check:  checkMarks,
}

func checkMarks(p *engine.Pass) {
	var marks []*picture.Mark
	series := map[*markup.Node]int{} // by drawing
	p.Picture.ChartMarks(func(m *picture.Mark) { marks, series[m.Element.Parent] = append(marks, m), series[m.Element.Parent]+1 })
	for _, m := range marks {
		theme := m.FaintestTheme()
		view, ratio := &m.Views[theme], m.Views[theme].Contrast()
		if rejected := p.Picture.RejectedColor(m); rejected != "" {
			problem := describeRejected(rejected)
			problem.Span = m.Element.Tag
			p.Report(problem)
			continue
		}
		isTrack := m.Words == eval.Share && m.Views[0].Contrast() < picture.FaintLine && !m.Views[0].Paint.Color.Look().Chromatic()
		// A shape that no library names is known to be meant to show only if it does in the other theme.
		isGround := m.Words == "shape" && !(m.Views[1-theme].Contrast() >= picture.Readable)
		if !(ratio < picture.FaintLine) || isTrack || isGround {
			continue
		}
		// A dark line that is all the data of a chart leaves nothing to see on the dark page.
		isAllData := m.Words == eval.Curve && series[m.Element.Parent] == 1 && p.Themes[theme] == spec.Dark
		p.Report(engine.Problem{
			Span: m.Element.Tag,
			Message: fmt.Sprintf("a %s of the chart has a contrast of %.2f:1 in the %s theme: %s on %s", m.Words,
				math.Floor(100*ratio)/100, p.Themes[theme], view.Color(), view.Behind.Color),
			Subject: view.Color().String(), Behind: view.Behind.Color, Fault: recolor.FaintMark{Mark: m, Theme: theme},
			WarnOnly: ratio >= picture.InvisibleLine && !isAllData || view.Paint.Color.Alpha() < .95,
		})
	}
}

// CheckRejectedColors is mark-contrast on a run.
func CheckRejectedColors(p *engine.Pass) {
	for state, f := range p.Flaws(live.Rejected) {
		problem := describeRejected(f.Text)
		isKnown := func(found engine.Problem) bool { return found.Message == problem.Message }
		if !slices.ContainsFunc(p.Static, isKnown) && !(strings.Contains(f.Text, "var(") && p.HasFound("canvas-css-variable")) {
			p.ReportFlaw(state, f, "", problem)
		}
	}
}

func describeRejected(color string) engine.Problem {
	return engine.Problem{
		Message: "a canvas rejects the colour " + engine.Quote(color) + ", so the marks come out black or in the colour before",
		Hint:    "write it as #rrggbb or #rrggbbaa",
	}
}
