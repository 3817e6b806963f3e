package schema

import (
	"slices"

	"widgetlint/internal/input/jsontree"
)

// choose applies anyOf, or with exactlyOne oneOf. If no choice fits, it reports
// the faults of the one that was meant, and not why each of the others fails.
func (val *Validator) choose(o *outcome, s *Schema, choices []*Schema, exactlyOne bool, v *jsontree.Value) {
	fitting := 0
	var attempts []attempt
	for _, choice := range choices {
		switch tried := val.apply(choice, v); {
		case tried.ok():
			o.merge(tried)
			fitting++
		case fitting == 0 && !wrongType(tried, v):
			attempts = append(attempts, attempt{choice, tried})
		}
	}
	switch {
	case fitting > 1 && exactlyOne:
		o.fail(Fault{Kind: Ambiguous, Value: v, Schema: s})
	case fitting > 0:
	case len(attempts) == 1 && (len(attempts[0].faults) == 1 || attempts[0].choice.Properties() == nil):
		o.merge(attempts[0].outcome)
	default:
		o.merge(likeliest(attempts, choices, v))
	}
}

// attempt is a choice that accepts the type of a value but rejects its content.
type attempt struct {
	choice *Schema
	outcome
}

func wrongType(o outcome, v *jsontree.Value) bool {
	return slices.ContainsFunc(o.faults, func(f Fault) bool { return f.Kind == Mismatch && f.Value == v && f.Keyword == "" })
}

func likeliest(attempts []attempt, choices []*Schema, v *jsontree.Value) outcome {
	if v.Kind == jsontree.Array && len(attempts) > 0 {
		return slices.MinFunc(attempts, func(a, b attempt) int { return len(a.faults) - len(b.faults) }).outcome
	}
	if f, ok := sharedFault(attempts, v); ok {
		merged := outcome{evaluated: make([]bool, len(v.Members))}
		for _, a := range attempts {
			merged.merge(outcome{evaluated: a.evaluated})
		}
		merged.fail(f)
		return merged
	}
	// If the value resembles no choice, report it as a whole and none of its members.
	best := outcome{
		faults:    []Fault{{Kind: Mismatch, Value: v, Schema: &Schema{anyOf: choices}}},
		evaluated: slices.Repeat([]bool{true}, len(v.Members)+len(v.Items)),
	}
	if len(attempts) > 0 {
		best.faults[0].Keyword = "anyOf"
	}
	highest := 0
	for _, a := range attempts {
		if score := a.resemblance(v); score > highest {
			best, highest = a.outcome, score
		}
	}
	return best
}

// resemblance counts the keys of v that the choice declares. The score is higher if no fixed-value key contradicts it.
func (a attempt) resemblance(v *jsontree.Value) (score int) {
	var declared []string
	for _, p := range a.choice.Properties() {
		declared = append(declared, p.Name)
	}
	const mostKeys = 32
	foreign := 0
	for _, m := range v.Members[:min(len(v.Members), mostKeys)] {
		if slices.Contains(declared, m.Key) {
			score += 2
		} else if TypoOf(m.Key, declared) != "" {
			score++
		} else {
			foreign++
		}
	}
	if score == 1 && foreign > 1 { // one near match among unrelated keys is a coincidence
		return 0
	}
	if score > 0 && a.wrongTag(v) == nil {
		score *= 4
	}
	return score
}

// wrongTag returns the fault in a member of v that must have one fixed value.
func (a attempt) wrongTag(v *jsontree.Value) *Fault {
	for i, f := range a.faults {
		if f.Kind == Mismatch && len(f.Schema.literals) == 1 && len(v.StepsTo(f.Value.Start)) == 1 {
			return &a.faults[i]
		}
	}
	return nil
}

// sharedFault finds the one mistake that fails every choice: a tag
// that none of them has, or the lack of a key where any one would do.
func sharedFault(attempts []attempt, v *jsontree.Value) (Fault, bool) {
	if len(attempts) == 0 {
		return Fault{}, false
	}
	tag, lack := Fault{Kind: Mismatch, Schema: &Schema{}, Keyword: "enum"}, Fault{Kind: MissingAny, Value: v}
	for _, a := range attempts {
		if f := a.wrongTag(v); f != nil && (tag.Value == nil || tag.Value == f.Value) {
			tag.Value, tag.Schema.anyOf = f.Value, append(tag.Schema.anyOf, f.Schema)
		}
		if f := a.faults[0]; len(a.faults) == 1 && f.Kind == Missing && f.Value == v && len(f.Lacks) == 1 &&
			len(a.choice.Properties()) == 0 {
			lack.Lacks = append(lack.Lacks, f.Lacks[0])
		}
	}
	if len(tag.Schema.anyOf) == len(attempts) {
		return tag, true
	}
	return lack, len(lack.Lacks) == len(attempts)
}
