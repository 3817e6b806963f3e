package fix

import (
	"slices"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
)

// workLimit bounds the bytes that one search for harmful fixes lints. Tests lower it.
var workLimit = 32 << 20

// effort is what the rounds of one widget share.
type effort struct {
	withheld map[fixKey]bool
	linted   int // bytes
}

func newEffort() *effort { return &effort{withheld: map[fixKey]bool{}} }

// spent reports whether no further round is to start. Each try lints the whole widget, so the time would grow with its square.
func (e *effort) spent() bool { return e.linted > 3*workLimit }

// round is one step from a version to a better one.
type round struct {
	*effort
	fixer Fixer
	from  *version
	stage engine.Stage
	work  int // the bytes that it may still lint

	harmful  map[string]harm // the codes that were tried, and the harm that each does
	objected map[string]bool // the rules that gained a finding in some try
}

func newRound(f Fixer, e *effort, from *version, stage engine.Stage) *round {
	return &round{effort: e, fixer: f, from: from, stage: stage, work: workLimit, harmful: map[string]harm{}, objected: map[string]bool{}}
}

// apply returns those of the fixes that it takes, and their outcome.
func (r *round) apply(fixes []*candidate) ([]*candidate, *version) {
	if r.stage == engine.Layout {
		layouts := layoutRound{round: r, next: r.from, firsts: map[*candidate]*candidate{}}
		layouts.takeAll(fixes)
		return layouts.taken, layouts.next
	}
	taken, next := r.harmless(fixes)
	if r.stage != engine.Colors || taken == nil || slices.Compare(next.tally(), r.from.tally()) < 0 {
		return taken, next
	}
	// One literal has taken the place of another, and the next round would change it back.
	for _, fix := range taken {
		fix.objection = "it would end no finding"
	}
	next.release()
	return nil, r.from
}

// try applies fixes and checks what they could harm, with the rules of an engine. If they do harm, next is nil.
func (r *round) try(fixes []*candidate, e *engine.Engine) (next *version, h harm) {
	const overhead = 4 << 10 // of a try, in bytes
	edits := join(fixes)
	code := edits.Apply(r.from.Code)
	r.work, r.linted = r.work-len(code)-overhead, r.linted+len(code)+overhead
	if h, known := r.harmful[code]; known || code == r.from.Code {
		return nil, h
	}
	next, ok := newVersion(r.from.engine, r.from.source, code, r.from.Unfinished)
	if !ok {
		return nil, harm{reason: pastLimit}
	}
	if h = r.harmOf(change{r.from, next, newRewind(edits)}, e); h.reason != "" {
		r.harmful[code] = h
		next.release()
		return nil, h
	}
	return next, harm{}
}

// harmless returns as many of the fixes as can be applied together, and their outcome. Fixes often depend on each other,
// so it tries them all first. It then bisects with only the rules that have objected, and checks that answer with all.
// If another rule objects to it, it searches again, and in the end with all rules.
func (r *round) harmless(all []*candidate) ([]*candidate, *version) {
	const quickSearches = 2
	kept := compatible(all, len(r.from.Code))
	for search := 0; len(kept) > 0; search++ {
		if next, _ := r.try(kept, r.from.engine); next != nil {
			return kept, next
		} else if search > quickSearches {
			break
		}
		e := r.from.engine
		if r.work = workLimit; search < quickSearches {
			e = r.objectors()
		}
		// A search that was cut short goes on in the next round. Those stay few only if each halves the fixes that are left.
		if kept = r.byHalves(e, nil, all); r.work <= 0 && 2*len(kept) < len(all) {
			break
		}
	}
	for _, fix := range all {
		if r.work <= 0 && fix.objection == "" {
			fix.objection = "so many fixes would do harm that the others were not found"
		}
	}
	return nil, r.from
}

// objectors returns an engine with only the rules that have objected.
func (r *round) objectors() *engine.Engine {
	e := *r.from.engine
	e.Rules = slices.DeleteFunc(slices.Clone(e.Rules), func(rule engine.Enabled) bool { return !r.objected[rule.ID] })
	return &e
}

// byHalves bisects fixes, and returns kept with the ones added that pass an engine's rules.
func (r *round) byHalves(e *engine.Engine, kept, fixes []*candidate) []*candidate {
	if r.work <= 0 {
		return kept
	}
	if together := slices.Concat(kept, fixes); len(compatible(together, len(r.from.Code))) == len(together) {
		next, h := r.try(together, e)
		if next != nil {
			next.release()
			return together
		} else if len(fixes) == 1 {
			fixes[0].objection = h.reason
			return r.withCure(e, kept, fixes[0], h.cure)
		}
	}
	if len(fixes) > 1 {
		kept = r.byHalves(e, kept, fixes[:len(fixes)/2])
		return r.byHalves(e, kept, fixes[len(fixes)/2:])
	}
	return kept
}

// withCure returns kept with a fix added, if a cure for what that brings makes it harmless: larger text needs its row to wrap.
func (r *round) withCure(e *engine.Engine, kept []*candidate, fix *candidate, cure edit.Edits) []*candidate {
	cured := *fix
	cured.Edits, cured.objection = slices.Concat(fix.Edits, cure).Sorted(), ""
	together := slices.Concat(kept, []*candidate{&cured})
	if cure == nil || r.fixer.partial || cured.Overlap() || len(compatible(together, len(r.from.Code))) < len(together) {
		return kept
	}
	next, _ := r.try(together, e)
	if next == nil {
		return kept
	}
	next.release()
	fix.objection = ""
	return together
}

// compatible returns the fixes that overlap no earlier one. The others wait for the next round.
func compatible(fixes []*candidate, size int) (kept []*candidate) {
	// Even slots are the gaps between bytes, where insertions go; odd ones are the bytes.
	claimed := make([]bool, 2*size+1)
	slots := func(e span.Edit) []bool {
		if e.Len() == 0 {
			return claimed[2*e.Start : 2*e.Start+1]
		}
		return claimed[2*e.Start+1 : 2*e.End]
	}
	for _, fix := range fixes {
		if slices.ContainsFunc(fix.Edits, func(e span.Edit) bool { return slices.Contains(slots(e), true) }) {
			continue
		}
		kept = append(kept, fix)
		for _, e := range fix.Edits {
			for i := range slots(e) {
				slots(e)[i] = true
			}
		}
	}
	return kept
}

func join(fixes []*candidate) (edits edit.Edits) {
	for _, fix := range fixes {
		edits = append(edits, fix.Edits...)
	}
	return edits.Sorted()
}
