package schema

import (
	"slices"

	"widgetlint/internal/input/jsontree"
)

// Validator applies schemas to finished values. It is not safe for concurrent use.
type Validator struct {
	// Late returns the schema that [Compiler.LateRef] stands for at a value.
	Late func(*jsontree.Value) *Schema

	// A definition is applied to a value once, however many choices lead to it.
	done map[application]outcome
}

type application struct {
	schema *Schema
	value  *jsontree.Value
}

// Match is a value that a named definition was applied to.
type Match struct {
	Name  string
	Value *jsontree.Value
}

// outcome is the result of applying a schema to a value. If no choice fits, it is that of the likeliest one.
type outcome struct {
	faults    []Fault
	matches   []Match
	evaluated []bool // for each member or item, whether some schema has been applied to it
}

func (o *outcome) ok() bool { return len(o.faults) == 0 }

func (o *outcome) fail(f Fault) { o.faults = append(o.faults, f) }

// include adds the outcome for a part of the value.
func (o *outcome) include(part outcome) {
	o.faults, o.matches = append(o.faults, part.faults...), append(o.matches, part.matches...)
}

// merge adds another outcome for the same value.
func (o *outcome) merge(other outcome) {
	o.include(other)
	for i, evaluated := range other.evaluated {
		o.evaluated[i] = o.evaluated[i] || evaluated
	}
}

// Check returns one fault for each mistake in v, and the matches in the order of the text.
func (val *Validator) Check(s *Schema, v *jsontree.Value) ([]Fault, []Match) {
	val.done = map[application]outcome{}
	o := val.apply(s, v)
	slices.SortStableFunc(o.matches, func(a, b Match) int { return a.Value.Start - b.Value.Start })
	if o.ok() {
		return nil, unique(o.matches)
	}
	return val.explainKeys(distinct(o.faults)), unique(o.matches)
}

func (val *Validator) apply(s *Schema, v *jsontree.Value) (o outcome) {
	if s.never || !hasType(v, s.types) {
		return outcome{faults: []Fault{{Kind: Mismatch, Value: v, Schema: s}}}
	}
	if s.late {
		return val.apply(val.Late(v), v)
	}
	o.evaluated = make([]bool, len(v.Members)+len(v.Items))
	if s.Name != "" {
		o.matches = []Match{{s.Name, v}}
	}
	val.applyInPlace(&o, s, v)
	for _, a := range s.assertions {
		switch {
		case a.holds(v):
		case a.keyword == "enum", a.keyword == "const", a.keyword == "format":
			o.fail(Fault{Kind: Mismatch, Value: v, Schema: s, Keyword: a.keyword})
		default:
			o.fail(Fault{Kind: Violation, Value: v, Schema: s, Keyword: a.keyword, Argument: a.argument})
		}
	}
	switch v.Kind {
	case jsontree.Object:
		val.applyToMembers(&o, s, v)
	case jsontree.Array:
		val.applyToItems(&o, s, v)
	}
	return o
}

func (val *Validator) applyInPlace(o *outcome, s *Schema, v *jsontree.Value) {
	if s.ref != nil {
		o.merge(val.applyOnce(s.ref, v))
	}
	for _, part := range s.allOf {
		o.merge(val.applyOnce(part, v))
	}
	if s.anyOf != nil {
		val.choose(o, s, s.anyOf, false, v)
	}
	if s.oneOf != nil {
		val.choose(o, s, s.oneOf, true, v)
	}
	if s.not != nil && len(val.apply(s.not, v).faults) == 0 {
		o.fail(Fault{Kind: Violation, Value: v, Schema: s.not, Keyword: "not", Argument: s.not.Source})
	}
	if s.when != nil {
		branch := s.orElse
		if condition := val.apply(s.when, v); condition.ok() {
			o.merge(condition)
			branch = s.then
		}
		if branch != nil {
			o.merge(val.apply(branch, v))
		}
	}
	for _, d := range s.dependents {
		if v.Get(d.Name) != nil {
			o.merge(val.apply(d.Schema, v))
		}
	}
}

func (val *Validator) applyOnce(s *Schema, v *jsontree.Value) outcome {
	o, done := val.done[application{s, v}]
	if !done {
		const few = 16 // below that, keeping duplicates is cheaper than removing them
		if o = val.apply(s, v); len(o.faults)+len(o.matches) > few {
			o.faults, o.matches = distinct(o.faults), unique(o.matches)
		}
		val.done[application{s, v}] = o
	}
	return o
}
