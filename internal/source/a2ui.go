package source

import (
	"slices"
	"strings"

	"widgetlint/internal/jsontree"
	"widgetlint/internal/nearest"
	"widgetlint/internal/span"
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
	rendererKinds = []string{"action", "userAction", "error", "callAgentFunction", "rendererFunctionResponse", "a2uiClientDataModel", "surfaces"}
)

// Message is an A2UI message, or JSON that was meant to be one and does not parse.
type Message struct {
	Place
	Value *jsontree.Value // open if it is unfinished; nil if Broken is set

	Broken  *jsontree.Error
	Span    span.Span // of the error, in Text.Value, as are the repairs
	Repairs []span.Edit
	Lost    bool // the error hides messages, or parts of one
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
	if !isMessage(v, state.amongMessages) && !(state.tagged && !v.Open && !mentionsKindOrReply(v)) {
		return false
	}
	s.inA2UI = true
	s.emit(Found{Message: &Message{Place: p, Value: v}})
	return true
}

func mentionsKindOrReply(v *jsontree.Value) bool {
	return namesKind(v.Raw) || first(v, rendererKinds...) != nil || v.Get("messages") != nil
}

// isMessage asks for two signs, since any one may stand in other JSON by chance:
// a message's key or nearly one, a payload with its id, A2UI's version, and messages beside it.
func isMessage(v *jsontree.Value, amongMessages bool) bool {
	version := v.Get("version")
	ownVersion := strings.HasPrefix(version.Str(), "v0.9") || version.Str() == "v0.8"
	likelyVersion := ownVersion || version.Str() == "1.0" || version.Str() == "v1.0"
	for _, m := range v.Members {
		if slices.Contains(allKinds, m.Key) && (hasID(m.Value) || ownVersion || likelyVersion && (amongMessages || m.Value.Is(jsontree.Object)) ||
			amongMessages && len(v.Members) <= 2 && m.Value.Is(jsontree.Object) || m.Value.Get("components").Is(jsontree.Array) && len(v.Members) <= 2) {
			return true
		}
	}
	// What is left has a misspelt key or none. It is no wrapper of messages, and no renderer's reply.
	if v.Open || first(v, rendererKinds...) != nil {
		return false
	}
	expected := ownVersion || likelyVersion && amongMessages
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
	const slip = 2
	_, distance := nearest.Name(key, Kinds)
	return distance <= slip
}

func wrapsMessages(v *jsontree.Value) bool {
	return slices.ContainsFunc(v.Members, func(m jsontree.Member) bool { return m.Value.Kind >= jsontree.Array && namesKind(m.Value.Raw) })
}

// describesMessages tells a JSON Schema or a catalog, whose examples are no stream.
func describesMessages(v *jsontree.Value) bool {
	return strings.Contains(v.Get("$schema").Str(), "json-schema.org") || v.Get("catalogId") != nil && v.Get("components").Is(jsontree.Object)
}

// meantAsMessages tells whether text that does not parse has a message's key, with whatever quotes, and a second sign.
func meantAsMessages(text string) bool {
	hasVersion := strings.Contains(text, "version") && strings.Contains(text, "v0.9")
	if !hasVersion && !strings.Contains(text, "surfaceId") {
		return false
	}
	for _, kind := range allKinds {
		for _, after, found := strings.Cut(text, kind); found; _, after, found = strings.Cut(after, kind) {
			if strings.HasPrefix(strings.TrimLeft(after, `\"':`+space), "{") {
				return true
			}
		}
	}
	return false
}

// brokenMessages reads the value at start, which does not parse, if it was meant to be
// A2UI. It returns where to go on. v is as much of the value as could be read.
func (s *scanner) brokenMessages(p Place, v *jsontree.Value, start int, err *jsontree.Error, state walkState) (next int, meant bool) {
	text := p.Text.Value
	bracketed := text[start] == '{' || text[start] == '['
	next = nextTopLevel(text, start, err.Offset, bracketed)
	own := strings.TrimRight(text[start:next], space)
	lost := meantAsMessages(own) || bracketed && (state.tagged || state.amongMessages && strings.Contains(own[:min(len(own), 20)], `"version"`))
	if err.TooDeep || !lost && (bracketed || !state.afterMessage) {
		return 0, false
	}
	if err.Offset >= next { // it runs into the next message
		err = jsontree.Unclosed(start + len(own))
	}
	broken := &Message{Place: p, Broken: err, Span: errorSpan(text, start, err), Lost: lost}
	if bracketed {
		broken.Repairs = jsontree.Repair(text[:next], start)
	}
	if broken.Repairs != nil {
		// Each repair is of one byte. With a space in its place, all of the value can be read where it stands.
		mended := []byte(text[start:next])
		for _, e := range broken.Repairs {
			mended[e.Start-start] = ' '
		}
		p.Text = p.Text.Slice(start, next)
		p.Text.Value = string(mended)
		v, _ = jsontree.NewParser(p.Text.Value, 0).Next()
		next, broken.Lost = start+v.End, false
	}
	s.walk(p, v, state)
	s.inA2UI = true
	s.emit(Found{Message: broken})
	return next, true
}

// nextTopLevel returns where the value after a broken one starts: at a line's start, and not as an item of the broken one.
func nextTopLevel(text string, start, errorAt int, bracketed bool) int {
	for at := max(errorAt-1, start); ; at++ {
		i := strings.Index(text[at:], "\n{")
		if i < 0 {
			return len(text)
		}
		at += i
		if before := strings.TrimRight(text[start:at], space); !bracketed || !strings.ContainsAny(before[len(before)-1:], ",[:") {
			return at + 1
		}
	}
}
