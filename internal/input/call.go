package input

import (
	"cmp"
	"fmt"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/input/jsontree"
)

// freeformCall is OpenAI's type for a call whose input is any text, and not JSON.
const freeformCall = "custom_tool_call"

// toolCall is a call of any tool, in any vendor's shape.
type toolCall struct {
	name, id string
	place    Place
	object   *jsontree.Value // that names the tool next to the arguments
	args     *jsontree.Value // an object, or a string that holds one
	state    walkState
}

// callOf returns the call that v is, if it is one.
func callOf(p Place, v *jsontree.Value, state walkState) (c toolCall, ok bool) {
	c = toolCall{place: p, object: v, state: state, args: first(v, "input", "arguments", "args", "tool_input", "rawInput")}
	progress := first(v, "state", "status")
	if progress.Is(jsontree.Object) { // OpenCode
		c.args, progress = cmp.Or(c.args, progress.Get("input")), progress.Get("status")
	}
	if c.args == nil {
		return c, false
	}
	if c.name = first(v, "toolName", "tool_name", "name", "tool").Str(); c.name == "" {
		if c.name, ok = strings.CutPrefix(v.Get("type").Str(), "tool-"); !ok { // a part of the AI SDK's UIMessage
			return c, false
		}
		c.state.snapshot = c.state.snapshot || v.Open && progress.Str() == "" // its state is yet to come
	}
	c.id, c.state.freeform = callIDOf(v, state), state.freeform || v.Get("type").Str() == freeformCall
	switch progress.Str() {
	case "input-streaming", "partial-call", "in_progress", "pending":
		c.state.snapshot = true
	}
	c.place.Streaming = p.Streaming || c.state.snapshot
	return c, true
}

func callIDOf(call *jsontree.Value, state walkState) string {
	return cmp.Or(first(call, "toolCallId", "call_id", "callID", "tool_use_id", "toolUseId", "id").Str(), state.callID)
}

// call reads v if it is a call of a widget tool, or a call of any tool that has been read or is yet to be finished.
func (s *scanner) call(p Place, v *jsontree.Value, state walkState) bool {
	c, ok := callOf(p, v, state)
	if !ok {
		return false
	}
	if !IsWidgetTool(c.name, s.tools) && !s.mayHoldFind(c.name) && !s.mayHoldFind(c.args.Raw) {
		return false
	}
	switch {
	case s.stream.isJoining(c.id):
		return true
	case v.Open && state.unfinished && (s.calls.finished[c.id] || c.id == "" && len(s.calls.finished) > 0):
		return true // it may turn out to be a copy
	case c.state.snapshot && c.id != "":
		c.place.Model = cmp.Or(p.Model, s.models[state.agent]) // another may have taken over when it is read
		s.calls.keepSnapshot(c)
		return true
	}
	return s.readCall(c)
}

// readCall reports false for the first copy of another tool's call, which is to be searched like any JSON.
func (s *scanner) readCall(c toolCall) bool {
	p, args, state := c.place, c.args, c.state
	p.CallID = c.id
	var broken *jsontree.Error
	if args.Kind == jsontree.String {
		p = p.inside(c.args)
	}
	bare := args.Kind == jsontree.String && state.freeform && !startsJSON(strings.TrimLeft(p.Text.Value, space))
	if args.Kind == jsontree.String && !bare {
		args, broken = jsontree.NewParser(p.Text.Value, 0).Next()
		if broken != nil && broken.Unfinished && (c.args.Open || state.snapshot) {
			broken = nil
		}
	}
	form, isWidget := formOf(c.name, s.tools)
	if earlier, repeated := s.calls.record(c, args, isWidget); repeated {
		if !isWidget { // a later copy may bring the tool's result
			state.prompt = true
			s.walk(c.place, cmp.Or(first(c.object, "output", "result"), c.object.Get("state").Get("output")), state)
		}
		if !isWidget || earlier.readOnly {
			return true
		}
		p.Repeat = true
	}
	if !isWidget {
		return false
	}
	if broken != nil {
		state.unfinished, state.snapshot = false, false
	}
	if bare {
		s.widget(&Widget{Place: p, Carrier: Call, Unfinished: args.Open || state.snapshot})
	} else if args != nil && (broken == nil || args.Open) {
		s.arguments(p, args, form, state)
	}
	if broken == nil && c.args.Open {
		s.dropCut(p, span.At(0))
	} else if broken != nil {
		s.dropBroken(p, 0, broken, "the JSON of the call's arguments")
	}
	return true
}

// readDetached reads a call that the walk has left behind.
func (s *scanner) readDetached(c toolCall) {
	c.state.callID = c.id
	if !s.readCall(c) && !s.message(c.place, c.object, c.state) {
		s.walk(c.place, c.args, c.state)
	}
}

// arguments reads the object that holds a widget's code and title.
func (s *scanner) arguments(p Place, args *jsontree.Value, f form, state walkState) {
	code := first(args, f.keys...)
	if f.hasKinds && isOtherKind(p, args, code) {
		return
	}
	// Until its object closes, the quote that ended the code may turn out to be a stray one.
	w := Widget{
		Title: args.Get("title").Str(), Carrier: f.carrier, Unfinished: args.Open || state.snapshot,
		Salvaged: args.Open && !state.unfinished && !state.snapshot,
	}
	if origins := items(args.Get("capabilities").Get("netOrigins")); f.hasKinds && origins != nil && isTrue(args.Get("pin")) {
		w.Origins = &Origins{}
		for _, origin := range origins {
			if exact := origin.Str(); strings.HasPrefix(exact, "https://") && !strings.Contains(exact, "*") { // OpenClaw grants no other
				w.Origins.Connect = append(w.Origins.Connect, exact)
			}
		}
	}
	switch usable := code.Is(jsontree.String) && !isBlank(code); {
	case f.composed && (usable || w.Unfinished):
		if w.Place = compose(p, args, w.Unfinished); w.Text.Value != "" {
			s.widget(&w)
		}
	case usable:
		w.Place = p.inside(code)
		s.widget(&w)
	case !w.Unfinished:
		s.emit(Found{Dropped: withoutCode(p, args, f)})
	}
	if args.Open && state.unfinished {
		s.dropCut(p, span.Span{Start: args.Start, End: args.Start + 1})
	}
}

func isBlank(code *jsontree.Value) bool {
	return !code.Open && code.Len() < 1<<10 && strings.TrimSpace(code.Str()) == ""
}

// isOtherKind reports whether a call is for one of OpenClaw's native reports, or for source that is not markup.
func isOtherKind(p Place, args, code *jsontree.Value) bool {
	switch kind := args.Get("kind").Str(); {
	case kind != "":
		return !strings.EqualFold(kind, "html") && !strings.EqualFold(kind, "svg")
	case args.Open && code.Is(jsontree.String): // the kind may follow the code
		return !strings.Contains(code.Content(p.Text).Value, "<")
	}
	return args.Get("report").Is(jsontree.Object) && code.Str() == ""
}

// withoutCode says why the arguments hold no widget.
func withoutCode(p Place, args *jsontree.Value, f form) *Dropped {
	key, what := f.keys[0], "the call"
	if f.carrier == Fence {
		what = "the fence"
	}
	d := &Dropped{Place: p, Remedy: fmt.Sprintf("put the widget's HTML or SVG in a string under the key %q", key)}
	if code := first(args, f.keys...); code != nil {
		if d.Span, d.Cause = code.Span, fmt.Sprintf("%q is empty", key); code.Kind != jsontree.String {
			d.Cause = fmt.Sprintf("%q is not a string", key)
		}
		return d
	}
	d.Span = span.Span{Start: args.Start, End: args.Start + 1}
	d.Cause, d.NoCode = fmt.Sprintf("%s has no %q", what, key), f.carrier == Call
	for _, m := range args.Members {
		if strings.HasPrefix(strings.TrimSpace(m.Value.Str()), "<") {
			d.Span, d.Cause, d.NoCode = m.KeySpan, d.Cause+"; the code is under another key", false
			break
		}
	}
	return d
}
