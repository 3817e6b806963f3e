package schema

import (
	"slices"
	"strconv"

	"widgetlint/internal/base/nearest"
	"widgetlint/internal/input/jsontree"
)

// Compiler turns JSON into schemas. It reads the keywords of drafts 7 to 2020-12.
type Compiler struct {
	// Find returns the document that another one refers to, or nil.
	Find func(from *Document, address string) *Document
	// LateRef is the reference that [Validator.Late] resolves for each value.
	LateRef string

	compiled map[*jsontree.Value]*Schema
	order    []*Schema
	err      error
}

// Finish returns the first fault in what was compiled. With one, no schema may be used.
func (c *Compiler) Finish() error {
	c.checkChains()
	return c.err
}

// Fail records a fault at a value of a document.
func (c *Compiler) Fail(d *Document, at *jsontree.Value, format string, args ...any) {
	if c.err == nil {
		c.err = d.Errorf(at, format, args...)
	}
}

// Compile returns the schema that v, a part of d, states.
func (c *Compiler) Compile(d *Document, v *jsontree.Value) *Schema {
	if s := c.compiled[v]; s != nil {
		return s
	}
	if c.compiled == nil {
		c.compiled = map[*jsontree.Value]*Schema{}
	}
	s := &Schema{Name: d.names[v], Source: v, doc: d, never: v.Raw == "false", minContains: 1, maxContains: -1}
	c.compiled[v], c.order = s, append(c.order, s)
	if v.Kind != jsontree.Object && v.Kind != jsontree.Bool {
		c.Fail(d, v, "a schema must be an object, true or false")
	}
	for _, m := range v.Members {
		c.keyword(s, m.Key, m.Value)
	}
	return s
}

func (c *Compiler) keyword(s *Schema, key string, v *jsontree.Value) {
	if field := s.subschemaField(key); field != nil && (key != "items" || v.Kind != jsontree.Array) {
		*field = c.Compile(s.doc, v)
		return
	}
	switch key {
	case "$ref":
		s.ref = c.reference(s.doc, s.Source, key)
	case "$dynamicRef", "$recursiveRef":
		s.allOf = append(s.allOf, c.reference(s.doc, s.Source, key))
	case "allOf":
		s.allOf = append(s.allOf, c.list(s, key, v)...)
	case "anyOf":
		s.anyOf = c.choices(s, key, v)
	case "oneOf":
		s.oneOf = c.choices(s, key, v)
	case "prefixItems", "items":
		s.prefixItems = c.list(s, key, v)
	case "additionalItems":
		if s.Source.Get("items").Is(jsontree.Array) {
			s.items = c.Compile(s.doc, v)
		}
	case "minContains":
		s.minContains = c.count(s, key, v)
	case "maxContains":
		s.maxContains = c.count(s, key, v)
	case "type":
		s.types = c.types(s, v)
	case "required":
		s.required = c.names(s, key, v)
	case "properties":
		s.propertyIndex = map[string]*Schema{}
		for _, m := range c.members(s, key, v) {
			s.declare(m.Key, c.Compile(s.doc, m.Value))
		}
	case "patternProperties":
		for _, m := range c.members(s, key, v) {
			matches, err := compilePattern(m.Key)
			if err != nil {
				c.Fail(s.doc, m.Value, "%v", err)
			}
			s.patternProperties = append(s.patternProperties, patternProperty{matches, c.Compile(s.doc, m.Value)})
		}
	case "dependentRequired", "dependentSchemas", "dependencies":
		for _, m := range c.members(s, key, v) {
			s.dependents = append(s.dependents, Property{Name: m.Key, Schema: c.dependent(s, key, m.Value)})
		}
	default:
		if err := s.addAssertion(key, v); err != nil {
			c.Fail(s.doc, v, "%v", err)
		}
	}
}

// subschemaField returns where the keywords that hold one schema are kept.
func (s *Schema) subschemaField(key string) **Schema {
	switch key {
	case "not":
		return &s.not
	case "if":
		return &s.when
	case "then":
		return &s.then
	case "else":
		return &s.orElse
	case "additionalProperties":
		return &s.additional
	case "unevaluatedProperties":
		return &s.unevaluated
	case "propertyNames":
		return &s.propertyNames
	case "items":
		return &s.items
	case "unevaluatedItems":
		return &s.unevaluatedItems
	case "contains":
		return &s.contains
	}
	return nil
}

func (c *Compiler) list(s *Schema, key string, v *jsontree.Value) (list []*Schema) {
	if v.Kind != jsontree.Array {
		c.Fail(s.doc, v, "%s must be an array of schemas", key)
	}
	for _, item := range v.Items {
		list = append(list, c.Compile(s.doc, item))
	}
	return list
}

// choices reads an empty list, as a catalog without functions has, as one that nothing fits.
func (c *Compiler) choices(s *Schema, key string, v *jsontree.Value) []*Schema {
	if list := c.list(s, key, v); list != nil {
		return list
	}
	return []*Schema{{never: true}}
}

func (c *Compiler) members(s *Schema, key string, v *jsontree.Value) []jsontree.Member {
	if v.Kind != jsontree.Object {
		c.Fail(s.doc, v, "%s must be an object", key)
	}
	return v.Members
}

func (c *Compiler) names(s *Schema, key string, v *jsontree.Value) (names []string) {
	notString := func(item *jsontree.Value) bool { return item.Kind != jsontree.String }
	if v.Kind != jsontree.Array || slices.ContainsFunc(v.Items, notString) {
		c.Fail(s.doc, v, "%s must be an array of strings", key)
	}
	for _, item := range v.Items {
		names = append(names, item.Str())
	}
	return names
}

func (c *Compiler) count(s *Schema, key string, v *jsontree.Value) int {
	n, err := strconv.ParseFloat(v.Raw, 64)
	if err != nil || n < 0 {
		c.Fail(s.doc, v, "%s must be a count", key)
	}
	return int(n)
}

func (c *Compiler) dependent(s *Schema, key string, v *jsontree.Value) *Schema {
	if v.Kind == jsontree.Array {
		return &Schema{required: c.names(s, key, v)}
	}
	return c.Compile(s.doc, v)
}

func (c *Compiler) types(s *Schema, v *jsontree.Value) []string {
	valid := []string{"string", "number", "integer", "boolean", "array", "object", "null"}
	types := []string{v.Str()}
	if v.Kind != jsontree.String {
		types = c.names(s, "type", v)
	}
	for _, name := range types {
		if !slices.Contains(valid, name) {
			c.Fail(s.doc, v, "%v", nearest.Unknown("type", name, valid))
		}
	}
	return types
}
