package widgetlint

import (
	"fmt"

	"widgetlint/internal/engine"
	"widgetlint/internal/input"
	"widgetlint/internal/model/live"
	"widgetlint/rules/color"
	"widgetlint/rules/diagram"
	"widgetlint/rules/drawing"
	"widgetlint/rules/layout"
	"widgetlint/rules/script"
	"widgetlint/rules/text"
)

// Runner runs widgets in a browser. Package widgetlint/browser has the one implementation.
type Runner = live.Runner

// runRules also judge a running widget. Those on its markup are the ones about what a reader sees that need no script's source.
var runRules = engine.RunRules{
	OnMarkup: []*engine.Rule{
		color.TextContrast, color.MarkContrast, layout.TooWide, text.UnknownIcon, drawing.TextOverlap, drawing.ViewBoxClip,
		diagram.TextOverflow, diagram.TextCovered, diagram.NodeOverlap, diagram.LabelCrossesNode, diagram.ConnectorFill,
		diagram.ArrowCrossesNode, diagram.ArrowCrossesLabel, diagram.ArrowEntersNode, diagram.ArrowContrast,
		diagram.ArrowDangling, diagram.ArrowOverlap,
	},
	NewReviewer: diagram.NewReviewer,
	OnMeasures: map[*engine.Rule]func(*engine.Pass){
		drawing.TextOverlap: layout.CheckOverlaps, diagram.TextCovered: layout.CheckCovers, diagram.TextOverflow: layout.CheckOverflows,
		color.MarkContrast: color.CheckRejectedColors,
	},
	Completed: map[*engine.Rule]*engine.Rule{script.MermaidSyntax: script.ScriptError},
}

// checkWidget is the static check, and then the run if there is a browser and the widget is whole.
func (l *Linter) checkWidget(w *input.Widget, partial bool) (engine.Checked, error) {
	checked, err := l.checkStatic(w)
	if err != nil || l.options.Browser == nil || partial || w.Unfinished || w.Salvaged {
		return checked, err
	}
	if err = l.engine.CheckRun(w, l.options.Browser, runRules, &checked); err != nil {
		err = fmt.Errorf("not checked in the browser: %w", err)
	}
	return checked, err
}
