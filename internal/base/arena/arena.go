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
//
// A widget uses some hundred types, so as little as possible is generic: that code would be fetched again for each type.
type Arena struct {
	byType  map[uintptr]store
	stores  []store
	used    []*int  // of each [Store]
	dirty   []store // those that have handed out maps
	spilled bool    // a store has outgrown its block
}

type store interface{ wipe() }

// idle gives each processor the arena that it used last. One that another core has written is slower by some percent.
var idle = sync.Pool{New: func() any { return &Arena{byType: map[uintptr]store{}} }}

// Borrow returns an empty arena.
func Borrow() *Arena { return idle.Get().(*Arena) }

// Return takes the memory back. Nothing that came from it may be used again.
func (a *Arena) Return() {
	// Old values are overwritten as they are handed out again. Only those that could keep dropped blocks alive are wiped now.
	if a.spilled {
		a.dirty = append(a.dirty, a.stores...)
	}
	for _, s := range a.dirty {
		s.wipe()
	}
	for _, used := range a.used {
		*used = 0
	}
	a.dirty, a.spilled = a.dirty[:0], false
	idle.Put(a)
}

func typeOf(s store) uintptr { return reflect.ValueOf(reflect.TypeOf(s)).Pointer() }

// find returns the arena's store of the same type as a nil one, if it has that.
//
//go:noinline
func (a *Arena) find(like store) store { return a.byType[typeOf(like)] }

// Store hands out values of one type. It keeps its last and largest block, which soon holds a whole widget's.
type Store[T any] struct {
	block []T
	used  int    // of the block
	arena *Arena // may be nil
}

// Of returns the arena's store for a type.
func Of[T any](a *Arena) *Store[T] {
	if a == nil {
		return &Store[T]{}
	}
	s, ok := a.find((*Store[T])(nil)).(*Store[T])
	if !ok {
		s = &Store[T]{arena: a}
		a.byType[typeOf(s)], a.stores, a.used = s, append(a.stores, s), append(a.used, &s.used)
	}
	return s
}

// Keep returns a copy of one value that lives in the arena. For many of a type, take its [Store] once.
func Keep[T any](a *Arena, value *T) *T { return Of[T](a).Copy(value) }

// Reserve returns an empty slice with room for n values. What lies past its length is not zeroed.
func (s *Store[T]) Reserve(n int) []T {
	at := s.used
	if n > len(s.block)-at {
		return s.spill(n)
	}
	s.used += n
	return s.block[at:at:s.used]
}

// next returns room for one value, which is not zeroed.
func (s *Store[T]) next() *T {
	if at := s.used; uint(at) < uint(len(s.block)) {
		s.used++
		return &s.block[at]
	}
	return &s.spill(1)[:1][0]
}

// spill reserves values in a new block. Blocks start small, so that a small widget touches little memory.
func (s *Store[T]) spill(n int) []T {
	const largestBlockBytes = 4 << 20
	largest := largestBlockBytes / int(reflect.TypeFor[T]().Size())
	if s.arena != nil {
		s.arena.spilled = true
	}
	if n > largest/2 {
		return make([]T, 0, n)
	}
	s.block, s.used = make([]T, min(max(n+n/4, 2*len(s.block)), largest)), n
	return s.block[:0:n]
}

// Trim gives back the unused room of the list that was reserved last, and returns the list without it.
func (s *Store[T]) Trim(list []T) []T {
	if spare := cap(list) - len(list); spare > 0 && s.used > 0 && &list[:cap(list)][cap(list)-1] == &s.block[s.used-1] {
		s.used -= spare
	}
	return list[:len(list):len(list)]
}

// Make returns n zero values. Appending to them copies them.
func (s *Store[T]) Make(n int) []T {
	if n == 0 {
		return nil
	}
	values := s.Reserve(n)[:n]
	clear(values)
	return values
}

// New returns one zero value.
func (s *Store[T]) New() *T {
	value := s.next()
	var zero T // after the call, so that the compiler clears the value in place
	*value = zero
	return value
}

// Copy returns a copy of one value.
func (s *Store[T]) Copy(value *T) *T {
	kept := s.next()
	*kept = *value
	return kept
}

// Clone returns a copy of values, or nil if there are none.
func (s *Store[T]) Clone(values []T) []T {
	if len(values) == 0 {
		return nil
	}
	return append(s.Reserve(len(values)), values...)
}

// Append is like the built-in append.
func (s *Store[T]) Append(list []T, value T) []T {
	if len(list) == cap(list) {
		list = s.Grow(list, 1)
	}
	return append(list, value)
}

// Extend appends a zero value, which is cheaper to fill in place than to copy there.
func (s *Store[T]) Extend(list []T) []T {
	if len(list) == cap(list) {
		list = s.Grow(list, 1)
	}
	list = list[:len(list)+1]
	last := &list[len(list)-1]
	var zero T
	*last = zero
	return list
}

// Grow is like [slices.Grow].
func (s *Store[T]) Grow(list []T, n int) []T {
	if n <= cap(list)-len(list) {
		return list
	}
	grown := s.Reserve(2*len(list) + n + 1)
	if len(list) > 0 {
		grown = append(grown, list...)
	}
	return grown
}

// Reuse takes back all values of the type before the arena is returned. None of them may be used again.
func (s *Store[T]) Reuse() *Store[T] {
	s.used = 0
	return s
}

func (s *Store[T]) wipe() { clear(s.block[:s.used]) }
