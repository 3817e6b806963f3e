package schema

import (
	"net/url"
	"strings"

	"widgetlint/internal/base/nearest"
	"widgetlint/internal/input/jsontree"
)

// Follow returns what the reference under a key of v points at. The value is nil if it points at nothing.
func (c *Compiler) Follow(d *Document, v *jsontree.Value, key string) (*Document, *jsontree.Value) {
	ref := v.Get(key)
	if !ref.Is(jsontree.String) {
		c.Fail(d, ref, "%s must be a string", key)
		return d, nil
	}
	address, fragment, _ := strings.Cut(ref.Str(), "#")
	if decoded, err := url.PathUnescape(fragment); err == nil {
		fragment = decoded
	}
	in, root := d, d.scopes[v]
	if address != "" {
		root = d.resource(address, root)
	}
	if root == nil {
		if in = c.Find(d, address); in == nil {
			c.Fail(d, ref, "%.200q is not among the catalogs given, and no reference is fetched", address)
			return d, nil
		}
		root = in.Root
	}
	target := in.anchors["#"+fragment]
	if fragment == "" || fragment[0] == '/' {
		// A definition with an $id of its own often still points into the file that it stands in.
		if target = root.At(fragment); target == nil && address == "" {
			target = in.Root.At(fragment)
		}
	}
	if target == nil {
		c.Fail(d, ref, "%.200q points at nothing%s", ref.Str(), nearestSibling(root, fragment))
	}
	return in, target
}

func nearestSibling(root *jsontree.Value, pointer string) string {
	last := strings.LastIndexByte(pointer, '/')
	if last < 0 {
		return ""
	}
	names := root.At(pointer[:last]).Keys()
	if names == nil {
		return ""
	}
	return ": " + nearest.Unknown("name", pointer[last+1:], names).Error()
}

func (c *Compiler) reference(d *Document, v *jsontree.Value, key string) *Schema {
	switch ref := v.Get(key).Str(); {
	case ref == c.LateRef && ref != "":
		return &Schema{late: true}
	case strings.Contains(ref, "://json-schema.org/"): // a property whose value is itself a schema
		return &Schema{types: []string{"object", "boolean"}}
	}
	if in, target := c.Follow(d, v, key); target != nil {
		return c.Compile(in, target)
	}
	return &Schema{}
}

// longestChain bounds the schemas that apply one another to a single value, and with it the stack.
const longestChain = 100

// checkChains refuses a schema that applies itself to the same value again, which would never end.
func (c *Compiler) checkChains() {
	const inProgress = -1
	lengths := map[*Schema]int{}
	var measure func(s *Schema) int
	measure = func(s *Schema) int {
		if lengths[s] == inProgress {
			c.Fail(s.doc, s.Source, "the schema refers to itself without end")
		}
		if lengths[s] != 0 {
			return lengths[s]
		}
		lengths[s] = inProgress
		length := 1
		for _, sub := range s.inPlace() {
			length = max(length, 1+measure(sub))
		}
		if lengths[s] = length; length > longestChain {
			c.Fail(s.doc, s.Source, "references are nested deeper than the limit of %d", longestChain)
		}
		return length
	}
	for _, s := range c.order {
		measure(s)
	}
}
