package schema

import (
	"slices"

	"widgetlint/internal/base/span"
	"widgetlint/internal/input/jsontree"
)

// Kind is a way in which a value fails a schema.
type Kind uint8

const (
	// Mismatch is a value with none of the forms of Fault.Schema.
	Mismatch Kind = iota
	// Violation is a value that fails Fault.Keyword.
	Violation
	// Ambiguous is a value that fits several choices of Fault.Schema, where it may fit one.
	Ambiguous
	// UnknownKey is a member that may not be there. Fault.Known are those that could.
	UnknownKey
	// BadKey is a member whose name fails Fault.Schema.
	BadKey
	// Missing is an object without the keys Fault.Lacks.
	Missing
	// MissingAny is an object that needs one of the keys Fault.Lacks.
	MissingAny
)

// Fault is one mistake.
type Fault struct {
	Kind   Kind
	Value  *jsontree.Value  // for a fault in a key, the object
	Member *jsontree.Member // for a fault in a key
	Schema *Schema

	Keyword  string
	Argument *jsontree.Value // of the keyword

	Known []string
	Lacks []string // for an unknown key, the missing ones that it stands in for
	AnyOf bool     // one of Lacks would do
	Meant string   // the known key that an unknown one is a typo of
	Wraps bool     // the unknown key holds members that belong beside it
}

// Span returns the offending key or value.
func (f *Fault) Span() span.Span {
	if f.Member != nil {
		return f.Member.KeySpan
	}
	return f.Value.Span
}

// distinct keeps the first of the faults in each key or value, and joins the keys that one object lacks.
func distinct(faults []Fault) []Fault {
	if len(faults) < 2 {
		return faults
	}
	var kept []Fault
	index := map[int]int{}
	for _, f := range faults {
		i, seen := index[f.Span().Start]
		switch {
		case !seen:
			index[f.Span().Start], kept = len(kept), append(kept, f)
		case f.Kind == Missing && kept[i].Kind == Missing:
			kept[i].Lacks = unique(slices.Concat(kept[i].Lacks, f.Lacks))
		}
	}
	return kept
}

func unique[T comparable](list []T) (kept []T) {
	seen := make(map[T]bool, len(list))
	for _, item := range list {
		if !seen[item] {
			seen[item], kept = true, append(kept, item)
		}
	}
	return kept
}

// explainKeys finds what each unknown key was meant to be. If that key is
// also missing, the two faults are one mistake, and only the first is kept.
func (val *Validator) explainKeys(faults []Fault) []Fault {
	missing, unknowns := map[*jsontree.Value]*Fault{}, map[*jsontree.Value]int{}
	unwanted := map[*jsontree.Value]bool{} // what is wrong with the value of an unknown key does not matter
	for i, f := range faults {
		switch f.Kind {
		case Missing, MissingAny:
			missing[f.Value] = &faults[i]
		case UnknownKey:
			unknowns[f.Value]++
			unwanted[f.Member.Value] = true
		}
	}
	absent := map[*jsontree.Value][]string{}
	for i := range faults {
		f := &faults[i]
		if f.Kind != UnknownKey {
			continue
		}
		if _, listed := absent[f.Value]; !listed {
			absent[f.Value] = val.absentKeys(f.Schema, f.Value)
		}
		f.Known = absent[f.Value]
		wrapped := func(key string) bool { return f.Member.Value.Get(key) != nil }
		if f.Meant = TypoOf(f.Member.Key, f.Known); f.Meant == "" {
			f.Wraps = slices.ContainsFunc(f.Known, wrapped)
		}
		if m := missing[f.Value]; m != nil {
			if f.AnyOf = m.Kind == MissingAny; f.AnyOf && slices.Contains(m.Lacks, f.Meant) {
				f.Meant = val.fittingKey(f, m.Lacks)
			}
			alone := unknowns[f.Value] == 1 && (len(m.Lacks) == 1 || f.AnyOf) && f.Meant == "" && !f.Wraps
			explained := func(key string) bool { return alone || key == f.Meant || f.Wraps && wrapped(key) }
			f.Lacks = slices.DeleteFunc(slices.Clone(m.Lacks), func(key string) bool { return !explained(key) })
			if m.Lacks = slices.DeleteFunc(slices.Clone(m.Lacks), explained); m.Kind == MissingAny && len(f.Lacks) > 0 {
				m.Lacks = nil
			}
		}
	}
	return slices.DeleteFunc(faults, func(f Fault) bool {
		return unwanted[f.Value] || (f.Kind == Missing || f.Kind == MissingAny) && len(f.Lacks) == 0
	})
}

// fittingKey returns the key that takes the value of an unknown one, such as "valueNumber" for "value": 3. It prefers f.Meant.
func (val *Validator) fittingKey(f *Fault, keys []string) string {
	for _, key := range append([]string{f.Meant}, keys...) {
		if s := f.Schema.Property(key); s != nil && len(val.apply(s, f.Member.Value).faults) == 0 {
			return key
		}
	}
	return f.Meant
}

// absentKeys returns the keys that a schema declares and an object does not have.
func (val *Validator) absentKeys(s *Schema, object *jsontree.Value) (keys []string) {
	if slices.ContainsFunc(s.parts(), func(part *Schema) bool { return part.late }) {
		s = All(s, val.Late(object))
	}
	for _, p := range s.Properties() {
		if object.Get(p.Name) == nil {
			keys = append(keys, p.Name)
		}
	}
	return keys
}
