package a2ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"widgetlint/internal/a2ui"
	"widgetlint/internal/a2ui/schema"
	"widgetlint/internal/engine"
	"widgetlint/internal/input/jsontree"
	"widgetlint/spec"
)

// subject names a value by its owner (a component, a function or a message) and the keys from the owner to the value.
type subject struct {
	owner string
	keys  []string
}

func subjectOf(r *a2ui.Rejection) subject {
	s := subject{owner: engine.Brief(r.Owner)}
	parent := r.Subject
	for _, step := range r.Subject.StepsTo(r.Fault.Value.Start) {
		if call := parent.Get(r.Message.Protocol.CallKey).Str(); call != "" && step.Key == "args" {
			s = subject{owner: engine.Brief(call) + "()"}
		} else {
			s.keys = append(s.keys, step.Key)
		}
		parent = step.Value
	}
	return s
}

func (s subject) String() string {
	if len(s.keys) == 0 {
		return s.owner
	}
	return engine.Quote(strings.Join(s.keys, "/")) + " of " + s.owner
}

// noun returns the last key that is neither an index nor the wrapper of a v0.8 literal.
func (s subject) noun() string {
	for _, key := range slices.Backward(s.keys) {
		if _, err := strconv.Atoi(key); err != nil && key != "literalString" {
			return key
		}
	}
	return "value"
}

// wordFault words a value that fails its schema.
func wordFault(r *a2ui.Rejection) wording {
	f, s := &r.Fault, subjectOf(r)
	switch f.Kind {
	case schema.UnknownKey:
		return wordUnknownKey(f, s)
	case schema.BadKey:
		return wording{fmt.Sprintf("%s may not have a key named %s", s, engine.Quote(f.Member.Key)), "rename it" + keyDemand(f.Schema)}
	case schema.Missing:
		return wording{fmt.Sprintf("%s lacks %s", s, allOf(f.Lacks)), "add " + additions(f)}
	case schema.MissingAny:
		return wording{fmt.Sprintf("%s needs %s", s, anyOf(f.Lacks)), "add one of them"}
	case schema.Ambiguous:
		if keys := f.Schema.KeyChoices(); keys != nil {
			return wording{fmt.Sprintf("%s may have only one of %s", s, allOf(keys)), "keep one of them"}
		}
		return wording{
			fmt.Sprintf("%s fits more than one of its forms, and may fit only one", s), "keep to one form: " + expected(f.Schema),
		}
	case schema.Violation:
		demand := demandOf(f)
		if f.Value.Kind == jsontree.Number || f.Value.Kind == jsontree.String && f.Keyword != "not" {
			return wording{fmt.Sprintf("%s must %s, and is %s", s, demand, show(f.Value)), "change it to " + demand}
		}
		return wording{fmt.Sprintf("%s must %s", s, demand), "change it to " + demand}
	}
	return wordMismatch(r, s)
}

func wordUnknownKey(f *schema.Fault, s subject) wording {
	noun, key := "property", engine.Quote(f.Member.Key)
	if strings.HasSuffix(s.owner, "()") && len(s.keys) == 0 {
		noun = "argument"
	}
	what := fmt.Sprintf("%s has no %s %s", s, noun, key)
	switch {
	case f.Meant != "":
		return wording{what + didYouMean(f.Meant), "rename it to " + engine.Quote(f.Meant)}
	case f.Wraps:
		return wording{what + "; what that holds goes one level up", "move its members out, and remove " + key}
	case len(f.Lacks) > 0 && f.AnyOf:
		return wording{what + ", and needs " + anyOf(f.Lacks), "replace it with " + additions(f)}
	case len(f.Lacks) > 0:
		return wording{what + ", and lacks " + allOf(f.Lacks), "replace it with " + additions(f)}
	case len(f.Known) > 0:
		return wording{what, "remove it; what else it takes is " + allOf(f.Known)}
	}
	return wording{what, "remove it"}
}

// additions says what to write under the keys that an object lacks.
func additions(f *schema.Fault) string {
	var list []string
	for _, key := range f.Lacks {
		text := engine.Quote(key)
		if value := f.Schema.Property(key); value != nil {
			text += " (" + expected(value) + ")"
		}
		list = append(list, text)
	}
	if f.AnyOf {
		return engine.List(list, "or")
	}
	return engine.List(list, "and")
}

// takesBinding reports whether one form of a schema is an object that needs no more than a path.
func takesBinding(s *schema.Schema, protocol *spec.Protocol) bool {
	return slices.ContainsFunc(s.Leaves(), func(leaf *schema.Schema) bool {
		return leaf.Property(protocol.PathKey) != nil && len(leaf.Form().Required) <= 1
	})
}

func wordMismatch(r *a2ui.Rejection, s subject) wording {
	f, want := &r.Fault, expected(r.Fault.Schema)
	names, onlyNames := namesOf(f.Schema)
	if name := f.Value.Str(); f.Value.Kind == jsontree.String && f.Keyword != "" && onlyNames {
		switch s.noun() {
		case r.Message.Protocol.CallKey:
			return unknown("function", name, "", names)
		case "catalogId":
			return unknownCatalog(name, names)
		}
		if len(names) > 1 {
			return unknown(engine.Brief(s.noun()), name, " for "+s.owner, names)
		}
	}
	if want == "" {
		return wording{fmt.Sprintf("%s is not allowed", s), "remove it"}
	}
	hint := "write " + want
	protocol := r.Message.Protocol
	if path := f.Value.Str(); a2ui.LooksLikePath(path) && takesBinding(f.Schema, protocol) {
		hint = "write " + bindingTo(path, protocol)
	}
	if f.Value.Get("component") != nil && f.Schema.Uses("ComponentId") && s.noun() != "id" {
		hint = "define that component in the list of components, and write only its id here"
	}
	return wording{fmt.Sprintf("%s must be %s, not %s", s, want, show(f.Value)), hint}
}
