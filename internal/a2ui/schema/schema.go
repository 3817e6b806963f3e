// Package schema applies a JSON Schema to JSON that has positions, and tells where each mistake is.
//
// The work is shared with google/jsonschema-go. This package follows the keywords that lead
// to a part of a value or choose among forms; the library judges the values that they lead to.
// Given a whole schema, the library names no place, ignores formats, overflows the
// stack on a cycle of references, and takes exponential time on nested function calls.
package schema

import (
	"slices"

	"widgetlint/internal/input/jsontree"
)

// Schema is a compiled schema. It is not changed by use.
type Schema struct {
	Name   string          // its key in $defs, if it has one
	Source *jsontree.Value // as written; nil for a schema that was put together
	doc    *Document

	never bool // the schema false
	late  bool // it stands for what Validator.Late returns

	types      []string
	literals   []*jsontree.Value // of enum or const
	assertions []assertion

	ref                 *Schema
	allOf, anyOf, oneOf []*Schema
	not                 *Schema
	when, then, orElse  *Schema

	properties        []Property
	propertyIndex     map[string]*Schema
	patternProperties []patternProperty
	additional        *Schema
	unevaluated       *Schema
	propertyNames     *Schema
	required          []string
	dependents        []Property // each applies to an object that has the property

	prefixItems              []*Schema
	items, unevaluatedItems  *Schema
	contains                 *Schema
	minContains, maxContains int // the second is -1 without a limit
}

// Property is a key that a schema declares.
type Property struct {
	Name     string
	Schema   *Schema
	Required bool // set by [Schema.Properties]
}

type patternProperty struct {
	matches func(string) bool
	schema  *Schema
}

// All returns the schema that asks for each of the parts.
func All(parts ...*Schema) *Schema { return &Schema{allOf: parts} }

// Sealed is like [All], and forbids the properties that no part declares.
func Sealed(parts ...*Schema) *Schema {
	return &Schema{allOf: parts, unevaluated: &Schema{never: true}}
}

// Naming returns the schema of an object whose key, if it has it, holds one of the names. The other keys may hold anything.
func Naming(key string, names []string, others ...string) *Schema {
	name := &Schema{literals: []*jsontree.Value{}}
	for _, n := range names {
		name.literals = append(name.literals, stringValue(n))
	}
	name.assertions = []assertion{{keyword: "enum", holds: func(v *jsontree.Value) bool { return slices.Contains(names, v.Str()) }}}
	s := &Schema{propertyIndex: map[string]*Schema{}}
	s.declare(key, name)
	for _, other := range others {
		s.declare(other, &Schema{})
	}
	return s
}

// Object returns the schema of an object that may have the properties, and any others.
func Object(properties []Property) *Schema {
	s := &Schema{types: []string{"object"}, propertyIndex: map[string]*Schema{}}
	for _, p := range properties {
		s.declare(p.Name, p.Schema)
	}
	return s
}

func stringValue(text string) *jsontree.Value {
	return &jsontree.Value{Kind: jsontree.String, Raw: `"` + jsontree.Escape(text, jsontree.EscapeStyle{}) + `"`}
}

func (s *Schema) declare(key string, value *Schema) {
	s.properties, s.propertyIndex[key] = append(s.properties, Property{Name: key, Schema: value}), value
}

// inPlace returns the schemas that s applies to the very value that it is applied to.
func (s *Schema) inPlace() (all []*Schema) {
	for _, list := range [][]*Schema{{s.ref, s.not, s.when, s.then, s.orElse}, s.allOf, s.anyOf, s.oneOf} {
		for _, sub := range list {
			if sub != nil {
				all = append(all, sub)
			}
		}
	}
	for _, d := range s.dependents {
		all = append(all, d.Schema)
	}
	return all
}
