package widgetlint

import (
	"bytes"
	"io"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/input"
	"widgetlint/rules"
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
	edits := l.chosenEdits(name, bytes.NewReader(content), func(w *input.Widget) edit.Edits {
		switch {
		case own == nil && isAt(span.Span(f.InCode), &w.Place):
			own, ownEdits = w, l.fixer(Fixes(!f.Fix.Safe)).FixOne(w, f.Rule, span.Span(f.InCode))
		case own == nil || !w.Repeat || w.CallID != own.CallID || w.Text.Value != own.Text.Value:
			return nil // only the copies of its call change with it
		}
		return ownEdits
	}, func(p *engine.Problem, in *input.Place) bool { return p.RuleID() == f.Rule && isAt(p.Span, in) })
	return applyToBytes(content, edits), len(edits) > 0
}

// chosenEdits returns the file's edits for one pass over a finished input: those that ofWidget gives for each widget,
// and the wanted fixes of envelopes and A2UI messages.
func (l *Linter) chosenEdits(
	name string, r io.Reader, ofWidget func(*input.Widget) edit.Edits, wanted func(*engine.Problem, *input.Place) bool,
) (all []rules.Edit) {
	offer := func(p *engine.Problem, in *input.Place) {
		if p.Fixable() && in.Editable(p.Fix) && wanted(p, in) {
			all = append(all, engine.FileEdits(p.Fix, *in)...)
		}
	}
	var messages []*input.Message
	for found := range l.scan(name, r, false) {
		switch w := found.Widget; {
		case input.IsFinal(found.Err):
			return nil
		case w != nil && isEditable(w) && !w.Unfinished:
			if edits := ofWidget(w); w.Editable(edits) {
				all = append(all, engine.FileEdits(edits, w.Place)...)
			}
		case found.Message != nil:
			messages = append(messages, found.Message)
		case found.Dropped != nil:
			problems, _ := l.engine.CheckDropped(found.Dropped) // linting reports the error
			for i := range problems {
				offer(&problems[i], &found.Dropped.Place)
			}
		}
	}
	if messages != nil {
		problems, _ := l.engine.CheckMessages(messages, isStreaming(messages))
		for i := range problems {
			offer(&problems[i], &problems[i].In.Place)
		}
	}
	return all
}
