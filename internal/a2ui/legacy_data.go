package a2ui

import (
	"strings"

	"widgetlint/internal/input/jsontree"
)

// legacyKeys splits a v0.8 path. Its renderer reads "a.b[0]" as "a/b/0".
func legacyKeys(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' || r == '.' || r == '[' || r == ']' })
}

// addEntries adds the contents of a dataModelUpdate. The key of an entry is itself a path.
func (s *shape) addEntries(entries *jsontree.Value) {
	if entries == nil {
		return
	}
	for _, entry := range entries.Items {
		at := s.make(legacyKeys(entry.Get("key").Str()))
		if nested := entry.Get("valueMap"); nested != nil {
			at.addEntries(nested)
		} else if embedded := embeddedJSON(entry.Get("valueString").Str()); embedded != nil {
			at.add(embedded)
		} else {
			at.scalar = true
		}
	}
}

// embeddedJSON returns the array or object that a string holds, or nil. The renderer parses such a string.
func embeddedJSON(text string) *jsontree.Value {
	if text = strings.TrimSpace(text); !strings.HasPrefix(text, "[") && !strings.HasPrefix(text, "{") {
		return nil
	}
	parser := jsontree.NewParser(text, 0)
	if v, err := parser.Next(); err == nil && !parser.More() {
		return v
	}
	return nil
}

// entry returns the merged shape of all entries, or nil if there are none. v0.8 has no arrays, so a template repeats over a map.
func (s *shape) entry() *shape {
	if s.merged == nil && (s.item != nil || s.fields != nil) {
		s.merged = &shape{}
		s.merged.merge(s.item, 0)
		for _, key := range s.keys {
			s.merged.merge(s.fields[key], 0)
		}
	}
	return s.merged
}

func (s *shape) merge(other *shape, depth int) {
	const deepest = 16 // below that any path counts as provided, which keeps nested templates linear
	if other == nil {
		return
	}
	if depth == deepest {
		s.open = true
		return
	}
	s.scalar, s.open = s.scalar || other.scalar, s.open || other.open
	for _, key := range other.keys {
		s.child(key).merge(other.fields[key], depth+1)
	}
	if other.item != nil {
		s.items(other.length).merge(other.item, depth+1)
	}
}

// legacyItemPath returns a path as v0.8's renderer reads it inside a template: relative, and without a leading "/item".
func legacyItemPath(path string) string {
	keys := legacyKeys(path)
	if len(keys) > 0 && keys[0] == "item" && strings.Contains(path, "/item") {
		keys = keys[1:]
	}
	return strings.Join(keys, "/")
}
