package fix

import "slices"

// layoutRound applies the plans of the last stage, one for each drawing.
type layoutRound struct {
	*round
	taken  []*candidate
	next   *version                  // with those
	firsts map[*candidate]*candidate // each fix with its first try, or nil
}

// takeAll lints many drawings' first tries together, since the whole widget for each would take quadratic time.
// Unless those end all their faults, it bisects them.
func (r *layoutRound) takeAll(fixes []*candidate) {
	const few = 4
	if len(fixes) <= few {
		for _, fix := range fixes {
			r.takeBest(fix)
		}
		return
	}
	var firsts []*candidate
	faults := 0
	for _, fix := range fixes {
		if _, planned := r.firsts[fix]; !planned && r.work > 0 {
			if r.firsts[fix] = new(*fix); !r.firsts[fix].takeFirstTry(r.from) {
				r.firsts[fix] = nil
			}
		}
		if r.firsts[fix] != nil && r.work > 0 {
			firsts, faults = append(firsts, r.firsts[fix]), faults+len(fix.problems)
		}
	}
	if len(compatible(firsts, len(r.from.Code))) < len(fixes) || !r.take(faults, firsts...) {
		r.takeAll(fixes[:len(fixes)/2])
		r.takeAll(fixes[len(fixes)/2:])
	}
}

// takeBest takes the first of a plan's tries that leaves fewer faults and does no harm.
func (r *layoutRound) takeBest(fix *candidate) {
	if r.work <= 0 { // the next round has its turn
		return
	}
	try := *fix
	for try.Edits = range fix.tries(r.from) {
		if r.take(1, &try) {
			return
		}
	}
	fix.objection = "no layout was found that ends it and keeps the diagram's story"
}

// take adds fixes if they do no harm, and end at least some number of faults.
func (r *layoutRound) take(faults int, fixes ...*candidate) bool {
	together := slices.Concat(r.taken, fixes)
	after, _ := r.try(together, r.from.engine)
	if after == nil {
		return false
	}
	if after.layoutFaults() > r.next.layoutFaults()-faults {
		after.release()
		return false
	}
	if r.next != r.from {
		r.next.release()
	}
	r.taken, r.next = together, after
	return true
}
