package style

import "widgetlint/internal/base/arena"

// Table holds a value for each of a widget's declarations, as a map would but without hashing.
// For a declaration that is not in [Styles.All] it has the zero value.
type Table[T any] struct{ values []T }

// NewTable returns a table of zero values.
func NewTable[T any](s *Styles) Table[T] {
	return Table[T]{arena.Of[T](s.main.doc.Arena).Make(len(s.All))}
}

// Get returns the value for d.
func (t Table[T]) Get(d Declaration) (value T) {
	if d.Exists() && d.Block.place > 0 {
		value = t.values[d.Block.place-1+int(d.Nth)]
	}
	return value
}

// Set stores the value for d, if that is in [Styles.All].
func (t Table[T]) Set(d Declaration, value T) {
	if d.Block.place > 0 {
		t.values[d.Block.place-1+int(d.Nth)] = value
	}
}
