package a2ui

import (
	"slices"

	"widgetlint/internal/a2ui/schema"
	"widgetlint/internal/input/jsontree"
	"widgetlint/spec"
)

// Catalog is the vocabulary of a surface, compiled with the protocol that it is written for.
type Catalog struct {
	IDs      []string // the current one first
	Protocol *spec.Protocol

	payloads, components, functions table
	theme                           *schema.Schema // nil if any theme is allowed
	unknownFunction                 *schema.Schema // rejects a call of a function that the catalog lacks
	wrapper                         *schema.Schema // in v0.8, the object around a component's type and properties
	instructions                    string
}

// table holds definitions in the order in which they were written.
type table struct {
	names   []string
	schemas map[string]*schema.Schema
}

func (t *table) add(name string, s *schema.Schema) {
	if t.schemas == nil {
		t.schemas = map[string]*schema.Schema{}
	}
	if t.schemas[name] == nil {
		t.names, t.schemas[name] = append(t.names, name), s
	}
}

// catalogCompiler compiles one catalog.
type catalogCompiler struct {
	schema.Compiler
	doc *schema.Document
}

// compileCatalog compiles doc, whose references lead into the library.
func compileCatalog(doc *schema.Document, protocol *spec.Protocol, lib *library) (*Catalog, error) {
	c := &catalogCompiler{doc: doc}
	c.LateRef = "catalog.json#/$defs/anyFunction"
	c.Find = func(from *schema.Document, address string) *schema.Document { return lib.find(from, address, protocol) }
	builtIn := builtInDocuments[protocol]()
	commonType := func(name string) *schema.Schema {
		if v := builtIn.common.Root.Get("$defs").Get(name); v != nil {
			return c.Compile(builtIn.common, v)
		}
		return nil
	}

	catalog := &Catalog{IDs: []string{catalogID(doc)}, Protocol: protocol, instructions: doc.Root.Get("instructions").Str()}
	for _, m := range builtIn.messages.Root.Get("$defs").Members {
		catalog.payloads.add(m.Key, c.Compile(builtIn.messages, m.Value))
	}
	c.collect(&catalog.components, "components", "anyComponent", "component")
	c.collect(&catalog.functions, "functions", "anyFunction", protocol.CallKey)
	if index := commonType("IndexSystemFunction"); index != nil {
		catalog.functions.add("@index", index)
	}
	catalog.theme = c.theme(protocol)
	if protocol.Legacy {
		catalog.wrapper = commonType("ComponentCommon")
	}
	catalog.unknownFunction = schema.Naming(protocol.CallKey, catalog.functions.names, "args")
	if protocol.SealsComponents {
		for name, s := range catalog.components.schemas {
			catalog.components.schemas[name] = schema.Sealed(s, commonType("ComponentCommon"))
		}
	}
	return catalog, c.Finish()
}

// theme returns nil if the catalog has none. A v0.8 catalog lists the theme's properties under "styles".
func (c *catalogCompiler) theme(protocol *spec.Protocol) *schema.Schema {
	if theme := c.doc.Root.At("/$defs/theme"); theme != nil {
		return c.Compile(c.doc, theme)
	}
	if !protocol.Legacy || c.doc.Root.Get("styles") == nil {
		return nil
	}
	var styles table
	c.collectSection(&styles, c.doc, c.doc.Root.Get("styles"), nil)
	var properties []schema.Property
	for _, name := range styles.names {
		properties = append(properties, schema.Property{Name: name, Schema: styles.schemas[name]})
	}
	return schema.Object(properties)
}

// collect fills a table from a section of the catalog, and from the
// union that lists the same definitions and may add another catalog's.
func (c *catalogCompiler) collect(t *table, section, union, tag string) {
	if v := c.doc.Root.Get(section); v != nil {
		c.collectSection(t, c.doc, v, nil)
	}
	if v := c.doc.Root.Get("$defs").Get(union); v != nil {
		for _, s := range c.Compile(c.doc, v).Leaves() {
			if name := s.Property(tag); name != nil {
				for _, literal := range name.Form().Literals {
					t.add(literal.Str(), s)
				}
			}
		}
	}
}

// collectSection also follows a $ref that stands for all of another catalog's section.
func (c *catalogCompiler) collectSection(t *table, doc *schema.Document, section *jsontree.Value, visited []*jsontree.Value) {
	if section == nil || slices.Contains(visited, section) {
		return
	}
	if section.Kind != jsontree.Object {
		c.Fail(doc, section, "this must be an object with a schema under each name")
	}
	for _, m := range section.Members {
		if m.Key != "$ref" {
			t.add(m.Key, c.Compile(doc, m.Value))
		}
	}
	if section.Get("$ref") != nil {
		in, other := c.Follow(doc, section, "$ref")
		c.collectSection(t, in, other, append(visited, section))
	}
}
