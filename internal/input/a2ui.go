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
)

var (
	// SurfaceKinds are the keys of the messages that change a surface.
	SurfaceKinds = []string{CreateSurface, UpdateComponents, UpdateDataModel, DeleteSurface}
	// Kinds are the keys of all that an agent sends, since v0.9.
	Kinds = append(slices.Clip(SurfaceKinds), "callRendererFunction", "agentFunctionResponse")
	// LegacyKinds are the keys that only v0.8 has.
	LegacyKinds = []string{"beginRendering", "surfaceUpdate", "dataModelUpdate"}

	allKinds = slices.Concat(Kinds, LegacyKinds)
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

	Broken  *jsontree.Error
	Span    span.Span // of the error, in Text.Value, as are the repairs
	Repairs []span.Edit
	Lost    bool   // the error hides messages, or parts of one
	Surface string // the id that was last named before the error
}

// mentionsA2UI spares most text from being parsed.
func mentionsA2UI(text string) bool {
	return strings.Contains(text, "surfaceId") || strings.Contains(text, a2uiOpen) || namesKind(text)
}

func namesKind(text string) bool {
	return slices.ContainsFunc(allKinds, func(kind string) bool { return strings.Contains(text, kind) })
}

// message reads the object v if it is an A2UI message.
func (s *scanner) message(p Place, v *jsontree.Value, state walkState) bool {
	if !isMessage(v, state.amongMessages) && !(state.tagged && !v.Open && !isWrapperOrReply(v)) {
		return false
	}
	s.inA2UI = true
	s.emit(Found{Message: &Message{Place: p, Value: v}})
	return true
}

// walkList walks the items of an array. If most of them are messages, the rest were meant to be.
func (s *scanner) walkList(p Place, list *jsontree.Value, state walkState) {
	messages := 0
	for _, item := range list.Items {
		if isMessage(item, false) {
			messages++
		}
	}
	state.amongMessages = state.amongMessages || messages > 0
	allMeant := !list.Open && 2*messages >= len(list.Items) && !state.tagged
	for _, item := range list.Items {
		if (allMeant || state.tagged && !item.IsContainer()) && isStray(item) {
			s.emit(Found{Message: &Message{Place: p, Value: item, Stray: true}})
		} else {
			s.walk(p, item, state)
		}
	}
}

// isStray tells what is no message, no wrapper of one, and no turn or part of a conversation.
func isStray(v *jsontree.Value) bool {
	return !v.Open && !isMessage(v, true) && !isWrapperOrReply(v) && !mayHoldWidget(v.Raw) && first(v, "role", "type", "kind") == nil
}

// isWrapperOrReply tells what may stand where a message does.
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
		case !slices.Contains(allKinds, m.Key):
		case expected, hasID(m.Value), small && m.Value.Get("components").Is(jsontree.Array):
			return true
		case m.Value.Is(jsontree.Object) && (likelyVersion || small && amongMessages):
			return true
		}
	}
	// What is left has a misspelt key or none. It is no wrapper of messages, and no renderer's reply.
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

func isNearlyKind(key string) bool {
	const maxTypoDistance = 2
	_, distance := nearest.Name(key, Kinds)
	return distance <= maxTypoDistance
}

func wrapsMessages(v *jsontree.Value) bool {
	return slices.ContainsFunc(v.Members, func(m jsontree.Member) bool { return m.Value.IsContainer() && namesKind(m.Value.Raw) })
}

// describesMessages tells a JSON Schema or a catalog, whose examples are no stream.
func describesMessages(v *jsontree.Value) bool {
	return strings.Contains(v.Get("$schema").Str(), "json-schema.org") ||
		v.Get("catalogId") != nil && v.Get("components").Is(jsontree.Object)
}
