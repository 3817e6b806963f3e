package input

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"widgetlint/internal/base/span"
	"widgetlint/internal/input/jsontree"
	"widgetlint/spec"
)

// mayHoldWidget spares most of a transcript from being parsed.
func mayHoldWidget(text string) bool {
	// A search is fastest for a text that starts with a rare byte.
	return containsAny(text, "widget", "Widget", "SandboxedUi", startMarker, "/html")
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// mayHoldFind reports whether text is worth a search for widgets and messages.
func (s *scanner) mayHoldFind(text string) bool {
	return mayHoldWidget(text) || mentionsA2UI(text) ||
		slices.ContainsFunc(s.tools, func(t spec.Tool) bool { return strings.Contains(text, t.Name) })
}

// scanJSON looks through a text of one or more JSON values.
func (s *scanner) scanJSON(p Place, unfinished bool) {
	text, reach := p.Text.Value, len(p.Text.Value)
	if s.byLine {
		reach = recordReach
	}
	if s.mayBePiece(text) || s.inA2UI || s.stream.started || startsAsEvent(text, reach) || s.mayHoldFind(text) || mayAnnounceModel(text) {
		s.scanValues(p, walkState{unfinished: unfinished})
	}
}

func (s *scanner) scanValues(p Place, around walkState) {
	text := p.Text.Value
	for from := 0; from < len(text) && !s.stopped; {
		parser := jsontree.NewParser(text, from)
		parser.Keep = func(item *jsontree.Value) bool {
			return item.Len() < 1<<10 || around.tagged || s.mayHoldFind(item.Raw) ||
				startsAsEvent(item.Raw, recordReach) || mayAnnounceModel(item.Raw) || s.stream.started ||
				strings.Contains(item.Raw, `"langgraph_`)
		}
		state := around
		for from = len(text); parser.More() && !s.stopped; {
			start := parser.Upcoming()
			v, err := parser.Next()
			state.unfinished, state.amongMessages = err != nil && err.Unfinished && (around.unfinished || isListOfEvents(v)), s.inA2UI
			p.cutOff = p.cutOff || state.unfinished && !around.unfinished
			if err != nil && !state.unfinished {
				from = s.broken(p, flaw(text, v, start, err), state)
				break
			}
			if s.walk(p, v, state); !s.single && !state.messagesOnly {
				s.followPieces("", v)
			}
			if err != nil {
				break
			}
			state.afterMessage = isMessage(v, true)
		}
	}
}

// isListOfEvents reports whether v is a stream that was saved as an array, which a dropped connection leaves open.
func isListOfEvents(v *jsontree.Value) bool {
	isEvent := func(item *jsontree.Value) bool { return !item.Open && startsAsEvent(item.Raw, eventReach) }
	return slices.ContainsFunc(items(v), isEvent)
}

// broken reads what there is of JSON that does not parse, and reports it
// if it was meant to carry a widget or a message. It returns where to go on.
func (s *scanner) broken(p Place, f flawed, state walkState) (next int) {
	text := p.Text.Value
	if next = f.end; f.repairs == nil {
		next = len(text)
		if i := strings.Index(text[f.err.Offset:], "\n{"); i >= 0 { // the next value of a transcript starts a line
			next = f.err.Offset + i + 1
		}
	}
	own := text[f.start:next]
	if !state.messagesOnly && len(s.stream.open) > 0 && mayHoldEvent(own) {
		s.fail(p, f.err.Offset, fmt.Errorf("an event is not valid JSON, so the deltas after it cannot be joined: %w", f.err))
		s.closeParts("", setAside)
		return next
	}
	forWidget := !state.messagesOnly && s.meantAsWidget(own)
	if !forWidget {
		if next, meant := s.brokenMessages(p, f, state); meant {
			return next
		}
	}
	s.walk(p, f.value, state)
	if forWidget || f.err.TooDeep && (!state.messagesOnly || mentionsA2UI(own)) {
		s.dropBroken(p, f.start, f.err, "the widget's JSON")
	}
	return next
}

func (s *scanner) meantAsWidget(text string) bool {
	names := func(t spec.Tool) bool {
		return strings.Contains(text, t.Name+`"`) && strings.Contains(text, t.Code+`"`)
	}
	return containsAny(text, `widget_code"`, `widget_code\`, "`"+fenceName) || slices.ContainsFunc(s.tools, names) ||
		slices.ContainsFunc(builtinTools, func(t builtinTool) bool { return strings.Contains(text, t.name+`"`) })
}

func (s *scanner) dropBroken(p Place, start int, err *jsontree.Error, what string) {
	if err.TooDeep {
		s.fail(p, err.Offset, err)
		return
	}
	d := &Dropped{Place: p, Span: errorSpan(p.Text.Value, start, err), Cause: what + " is invalid: " + err.Reason}
	d.Remedy = `write strict JSON: inside a string, \" for a quote, \\ for a backslash and \n for a line break; ` +
		`no comma before a bracket`
	if err.Unfinished {
		d.Remedy = `finish the widget and close its JSON with "}`
	} else {
		d.Repairs = jsontree.Repair(p.Text.Value, start)
	}
	s.emit(Found{Dropped: d})
}

// errorSpan returns the character that breaks a value, or the bracket that is never closed.
func errorSpan(text string, start int, err *jsontree.Error) span.Span {
	at := err.Offset
	if err.Unfinished {
		at = start
	}
	_, size := utf8.DecodeRuneInString(text[at:])
	return span.Span{Start: at, End: at + size}
}
