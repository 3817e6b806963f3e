package fix

import (
	"slices"
	"strconv"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// This file fixes a widget that is still arriving. It takes only the safe fixes that do not depend on
// the markup and styles to come, so that the whole widget gets the same ones and a preview does not flip back.

// Preview is [Fixer.Fix] for an unfinished widget. It edits only what has wholly arrived.
func (f Fixer) Preview(w *input.Widget) Outcome {
	m, err := model.New(w.Text.Value, w, true, f.Engine.Env, nil)
	if err != nil || w.Carrier != input.Stylesheet && m.Doc.First() == nil { // it may yet be a whole page
		return Outcome{}
	}
	arrived := *w
	arrived.Text, arrived.Unfinished = w.Text.Slice(0, arrivedLength(m)), false // or the engine would offer no fix
	few := *f.Engine
	few.Rules = slices.DeleteFunc(slices.Clone(few.Rules), func(r engine.Enabled) bool { return finalIf(r.ID) == nil })
	f.Engine, f.Unsafe, f.preview = &few, false, true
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
	return !p.Provisional && lineKnown && finalIf(p.RuleID())(v, p)
}

// finalIf returns a rule's own condition for a final fix, or nil if it has no such fix.
// Colours are chosen for the widget as a whole, and what is moved or resized depends on all that follows.
func finalIf(rule string) func(*version, *engine.Problem) bool {
	switch rule {
	case "no-comment":
		return func(*version, *engine.Problem) bool { return true }
	case "font-weight":
		return isFinalWeight
	case "no-shadow":
		return isFinalShadow
	}
	return nil
}

// isFinalWeight holds if the text gets no wider, and the weight is not all that marks a state.
func isFinalWeight(v *version, p *engine.Problem) bool {
	const regular = 400 // lighter text is measured as this
	d := v.declarationAt(p.Span)
	if !d.Exists() || d.Block.Built || v.StateOf(d) != model.Resting && !model.HasOtherSign(d) {
		return false
	}
	i := slices.IndexFunc(d.Values, func(value css.Value) bool { return d.SpanOf(&value) == p.Fix[0].Span })
	if i < 0 {
		return false
	}
	old := int(style.FontWeight(&d.Values[i], regular))
	fixed, _ := strconv.Atoi(strings.TrimSpace(p.Fix[0].Text))
	// Until the widget uses something of this host's, a later variable may show that it is for one that allows the weight.
	mayBeAllowed := slices.ContainsFunc(v.engine.Host.Recognizes, func(name string) bool {
		other, _ := spec.LoadHost(name) // the profile's names are checked
		return slices.Contains(other.Weights, old)
	})
	return fixed <= max(old, regular) && (!mayBeAllowed || v.UsesHost())
}

// isFinalShadow holds for a box whose style attribute also gives it a border.
// On any other, a later rule or element decides whether a border must take the shadow's place.
func isFinalShadow(v *version, p *engine.Problem) bool {
	d := v.declarationAt(p.Span)
	if !d.Exists() || d.Property != "box-shadow" || d.Block.Origin != style.Inline || d.Block.Built {
		return false
	}
	border := d.Neighbour(style.BorderProperties...)
	return border.Exists() && style.DrawsLine(border.Values) && p.Fix[0].Text == ""
}

// declarationAt returns the declaration that is written at a span. It does not exist if there is none.
func (v *version) declarationAt(at span.Span) style.Declaration {
	if v.declarations == nil {
		v.declarations = map[span.Span]style.Declaration{}
		for _, d := range v.Styles().All {
			v.declarations[d.Span()] = d
		}
	}
	return v.declarations[at]
}
