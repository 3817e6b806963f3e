package a2ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"widgetlint/internal/a2ui/schema"
	"widgetlint/internal/engine"
	"widgetlint/internal/input/jsontree"
)

// namesOf returns the strings that a schema lists, and whether it takes no other string.
func namesOf(s *schema.Schema) (names []string, only bool) {
	for _, leaf := range s.Leaves() {
		form := leaf.Form()
		if form.Literals == nil && (form.Types == nil || slices.Contains(form.Types, "string")) {
			return nil, false
		}
		for _, literal := range form.Literals {
			if literal.Kind != jsontree.String {
				return nil, false
			}
			names = append(names, literal.Str())
		}
	}
	return names, true
}

// expected says what a schema takes: `a string, {"path": …} or {"call": …}`.
func expected(s *schema.Schema) string {
	var forms []string
	for _, leaf := range s.Leaves() {
		for _, form := range formsOf(leaf) {
			if !slices.Contains(forms, form) {
				forms = append(forms, form)
			}
		}
	}
	return engine.List(abridged(forms), "or")
}

func formsOf(s *schema.Schema) (forms []string) {
	form := s.Form()
	for _, literal := range form.Literals {
		if literal.IsContainer() {
			forms = append(forms, engine.Brief(literal.Raw))
		} else {
			forms = append(forms, show(literal))
		}
	}
	switch {
	case forms != nil:
		return forms
	case form.Format != "":
		return []string{cmp.Or(formatExamples[form.Format], "a string in the format "+engine.Quote(form.Format))}
	case len(form.Required) > 0:
		return []string{"{" + strings.Join(abridged(quoted(form.Required)), ": …, ") + ": …}"}
	case s.KeyChoices() != nil:
		for _, key := range s.KeyChoices() {
			forms = append(forms, "{"+engine.Quote(key)+": …}")
		}
		return forms
	case s.Is("ComponentId"):
		return []string{"a component's id"}
	case form.Items != nil && form.Items.Is("ComponentId"):
		return []string{"an array of ids"}
	case form.Types == nil:
		return []string{"any value"}
	}
	for _, name := range form.Types {
		forms = append(forms, typeNouns[name])
	}
	return forms
}

var typeNouns = map[string]string{
	"string": "a string", "number": "a number", "integer": "a whole number", "boolean": "a boolean",
	"array": "an array", "object": "an object", "null": "null",
}

var formatExamples = map[string]string{
	"date": "a date like 2026-01-31", "time": "a time like 09:30:00Z", "date-time": "a date and time like 2026-01-31T09:30:00Z",
	"uri": "an absolute URL", "email": "an email address",
}

// demands holds the wording of each keyword, with %s for its argument.
var demands = map[string]string{
	"minimum": "be at least %s", "maximum": "be at most %s", "exclusiveMinimum": "be above %s", "exclusiveMaximum": "be below %s",
	"multipleOf": "be a multiple of %s", "pattern": "match %s",
	"minLength": "have a length of at least %s", "maxLength": "have a length of at most %s",
	"minItems": "have %s or more items", "maxItems": "have %s or fewer items",
	"minProperties": "have %s or more properties", "maxProperties": "have %s or fewer properties",
	"minContains": "have %s or more items that are ", "maxContains": "have %s or fewer items that are ",
}

func demandOf(f *schema.Fault) string {
	switch f.Keyword {
	case "uniqueItems":
		return "have no item twice"
	case "not":
		if form := f.Schema.Form(); len(form.Required) > 0 {
			return "not have " + allOf(form.Required)
		} else if form.Literals != nil {
			return "not be " + expected(f.Schema)
		}
		return "not fit the schema " + engine.Brief(f.Argument.Raw)
	case "minContains", "maxContains":
		return fmt.Sprintf(demands[f.Keyword], f.Argument.Raw) + expected(f.Schema)
	}
	return fmt.Sprintf(demands[f.Keyword], engine.Brief(cmp.Or(f.Argument.Str(), f.Argument.Raw)))
}

func keyDemand(names *schema.Schema) string {
	if pattern := names.Keyword("pattern"); pattern != nil {
		return " to match " + engine.Brief(pattern.Str())
	}
	return " to fit the schema " + engine.Brief(names.Source.Raw)
}
