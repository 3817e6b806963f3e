package input

import (
	"cmp"
	"slices"
	"strings"

	"widgetlint/internal/input/jsontree"
)

// walkState is what the values around a value say about it.
type walkState struct {
	unfinished bool // what is open may yet be continued
	snapshot   bool // it is valid JSON, but holds only what a model had written so far
	prompt     bool // no host renders its fences: it is a human's, a tool's, or a model's reasoning
	human      bool // a person wrote its text, so even the JSON in it is only quoted

	freeform bool // it is a call whose input is the code itself
	isChunk  bool // it is the first of LangGraph's pair of a message's piece and its metadata

	callID string // of the call whose "function" it is
	agent  string // the subagent whose events it holds

	messagesOnly  bool // it is a block of a reply, where no host looks for widgets
	tagged        bool // it stands right inside <a2ui-json>, so it is meant as a message
	amongMessages bool // A2UI messages stand beside it
	afterMessage  bool // the value before it is one
}

// walk is the one search for every vendor's transcript. A tool call is an object that names
// the tool next to its arguments; bare arguments are known by their widget_code.
func (s *scanner) walk(p Place, v *jsontree.Value, state walkState) {
	p.Model = cmp.Or(modelOf(v), p.Model)
	switch {
	case v == nil || s.stopped:
	case v.Kind == jsontree.String:
		s.walkString(p, v, state)
	case v.Kind == jsontree.Array:
		s.walkList(p, v, state)
	case v.Kind != jsontree.Object:
	case !state.messagesOnly && (s.event(p, v, state) || s.call(p, v, state) || s.resource(p, v)):
	case s.message(p, v, state), describesMessages(v):
	case !state.messagesOnly && v.Get(codeKey).Is(jsontree.String):
		s.arguments(p, v, showWidgetForm, state)
	default:
		s.walkMembers(p, v, state)
	}
}

func (s *scanner) walkMembers(p Place, v *jsontree.Value, around walkState) {
	around.tagged, around.amongMessages, around.isChunk, around.callID = false, false, false, ""
	switch speakerOf(v) {
	case person:
		around.prompt, around.human = true, true
	case machine:
		around.prompt, around.human = true, false
	}
	if role := v.Get("role").Str(); around.human && (role == "assistant" || role == "model") { // a reply kept under its question
		around.prompt, around.human = false, false
	}
	if agent := v.Get("parent_tool_use_id").Str(); agent != "" {
		around.agent = agent
	}
	for _, m := range v.Members {
		p, state := p, around
		switch m.Key {
		case "function", "custom":
			state.callID, state.freeform = v.Get("id").Str(), m.Key == "custom"
		case "delta", "content_block", "partial": // of an event that is cut short, or of an unknown kind
			if v.Open {
				continue
			}
			p.Streaming, state.snapshot = true, true
		case "system", "instructions", "systemInstruction", "system_instruction":
			state.prompt = true
		case "functionResponse", "toolResult", "toolUseResult", "tool_use_result": // they come in a user's turn
			state.human = false
		case "properties", "$defs", "definitions":
			if m.Value.Open || v.Get("type").Str() == "object" || holdsSchemas(m.Value) {
				continue
			}
		}
		s.walk(p, m.Value, state)
	}
}

// speaker is who wrote a part of a conversation, if it was not the model in its reply.
type speaker uint8

const (
	unknownSpeaker speaker = iota
	person
	machine // a tool, or the model in its reasoning
)

func speakerOf(v *jsontree.Value) speaker {
	names := []*jsontree.Value{v.Get("role"), v.Get("sender"), v.Get("author").Get("role"), v.Get("type")}
	if class := v.Get("id"); v.Get("lc") != nil && class != nil && len(class.Items) > 0 { // as LangChain serializes it
		names = append(names, class.Items[len(class.Items)-1])
	}
	for _, name := range names {
		switch name.Str() {
		case "user", "human", "system", "developer", "user_message", "HumanMessage", "SystemMessage":
			return person
		case "tool", "toolResult", "tool_result", "tool-result", "function_call_output", "ToolMessage", "thinking", "reasoning":
			return machine
		}
	}
	if isTrue(v.Get("thought")) {
		return machine
	}
	return unknownSpeaker
}

// holdsSchemas reports whether an object's values are JSON Schemas, which only describe calls or messages.
func holdsSchemas(v *jsontree.Value) bool {
	return slices.ContainsFunc(v.Members, func(m jsontree.Member) bool {
		switch m.Value.Get("type").Str() {
		case "object", "array", "string", "number", "integer", "boolean":
			return true
		}
		return first(m.Value, "$ref", "const", "enum", "oneOf", "anyOf", "allOf") != nil
	})
}

func (s *scanner) walkString(p Place, v *jsontree.Value, state walkState) {
	if state.messagesOnly || state.human || !s.mayHoldFind(v.Raw) {
		return
	}
	inner := p.inside(v)
	if p.Chunk.origin == nil && s.stream.repeats(inner.Text.Value) {
		return
	}
	unfinished := v.Open || state.snapshot
	if startsJSON(strings.TrimLeft(inner.Text.Value, space)) {
		inner.Text = inner.Text.Slice(s.walkQuotedJSON(inner, unfinished, state), len(inner.Text.Value))
	}
	if !state.prompt {
		s.scanReply(inner, unfinished)
	}
}

// walkQuotedJSON walks the values that a string starts with, and returns where the prose after them starts.
// Such a string is only a guess at JSON, so a broken one is no fault, unless it is plainly A2UI.
func (s *scanner) walkQuotedJSON(p Place, unfinished bool, state walkState) int {
	text := p.Text.Value
	for parser := jsontree.NewParser(text, 0); parser.More(); {
		start := parser.Upcoming()
		value, err := parser.Next()
		if err != nil && !(unfinished && err.Unfinished) {
			if state.prompt {
				break
			}
			if _, meant := s.brokenMessages(p, flaw(text, value, start, err), walkState{messagesOnly: true}); meant {
				break
			}
			return err.Offset
		}
		if s.walk(p, value, state); err != nil {
			break
		}
	}
	return len(text)
}

// first returns the value of the first of the keys that v has, or nil.
func first(v *jsontree.Value, keys ...string) *jsontree.Value {
	for _, key := range keys {
		if found := v.Get(key); found != nil {
			return found
		}
	}
	return nil
}

func isTrue(v *jsontree.Value) bool { return v != nil && v.Raw == "true" }

// items returns those of an array, which may be nil.
func items(v *jsontree.Value) []*jsontree.Value {
	if v == nil {
		return nil
	}
	return v.Items
}
