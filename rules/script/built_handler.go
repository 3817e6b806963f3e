package script

import (
	"slices"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/script"
)

// checkBuiltHandlers parses the handlers in built markup, also with the texts that are put into them.
func checkBuiltHandlers(p *engine.Pass) {
	handlers := slices.Clone(p.Scripts().BuiltHandlers)
	if slices.ContainsFunc(handlers, func(s *script.Script) bool { return strings.Contains(s.Source.Value, script.HoleName) }) {
		for _, v := range p.ScriptStates() {
			filled, _ := script.Handlers(v.Root.Doc) // one that is past a limit is not judged
			handlers = append(handlers, filled...)
		}
	}
	reported := map[int]bool{}
	for _, s := range p.Scripts().All {
		if s.Handler != nil { // a variant repeats them
			reported[s.Handler.Span.Start] = true
		} else if s.Syntax().Error != nil {
			return
		}
	}
	for _, s := range handlers {
		at := s.Handler.Span.Start
		if reported[at] || s.Syntax().Error == nil || !s.BrokenHoweverFilled() {
			continue
		}
		reported[at] = true
		p.Report(engine.Problem{
			Span: span.Span{Start: at, End: min(at+len(s.Handler.Name), len(p.Code))},
			Message: engine.Brief(s.Handler.Name) + " in built markup does not parse: it becomes " +
				engine.Brief(strings.ReplaceAll(s.Source.Value, script.HoleName, script.Hole)),
			Hint: "a quote in the text ends the string or the attribute; pass an index and look the text up in the function, " +
				"or use addEventListener",
			Fix: escapeFillings(p, s),
		})
	}
}

// escapes make a text fit a quoted string in a quoted attribute, whichever quote is which.
// They mean the same to a text that is escaped already, so no handler that worked gets another argument.
const escapes = `.replace(/\\?'/g,'\\x27').replace(/\\?"/g,'\\x22').replace(/\n/g,'\\n')`

// escapeFillings escapes what a script puts into the strings of a built handler.
// It is nil if the handler is at fault as written.
func escapeFillings(p *engine.Pass, filled *script.Script) (edits edit.Edits) {
	at := filled.Node.Tag.Start // in a string with escapes, only a tag keeps its place
	inScript := func(s *script.Script) bool { return s.Handler == nil && s.Source.Whole().Contains(span.At(at)) }
	if !slices.ContainsFunc(p.Scripts().All, inScript) { // in an attribute, our quotes would need escapes of their own
		return nil
	}
	for _, s := range p.Scripts().BuiltHandlers {
		if s.Node.Tag.Start != at || s.Handler.Name != filled.Handler.Name {
			continue
		} else if s.Syntax().Error != nil {
			return nil
		}
		for _, hole := range s.QuotedHoles() {
			// A list that is joined with quotes is meant to make several arguments.
			if code := hole.Of(p.Code); !strings.Contains(code, escapes) && !strings.Contains(code, ".join(") {
				edits = append(edits, edit.Replace(hole, "String("+code+")"+escapes)...)
			}
		}
	}
	return slices.Compact(edits.Sort())
}
