// Package memo remembers the results of pure functions, for any number of goroutines.
package memo

import "sync"

// Table computes each key's value once, or a few times if goroutines race for it.
// It stops growing at a size that no host reaches, since some keys come from widgets.
type Table[K comparable, V any] struct {
	mu     sync.RWMutex
	values map[K]V
}

// Get returns the value for a key, and calls compute if it is not known yet.
func (c *Table[K, V]) Get(key K, compute func() V) V {
	const largest = 4096
	c.mu.RLock()
	value, ok := c.values[key]
	c.mu.RUnlock()
	if ok {
		return value
	}
	value = compute()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.values == nil {
		c.values = map[K]V{}
	}
	if len(c.values) < largest {
		c.values[key] = value
	}
	return value
}
