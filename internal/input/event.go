package input

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"widgetlint/internal/input/jsontree"
)

// mayHoldEvent spares a transcript without deltas from being parsed. After a file's first event, every line is.
func mayHoldEvent(text string) bool {
	return containsAny(text, `delta"`, `.chunk"`, `content_block`, `candidates"`, `sdkHttpResponse`, `"response.`, `step.start`,
		`start-step`, `text-start`, `tool-input-`, `RUN_STARTED`, `TOOL_CALL_`, `TEXT_MESSAGE_`, `MessageChunk`, `_chunks"`,
		`done":`)
}

// startsAsEvent is quicker than [mayHoldEvent] for one record, since an event soon says what it is.
func startsAsEvent(text string, reach int) bool { return mayHoldEvent(text[:min(len(text), reach)]) }

// How far into an event its type may stand: by itself, and behind the fields that a logger puts first.
const eventReach, recordReach = 100, 400

// event is an object that may be one of a stream.
type event struct {
	*jsontree.Value
	kind  string // its "type"
	place Place
	state walkState
}

// event reads v if it is an event of a provider's stream.
func (s *scanner) event(p Place, v *jsontree.Value, state walkState) bool {
	if len(p.strings) > 0 || p.Chunk.origin != nil {
		return false
	}
	if v.Open { // an event that is cut short waits for its rest
		isEvent := s.stream.started || state.unfinished && startsAsEvent(v.Raw, eventReach)
		if isEvent && !s.partial && len(s.stream.calls) == 0 && containsAny(v.Raw, `"functionCall"`, `"tool_calls"`) {
			s.readCutCalls(p, v, state)
		}
		return isEvent
	}
	e := event{v, first(v, "type", "event_type").Str(), p, state}
	s.announceModel(e)
	e.place.Model = cmp.Or(p.Model, s.models[state.agent])
	defer s.concludeModel(e)
	if name := v.Get("event").Str(); name != "" && v.Get("data") != nil {
		s.stream.cumulative = name == cumulativeEvent
	}
	if s.stream.started && isFailure(e) {
		s.closeParts("", ended)
		return true
	}
	known := s.anthropicEvent(e) || s.chatEvent(e) || s.responsesEvent(e) || s.geminiEvent(e) || s.interactionsEvent(e) ||
		s.aiSDKEvent(e) || s.agUIEvent(e) || s.langChainEvent(e) || s.ollamaEvent(e) || s.piEvent(e)
	s.stream.started = s.stream.started || known
	return known
}

// readCutCalls reads the start of a call that was to come whole in one event.
func (s *scanner) readCutCalls(p Place, v *jsontree.Value, state walkState) {
	p.cutOff = true
	for _, value := range v.All() {
		if c, ok := callOf(p, value, state); ok && c.args.Open && s.call(p, value, state) {
			return
		}
	}
}

// isFailure reports whether an event ends its stream early, so that nothing will finish what is open.
func isFailure(e event) bool {
	switch e.kind {
	case "error", "abort", "RUN_ERROR", "response.failed":
		return true
	}
	return len(e.Members) == 1 && e.Get("error").Is(jsontree.Object)
}

// partKey makes the key of a part from the values that tell it from the others.
func partKey(prefix string, values ...*jsontree.Value) string {
	for _, v := range values {
		if v != nil {
			prefix += v.Raw
		}
		prefix += "/"
	}
	return prefix
}

// startBlock opens the part for a block of Anthropic's or a step of Gemini's. A call may come whole in its start.
func (s *scanner) startBlock(key string, e event, block *jsontree.Value) {
	switch args := first(block, "input", "arguments"); {
	case args != nil && len(args.Members) > 0:
		s.closePart(key, cutOff)
		s.walk(e.place, block, e.state)
	case block.Get("name") != nil:
		s.openCall(key, e.place, block.Get("name"), block.Get("id"))
	default:
		s.openPart(key, &part{ignored: speakerOf(block) != unknownSpeaker})
		s.addText(key, e.place, block.Get("text"))
		for _, content := range items(block.Get("content")) {
			s.addText(key, e.place, content.Get("text"))
		}
	}
}

// anthropicEvent reads a RawMessageStreamEvent of @anthropic-ai/sdk.
func (s *scanner) anthropicEvent(e event) bool {
	if !strings.HasPrefix(e.kind, "content_block_") && e.kind != "message_stop" {
		return false
	}
	prefix := "anthropic/" + e.state.agent + "/"
	switch key := partKey(prefix, e.Get("index")); e.kind {
	case "message_stop":
		s.closeParts(prefix, ended)
	case "content_block_start":
		s.startBlock(key, e, e.Get("content_block"))
	case "content_block_delta":
		s.addArguments(key, e.place, e.Get("delta").Get("partial_json"))
		s.addText(key, e.place, e.Get("delta").Get("text"))
	case "content_block_stop":
		s.closePart(key, ended)
	}
	return true
}

const chatPrefix = "chat/"

// chatEvent reads a ChatCompletionChunk of openai.
func (s *scanner) chatEvent(e event) (known bool) {
	for _, choice := range items(e.Get("choices")) {
		delta, prefix := choice.Get("delta"), partKey(chatPrefix, choice.Get("index"))
		known = known || delta.Is(jsontree.Object)
		s.addContent(prefix, e.place, delta.Get("content"))
		for _, call := range items(first(delta, "tool_calls", "toolCalls")) {
			key, tool := partKey(prefix, call.Get("index")), first(call, "function", "custom")
			s.addIndexed(key, e.place, tool.Get("name"), call.Get("id"), first(tool, "arguments", "input"))
			s.stream.open[key].freeform = tool == call.Get("custom") && tool != nil
		}
		if function := delta.Get("function_call"); function.Is(jsontree.Object) {
			s.addIndexed(prefix+"function", e.place, function.Get("name"), nil, function.Get("arguments"))
		}
		if first(choice, "finish_reason", "finishReason").Str() != "" {
			s.closeParts(prefix, ended)
		}
	}
	return known
}

// addContent adds a delta that is a text, or a list of blocks with texts.
func (s *scanner) addContent(key string, p Place, content *jsontree.Value) {
	s.addText(key, p, content)
	for _, block := range items(content) {
		s.addText(key, p, block.Get("text"))
	}
}

// addIndexed adds a delta to a call that has no event for its start. Some servers repeat the name and the id
// in each delta, and some give every call the same index, so only another id or another name starts a call.
func (s *scanner) addIndexed(key string, p Place, name, id, delta *jsontree.Value) {
	differs := func(old string, v *jsontree.Value) bool { return old != "" && v.Str() != "" && v.Str() != old }
	if t := s.stream.open[key]; t == nil || differs(t.id, id) || differs(t.name, name) {
		s.openCall(key, p, name, id)
	} else {
		t.name = cmp.Or(t.name, name.Str())
	}
	s.addArguments(key, p, delta)
}

// responsesEvent reads a ResponseStreamEvent of openai.
func (s *scanner) responsesEvent(e event) bool {
	kind, known := strings.CutPrefix(e.kind, "response.")
	if !known {
		return false
	}
	item := e.Get("item")
	// Some gateways give an item another id in each event.
	prefix := partKey("responses/", cmp.Or(e.Get("output_index"), e.Get("item_id"), item.Get("id")))
	switch kind {
	case "output_item.added":
		if s.closeParts(prefix, cutOff); item.Get("name") != nil {
			s.openCall(prefix, e.place, item.Get("name"), first(item, "call_id", "id")).freeform = item.Get("type").Str() == freeformCall
		}
	case "function_call_arguments.delta", "mcp_call_arguments.delta", "custom_tool_call_input.delta":
		s.addArguments(prefix, e.place, e.Get("delta"))
	case "function_call_arguments.done", "mcp_call_arguments.done", "custom_tool_call_input.done":
		if t := s.stream.open[prefix]; t != nil && t.pieces == nil { // it came without deltas
			s.addArguments(prefix, e.place, first(e.Value, "arguments", "input"))
		}
		s.closePart(prefix, ended)
	case "output_text.delta":
		s.addText(partKey(prefix, e.Get("content_index")), e.place, e.Get("delta"))
	case "output_text.done":
		s.closePart(partKey(prefix, e.Get("content_index")), ended)
	case "output_item.done":
		s.closeParts(prefix, ended)
		s.walkOutput(e, item)
	case "completed", "incomplete", "done":
		s.closeParts("responses/", ended)
		for _, item := range items(e.Get("response").Get("output")) {
			s.walkOutput(e, item)
		}
	}
	return true
}

// walkOutput reads an item of a response, which up to three events hold whole.
func (s *scanner) walkOutput(e event, item *jsontree.Value) {
	e.place.readOnly = true
	s.walk(e.place, item, e.state)
	for _, content := range items(item.Get("content")) {
		if text := content.Get("text"); text != nil && s.mayHoldFind(text.Raw) {
			s.stream.noteReply(text.Str())
		}
	}
}

// interactionsEvent reads an InteractionSSEEvent of @google/genai.
func (s *scanner) interactionsEvent(e event) bool {
	if !strings.HasPrefix(e.kind, "step.") || e.Get("event_type") == nil {
		return false
	}
	switch key, delta := partKey("interactions/", e.Get("index")), e.Get("delta"); e.kind {
	case "step.start":
		s.startBlock(key, e, e.Get("step"))
	case "step.delta":
		if delta.Get("type").Str() == "arguments_delta" {
			s.addArguments(key, e.place, delta.Get("arguments"))
		}
		s.addText(key, e.place, delta.Get("text"))
	case "step.stop":
		s.closePart(key, ended)
	}
	return true
}

// aiSDKEvent reads a UIMessageChunk or a TextStreamPart of ai.
func (s *scanner) aiSDKEvent(e event) bool {
	call := func() string { return partKey("ai/call/", first(e.Value, "toolCallId", "id")) }
	text := func() string { return partKey("ai/text/", e.Get("id")) }
	if e.Get("payload") != nil { // other libraries wrap events of the same names
		return false
	}
	switch e.kind {
	case "text-start":
		s.openPart(text(), &part{})
	case "text-delta":
		s.addText(text(), e.place, first(e.Value, "delta", "text", "textDelta"))
	case "text-end":
		s.closePart(text(), ended)
	case "tool-input-start":
		s.openCall(call(), e.place, e.Get("toolName"), first(e.Value, "toolCallId", "id"))
	case "tool-input-delta":
		s.addArguments(call(), e.place, first(e.Value, "inputTextDelta", "delta"))
	case "tool-input-end":
		s.closePart(call(), ended)
	case "tool-input-available": // it holds the whole call, which an app may have repaired
		s.closePart(call(), setAside)
		return false
	case "tool-input-error":
		s.closePart(call(), ended)
		return false
	case "raw", "start-step": // the provider's own events, and the request
		return e.kind == "start-step" || e.Get("rawValue") != nil
	default:
		return false
	}
	return true
}

// agUIEvent reads an event of @ag-ui/core.
func (s *scanner) agUIEvent(e event) bool {
	call := func() string { return partKey("ag-ui/call/", e.Get("toolCallId")) }
	text := func() string { return partKey("ag-ui/text/", e.Get("messageId")) }
	switch e.kind {
	case "TEXT_MESSAGE_START":
		s.openPart(text(), &part{ignored: speakerOf(e.Value) != unknownSpeaker})
	case "TEXT_MESSAGE_CONTENT":
		s.addText(text(), e.place, e.Get("delta"))
	case "TEXT_MESSAGE_END":
		s.closePart(text(), ended)
	case "TOOL_CALL_START":
		s.openCall(call(), e.place, e.Get("toolCallName"), e.Get("toolCallId"))
	case "TOOL_CALL_ARGS":
		s.addArguments(call(), e.place, e.Get("delta"))
	case "TOOL_CALL_END":
		s.closePart(call(), ended)
	case "TEXT_MESSAGE_CHUNK":
		key := partKey("ag-ui/text-chunk/", e.Get("subagentRunId"))
		if t, id := s.stream.open[key], e.Get("messageId").Str(); t == nil || id != "" && id != t.message {
			s.closePart(key, ended)
			s.openPart(key, &part{message: id, ignored: speakerOf(e.Value) != unknownSpeaker})
		}
		s.addText(key, e.place, e.Get("delta"))
	case "TOOL_CALL_CHUNK":
		key := partKey("ag-ui/call-chunk/", e.Get("subagentRunId"))
		s.addIndexed(key, e.place, e.Get("toolCallName"), e.Get("toolCallId"), e.Get("delta"))
	case "RUN_FINISHED":
		s.closeParts("ag-ui/", ended)
	case "RUN_STARTED", "RAW": // the request, and the provider's own events
	default:
		return false
	}
	return true
}

// langChainEvent reads the fields of an AIMessageChunk of @langchain/core, whose tool_calls are only a guess from one delta.
// A chunk that is the sum of all the others is a whole message.
func (s *scanner) langChainEvent(e event) bool {
	calls, prefix := e.Get("tool_call_chunks"), partKey("langchain/", e.Get("id"))
	if calls == nil || e.kind == "ai" && !e.state.isChunk && !s.stream.cumulative {
		return false
	}
	isPiece := func(call *jsontree.Value) bool {
		args := call.Get("args")
		return call.Get("name").Str() == "" || !args.Is(jsontree.String) || !isWholeJSON(e.place, args)
	}
	if (s.single || len(calls.Items) > 0 && !s.stream.cumulative) && !slices.ContainsFunc(calls.Items, isPiece) {
		return false
	}
	if content := e.Get("content"); s.stream.cumulative && content.Is(jsontree.Array) {
		for i, block := range content.Items {
			s.addText(prefix+"text/"+strconv.Itoa(i), e.place, block.Get("text"))
		}
	} else {
		s.addContent(prefix, e.place, content)
	}
	for _, call := range calls.Items {
		s.addIndexed(partKey(prefix, call.Get("index")), e.place, call.Get("name"), call.Get("id"), call.Get("args"))
	}
	last := first(e.Get("response_metadata"), "finish_reason", "stop_reason").Str() != "" || e.Get("chunk_position").Str() == "last"
	if last && !s.stream.cumulative { // there, an event with the usage may repeat it all
		s.closeParts(prefix, ended)
	}
	return true
}

// cumulativeEvent is LangGraph's name for the events that each hold the sum of a message's chunks so far.
const cumulativeEvent = "messages/partial"

// isChunkPair reports whether a list is what LangGraph streams for each chunk, whose type is that of a whole message.
func isChunkPair(list *jsontree.Value) bool {
	if len(list.Items) == 0 || len(list.Items) > 2 || list.Items[0].Get("tool_call_chunks") == nil {
		return false
	}
	return list.Open || first(list.Items[len(list.Items)-1], "langgraph_node", "langgraph_step") != nil
}

// ollamaEvent reads a ChatResponse or a GenerateResponse of ollama, unless it is a whole response by itself.
func (s *scanner) ollamaEvent(e event) bool {
	const key = "ollama/"
	done, message := e.Get("done"), e.Get("message")
	text := cmp.Or(message.Get("content"), e.Get("response"))
	if !done.Is(jsontree.Bool) || !text.Is(jsontree.String) || e.Get("model") == nil || isTrue(done) && s.stream.open[key] == nil {
		return false
	}
	s.addText(key, e.place, text)
	if s.walk(e.place, message.Get("tool_calls"), e.state); isTrue(done) {
		s.closePart(key, ended)
	}
	return true
}

// piEvent reads an update of pi's. Its message_end has the whole, so the deltas count only if that never comes.
func (s *scanner) piEvent(e event) bool {
	const prefix = "pi/"
	update := e.Get("assistantMessageEvent")
	if e.kind == "message_end" {
		for key, t := range s.stream.open {
			t.ignored = t.ignored || strings.HasPrefix(key, prefix)
		}
		s.closeParts(prefix, setAside)
	}
	switch key := partKey(prefix, update.Get("contentIndex")); {
	case s.partial: // a finding would come again, at another place
	case update.Get("type").Str() == "toolcall_delta":
		s.addArguments(key, e.place, update.Get("delta"))
	case update.Get("type").Str() == "text_delta":
		s.addText(key, e.place, update.Get("delta"))
	}
	return e.kind == "message_update" && update != nil
}
