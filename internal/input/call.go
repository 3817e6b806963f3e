package input

import (
	"strings"
	"unicode/utf8"

	"widgetlint/internal/base/span"
	"widgetlint/internal/input/jsontree"
)

// mayHoldWidget spares most of a transcript from being parsed.
func mayHoldWidget(text string) bool {
	return strings.Contains(text, "widget") || strings.Contains(text, "Widget")
}

// scanJSON looks through a text of one or more JSON values.
func (s *scanner) scanJSON(p Place, unfinished bool) {
	if text := p.Text.Value; mayHoldWidget(text) || s.inA2UI || mentionsA2UI(text) {
		s.scanValues(p, walkState{unfinished: unfinished})
	}
}

func (s *scanner) scanValues(p Place, around walkState) {
	text := p.Text.Value
	for from := 0; from < len(text) && !s.stopped; {
		parser := jsontree.NewParser(text, from)
		parser.Keep = func(item *jsontree.Value) bool {
			return item.Len() < 1<<10 || around.tagged || mayHoldWidget(item.Raw) || mentionsA2UI(item.Raw)
		}
		state := around
		for from = len(text); parser.More() && !s.stopped; {
			start := parser.Upcoming()
			v, err := parser.Next()
			state.unfinished, state.amongMessages = around.unfinished && err != nil && err.Unfinished, s.inA2UI
			if err != nil && !state.unfinished {
				from = s.broken(p, flaw(text, v, start, err), state)
				break
			}
			if s.walk(p, v, state); err != nil {
				break
			}
			state.afterMessage = isMessage(v, true)
		}
	}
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
	forWidget := !state.messagesOnly && meantAsWidget(own)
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

func meantAsWidget(text string) bool {
	return strings.Contains(text, `widget_code"`) || strings.Contains(text, `widget_code\`) || strings.Contains(text, `show_widget"`) ||
		strings.Contains(text, `widgetRenderer"`) || strings.Contains(text, "`"+fenceName)
}

func (s *scanner) dropBroken(p Place, start int, err *jsontree.Error, what string) {
	if err.TooDeep {
		s.fail(p, err.Offset, err)
		return
	}
	d := &Dropped{Place: p, Span: errorSpan(p.Text.Value, start, err), Cause: what + " is invalid: " + err.Reason}
	d.Remedy = `write strict JSON: inside a string, \" for a quote, \\ for a backslash and \n for a line break; no comma before a bracket`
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

// walkState is what the values around a value say about it.
type walkState struct {
	unfinished bool // what is open may yet be continued
	prompt     bool // a user's or a tool's text, whose fences no host renders

	messagesOnly  bool // it is a block of a reply, where no host looks for widgets
	tagged        bool // it stands right inside <a2ui-json>, so it is meant as a message
	amongMessages bool // A2UI messages stand beside it
	afterMessage  bool // the value before it is one
}

// walk is the one search for every vendor's transcript. A tool call is an object that names
// the tool next to its arguments; bare arguments are known by their widget_code.
func (s *scanner) walk(p Place, v *jsontree.Value, state walkState) {
	switch {
	case v == nil || s.stopped:
	case v.Kind == jsontree.String:
		s.walkString(p, v, state)
	case v.Kind == jsontree.Array:
		s.walkList(p, v, state)
	case v.Kind != jsontree.Object, s.message(p, v, state), describesMessages(v), !state.messagesOnly && s.call(p, v, state):
	case !state.messagesOnly && v.Get("widget_code").Is(jsontree.String):
		s.arguments(p, v, Call, state.unfinished)
	default:
		state.tagged, state.amongMessages = false, false
		switch v.Get("role").Str() {
		case "user", "system", "developer", "tool", "toolResult":
			state.prompt = true
		}
		for _, m := range v.Members {
			switch m.Key {
			case "delta", "content_block", "partial": // pieces of a call that is still being streamed
			case "properties", "$defs", "definitions": // a schema that describes calls or messages
			default:
				s.walk(p, m.Value, state)
			}
		}
	}
}

func (s *scanner) walkString(p Place, v *jsontree.Value, state walkState) {
	if state.messagesOnly || !mayHoldWidget(v.Raw) && !mentionsA2UI(v.Raw) {
		return
	}
	inner := p.inside(v)
	if text := strings.TrimLeft(inner.Text.Value, space); startsJSON(text) {
		// Such a string is only a guess at JSON, so a broken one is no fault, unless it is plainly A2UI.
		parser := jsontree.NewParser(inner.Text.Value, 0)
		for parser.More() {
			start := parser.Upcoming()
			value, err := parser.Next()
			if err != nil && !(v.Open && err.Unfinished) {
				if !state.prompt {
					s.brokenMessages(inner, flaw(inner.Text.Value, value, start, err), walkState{messagesOnly: true})
				}
				return
			}
			if s.walk(inner, value, state); err != nil {
				return
			}
		}
	} else if !state.prompt {
		s.scanReply(inner, v.Open)
	}
}

// IsWidgetTool reports whether a tool, under whatever prefix its server gives it, shows widgets.
func IsWidgetTool(name string) bool {
	return strings.HasSuffix(name, "show_widget") || strings.HasSuffix(name, "widgetRenderer")
}

func first(v *jsontree.Value, keys ...string) *jsontree.Value {
	for _, key := range keys {
		if found := v.Get(key); found != nil {
			return found
		}
	}
	return nil
}

// call reads v if it is a call of a widget tool.
func (s *scanner) call(p Place, v *jsontree.Value, state walkState) bool {
	args := first(v, "input", "arguments", "args", "tool_input")
	if args == nil || !IsWidgetTool(first(v, "name", "tool_name", "toolName").Str()) {
		return false
	}
	if v.Get("status").Str() == "in_progress" {
		return true
	}
	if args.Kind == jsontree.String {
		inner := p.inside(args)
		parsed, err := jsontree.NewParser(inner.Text.Value, 0).Next()
		if err != nil && !(args.Open && err.Unfinished) {
			defer s.dropBroken(inner, 0, err, "the JSON of the call's arguments")
			if state.unfinished = false; parsed == nil || !parsed.Open {
				return true
			}
		}
		p, args = inner, parsed
	}
	if args != nil {
		s.arguments(p, args, Call, state.unfinished)
	}
	return true
}

// arguments reads the object that holds a widget's code and title.
func (s *scanner) arguments(p Place, args *jsontree.Value, carrier Carrier, unfinished bool) {
	code, what := args.Get("widget_code"), "the fence"
	if carrier == Call {
		code, what = first(args, "widget_code", "code", "html"), "the call"
	}
	drop := func(at span.Span, cause string) {
		if !args.Open {
			s.emit(Found{Dropped: &Dropped{
				Place: p, Span: at, Cause: cause, Remedy: `put the widget's HTML or SVG in a string under the key "widget_code"`,
			}})
		}
	}
	switch {
	case code == nil:
		at := span.Span{Start: args.Start, End: args.Start + 1}
		for _, m := range args.Members {
			if strings.HasPrefix(strings.TrimSpace(m.Value.Str()), "<") {
				drop(m.KeySpan, what+` has no "widget_code"; the code is under another key`)
				return
			}
		}
		drop(at, what+` has no "widget_code"`)
	case code.Kind != jsontree.String:
		drop(code.Span, `"widget_code" is not a string`)
	case !code.Open && code.Len() < 1<<10 && strings.TrimSpace(code.Str()) == "":
		drop(code.Span, `"widget_code" is empty`)
	default: // until its object closes, the quote that ended the code may turn out to be a stray one
		s.widget(&Widget{
			Place: p.inside(code), Title: args.Get("title").Str(), Carrier: carrier, Unfinished: args.Open,
			Salvaged: args.Open && !unfinished,
		})
	}
}
