// Package batch allocates many small values a block at a time.
// A block is freed when none of its values is in use, which for a widget's model is all at once.
package batch

import "unsafe"

// Of hands out zeroed values of one type. The zero value is ready to use.
type Of[T any] struct {
	free []T
	size int // of the last block; blocks grow, so that a small widget wastes little
}

// Make returns n values. Appending to them copies them.
func (b *Of[T]) Make(n int) []T {
	const largestBlock = 8 << 10 // bytes
	if n > len(b.free) {
		b.size = min(2*b.size+8, largestBlock/int(unsafe.Sizeof(*new(T))))
		if 4*n > b.size {
			return make([]T, n)
		}
		b.free = make([]T, b.size)
	}
	values := b.free[:n:n]
	b.free = b.free[n:]
	return values
}

// New returns one value.
func (b *Of[T]) New() *T { return &b.Make(1)[0] }

// Clone returns a copy of values, or nil if there are none.
func (b *Of[T]) Clone(values []T) []T {
	if len(values) == 0 {
		return nil
	}
	clone := b.Make(len(values))
	copy(clone, values)
	return clone
}
