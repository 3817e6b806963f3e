// Package parallel spreads work over the cores, and keeps its order.
package parallel

import (
	"iter"
	"runtime"
)

// InOrder runs job on each item, several at once, and yields what the jobs yield in the order
// of the items. Only a few jobs run ahead of the reader, so memory does not grow with their number.
func InOrder[Item, T any](items iter.Seq[Item], job func(Item) iter.Seq[T]) iter.Seq[T] {
	return func(yield func(T) bool) {
		type task struct {
			item Item
			out  chan T
		}
		workers := runtime.GOMAXPROCS(0)
		ahead := 16 * workers // enough that one slow item does not leave the others idle
		todo, started, stop := make(chan task, ahead), make(chan task, ahead), make(chan struct{})
		defer close(stop)
		go func() {
			defer close(todo)
			defer close(started)
			for item := range items {
				t := task{item, make(chan T, 1)}
				select {
				case started <- t:
					todo <- t
				case <-stop:
					return
				}
			}
		}()
		for range workers {
			go func() {
				for t := range todo {
					job(t.item)(func(value T) bool {
						select {
						case t.out <- value:
							return true
						case <-stop:
							return false
						}
					})
					close(t.out)
					runtime.Gosched() // the reader then runs on this core, whose cache still holds the result
				}
			}()
		}
		for t := range started {
			for value := range t.out {
				if !yield(value) {
					return
				}
			}
		}
	}
}
