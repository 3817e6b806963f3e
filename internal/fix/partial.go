package fix

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
)

// This file fixes a widget that is still arriving. It takes only the safe fixes that do not depend on
// the markup and styles to come, so that the whole widget gets the same ones and a preview does not flip back.

// FixPartial is [Fixer.Fix] for an unfinished widget. It edits only what has wholly arrived.
func (f Fixer) FixPartial(w *input.Widget) Outcome {
	m, err := model.New(w.Text.Value, w, true, f.Engine.Env, nil)
	if err != nil || w.Carrier != input.Stylesheet && m.Doc.First() == nil { // it may yet be a whole page
		return Outcome{}
	}
	arrived := *w
	arrived.Text, arrived.Unfinished = w.Text.Slice(0, arrivedLength(m)), false // or the engine would offer no fix
	few := *f.Engine
	few.Rules = slices.DeleteFunc(slices.Clone(few.Rules), func(r engine.Enabled) bool { return !r.FixesPartial })
	f.Engine, f.Unsafe, f.partial = &few, false, true
	o := f.Fix(&arrived)
	return Outcome{Edits: o.Edits, Ended: o.Ended}
}

// arrivedLength returns how much of the code reads as it will in the end. An open script is left out whole:
// it may not parse in the end, and "style.fontWeight" looks like a read until its "=" arrives.
func arrivedLength(m *model.Widget) int {
	for _, n := range m.Doc.Open {
		if n.Name == "script" {
			return n.Tag.End
		}
	}
	end := max(m.Settled(), 0)
	if end < len(m.Code) && (m.Code[end] == ';' || m.Code[end] == '}') {
		end++
	}
	return end
}

// isFinal reports whether a problem will have the same fix when more markup and styles have arrived.
func isFinal(v *version, p *engine.Problem) bool {
	// A removal takes the whole line if nothing else comes on it.
	lineKnown := strings.TrimLeft(v.Code[p.Span.End:], " \t\r") != ""
	return p.Standalone && !p.Provisional && lineKnown
}
