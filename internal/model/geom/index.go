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

const leafSize = 48 // a scan of this many beats sorting them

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
func (x *Index[T]) Touching(b Box) iter.Seq[T] {
	return func(yield func(T) bool) { visit(x.entries, &search{box: b, left: MaxHits}, yield) }
}

// At yields the items whose boxes hold p.
func (x *Index[T]) At(p Point) iter.Seq[T] { return x.Touching(Box{p.X, p.Y, p.X, p.Y}) }

// Along yields the items whose boxes the segment from p to q meets.
func (x *Index[T]) Along(p, q Point) iter.Seq[T] {
	return func(yield func(T) bool) { visit(x.entries, &search{Around(p, q), p, q, MaxHits}, yield) }
}

type search struct {
	box      Box
	from, to Point // equal unless it is for a segment
	left     int   // hits
}

func (s *search) crosses(b Box) bool {
	_, _, ok := b.Clip(s.from, s.to)
	return ok
}

func visit[T any](entries []indexEntry[T], s *search, yield func(T) bool) bool {
	if len(entries) > leafSize {
		middle := len(entries) / 2
		if all := &entries[middle].subtree; !all.Touches(s.box) || s.from != s.to && !s.crosses(*all) {
			return true
		}
		return visit(entries[:middle], s, yield) && visit(entries[middle:middle+1], s, yield) && visit(entries[middle+1:], s, yield)
	}
	b := s.box
	for i := range entries {
		// One branch that is rarely taken costs less than four that cannot be foreseen.
		e := &entries[i]
		sides := bit(e.box.Top <= b.Bottom) & bit(b.Top <= e.box.Bottom) & bit(e.box.Left <= b.Right) & bit(b.Left <= e.box.Right)
		if sides != 0 && (s.from == s.to || s.crosses(e.box)) {
			if s.left--; s.left < 0 || !yield(e.item) {
				return false
			}
		}
	}
	return true
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
