package schema

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/google/jsonschema-go/jsonschema"

	"widgetlint/internal/input/jsontree"
)

// assertion is a keyword that judges a value as a whole.
type assertion struct {
	keyword  string
	argument *jsontree.Value
	holds    func(*jsontree.Value) bool
}

// addAssertion compiles a keyword. One that asserts nothing is an annotation, and is skipped.
func (s *Schema) addAssertion(keyword string, argument *jsontree.Value) (err error) {
	var holds func(*jsontree.Value) bool
	switch keyword {
	case "const":
		s.literals = []*jsontree.Value{argument}
		holds, err = among(s.literals, keyword, argument)
	case "enum":
		s.literals = argument.Items
		holds, err = among(s.literals, keyword, argument)
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength",
		"minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties":
		holds, err = byLibrary(keyword, argument)
	case "multipleOf":
		holds, err = multipleOf(argument)
	case "pattern":
		if argument.Kind != jsontree.String {
			return badArgument(keyword, argument)
		}
		var matches func(string) bool
		matches, err = compilePattern(argument.Str())
		holds = onStrings(matches)
	case "format":
		holds = onStrings(func(text string) bool { return hasFormat(text, argument.Str()) })
	default:
		return nil
	}
	s.assertions = append(s.assertions, assertion{keyword, argument, holds})
	return err
}

func badArgument(keyword string, argument *jsontree.Value) error {
	return fmt.Errorf("%s cannot be %.60q", keyword, argument.Raw)
}

func onStrings(test func(string) bool) func(*jsontree.Value) bool {
	return func(v *jsontree.Value) bool { return v.Kind != jsontree.String || test(v.Str()) }
}

// byLibrary has the library judge one keyword.
func byLibrary(keyword string, argument *jsontree.Value) (func(*jsontree.Value) bool, error) {
	var alone jsonschema.Schema
	if json.Unmarshal([]byte(`{"`+keyword+`":`+argument.Raw+`}`), &alone) != nil {
		return nil, badArgument(keyword, argument)
	}
	resolved, err := alone.Resolve(nil)
	if err != nil {
		return nil, badArgument(keyword, argument)
	}
	return func(v *jsontree.Value) bool { return resolved.Validate(plain(v)) == nil }, nil
}

// among compares names itself, since every component and call is told by one.
func among(literals []*jsontree.Value, keyword string, argument *jsontree.Value) (func(*jsontree.Value) bool, error) {
	if len(literals) == 0 || slices.ContainsFunc(literals, func(v *jsontree.Value) bool { return v.Kind != jsontree.String }) {
		return byLibrary(keyword, argument)
	}
	names := make(map[string]bool, len(literals))
	for _, literal := range literals {
		names[literal.Str()] = true
	}
	return func(v *jsontree.Value) bool { return v.Kind == jsontree.String && names[v.Str()] }, nil
}

// multipleOf allows for rounding. The library does not, and so denies that 0.3 is a multiple of 0.1.
func multipleOf(argument *jsontree.Value) (func(*jsontree.Value) bool, error) {
	step := number(argument)
	if step <= 0 {
		return nil, badArgument("multipleOf", argument)
	}
	return func(v *jsontree.Value) bool {
		times := number(v) / step
		return math.Abs(times-math.Round(times)) <= 1e-15*math.Abs(times)
	}, nil
}

// number returns a number's value, kept finite, or 0 for anything else.
func number(v *jsontree.Value) float64 {
	n, _ := strconv.ParseFloat(v.Raw, 64)
	return max(-math.MaxFloat64, min(n, math.MaxFloat64))
}

// plain returns a value in the form that the library takes.
func plain(v *jsontree.Value) any {
	switch v.Kind {
	case jsontree.Bool:
		return v.Raw == "true"
	case jsontree.Number:
		return number(v)
	case jsontree.String:
		return v.Str()
	case jsontree.Array:
		items := make([]any, len(v.Items))
		for i, item := range v.Items {
			items[i] = plain(item)
		}
		return items
	case jsontree.Object:
		members := make(map[string]any, len(v.Members))
		for _, m := range v.Members {
			members[m.Key] = plain(m.Value)
		}
		return members
	}
	return nil
}

// TypeOf returns the name of a value's type.
func TypeOf(v *jsontree.Value) string {
	return [...]string{
		jsontree.Null: "null", jsontree.Bool: "boolean", jsontree.Number: "number",
		jsontree.String: "string", jsontree.Array: "array", jsontree.Object: "object",
	}[v.Kind]
}

func hasType(v *jsontree.Value, types []string) bool {
	return types == nil || slices.Contains(types, TypeOf(v)) ||
		v.Kind == jsontree.Number && slices.Contains(types, "integer") && number(v) == math.Trunc(number(v))
}
