package lp

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestOnlyWhatMustMoveDoes(t *testing.T) {
	var p Problem
	a, b, c := p.Var(3), p.Var(1).Plus(4), p.Var(1).Plus(30)
	p.AtLeast(b.Sub(a), 10, 100)
	p.AtLeast(c.Sub(b), 10, 100)
	if !p.Solve() || p.Value(a) != 0 || p.Value(b) != 10 || p.Value(c) != 30 {
		t.Errorf("got %v, %v and %v, want 0, 10 and 30", p.Value(a), p.Value(b), p.Value(c))
	}
}

func (p *Problem) cost() (sum float64) {
	for _, w := range p.wishes {
		off := p.Value(w.Expr)
		sum += w.over*max(off, 0) + w.under*max(-off, 0)
	}
	return sum
}

// The cost is convex, so a solution that no small step improves is the best.
func TestNoStepImprovesASolution(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var p Problem
		vars := make([]Expr, 2+random.IntN(10))
		for i := range vars {
			vars[i] = p.Var(.1 + random.Float64())
		}
		pick := func() Expr { return vars[random.IntN(len(vars))] }
		for range random.IntN(30) {
			e := pick().Toward(pick(), float64(random.IntN(3))/2).Sub(pick())
			x, cost := float64(random.IntN(40)-20), math.Pow(10, 3*random.Float64()-1)
			if random.IntN(2) == 0 {
				p.Equal(e, x, cost)
			} else {
				p.AtLeast(e, x, cost)
			}
		}
		if !p.Solve() {
			t.Fatal("it gave up")
		}
		best, solution := p.cost(), append([]float64(nil), p.values...)
		for range 500 {
			for i := range p.values {
				p.values[i] = solution[i] + float64(random.IntN(3)-1)/2
			}
			if p.cost() < best-.05 {
				t.Fatalf("%v costs %v, and the solution %v costs %v", p.values, p.cost(), solution, best)
			}
		}
	}
}
