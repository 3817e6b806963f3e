// Package arena lends the memory for one widget's model, and takes it back for the next.
//
// A model is some forty times the size of its code and lives for a millisecond. Built
// in the same memory each time, it stays in the processor's cache and costs the collector nothing.
package arena

import (
	"reflect"
	"sync"
)

// Arena is memory for values that all die together. A nil one leaves them to the collector.
type Arena struct {
	stores map[reflect.Type]interface{ reset() }
}

var idle = sync.Pool{New: func() any { return &Arena{map[reflect.Type]interface{ reset() }{}} }}

// Borrow returns an empty arena.
func Borrow() *Arena { return idle.Get().(*Arena) }

// Return wipes the arena. Nothing that came from it may be used again.
func (a *Arena) Return() {
	for _, store := range a.stores {
		store.reset()
	}
	idle.Put(a)
}

// Store hands out zeroed values of one type.
type Store[T any] struct {
	blocks [][]T
	used   int // blocks
	free   []T // the rest of the last used block
}

// Of returns the arena's store for a type.
func Of[T any](a *Arena) *Store[T] {
	if a == nil {
		return &Store[T]{}
	}
	key := reflect.TypeFor[T]()
	if a.stores[key] == nil {
		a.stores[key] = &Store[T]{}
	}
	return a.stores[key].(*Store[T])
}

// Blocks start small, so that a small widget touches little memory, and grow up to a size in values.
const smallestBlock, largestBlock = 16, 4096

// Make returns n values. Appending to them copies them.
func (s *Store[T]) Make(n int) []T {
	if n > largestBlock {
		return make([]T, n)
	}
	for n > len(s.free) {
		if s.used == len(s.blocks) {
			s.blocks = append(s.blocks, make([]T, max(n, min(smallestBlock<<min(s.used/2, 8), largestBlock))))
		}
		s.free, s.used = s.blocks[s.used], s.used+1
	}
	values := s.free[:n:n]
	s.free = s.free[n:]
	return values
}

// New returns one value.
func (s *Store[T]) New() *T { return &s.Make(1)[0] }

// Clone returns a copy of values, or nil if there are none.
func (s *Store[T]) Clone(values []T) []T {
	if len(values) == 0 {
		return nil
	}
	clone := s.Make(len(values))
	copy(clone, values)
	return clone
}

// Append is like the built-in append.
func (s *Store[T]) Append(list []T, value T) []T {
	if len(list) == cap(list) {
		list = append(s.Make(2*len(list) + 2)[:0], list...)
	}
	return append(list, value)
}

func (s *Store[T]) reset() {
	const mostKept = 20 // blocks; a huge widget's are not worth holding on to
	if len(s.blocks) > mostKept {
		*s = Store[T]{}
	}
	for i, block := range s.blocks[:s.used] {
		if i == s.used-1 {
			block = block[:len(block)-len(s.free)]
		}
		clear(block)
	}
	s.used, s.free = 0, nil
}
