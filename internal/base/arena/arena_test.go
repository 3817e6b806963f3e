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
