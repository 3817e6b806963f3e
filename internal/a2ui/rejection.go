package a2ui

import (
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
	// LegacyVersion is a stream of v0.8.
	LegacyVersion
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
	// Untyped is a component without a name under "component".
	Untyped
	// Unidentified is a component without a string under "id".
	Unidentified
)

// Rejection is something that the protocol or a catalog does not allow.
type Rejection struct {
	Site
	Kind  RejectionKind
	Name  string   // the offending name
	Known []string // the names that could stand there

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
		// Every component has these two, also where its catalog leaves them unsaid.
		if f.Kind != schema.UnknownKey || f.Value != v || catalog == nil || f.Member.Key != "id" && f.Member.Key != "component" {
			r.reject(Rejection{Site: Site{m, f.Span()}, Kind: SchemaFault, Fault: f, Owner: owner, Subject: v})
		}
	}
	return matches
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
