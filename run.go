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
	"widgetlint/rules/text"
)

// Runner runs widgets in a browser. Package widgetlint/browser has the one implementation.
type Runner = live.Runner

// stateRules also judge each state of a running widget. They are those about what a reader sees that need no script's source.
var stateRules = []*engine.Rule{
	color.TextContrast, layout.TooWide, text.UnknownIcon, diagram.TextOverflow, drawing.TextOverlap, drawing.ViewBoxClip,
}

// checkWidget is the static check, and then the run if there is a browser and the widget is whole.
func (l *Linter) checkWidget(w *input.Widget, partial bool) (engine.Checked, error) {
	checked, err := l.checkStatic(w)
	if err != nil || l.options.Browser == nil || partial || w.Unfinished || w.Salvaged {
		return checked, err
	}
	if err = l.engine.CheckRun(w, l.options.Browser, stateRules, &checked); err != nil {
		err = fmt.Errorf("not checked in the browser: %w", err)
	}
	return checked, err
}
