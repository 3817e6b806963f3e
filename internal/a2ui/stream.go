// Package a2ui replays a stream of A2UI messages as a renderer would. It notes what the
// protocol or a catalog rejects, and keeps each surface's components and the shape of its data.
//
// A mistake is reported once: whatever it hides is marked as in doubt, and is not checked further.
package a2ui

import (
	"cmp"
	"slices"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/input"
	"widgetlint/internal/input/jsontree"
	"widgetlint/spec"
)

// Stream is the result of replaying the messages of one file.
type Stream struct {
	Rejections []Rejection
	Disorders  []Disorder
	Surfaces   []*Surface // an id that is deleted and created again has several
}

// Message is an input message with its surface, version and kind resolved.
type Message struct {
	*input.Message
	Index     int // in the stream
	SurfaceID string
	Protocol  *spec.Protocol // that it is judged by

	kind    string // the key of its payload, rightly spelt
	payload *jsontree.Value
	crowded bool // it has a second payload, which is not read
}

// Site is a place in a message.
type Site struct {
	Message *Message
	Span    span.Span
}

func (m *Message) at(v *jsontree.Value) Site { return Site{m, v.Span} }

// settled reports whether a value is whole. Right before a break in the JSON it may only
// seem so, as when a string has lost its closing quote and ends at the next one.
func (m *Message) settled(v *jsontree.Value) bool {
	if v == nil || v.Open {
		return false
	}
	if !m.Value.Open {
		return true
	}
	rest := strings.TrimLeft(m.Text.Value[v.End:], " \t\r\n")
	return rest != "" && strings.ContainsAny(rest[:1], ",]}")
}

// Path returns a JSON pointer into the payload, or for a place outside of it into the message.
func (s Site) Path() string {
	from := s.Message.Value
	if payload := s.Message.payload; payload != nil && payload.Contains(s.Span) {
		from = payload
	}
	if steps := from.StepsTo(s.Span.Start); steps != nil {
		return jsontree.Pointer(steps)
	}
	return "/"
}

// reader holds the state between messages.
type reader struct {
	Stream
	catalogs Catalogs
	protocol *spec.Protocol      // of the last message; nil before the first
	surfaces map[string]*Surface // the latest with each id
	live     map[*Surface]bool   // those that are not yet in doubt
	lost     bool                // a message could not be read, and may have created a surface
}

func (r *reader) lastProtocol() *spec.Protocol { return cmp.Or(r.protocol, spec.Protocols[0]) }

// Read replays the messages. Of one that is cut short or broken, it checks the components that are whole.
func Read(messages []*input.Message, catalogs Catalogs) *Stream {
	r := &reader{catalogs: catalogs, surfaces: map[string]*Surface{}, live: map[*Surface]bool{}}
	for i, found := range messages {
		m := &Message{Message: found, Index: i, Protocol: r.lastProtocol()}
		switch {
		case m.Broken != nil:
			r.readBroken(m)
		case m.Stray:
			r.reject(Rejection{Site: m.at(m.Value), Kind: NoMessage, Subject: m.Value})
		case m.Call:
			r.readCall(m)
		default:
			r.read(m)
		}
		if m.crowded {
			r.lose()
		}
	}
	for _, s := range r.Surfaces {
		r.finishLegacy(s)
	}
	return &r.Stream
}

func (r *reader) readBroken(m *Message) {
	m.SurfaceID = m.Surface
	r.reject(Rejection{Site: Site{m, m.Span}, Kind: BrokenJSON})
	if m.Lost {
		r.lose()
	}
}

// lose notes that a message is unreadable. It may have been for any surface.
func (r *reader) lose() {
	for s := range r.live {
		s.componentsInDoubt, s.dataInDoubt, s.lifeInDoubt = true, true, true
	}
	clear(r.live)
	r.lost = true
}

func (r *reader) read(m *Message) {
	if !r.readEnvelope(m) {
		r.lose()
		return
	}
	r.protocol = m.Protocol
	r.checkLimits(m, m.Value, 0, 0, false)
	rejected := len(r.Rejections)
	if m.settled(m.payload) {
		r.check(m, m.kind, basicCatalogs[m.Protocol]().payloads.schemas[m.kind], m.payload, nil)
	}
	if !slices.Contains(input.SurfaceKinds, m.kind) {
		return
	}
	s := r.surfaceFor(m)
	s.doubtAfter(m, r.Rejections[rejected:])
	switch m.kind {
	case input.CreateSurface:
		r.chooseCatalog(m, s)
		r.readComponents(m, s)
		s.setData("", m.payload.Get("dataModel"))
	case input.UpdateComponents:
		r.readComponents(m, s)
	case input.UpdateDataModel:
		s.setData(m.payload.Get("path").Str(), m.payload.Get("value"))
	case input.BeginRendering:
		r.beginRendering(m, s)
	case input.SurfaceUpdate:
		r.surfaceUpdate(m, s)
	case input.DataModelUpdate:
		s.data.make(legacyKeys(m.payload.Get("path").Str())).addEntries(m.payload.Get("contents"))
	}
}
