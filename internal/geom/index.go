package geom

import (
	"cmp"
	"iter"
	"slices"
)

// MaxHits is the most that one search yields. No real diagram piles up
// more in one place, and the bound keeps the work on a false one linear.
const MaxHits = 128

// Index finds items by place. It is a tree of bounding boxes, laid out in a slice:
// the middle entry of each range holds the box around that range.
type Index[T any] struct{ entries []indexEntry[T] }

type indexEntry[T any] struct {
	item         T
	box, subtree Box
}

// NewIndex indexes items by the boxes that boxOf gives.
func NewIndex[T any](items []T, boxOf func(T) Box) *Index[T] {
	x := &Index[T]{make([]indexEntry[T], len(items))}
	for i, item := range items {
		x.entries[i] = indexEntry[T]{item: item, box: boxOf(item)}
	}
	arrange(x.entries)
	return x
}

const leafSize = 16

func arrange[T any](entries []indexEntry[T]) {
	if len(entries) <= leafSize {
		return
	}
	all, centers := NoBox, NoBox
	for i := range entries {
		all, centers = all.Union(entries[i].box), centers.Union(Around(entries[i].box.Center()))
	}
	wide := centers.Width() > centers.Height()
	slices.SortFunc(entries, func(a, b indexEntry[T]) int {
		if wide {
			return cmp.Compare(a.box.Left+a.box.Right, b.box.Left+b.box.Right)
		}
		return cmp.Compare(a.box.Top+a.box.Bottom, b.box.Top+b.box.Bottom)
	})
	middle := len(entries) / 2
	entries[middle].subtree = all
	arrange(entries[:middle])
	arrange(entries[middle+1:])
}

// Touching yields the items whose boxes touch b.
func (x *Index[T]) Touching(b Box) iter.Seq[T] { return x.search(b.Touches) }

// Along yields the items whose boxes the segment from p to q meets.
func (x *Index[T]) Along(p, q Point) iter.Seq[T] {
	around := Around(p, q)
	return x.search(func(b Box) bool {
		if !around.Touches(b) {
			return false
		}
		_, _, ok := b.Clip(p, q)
		return ok
	})
}

func (x *Index[T]) search(meets func(Box) bool) iter.Seq[T] {
	return func(yield func(T) bool) {
		left := MaxHits
		visit(x.entries, meets, yield, &left)
	}
}

func visit[T any](entries []indexEntry[T], meets func(Box) bool, yield func(T) bool, left *int) bool {
	if len(entries) > leafSize {
		middle := len(entries) / 2
		return !meets(entries[middle].subtree) || visit(entries[:middle], meets, yield, left) &&
			visit(entries[middle:middle+1], meets, yield, left) && visit(entries[middle+1:], meets, yield, left)
	}
	for i := range entries {
		if meets(entries[i].box) {
			if *left--; *left < 0 || !yield(entries[i].item) {
				return false
			}
		}
	}
	return true
}
