package widgetlint

import (
	"bytes"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/input"
)

// FixFinding returns content with the fix of one of its findings applied, safe or not, and checked as by [Linter.Fix].
// Findings that only one change can end are fixed together. It reports false if there is no fix that does no harm by itself.
func (l *Linter) FixFinding(name string, content []byte, f *Finding) (fixed []byte, ok bool) {
	if f.Fix == nil {
		return content, false
	}
	isAt := func(s span.Span, in *input.Place) bool {
		if s.End > len(in.Text.Value) {
			return false
		}
		start, _ := in.Chunk.Positions(in.Text.Span(s.Start, s.End))
		return start.Line == f.Line && start.Column == f.Column
	}
	var own *input.Widget
	var ownEdits edit.Edits
	edits := l.collect(name, bytes.NewReader(content), func(w *input.Widget) fix.Outcome {
		switch {
		case own == nil && isAt(span.Span(f.InCode), &w.Place):
			own, ownEdits = w, l.fixer(Fixes(!f.Fix.Safe)).FixOne(w, f.Rule, span.Span(f.InCode))
		case own == nil || !w.Repeat || w.CallID != own.CallID || w.Text.Value != own.Text.Value:
			return fix.Outcome{} // only the copies of its call change with it
		}
		return fix.Outcome{Edits: ownEdits}
	}, func(p *engine.Problem, in *input.Place) bool { return p.RuleID() == f.Rule && isAt(p.Span, in) }).edits
	return applyToBytes(content, edits), len(edits) > 0
}
