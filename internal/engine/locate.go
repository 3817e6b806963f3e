package engine

import (
	"slices"

	"widgetlint/internal/a2ui"
	"widgetlint/internal/base/arena"
	"widgetlint/internal/base/span"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/input"
	"widgetlint/rules"
)

// SpareFindings has the lists that the command has printed. They would else be a quarter of all that a run allocates.
var SpareFindings arena.Spare[rules.Finding]

// Locator turns problems into findings in the user's file. It allocates their parts in blocks.
type Locator struct {
	file      string
	omitEdits bool
	fixes     []rules.Fix
	edits     []rules.Edit
}

// NewLocator returns a locator with room for the problems.
func NewLocator(file string, problems []Problem, omitEdits bool) Locator {
	fixes, edits := 0, 0
	for i := range problems {
		if p := &problems[i]; p.Fixable() {
			if fixes++; p.Standalone && !omitEdits {
				edits += len(p.Fix)
			}
		}
	}
	return Locator{file, omitEdits, make([]rules.Fix, 0, fixes), make([]rules.Edit, 0, edits)}
}

// Locate fills in a blank finding from a problem in a place, without a fix that cannot be written into the file.
func (l *Locator) Locate(f *rules.Finding, p *Problem, in *input.Place) {
	at := inChunk(p.Span, in)
	start, end := in.Chunk.Positions(at)
	f.Rule, f.Severity, f.Impact, f.Message, f.Hint = p.rule.ID, p.Severity(), p.Impact(), p.Message, p.Hint
	f.File, f.Line, f.Column, f.EndLine, f.EndColumn = l.file, start.Line, start.Column, end.Line, end.Column
	f.InCode, f.Elements = rules.Range(p.Span), p.elements
	f.Excerpt = rules.Excerpt{Text: in.Chunk.Text, At: rules.Range(at)}
	if p.Related != nil {
		f.Related = make([]rules.Related, len(p.Related))
	}
	for i, m := range p.Related {
		place := in
		if m.In != nil {
			place = &m.In.Place
		}
		there := place.Chunk.Position(inChunk(m.Span, place).Start)
		f.Related[i] = rules.Related{Message: m.Message, Line: there.Line, Column: there.Column, InCode: m.Span.Start}
	}
	if p.In != nil {
		f.SurfaceID, f.Path, f.Version = p.In.SurfaceID, a2ui.Site{Message: p.In, Span: p.Span}.Path(), p.In.Protocol.Version
	}
	if f.Withheld = string(p.Withheld); !p.Fixable() || !in.Editable(p.Fix) {
		return
	}
	first := len(l.edits)
	if p.Standalone && !l.omitEdits {
		l.edits = appendFileEdits(l.edits, p.Fix, in)
	}
	l.fixes = append(l.fixes, rules.Fix{Safe: p.Safe, Edits: slices.Clip(l.edits[first:])})
	f.Fix = &l.fixes[len(l.fixes)-1]
}

// FileEdits turns edits of a place's text into edits of the file's bytes.
func FileEdits(edits edit.Edits, in input.Place) []rules.Edit {
	return appendFileEdits(nil, edits, &in)
}

func appendFileEdits(list []rules.Edit, edits edit.Edits, in *input.Place) []rules.Edit {
	for _, e := range edits {
		at := inChunk(e.Span, in)
		list = append(list, rules.Edit{Start: in.Chunk.Byte(at.Start), End: in.Chunk.Byte(at.End), Text: in.Escape(e.Text)})
	}
	return list
}

func inChunk(s span.Span, in *input.Place) span.Span { return in.Text.Span(s.Start, s.End) }

// InBareCode places the findings on a call's one widget in its code, whose lines the model wrote, and not in the JSON.
// Those that come from another version of the call stay as they are.
func InBareCode(result rules.Result, name string, w *input.Widget) rules.Result {
	code, call := w.Text.Value, w.Chunk.Text
	lines := input.Chunk{Text: "\n" + code} // a bare chunk starts at line 0
	place := func(offset int) (line, column int) {
		at := lines.Position(1 + offset)
		return at.Line, at.Column
	}
	result.File, result.Findings = name, slices.Clone(result.Findings)
	for i := range result.Findings {
		f := &result.Findings[i]
		if f.Excerpt.Text != call {
			continue
		}
		call = f.Excerpt.Text // the findings share one copy, and a string is compared with itself in no time
		f.File, f.Excerpt, f.Related = name, rules.Excerpt{Text: code, At: f.InCode}, slices.Clone(f.Related)
		f.Line, f.Column = place(f.InCode.Start)
		f.EndLine, f.EndColumn = place(f.InCode.End)
		for j := range f.Related {
			f.Related[j].Line, f.Related[j].Column = place(f.Related[j].InCode)
		}
	}
	return result
}
