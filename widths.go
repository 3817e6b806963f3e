package widgetlint

import (
	"widgetlint/internal/engine"
	"widgetlint/internal/input"
	"widgetlint/internal/model/style"
	"widgetlint/rules/drawing"
	"widgetlint/spec"
)

// suitOneWidth are the rules that no widget can meet in every column: a drawing has one viewBox, which the others scale.
var suitOneWidth = []*engine.Rule{drawing.ViewBoxWidth}

// setWidths gives the engine the widths of the options, or else those of its host.
func setWidths(e *engine.Engine, o Options) {
	for i, px := range spec.Widths(o.Widths).Or(spec.Widths{o.Width}).Or(e.Host.Widths) {
		if i == 0 {
			e.Width = style.Column(px)
		} else {
			e.Narrower = append(e.Narrower, style.Column(px))
		}
	}
}

// checkAtEachWidth is checkWidget with a run in the browser for each width. The static check covers all by itself.
func (l *Linter) checkAtEachWidth(w *input.Widget, partial bool) (engine.Checked, error) {
	if l.options.Browser == nil || l.engine.Narrower == nil {
		return l.checkWidget(w, partial)
	}
	return l.engine.AtEachWidth(func(e *engine.Engine) (engine.Checked, error) {
		one := Linter{options: l.options, known: l.known, engine: *e}
		return one.checkWidget(w, partial)
	})
}
