package schema

import (
	"strconv"

	"widgetlint/internal/input/jsontree"
)

func (val *Validator) applyToMembers(o *outcome, s *Schema, v *jsontree.Value) {
	overridden := overriddenMembers(v)
	for i := range v.Members {
		m := &v.Members[i]
		if overridden[i] {
			continue
		}
		declared := false
		take := func(sub *Schema) {
			if declared, o.evaluated[i] = true, true; sub.never {
				o.fail(Fault{Kind: UnknownKey, Value: v, Member: m, Schema: s})
			} else {
				o.include(val.apply(sub, m.Value))
			}
		}
		if sub := s.propertyIndex[m.Key]; sub != nil {
			take(sub)
		}
		for _, p := range s.patternProperties {
			if p.matches(m.Key) {
				take(p.schema)
			}
		}
		if !declared && s.additional != nil {
			take(s.additional)
		}
		if !o.evaluated[i] && s.unevaluated != nil {
			take(s.unevaluated)
		}
		if s.propertyNames != nil && len(val.apply(s.propertyNames, stringValue(m.Key)).faults) > 0 {
			o.fail(Fault{Kind: BadKey, Value: v, Member: m, Schema: s.propertyNames})
		}
	}
	var lacks []string
	for _, key := range s.required {
		if v.Get(key) == nil {
			lacks = append(lacks, key)
		}
	}
	if lacks != nil {
		o.fail(Fault{Kind: Missing, Value: v, Schema: s, Lacks: lacks})
	}
}

// overriddenMembers marks each member whose key comes again later. A renderer sees only the last one.
func overriddenMembers(v *jsontree.Value) []bool {
	overridden, last := make([]bool, len(v.Members)), map[string]int{}
	for i, m := range v.Members {
		if earlier, seen := last[m.Key]; seen {
			overridden[earlier] = true
		}
		last[m.Key] = i
	}
	return overridden
}

func (val *Validator) applyToItems(o *outcome, s *Schema, v *jsontree.Value) {
	contained := 0
	for i, item := range v.Items {
		sub := s.items
		if i < len(s.prefixItems) {
			sub = s.prefixItems[i]
		}
		if s.contains != nil {
			if found := val.apply(s.contains, item); found.ok() {
				o.include(found)
				contained, o.evaluated[i] = contained+1, true
			}
		}
		if sub == nil && !o.evaluated[i] {
			sub = s.unevaluatedItems
		}
		if sub != nil {
			o.include(val.apply(sub, item))
			o.evaluated[i] = true
		}
	}
	violate := func(keyword string, limit int) {
		o.fail(Fault{
			Kind: Violation, Value: v, Schema: s.contains, Keyword: keyword,
			Argument: &jsontree.Value{Kind: jsontree.Number, Raw: strconv.Itoa(limit)},
		})
	}
	switch {
	case s.contains == nil:
	case contained < s.minContains:
		violate("minContains", s.minContains)
	case s.maxContains >= 0 && contained > s.maxContains:
		violate("maxContains", s.maxContains)
	}
}
