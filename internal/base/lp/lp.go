// Package lp finds the values that best meet weighted linear wishes: it minimizes the weighted sum of their violations.
//
// That is a linear program. Unlike least squares, its solution leaves most variables exactly at zero, and lets
// a heavy wish win outright over light ones. The simplex method runs on the dual, where a wish that is met costs nothing.
// gonum's simplex would need a dense column for each of the thousands of wishes.
package lp

import "math"

// mostTerms is how many variables an expression can have.
const mostTerms = 6

// Expr is a linear expression. The zero value is the constant 0.
type Expr struct {
	constant float64
	factors  [mostTerms]float64
	vars     [mostTerms]int32
	size     int
}

// Const returns an expression without variables.
func Const(x float64) Expr { return Expr{constant: x} }

// Plus returns e+x.
func (e Expr) Plus(x float64) Expr {
	e.constant += x
	return e
}

// AddScaled returns e+k·o.
func (e Expr) AddScaled(k float64, o Expr) Expr {
	e.constant += k * o.constant
	for i := 0; i < o.size && k != 0; i++ {
		at := 0
		for at < e.size && e.vars[at] != o.vars[i] {
			at++
		}
		if at == e.size {
			e.vars[at], e.factors[at], e.size = o.vars[i], 0, at+1
		}
		if e.factors[at] += k * o.factors[i]; math.Abs(e.factors[at]) < tiny {
			e.size--
			e.vars[at], e.factors[at] = e.vars[e.size], e.factors[e.size]
		}
	}
	return e
}

// Sub returns e-o.
func (e Expr) Sub(o Expr) Expr { return e.AddScaled(-1, o) }

// Toward returns what lies a share t of the way from e to o.
func (e Expr) Toward(o Expr, t float64) Expr { return Expr{}.AddScaled(1-t, e).AddScaled(t, o) }

// wish is a cost for each unit by which an expression is under zero, and one for each unit that it is over.
type wish struct {
	Expr
	under, over float64
	force       float64 // the dual variable, from -under to over
}

// Problem is a set of variables and wishes. The zero value is empty.
type Problem struct {
	wishes []wish
	basis  []int // for each variable, a wish that is met exactly; together they fix the values
	values []float64
	// inverse has a row for each variable: how it changes with the expression of each wish in the basis.
	inverse []float64
}

// Reset empties the problem, and keeps its memory.
func (p *Problem) Reset() { p.wishes, p.basis, p.values = p.wishes[:0], p.basis[:0], p.values[:0] }

// Var adds a variable, which has a cost above 0 for each unit that it is away from zero.
func (p *Problem) Var(cost float64) Expr {
	e := Expr{size: 1}
	e.vars[0], e.factors[0] = int32(len(p.basis)), 1
	p.basis, p.values = append(p.basis, len(p.wishes)), append(p.values, 0)
	// A slight, irregular bias on each variable breaks the ties on which the simplex method would cycle.
	_, bias := math.Modf(math.Sqrt(float64(len(p.basis))*math.Pi) * 1e3)
	p.wishes = append(p.wishes, wish{Expr: e, under: cost, over: cost, force: cost * (bias - .5) * 1e-3})
	return e
}

// Equal wishes that e be x.
func (p *Problem) Equal(e Expr, x, cost float64) { p.add(e.Plus(-x), cost, cost) }

// AtLeast wishes that e be x or more.
func (p *Problem) AtLeast(e Expr, x, cost float64) { p.add(e.Plus(-x), cost, 0) }

func (p *Problem) add(e Expr, under, over float64) {
	if e.size > 0 && under+over > 0 {
		p.wishes = append(p.wishes, wish{Expr: e, under: under, over: over})
	}
}

// Value returns what an expression comes to.
func (p *Problem) Value(e Expr) float64 { return p.value(&e) }

func (p *Problem) value(e *Expr) float64 {
	sum := e.constant
	for i := range e.size {
		sum += e.factors[i] * p.values[e.vars[i]]
	}
	return sum
}

const (
	tiny       = 1e-7
	tolerance  = 1e-4
	leastPivot = 1e-2 // dividing by less would let rounding errors grow
)

// Solve sets the variables. It reports false if it gave up, which takes a problem of unusual difficulty.
func (p *Problem) Solve() bool {
	const mostWork = 1 << 29
	n := len(p.basis)
	p.inverse = append(p.inverse[:0], make([]float64, n*n)...)
	for i := range n {
		p.inverse[i*n+i] = 1
	}
	step, work := pivot{shares: make([]float64, n)}, 0
	// Each step takes the worst wish of a batch. One at a time would undo each other's work, and all of them take long to weigh.
	for next, met := 0, 0; met < len(p.wishes); {
		worst, worstOff, most := -1, 0., 0.
		for seen := 0; met < len(p.wishes) && (seen < n || worst < 0); seen, met, next = seen+1, met+1, (next+1)%len(p.wishes) {
			w := &p.wishes[next]
			off, unpaid := p.value(&w.Expr), 0.
			if off > tolerance {
				unpaid = w.over - w.force
			} else if off < -tolerance {
				unpaid = w.under + w.force
			}
			if gain := math.Abs(off) * unpaid; unpaid > 0 && gain > most {
				worst, worstOff, most = next, off, gain
			}
		}
		if worst >= 0 {
			step.pull(p, worst, worstOff)
			if met, work = 0, work+n*len(step.used)+n; work > mostWork {
				return false
			}
		}
	}
	return true
}

// pivot is the memory of one step of the simplex method.
type pivot struct {
	shares []float64 // the entering wish as a sum of those in the basis
	used   []int     // where that is not zero
}

// pull raises the force of a wish that is off, until it can pay no more or a wish in the basis gives way to it.
func (s *pivot) pull(p *Problem, entering int, off float64) {
	w, n := &p.wishes[entering], len(p.basis)
	clear(s.shares)
	for i := range w.size {
		for k, x := range p.inverse[int(w.vars[i])*n:][:n] {
			s.shares[k] += w.factors[i] * x
		}
	}
	sign, limit := 1., w.over
	if off < 0 {
		sign, limit = -1, -w.under
	}
	room, leaving := math.Abs(limit-w.force), -1
	s.used = s.used[:0]
	for k, share := range s.shares {
		if math.Abs(share) < tiny {
			continue
		}
		s.used = append(s.used, k)
		held := &p.wishes[p.basis[k]]
		left := held.over - held.force
		if sign*share > 0 {
			left = held.under + held.force
		}
		if left /= math.Abs(share); left < room && math.Abs(share) > leastPivot {
			room, leaving = max(left, 0), k
		}
	}
	for _, k := range s.used {
		held := &p.wishes[p.basis[k]]
		held.force = min(max(held.force-sign*room*s.shares[k], -held.under), held.over)
	}
	if leaving < 0 {
		w.force = limit
		return
	}
	w.force += sign * room
	if held := &p.wishes[p.basis[leaving]]; sign*s.shares[leaving] > 0 {
		held.force = -held.under
	} else {
		held.force = held.over
	}
	p.basis[leaving] = entering
	for v := range n {
		row := p.inverse[v*n:][:n]
		if x := row[leaving] / s.shares[leaving]; math.Abs(x) > tiny {
			for _, k := range s.used {
				row[k] -= s.shares[k] * x
			}
			row[leaving] = x
			p.values[v] -= off * x
		}
	}
}
