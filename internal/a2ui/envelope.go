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

// rejectLegacy reports whether m is of v0.8. Only the first such message is rejected.
func (r *reader) rejectLegacy(m *Message) bool {
	version := m.Value.Get("version")
	i := slices.IndexFunc(m.Value.Members, func(member jsontree.Member) bool { return slices.Contains(input.LegacyKinds, member.Key) })
	switch stated := strings.TrimPrefix(version.Str(), "v"); {
	case i < 0 && stated != "0.8":
		return r.legacy && version == nil // its deleteSurface looks like a later one
	case r.legacy:
	case i >= 0 && (stated != "0.8" || m.Value.Members[i].KeySpan.Start < version.Start):
		key := m.Value.Members[i]
		r.reject(Rejection{Site: Site{m, key.KeySpan}, Kind: LegacyVersion, Name: key.Key})
	default:
		r.reject(Rejection{Site: m.at(version), Kind: LegacyVersion})
	}
	r.legacy = true
	r.lose()
	return true
}

// readEnvelope finds the payload and the protocol of m, and reports whether the payload can be judged.
func (r *reader) readEnvelope(m *Message) bool {
	member := payloadMember(m.Value)
	if member != nil {
		m.payload = member.Value
		m.SurfaceID = m.payload.Get("surfaceId").Str()
	}
	// What an unfinished message has yet to say could change every verdict on it.
	if m.Value.Open && (statedProtocol(m) == nil || !m.settled(m.payload.Get("surfaceId")) ||
		!slices.Contains(input.SurfaceKinds, member.Key)) {
		return false
	}
	r.readVersion(m)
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
		misspeltVersion := unversioned && schema.TypoOf(other.Key, []string{"version"}) != ""
		if other.Key != "version" && other.Key != member.Key && !misspeltVersion {
			r.reject(Rejection{Site: Site{m, other.KeySpan}, Kind: StrayKey, Name: other.Key, Known: kinds, Owner: m.kind})
			m.crowded = m.crowded || slices.Contains(kinds, other.Key)
		}
	}
	return true
}

// payloadMember returns the first member with a message's key, or else the one that looks meant for it, or nil.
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

// readVersion judges m by its surface's version, so that one wrong version is not a fault in every component.
func (r *reader) readVersion(m *Message) {
	version := m.Value.Get("version")
	var settled *spec.Protocol
	if s := r.surfaces[m.SurfaceID]; s != nil && !s.Deleted && m.Value.Get(input.CreateSurface) == nil {
		settled = s.protocol
	}
	if stated := statedProtocol(m); stated != nil {
		if m.Protocol = cmp.Or(settled, stated); m.Protocol != stated {
			r.reject(Rejection{Site: m.at(version), Kind: MixedVersions, Name: version.Str()})
		}
		return
	}
	m.Protocol = cmp.Or(settled, r.likelyProtocol(m))
	if version == nil {
		r.reject(Rejection{Site: m.opening(m.Value), Kind: NoVersion})
	} else {
		r.reject(Rejection{Site: m.at(version), Kind: UnknownVersion, Subject: version})
	}
}

// statedProtocol returns nil for a message without a valid version.
func statedProtocol(m *Message) *spec.Protocol {
	for _, p := range spec.Protocols {
		if p.Version == m.Value.Get("version").Str() {
			return p
		}
	}
	return nil
}

// likelyProtocol guesses at a message that states no valid version: by its catalog, its digits, or the message before it.
func (r *reader) likelyProtocol(m *Message) *spec.Protocol {
	if catalog := r.catalogs.byID(m.payload.Get("catalogId").Str(), r.protocol); catalog != nil {
		return catalog.Protocol
	}
	for _, p := range spec.Protocols {
		if version := m.Value.Get("version"); version != nil &&
			strings.HasPrefix(strings.Trim(version.Raw, `"vV`), strings.TrimPrefix(p.Version, "v")) {
			return p
		}
	}
	return r.protocol
}

// opening returns the site of an object's first brace.
func (m *Message) opening(v *jsontree.Value) Site {
	return Site{m, span.Span{Start: v.Start, End: v.Start + 1}}
}
