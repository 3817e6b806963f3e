package input

import (
	"slices"
	"strings"

	"widgetlint/internal/base/nearest"
	"widgetlint/internal/base/span"
	"widgetlint/internal/input/jsontree"
)

// The keys that say what an A2UI message does to a surface.
const (
	CreateSurface    = "createSurface"
	UpdateComponents = "updateComponents"
	UpdateDataModel  = "updateDataModel"
	DeleteSurface    = "deleteSurface"

	// v0.8 has these in place of the first three.
	BeginRendering  = "beginRendering"
	SurfaceUpdate   = "surfaceUpdate"
	DataModelUpdate = "dataModelUpdate"
)

var (
	// SurfaceKinds are the keys of the messages that change a surface.
	SurfaceKinds = append([]string{CreateSurface, UpdateComponents, UpdateDataModel, DeleteSurface}, LegacyKinds...)
	// Kinds are the keys of all messages that an agent sends, in any version.
	Kinds = append(slices.Clip(SurfaceKinds), "callRendererFunction", "agentFunctionResponse")
	// LegacyKinds are the keys that only v0.8 has.
	LegacyKinds = []string{BeginRendering, SurfaceUpdate, DataModelUpdate}

	// rendererKinds are the keys of what a renderer sends back. No model writes those.
	rendererKinds = []string{
		"action", "userAction", "error", "callAgentFunction", "rendererFunctionResponse", "a2uiClientDataModel", "surfaces",
	}
)

// Message is an A2UI message, or JSON that was meant to be one and does not parse.
type Message struct {
	Place
	Value *jsontree.Value // open if it is unfinished; nil if Broken is set
	Stray bool            // it is nothing like a message, but stands in a list of them
	Call  bool            // Value is the arguments of a render_a2ui call

	Broken  *jsontree.Error
	Span    span.Span // of the error, in Text.Value, as are the repairs
	Repairs []span.Edit
	Lost    bool   // the error hides messages, or parts of one
	Surface string // the id that was last named before the error
}

// mentionsA2UI is a cheap test that lets most text skip parsing.
func mentionsA2UI(text string) bool {
	return strings.Contains(text, "surfaceId") || strings.Contains(text, a2uiOpen) ||
		strings.Contains(text, RenderTool) || namesKind(text)
}

func namesKind(text string) bool {
	return slices.ContainsFunc(Kinds, func(kind string) bool { return strings.Contains(text, kind) })
}

// message reads the object v if it is an A2UI message or a render_a2ui call.
func (s *scanner) message(p Place, v *jsontree.Value, state walkState) bool {
	if !isMessage(v, state.amongMessages) && !(state.tagged && !v.Open && !isWrapperOrReply(v)) {
		return s.renderCall(p, v, state)
	}
	s.emitMessage(&Message{Place: p, Value: v})
	return true
}

func (s *scanner) emitMessage(m *Message) {
	s.inA2UI = true
	if s.emit(Found{Message: m}); m.Value != nil && m.Value.Open {
		s.dropCut(m.Place, span.Span{Start: m.Value.Start, End: m.Value.Start + 1})
	}
}

// walkList walks the items of an array. If at least half are messages, the others are reported as stray.
func (s *scanner) walkList(p Place, list *jsontree.Value, state walkState) {
	messages := 0
	for _, item := range list.Items {
		if isMessage(item, false) {
			messages++
		}
	}
	state.amongMessages = state.amongMessages || messages > 0
	allMeant := !list.Open && 2*messages >= len(list.Items) && !state.tagged
	state.isChunk = isChunkPair(list)
	for _, item := range list.Items {
		if (allMeant || state.tagged && !item.IsContainer()) && isStray(item) {
			s.emit(Found{Message: &Message{Place: p, Value: item, Stray: true}})
		} else {
			s.walk(p, item, state)
		}
	}
}

// isStray reports whether v is neither a message, a wrapper of one, a tool call, nor a part of a conversation.
func isStray(v *jsontree.Value) bool {
	inConversation := mayHoldWidget(v.Raw) || callsRenderTool(v) || first(v, "role", "type", "kind") != nil
	return !v.Open && !isMessage(v, true) && !isWrapperOrReply(v) && !inConversation
}

// isWrapperOrReply reports whether v wraps messages or is a renderer's reply. Both are legal in a list of messages.
func isWrapperOrReply(v *jsontree.Value) bool {
	return namesKind(v.Raw) || v.Get("messages") != nil || first(v, rendererKinds...) != nil && v.Get("component") == nil
}

// isMessage asks for two signs, since any one may stand in other JSON by chance:
// a message's key or nearly one, a payload with its id, A2UI's version, and messages beside it.
func isMessage(v *jsontree.Value, amongMessages bool) bool {
	version := v.Get("version")
	ownVersion := strings.HasPrefix(version.Str(), "v0.9") || version.Str() == "v0.8"
	likelyVersion := ownVersion || version.Str() == "1.0" || version.Str() == "v1.0"
	expected, small := ownVersion || likelyVersion && amongMessages, len(v.Members) <= 2
	for _, m := range v.Members {
		switch {
		case !slices.Contains(Kinds, m.Key):
		case expected, hasID(m.Value), small && hasContent(m):
			return true
		case m.Value.Is(jsontree.Object) && (likelyVersion || small && amongMessages):
			return true
		case len(v.Members) == 1 && amongMessages: // v0.8 has no version to show that it is meant
			return true
		}
	}
	// Otherwise its key is misspelt or missing. A wrapper of messages or a renderer's reply looks the same, so rule those out.
	if v.Open || first(v, rendererKinds...) != nil {
		return false
	}
	for _, m := range v.Members {
		if m.Value.Is(jsontree.Object) && (hasID(m.Value) || expected) && isNearlyKind(m.Key) {
			return true
		}
	}
	carriesID := hasID(v) || slices.ContainsFunc(v.Members, func(m jsontree.Member) bool { return hasID(m.Value) })
	return expected && (carriesID || amongMessages && len(v.Members) == 1) && !wrapsMessages(v)
}

func hasID(payload *jsontree.Value) bool {
	return payload.Get("surfaceId").Is(jsontree.String) || payload.Get("functionCallId").Is(jsontree.String)
}

// hasContent reports whether a payload has the main field of its kind of message.
func hasContent(m jsontree.Member) bool {
	switch m.Key {
	case BeginRendering:
		return m.Value.Get("root").Is(jsontree.String)
	case DataModelUpdate:
		return m.Value.Get("contents").Is(jsontree.Array)
	}
	return m.Value.Get("components").Is(jsontree.Array)
}

func isNearlyKind(key string) bool {
	const maxTypoDistance = 2
	_, distance := nearest.Name(key, Kinds)
	return distance <= maxTypoDistance
}

func wrapsMessages(v *jsontree.Value) bool {
	return slices.ContainsFunc(v.Members, func(m jsontree.Member) bool { return m.Value.IsContainer() && namesKind(m.Value.Raw) })
}

// describesMessages reports whether v is a JSON Schema or a catalog. The examples in those are not checked.
func describesMessages(v *jsontree.Value) bool {
	return strings.Contains(v.Get("$schema").Str(), "json-schema.org") ||
		v.Get("catalogId") != nil && v.Get("components").Is(jsontree.Object)
}
