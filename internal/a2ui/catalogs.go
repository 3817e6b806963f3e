package a2ui

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"widgetlint/internal/a2ui/schema"
	"widgetlint/spec"
)

// Basic names the built-in catalog where a file is expected. "basic@1.0" names that of a version.
const Basic = "basic"

var basicCatalogs = onFirstUse(func(p *spec.Protocol) *Catalog {
	basic := must(compileCatalog(builtInDocuments[p]().basic, p, &library{}))
	basic.IDs = p.BasicIDs
	return basic
})

// Catalogs are the catalogs that the user named. The basic one is known besides.
// They are safe for concurrent use.
type Catalogs []*Catalog

// LoadCatalogs reads and compiles files, from the disk if fsys is nil.
// Its error gives the place and the cause of the first fault.
func LoadCatalogs(fsys fs.FS, files []string) (Catalogs, error) {
	catalogs, err := load(fsys, files)
	if err != nil {
		return nil, fmt.Errorf("catalog %w", err)
	}
	return catalogs, nil
}

func load(fsys fs.FS, files []string) (catalogs Catalogs, err error) {
	var lib library
	for _, file := range files {
		if basic := basicNamed(file); basic != nil {
			catalogs = append(catalogs, basic)
		} else if err := lib.read(fsys, file); err != nil {
			return nil, err
		}
	}
	for _, doc := range lib.docs {
		if !isCatalog(doc) {
			continue
		}
		catalog, err := compileGiven(doc, &lib)
		if err != nil {
			return nil, err
		}
		sameID := func(c *Catalog) bool { return c.IDs[0] == catalog.IDs[0] && c.Protocol == catalog.Protocol }
		if slices.ContainsFunc(catalogs, sameID) {
			return nil, doc.Errorf(doc.Root, "another catalog has the id %.200q too", catalog.IDs[0])
		}
		catalogs = append(catalogs, catalog)
	}
	for _, doc := range lib.docs {
		if !isCatalog(doc) && !slices.Contains(lib.referred, doc) {
			return nil, doc.Errorf(doc.Root, `it is no A2UI catalog: it has no "catalogId" and no "components"`)
		}
	}
	return catalogs, nil
}

func basicNamed(name string) *Catalog {
	if name == Basic {
		return basicCatalogs[spec.Protocols[0]]()
	}
	if version, ok := strings.CutPrefix(name, Basic+"@"); ok && protocolNamed(version) != nil {
		return basicCatalogs[protocolNamed(version)]()
	}
	return nil
}

func compileGiven(doc *schema.Document, lib *library) (*Catalog, error) {
	if catalogID(doc) == "" {
		return nil, doc.Errorf(doc.Root, `it has no "catalogId" string, so no surface can name it`)
	}
	protocol, err := protocolOf(doc)
	if err != nil {
		return nil, err
	}
	catalog, err := compileCatalog(doc, protocol, lib)
	if err == nil && len(catalog.components.names)+len(doc.Root.Get("functions").Keys()) == 0 {
		err = doc.Errorf(doc.Root, `it defines nothing under "components" or "functions"`)
	}
	return catalog, err
}

// byID returns the catalog with an id, or nil. If several have it, it prefers the one for the protocol.
func (cs Catalogs) byID(id string, protocol *spec.Protocol) (found *Catalog) {
	for _, c := range cs {
		if slices.Contains(c.IDs, id) && (found == nil || found.Protocol != protocol) {
			found = c
		}
	}
	for _, p := range spec.Protocols {
		if found == nil && slices.Contains(p.BasicIDs, id) {
			found = basicCatalogs[p]()
		}
	}
	return found
}

// ids returns the catalog ids that a message of the protocol can name.
func (cs Catalogs) ids(protocol *spec.Protocol) (ids []string) {
	for _, c := range cs {
		if c.Protocol == protocol && c.IDs[0] != protocol.BasicIDs[0] {
			ids = append(ids, c.IDs[0])
		}
	}
	return append(ids, protocol.BasicIDs[0])
}

// assumed returns the catalog for a surface that names none: the sole one given, or the basic one.
func (cs Catalogs) assumed(protocol *spec.Protocol) *Catalog {
	given := slices.DeleteFunc(slices.Clone(cs), func(c *Catalog) bool { return c.Protocol != protocol })
	if len(given) == 1 {
		return given[0]
	}
	return basicCatalogs[protocol]()
}
