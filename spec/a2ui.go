package spec

import "embed"

//go:embed catalogs
var catalogFiles embed.FS

// Protocol is a version of A2UI, with the keys and schemas that set it apart.
type Protocol struct {
	Version string   // as a message states it
	Aliases []string // later releases with the same messages
	Folder  string   // as the addresses of its schemas state it

	// Legacy marks v0.8. Its messages state no version and have other keys, a component's
	// properties are nested under its type, and there are no functions.
	Legacy bool

	PathKey    string // of a data binding
	CallKey    string // of a function call; "" if there are none
	CatalogKey string // by which a component names its own catalog; "" if none can

	// LimitsCalls says that its validators limit how deeply function calls are nested.
	LimitsCalls bool
	// SealsComponents says that the protocol adds the common properties to a catalog's
	// components and forbids all others. Otherwise that is up to the catalog.
	SealsComponents bool
	// BasicIDs are the ids of the basic catalog, the current one first.
	BasicIDs []string
}

// Protocols are the versions of A2UI that can be checked. The first is the default.
var Protocols = []*Protocol{
	{
		Version: "v0.9", Aliases: []string{"v0.9.1"}, Folder: "v0_9", PathKey: "path", CallKey: "call", LimitsCalls: true,
		BasicIDs: []string{
			"https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json",
			"https://a2ui.org/specification/v0_9/basic_catalog.json",
			"https://a2ui.org/specification/v0_9_1/catalogs/basic/catalog.json",
		},
	},
	{
		Version: "1.0", Folder: "v1_0", PathKey: "@path", CallKey: "@call", CatalogKey: "@catalogId", SealsComponents: true,
		BasicIDs: []string{"https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json"},
	},
	{
		Version: "v0.8", Folder: "v0_8", Legacy: true, PathKey: "path", LimitsCalls: true,
		BasicIDs: []string{
			"https://a2ui.org/specification/v0_8/standard_catalog_definition.json",
			"https://a2ui.org/specification/v0_8/json/standard_catalog_definition.json",
		},
	},
}

// SchemaFile is one of the JSON Schema documents that describe a protocol.
type SchemaFile string

// The documents.
const (
	MessageSchemas SchemaFile = "messages.json"
	CommonTypes    SchemaFile = "common_types.json"
	BasicCatalog   SchemaFile = "basic.json"
)

// Schema returns the text of one of the protocol's documents.
func (p *Protocol) Schema(file SchemaFile) string {
	text, err := catalogFiles.ReadFile("catalogs/" + p.Folder + "/" + string(file))
	if err != nil {
		panic(err) // it is embedded
	}
	return string(text)
}
