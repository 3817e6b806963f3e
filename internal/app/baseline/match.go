package baseline

import (
	"slices"
	"sync"

	"widgetlint/rules"
)

// parts is a set of the parts of a context, a bit each.
type parts uint8

const allParts parts = 1<<contextSize - 1

func (c context) only(set parts) (kept context) {
	for i := range c {
		if set&(1<<i) != 0 {
			kept[i] = c[i]
		}
	}
	return kept
}

// likeness lists every set of parts, starting with those that say most about which of two twins is the old one.
var likeness = sync.OnceValue(func() (sets []parts) {
	weights := context{label: 7, statement: 2, rest: 3, wording: 2, before: 1, after: 1}
	weight := func(set parts) (sum int) {
		for _, w := range weights.only(set) {
			sum += int(w)
		}
		return sum
	}
	for set := range allParts + 1 {
		sets = append(sets, set)
	}
	slices.SortStableFunc(sets, func(a, b parts) int { return weight(b) - weight(a) })
	return sets
})

// match tells which of a file's findings are among its records. Each record covers as many findings as it counts.
func match(records []record, r *rules.Result) (known []bool) {
	known = make([]bool, len(r.Findings))
	// Usually nothing has changed near any finding of a rule, and then the rest of their context is not needed.
	room, changed := make(map[entry]int, len(records)), map[string]bool{}
	for _, old := range records {
		room[entry{old.identity, old.context.only(nearby)}] += old.count
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		e := nearbyEntryOf(f, siteOf(r, f))
		if room[e]--; room[e] < 0 {
			changed[f.Rule] = true
		}
	}
	var m matcher
	for i := range r.Findings {
		f := &r.Findings[i]
		if known[i] = true; changed[f.Rule] {
			s := siteOf(r, f)
			m.findings = append(m.findings, candidate{entryOf(f, s), i, kindOf(f, s)})
		} else {
			m.paired++
		}
	}
	for _, old := range records {
		if changed[old.rule] {
			m.records = append(m.records, old)
		}
	}
	m.pairAll()
	for _, f := range m.findings {
		known[f.index] = false
	}
	return known
}

// candidate is a finding that has no record yet.
type candidate struct {
	entry
	index int // in Result.Findings
	kind  subjectKind
}

// hasAny reports whether the finding has code in one of a set of parts. That two have none there says nothing.
func (f candidate) hasAny(set parts) bool { return f.context.only(set) != context{} }

// isInPlace reports whether a record with the same subject is this finding's, given the parts in which they agree.
func (f candidate) isInPlace(set parts) bool {
	switch {
	case set&nearby == nearby || f.kind == placed:
		return true
	case f.kind == position: // the fault lies in what leads up to it
		return f.hasAny(set & (1<<statement | 1<<before))
	}
	return f.hasAny(set & (1<<label | 1<<before | 1<<after))
}

// matcher pairs findings with records, and holds those that are left of each.
type matcher struct {
	findings []candidate
	records  []record
	paired   int
	index    map[entry][]int // of records, for one pass
}

// pairAll pairs by the strongest evidence first. The same subject alone is never enough.
func (m *matcher) pairAll() {
	m.index = map[entry][]int{}
	for _, set := range likeness() {
		m.pair(set, true, func(f candidate) bool { return f.isInPlace(set) })
	}
	// A tag or a comment that was edited is known by its message, with its label or what stands on both sides of it.
	for _, place := range [...]parts{1<<label | 1<<before | 1<<after, 1 << label, 1<<before | 1<<after} {
		m.pair(place|1<<wording, false, func(f candidate) bool { return (f.kind == whole || f.kind == placed) && f.hasAny(place) })
	}
	m.pair(1<<before|1<<wording, false, func(f candidate) bool { return f.kind == position && f.hasAny(1<<before) })

	// Code that was moved, or edited all around, is known by its message.
	inPlace := matcher{slices.Clone(m.findings), slices.Clone(m.records), m.paired, nil}
	for _, set := range likeness() {
		m.pair(set, true, func(f candidate) bool { return f.kind == floating || f.kind != position && set&(1<<wording) != 0 })
	}
	// But where new findings outnumber those that kept their place, it is another widget, which shares some values by chance.
	const few = 2
	if len(m.findings) > inPlace.paired+few {
		*m = inPlace
	}
}

// pair takes out the eligible findings and the records that agree in a set of parts. Of findings that are alike, the earliest wins.
func (m *matcher) pair(set parts, sameSubject bool, eligible func(candidate) bool) {
	if len(m.records) == 0 || !slices.ContainsFunc(m.findings, eligible) {
		return
	}
	key := func(e entry) entry {
		if e.context = e.context.only(set); !sameSubject {
			e.subject = 0
		}
		return e
	}
	clear(m.index)
	for i, old := range m.records {
		k := key(old.entry)
		m.index[k] = append(m.index[k], i)
	}
	m.findings = slices.DeleteFunc(m.findings, func(f candidate) bool {
		if !eligible(f) {
			return false
		}
		k := key(f.entry)
		found := m.take(k)
		if !found && !k.broken { // a finding may get milder and stay the same one, but not worse
			k.broken = true
			found = m.take(k)
		}
		return found
	})
	m.records = slices.DeleteFunc(m.records, func(old record) bool { return old.count == 0 })
}

func (m *matcher) take(key entry) bool {
	alike := m.index[key]
	if len(alike) == 0 {
		return false
	}
	m.paired++
	old := &m.records[alike[0]]
	if old.count--; old.count == 0 {
		m.index[key] = alike[1:]
	}
	return true
}
