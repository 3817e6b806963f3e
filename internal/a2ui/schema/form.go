package schema

import (
	"cmp"
	"slices"

	"widgetlint/internal/input/jsontree"
)

// parts returns s and the schemas that always apply with it.
func (s *Schema) parts() []*Schema {
	parts := []*Schema{s}
	for i := 0; i < len(parts); i++ {
		for _, sub := range append([]*Schema{parts[i].ref}, parts[i].allOf...) {
			if sub != nil && !slices.Contains(parts, sub) {
				parts = append(parts, sub)
			}
		}
	}
	return parts
}

// Properties returns the keys that s always declares, its own first.
func (s *Schema) Properties() (all []Property) {
	var required []string
	seen := map[string]bool{}
	for _, part := range s.parts() {
		required = append(required, part.required...)
		for _, p := range part.properties {
			if !seen[p.Name] && !p.Schema.never {
				seen[p.Name], all = true, append(all, p)
			}
		}
	}
	for i := range all {
		all[i].Required = slices.Contains(required, all[i].Name)
	}
	return all
}

// Property returns the schema that s declares for a key, or nil.
func (s *Schema) Property(key string) *Schema {
	for _, part := range s.parts() {
		if sub := part.propertyIndex[key]; sub != nil {
			return sub
		}
	}
	return nil
}

// Keyword returns the argument of a keyword in s or in a schema that always applies with it, or nil.
func (s *Schema) Keyword(name string) *jsontree.Value {
	for _, part := range s.parts() {
		if argument := part.Source.Get(name); argument != nil {
			return argument
		}
	}
	return nil
}

// Definition returns the named schema that s does no more than refer to, or nil.
func (s *Schema) Definition() *Schema {
	if s.ref == nil || s.ref.Name == "" || s.literals != nil {
		return nil
	}
	return s.ref
}

// Choices returns the alternatives of s, if it is no more than a choice among them.
func (s *Schema) Choices() []*Schema {
	parts := s.parts()
	if slices.ContainsFunc(parts, func(part *Schema) bool { return part.literals != nil || part.properties != nil }) {
		return nil
	}
	// The last part is the most basic one, which the others only narrow.
	for _, part := range slices.Backward(parts) {
		if part.oneOf != nil {
			return part.oneOf
		} else if part.anyOf != nil {
			return part.anyOf
		}
	}
	return nil
}

// KeyChoices returns the keys of which an object needs one, if s has a choice that asks for nothing else.
func (s *Schema) KeyChoices() (keys []string) {
	for _, part := range s.parts() {
		for _, choice := range slices.Concat(part.oneOf, part.anyOf) {
			if len(choice.required) != 1 || len(choice.Source.Keys()) != 1 {
				return nil
			}
			keys = append(keys, choice.required[0])
		}
	}
	return keys
}

// Leaves returns the alternatives of s, with nested choices flattened.
func (s *Schema) Leaves() (leaves []*Schema) {
	seen := map[*Schema]bool{}
	var visit func(*Schema)
	visit = func(s *Schema) {
		if seen[s] || s.never {
			return
		}
		seen[s] = true
		choices := s.Choices()
		if choices == nil {
			leaves = append(leaves, s)
		}
		for _, choice := range choices {
			visit(choice)
		}
	}
	visit(s)
	return leaves
}

// Form is the part of a schema that a message can describe in a few words.
type Form struct {
	Types    []string // nil for any
	Literals []*jsontree.Value
	Format   string
	Required []string
	Items    *Schema
}

// Form returns the form of a schema that is not a choice.
func (s *Schema) Form() (f Form) {
	for _, part := range s.parts() {
		if f.Types == nil {
			f.Types = part.types
		}
		if f.Literals == nil {
			f.Literals = part.literals
		}
		f.Format, f.Items = cmp.Or(f.Format, part.Source.Get("format").Str()), cmp.Or(f.Items, part.items)
		f.Required = append(f.Required, part.required...)
	}
	f.Required = unique(f.Required)
	return f
}

// Description returns what a schema says of itself. That of a named definition that it uses does not count.
func (s *Schema) Description() string {
	for _, part := range s.parts() {
		if about := part.Source.Get("description").Str(); about != "" && (part == s || part.Name == "") {
			return about
		}
	}
	return ""
}

// Is reports whether s is, or always applies, the definition with a name.
func (s *Schema) Is(name string) bool {
	return slices.ContainsFunc(s.parts(), func(part *Schema) bool { return part.Name == name })
}

// Uses reports whether s applies the definition with a name to its value, or to a declared part of it.
func (s *Schema) Uses(name string) bool {
	seen := map[*Schema]bool{}
	var uses func(*Schema) bool
	uses = func(s *Schema) bool {
		if s == nil || seen[s] {
			return false
		}
		seen[s] = true
		return s.Name == name || slices.ContainsFunc(s.inPlace(), uses) || uses(s.items) || uses(s.additional) ||
			slices.ContainsFunc(s.properties, func(p Property) bool { return uses(p.Schema) })
	}
	return uses(s)
}
