package a2ui

import (
	"strconv"

	"widgetlint/internal/input/jsontree"
)

// shape is a tree of every path that a surface's data has ever had. The items of a list share one shape.
type shape struct {
	keys   []string // in the order of their arrival
	fields map[string]*shape
	item   *shape
	length int  // the most items that it has had
	open   bool // an input writes here, so anything may be below
	scalar bool // an update has put a string, number or boolean here

	merged *shape // caches [shape.entry]
}

func asIndex(key string) (int, bool) {
	i, err := strconv.Atoi(key)
	return i, err == nil && i >= 0
}

// make returns the shape at a path, and creates it if needed.
func (s *shape) make(keys []string) *shape {
	for _, key := range keys {
		s = s.child(key)
	}
	return s
}

func (s *shape) child(key string) *shape {
	if key == "-" { // JSON Pointer's name for the end of a list
		return s.items(s.length + 1)
	} else if i, ok := asIndex(key); ok {
		return s.items(i + 1)
	}
	if s.fields == nil {
		s.fields = map[string]*shape{}
	}
	if s.fields[key] == nil {
		s.keys, s.fields[key] = append(s.keys, key), &shape{}
	}
	return s.fields[key]
}

func (s *shape) items(length int) *shape {
	if s.length = max(s.length, length); s.item == nil {
		s.item = &shape{}
	}
	return s.item
}

func (s *shape) add(v *jsontree.Value) {
	s.scalar = s.scalar || !v.IsContainer()
	for _, item := range v.Items {
		s.items(len(v.Items)).add(item)
	}
	for _, m := range v.Members {
		s.child(m.Key).add(m.Value)
	}
}

// find follows a path as far as it is provided, and returns the keys that are left.
func (s *shape) find(keys []string) (*shape, []string) {
	for n, key := range keys {
		next := s.fields[key]
		if i, ok := asIndex(key); ok && i < s.length {
			next = s.item
		}
		switch {
		case next != nil:
			s = next
		case s.open, key == "length" && s.fields == nil: // of a list or a string, in a renderer written in JavaScript
			return &shape{open: true}, nil
		default:
			return s, keys[n:]
		}
	}
	return s, nil
}
