package rules

import (
	"widgetlint/internal/a2ui"
	"widgetlint/internal/edit"
	"widgetlint/internal/source"
	"widgetlint/internal/span"
)

// Locate turns a problem in a place into a finding in the user's file.
func Locate(p *Problem, in source.Place, file string) Finding {
	at := inChunk(p.Span, in)
	start, end := in.Chunk.Position(at.Start), in.Chunk.Position(at.End)
	f := Finding{
		Rule: p.rule.ID, Severity: p.Severity(), Message: p.Message, Hint: p.Hint, File: file,
		Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column, InCode: p.Span, Excerpt: Excerpt{in.Chunk.Text, at},
	}
	for _, m := range p.Related {
		place := in
		if m.In != nil {
			place = m.In.Place
		}
		there := place.Chunk.Position(inChunk(m.Span, place).Start)
		f.Related = append(f.Related, Related{m.Message, there.Line, there.Column})
	}
	if p.In != nil {
		f.SurfaceID, f.Path, f.Version = p.In.SurfaceID, a2ui.Site{Message: p.In, Span: p.Span}.Path(), p.In.Protocol.Version
	}
	if p.Fix != nil {
		f.Fix = &Fix{Safe: p.Safe, Edits: FileEdits(p.Fix, in)}
	}
	return f
}

// FileEdits turns edits of a place's text into edits of the file's bytes.
func FileEdits(edits edit.Edits, in source.Place) []Edit {
	list := make([]Edit, len(edits))
	for i, e := range edits {
		at := inChunk(e.Span, in)
		list[i] = Edit{in.Chunk.Byte(at.Start), in.Chunk.Byte(at.End), in.Escape(e.Text)}
	}
	return list
}

func inChunk(s span.Span, in source.Place) span.Span { return in.Text.Span(s.Start, s.End) }
