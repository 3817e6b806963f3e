package a2ui

import (
	"strings"

	"widgetlint/internal/a2ui/schema"
	"widgetlint/internal/input/jsontree"
	"widgetlint/spec"
)

// RejectionKind says what the protocol or a catalog rejects.
type RejectionKind uint8

const (
	// SchemaFault is Rejection.Fault, in a part of Rejection.Owner.
	SchemaFault RejectionKind = iota
	// BrokenJSON is a message that does not parse.
	BrokenJSON
	// NoMessage is something else in a list of messages.
	NoMessage
	// ForeignKind is a v0.8 message where a later version is in use, or the reverse.
	ForeignKind
	// NoVersion is a message that states none.
	NoVersion
	// UnknownVersion is a version that does not exist.
	UnknownVersion
	// MixedVersions is a message whose version is not that of its surface.
	MixedVersions
	// NoKind is a message without a key that says what it does.
	NoKind
	// UnknownKind is a message whose key is misspelt, or of another version.
	UnknownKind
	// StrayKey is a key beside the version and the payload.
	StrayKey
	// UnknownCatalog is an id that is neither built in nor given.
	UnknownCatalog
	// ForeignCatalog is the id of a catalog for another version.
	ForeignCatalog
	// UnknownComponent is a type that the catalog does not have.
	UnknownComponent
	// Untyped is a component that does not state one type under "component".
	Untyped
	// Unidentified is a component without a string under "id".
	Unidentified
	// BadPointer is a path with a "~" that is not an escape. Rejection.Meant is the path with it escaped.
	BadPointer
	// BadPointerInData is the same in data that has a key named "path", which the validators take for a binding's.
	BadPointerInData
	// TooDeep is a value past [MaxDepth].
	TooDeep
	// CallsTooDeep is a function call past [MaxCallDepth].
	CallsTooDeep
)

// Rejection is something that the protocol or a catalog does not allow.
type Rejection struct {
	Site
	Kind  RejectionKind
	Name  string   // the offending name
	Known []string // the names that could stand there
	Meant string
	// Provisional says that a later message may name a catalog that allows it.
	Provisional bool

	Fault   schema.Fault
	Owner   string          // the type of component, or the kind of message
	Subject *jsontree.Value // the owner's object
}

func (r *reader) reject(rejection Rejection) { r.Rejections = append(r.Rejections, rejection) }

// check applies a schema to a part of a message. The functions are those of the catalog, unless a call names its own.
func (r *reader) check(m *Message, owner string, s *schema.Schema, v *jsontree.Value, catalog *Catalog) []schema.Match {
	validator := schema.Validator{Late: func(call *jsontree.Value) *schema.Schema { return r.function(call, catalog, m.Protocol) }}
	faults, matches := validator.Check(s, v)
	for _, f := range faults {
		// Since v0.9 a component may always have "id" and "component", even if its catalog does not declare them.
		ownKey := f.Kind == schema.UnknownKey && f.Value == v && catalog != nil && !m.Protocol.Legacy
		if !ownKey || f.Member.Key != "id" && f.Member.Key != "component" {
			r.reject(Rejection{Site: Site{m, f.Span()}, Kind: SchemaFault, Fault: f, Owner: owner, Subject: v})
		}
	}
	return matches
}

// checkPointer rejects a path that is not a JSON pointer. The leading slash is optional, so only "~" can be wrong.
func (r *reader) checkPointer(at Site, path string, inData bool) {
	kind := BadPointer
	if inData {
		kind = BadPointerInData
	}
	if escaped := escapeTildes(path); escaped != path {
		r.reject(Rejection{Site: at, Kind: kind, Name: path, Meant: escaped})
	}
}

// escapeTildes writes "~0" for each "~" that does not start "~0" or "~1".
func escapeTildes(path string) string {
	if !strings.Contains(path, "~") {
		return path
	}
	parts := strings.Split(path, "~")
	for i, part := range parts[1:] {
		if !strings.HasPrefix(part, "0") && !strings.HasPrefix(part, "1") {
			parts[i+1] = "0" + part
		}
	}
	return strings.Join(parts, "~")
}

// function returns the schema that a call must fit.
func (r *reader) function(call *jsontree.Value, catalog *Catalog, protocol *spec.Protocol) *schema.Schema {
	if id := call.Get("catalogId"); id.Is(jsontree.String) && protocol.CatalogKey != "" {
		if catalog = r.catalogs.byID(id.Str(), protocol); catalog == nil || catalog.Protocol != protocol {
			return schema.Naming("catalogId", r.catalogs.ids(protocol), "args")
		}
	}
	if catalog == nil {
		catalog = r.catalogs.assumed(protocol)
	}
	if s := catalog.functions.schemas[call.Get(protocol.CallKey).Str()]; s != nil {
		return s
	}
	return catalog.unknownFunction
}
