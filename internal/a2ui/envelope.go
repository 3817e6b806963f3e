package a2ui

import (
	"cmp"
	"slices"
	"strings"

	"widgetlint/internal/a2ui/schema"
	"widgetlint/internal/base/span"
	"widgetlint/internal/input"
	"widgetlint/internal/input/jsontree"
	"widgetlint/spec"
)

// readEnvelope finds the payload and the protocol of m, and reports whether the payload can be judged.
func (r *reader) readEnvelope(m *Message) bool {
	member := payloadMember(m.Value)
	if member != nil {
		m.payload = member.Value
		m.SurfaceID = m.payload.Get("surfaceId").Str()
	}
	if m.Value.Open && !m.identified(member) || !r.readVersion(m, member) {
		return false
	}
	kinds := basicCatalogs[m.Protocol]().payloads.names
	if member == nil {
		m.SurfaceID = m.Value.Get("surfaceId").Str()
		r.reject(Rejection{Site: m.opening(m.Value), Kind: NoKind, Known: kinds})
		return false
	}
	if m.kind = member.Key; !slices.Contains(kinds, m.kind) {
		r.reject(Rejection{Site: Site{m, member.KeySpan}, Kind: UnknownKind, Name: member.Key, Known: kinds})
		if m.kind = schema.TypoOf(member.Key, kinds); m.kind == "" {
			return false
		}
	}
	unversioned := m.Value.Get("version") == nil
	for _, other := range m.Value.Members {
		isVersion := other.Key == "version" || unversioned && schema.TypoOf(other.Key, []string{"version"}) != ""
		if other.Key != member.Key && (!isVersion || m.Protocol.Legacy) {
			r.reject(Rejection{Site: Site{m, other.KeySpan}, Kind: StrayKey, Name: other.Key, Known: kinds, Owner: m.kind})
			m.crowded = m.crowded || slices.Contains(kinds, other.Key)
		}
	}
	return true
}

// identified reports whether an unfinished message has stated its version, kind and surface.
// Until it has, the rest of it could change every finding.
func (m *Message) identified(payload *jsontree.Member) bool {
	if !m.settled(m.payload.Get("surfaceId")) || !slices.Contains(input.SurfaceKinds, payload.Key) {
		return false
	}
	return statedProtocol(m) != nil || slices.Contains(input.LegacyKinds, payload.Key)
}

// payloadMember returns the first member with a message's key, or else the first that holds an object, or nil.
func payloadMember(v *jsontree.Value) *jsontree.Member {
	i := slices.IndexFunc(v.Members, func(m jsontree.Member) bool { return slices.Contains(input.Kinds, m.Key) })
	if i < 0 && v.Get("surfaceId") == nil {
		i = slices.IndexFunc(v.Members, func(m jsontree.Member) bool { return m.Value.Kind == jsontree.Object })
	}
	if i < 0 {
		return nil
	}
	return &v.Members[i]
}

// readVersion sets the protocol of m, and reports whether its payload can be read by that protocol.
// The surface's version wins, so that one wrong version is not a fault in every component.
func (r *reader) readVersion(m *Message, payload *jsontree.Member) bool {
	var ofSurface *spec.Protocol
	if s := r.surfaces[m.SurfaceID]; s != nil && !s.Deleted && m.Value.Get(input.CreateSurface) == nil {
		ofSurface = s.protocol
	}
	version, stated := m.Value.Get("version"), statedProtocol(m)
	legacy := r.looksLegacy(m, payload, ofSurface)
	if legacy {
		m.Protocol = cmp.Or(ofSurface, stated, legacyProtocol())
	} else {
		m.Protocol = cmp.Or(ofSurface, stated, r.likelyProtocol(m))
	}
	switch {
	case m.Protocol.Legacy != legacy && payload != nil && payload.Key != input.DeleteSurface:
		r.reject(Rejection{Site: Site{m, payload.KeySpan}, Kind: ForeignKind, Name: payload.Key})
		return false
	case m.Protocol.Legacy: // it takes no version, so one is reported as a stray key
	case version == nil:
		r.reject(Rejection{Site: m.opening(m.Value), Kind: NoVersion})
	case stated == nil:
		r.reject(Rejection{Site: m.at(version), Kind: UnknownVersion, Subject: version})
	case stated != m.Protocol:
		r.reject(Rejection{Site: m.at(version), Kind: MixedVersions, Name: version.Str()})
	}
	return true
}

// looksLegacy reports whether m is written as a v0.8 message. Most kinds of message show that by their key.
// One that does not, such as deleteSurface, follows its surface or else the message before it.
func (r *reader) looksLegacy(m *Message, payload *jsontree.Member, ofSurface *spec.Protocol) bool {
	kind := ""
	if payload != nil {
		if kind = payload.Key; !slices.Contains(input.Kinds, kind) {
			kind = schema.TypoOf(kind, input.Kinds)
		}
	}
	if kind != "" && kind != input.DeleteSurface {
		return slices.Contains(input.LegacyKinds, kind)
	}
	if version := m.Value.Get("version"); version != nil {
		return protocolNamed(version.Str()) == legacyProtocol() && (ofSurface == nil || ofSurface.Legacy)
	}
	if context := cmp.Or(ofSurface, r.protocol); context != nil {
		return context.Legacy
	}
	return kind == input.DeleteSurface
}

// statedProtocol returns nil for a message without a valid version.
func statedProtocol(m *Message) *spec.Protocol {
	version := m.Value.Get("version").Str()
	for _, p := range spec.Protocols {
		if !p.Legacy && (p.Version == version || slices.Contains(p.Aliases, version)) {
			return p
		}
	}
	return nil
}

// likelyProtocol guesses the version that a message should have stated:
// from its catalog, from the digits that it did state, or from the message before it.
func (r *reader) likelyProtocol(m *Message) *spec.Protocol {
	var guesses []*spec.Protocol
	if catalog := r.catalogs.byID(m.payload.Get("catalogId").Str(), r.lastProtocol()); catalog != nil {
		guesses = append(guesses, catalog.Protocol)
	}
	if version := m.Value.Get("version"); version != nil {
		digits, _, _ := strings.Cut(strings.Trim(version.Raw, `"vV`), "-")
		guesses = append(guesses, protocolNamed(digits))
	}
	for _, p := range append(guesses, r.protocol) {
		if p != nil && !p.Legacy {
			return p
		}
	}
	return spec.Protocols[0]
}

// opening returns the site of an object's first brace.
func (m *Message) opening(v *jsontree.Value) Site {
	return Site{m, span.Span{Start: v.Start, End: v.Start + 1}}
}
