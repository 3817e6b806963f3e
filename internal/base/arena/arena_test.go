package arena

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestValuesAreZeroedAndApart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		a := Borrow()
		var all [][]int
		for n := range random.IntN(200) {
			values := Of[int](a).Make(random.IntN(1 << random.IntN(14)))
			if slices.ContainsFunc(values, func(v int) bool { return v != 0 }) {
				t.Fatal("a value was used before")
			}
			values = Of[int](a).Append(values, 0)
			for i := range values {
				values[i] = n + 1
			}
			all = append(all, values)
		}
		for n, values := range all {
			if slices.Min(values) != n+1 || slices.Max(values) != n+1 {
				t.Fatal("two slices share memory")
			}
		}
		a.Return()
	}
}

func TestMapsComeEmptyAndApart(t *testing.T) {
	for round := range 20 {
		a := Borrow()
		var all []map[int]int
		for n := range 2 * round {
			m := Map[int, int](a)
			if len(m) != 0 {
				t.Fatal("a map was used before")
			}
			for key := range 1 + n*round {
				m[key] = n
			}
			all = append(all, m)
		}
		for n, m := range all {
			if m[0] != n {
				t.Fatal("two maps are one")
			}
		}
		a.Return()
	}
}

func TestSpareListsHoldNothing(t *testing.T) {
	var spare Spare[*int]
	used := []*int{new(1), new(2)}
	spare.Put(used)
	if list := spare.Get(); len(list) != 0 || used[0] != nil || used[1] != nil {
		t.Errorf("got %v, and the old list is %v", list, used)
	}
}

func TestTrimGivesBackOnlyTheLastListsRoom(t *testing.T) {
	var s Store[int]
	s.Reserve(100)
	s.Reuse()
	first := s.Trim(append(s.Reserve(10), 1))
	second := append(s.Reserve(10), 2)
	if &s.block[1] != &second[0] || cap(first) != 1 {
		t.Error("the spare room was not given back")
	}
	third := s.Copy(new(3))
	s.Trim(second)
	if *s.New() = 4; *third != 3 {
		t.Error("room before a later value was given back")
	}
}

func TestExtendZeroesUsedMemory(t *testing.T) {
	var s Store[int]
	s.Clone([]int{7, 7, 7, 7})
	s.Reuse()
	if list := s.Extend(s.Extend(nil)); !slices.Equal(list, []int{0, 0}) {
		t.Errorf("got %v", list)
	}
}

func TestReusedMemoryIsHandedOutAgainZeroed(t *testing.T) {
	var s Store[int]
	first := s.Copy(new(7))
	if second := s.Reuse().New(); second != first || *second != 0 {
		t.Errorf("got %d at %p, after %p", *second, second, first)
	}
}
