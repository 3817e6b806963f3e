package input

import (
	"cmp"
	"strings"

	"widgetlint/internal/input/jsontree"
)

// A file says in one of three ways which model wrote a widget: in an object around it,
// in an earlier record that holds for what follows, or in the event that ends its stream.

// modelOf returns the model that an object names, by itself or in its metadata.
func modelOf(v *jsontree.Value) (model string) {
	const longestName = 200
	if v == nil {
		return ""
	}
	for _, m := range v.Members {
		switch m.Key {
		case "model", "modelId", "modelID", "model_id", "modelVersion", "model_version", "model_name", "model_slug":
			// Claude Code writes "<synthetic>" on the messages that it makes up itself.
			if m.Value.Len() > longestName || strings.HasPrefix(m.Value.Raw, `"<`) {
				continue
			}
			if name := m.Value.Str(); name != "" {
				return name
			}
		case "metadata", "messageMetadata", "response_metadata", "response", "info", "tanstack":
			model = cmp.Or(model, modelOf(m.Value))
		}
	}
	return model
}

// mayAnnounceModel reports whether a record with no widget in it is worth parsing for its model.
func mayAnnounceModel(record string) bool {
	return containsAny(record[:min(len(record), recordReach)],
		`turn_context"`, `model_change"`, `message_start"`, `"interaction.`, `messageMetadata"`)
}

// announceModel notes the model of a record that starts a turn, a message or a run.
func (s *scanner) announceModel(e event) {
	switch e.kind {
	case "turn_context", "model_change", // Codex, pi
		"message_start", "response.created", "interaction.start", "interaction.created", // Anthropic, OpenAI, Gemini
		"start", "RUN_STARTED": // the AI SDK, AG-UI
		s.release("")
		if s.models == nil {
			s.models = map[string]string{}
		}
		s.models[e.state.agent] = cmp.Or(modelOf(first(e.Value, "payload", "message", "interaction")), e.place.Model)
	}
}

// concludeModel gives the finds that wait for a model the one that an event names after them.
func (s *scanner) concludeModel(e event) {
	if s.waiting == nil {
		return
	}
	model := modelOf(e.Value)
	if usage := items(e.Get("usage")); len(usage) == 1 { // AG-UI lists each model of the run
		model = cmp.Or(model, modelOf(usage[0]))
	}
	switch e.kind {
	case "finish", "RUN_FINISHED":
		s.release(model)
	case "finish-step", "message-metadata":
		if model != "" {
			s.release(model)
		}
	default:
		if model != "" && e.Get("tool_call_chunks") != nil { // LangChain
			s.release(model)
		}
	}
}

// deliver yields a find, or holds it back while a stream may yet name its model.
func (s *scanner) deliver(f Found) {
	const mostWaiting = 64 // so that memory stays flat
	p := f.Place()
	if p != nil && p.Model == "" {
		p.Model = s.models[""]
	}
	if s.waiting == nil && (p == nil || p.Model != "" || !s.stream.started) {
		s.pass(f)
	} else if s.waiting = append(s.waiting, f); len(s.waiting) == mostWaiting {
		s.release("")
	}
}

// release yields the finds that were held back.
func (s *scanner) release(model string) {
	for _, f := range s.waiting {
		if p := f.Place(); p != nil {
			p.Model = cmp.Or(p.Model, model)
		}
		s.pass(f)
	}
	s.waiting = nil
}
