package custom

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"widgetlint/internal/base/nearest"
	"widgetlint/internal/model/css"
)

// selector is one of the list that a rule selects by, and what its matches depend on.
type selector struct {
	css.Selector
	parts    bool      // it names parts of a diagram
	byPlace  bool      // it tests an element's parent or siblings
	absences []absence // what has to be missing
}

// absence is a compound under :not(). Unlike a match, the lack of one can be undone by what a script adds.
type absence struct {
	css.Compound
	where relation
}

// relation is where a compound is looked for, seen from the element that is selected.
type relation uint8

const (
	itself relation = iota
	around
	inside
)

// The pseudo-classes that a selector may use.
var (
	partNames = []string{"node", "container", "arrow", "label"}
	byPlace   = []string{"root", "first-child", "last-child", "only-child", "first-of-type", "last-of-type", "only-of-type"}
	byFormula = []string{"nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type"}
	byList    = []string{"not", "is", "where", "has"}
	byMarkup  = []string{"empty", "link", "any-link", "checked", "disabled", "enabled", "open", "required"}
)

func parseSelectors(text string) (list []*selector, err error) {
	parsed, err := css.Parse(text)
	if err != nil {
		return nil, err
	}
	if err := checkList(text, parsed.Values, false); err != nil {
		return nil, err
	}
	for _, complex := range css.ParseSelectors(parsed.Values, nil) {
		s := &selector{Selector: complex}
		s.study([]css.Selector{complex}, itself, false)
		list = append(list, s)
	}
	return list, nil
}

// checkList finds the mistakes that the parser forgives, as a browser's does. They would leave a rule that never reports.
// A selector in a relative list may start with a combinator.
func checkList(source string, values []css.Value, relative bool) error {
	isCombinator := func(v css.Value) bool { return v.IsDelim(">") || v.IsDelim("+") || v.IsDelim("~") }
	for part := range css.Split(values) {
		if len(part) == 0 {
			return errors.New("a selector is missing")
		}
		invalid := fmt.Errorf("%q is not a valid selector", source[part[0].Start:part[len(part)-1].End])
		if css.ParseSelectors(part, nil) == nil || isCombinator(part[0]) && !relative {
			return invalid
		}
		for i, v := range part {
			var before css.Value
			if i > 0 {
				before = part[i-1]
			}
			marked := before.IsDelim(":") || before.IsDelim(".")
			startsCompound := i == 0 || v.SpaceBefore || isCombinator(before)
			switch {
			case v.IsDelim("&"), isCombinator(before) && isCombinator(v), marked && v.SpaceBefore,
				(v.Kind == css.Ident || v.IsDelim("*")) && !marked && !startsCompound,
				v.Kind == css.Brackets && (source[v.End-1] != ']' || !isAttributeTest(v.Args)),
				v.Kind == css.Function && !isClosed(source, v):
				return invalid
			case before.IsDelim(":"):
				if err := checkPseudoClass(source, v); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func isClosed(source string, function css.Value) bool {
	return source[function.End-1] == ')' && (len(function.Args) == 0 || function.Args[len(function.Args)-1].End < function.End)
}

func isAttributeTest(args []css.Value) bool {
	if len(args) < 3 || args[0].Kind != css.Ident {
		return len(args) == 1 && args[0].Kind == css.Ident
	}
	return slices.ContainsFunc([]string{"=", "~=", "|=", "^=", "$=", "*="}, args[1].IsDelim) &&
		(args[2].Kind == css.Ident || args[2].Kind == css.String) && (len(args) == 3 || len(args) == 4 && args[3].IsIdent("i", "s"))
}

var formula = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(odd|even|[+-]?\d+|[+-]?\d*n([+-]\d+)?)$`) })

func checkPseudoClass(source string, v css.Value) error {
	name, plain, functions := strings.ToLower(v.Text), slices.Concat(partNames, byPlace, byMarkup), slices.Concat(byList, byFormula)
	switch {
	case v.IsDelim(":"), v.IsIdent("before", "after", "hover", "focus", "focus-visible", "focus-within", "active", "visited"):
		return errors.New("select the element itself: a property is also tested in its states and pseudo-elements")
	case slices.Contains(plain, name) && v.Kind == css.Function:
		return fmt.Errorf(":%s takes no argument", name)
	case slices.Contains(plain, name):
		return nil
	case !slices.Contains(functions, name):
		return nearest.Unknown("pseudo-class", name, slices.Concat(plain, functions))
	case slices.Contains(byList, name):
		return checkList(source, v.Args, name == "has")
	}
	steps := v.Args
	if of := slices.IndexFunc(v.Args, func(arg css.Value) bool { return arg.IsIdent("of") }); of >= 0 {
		if err := checkList(source, v.Args[of+1:], false); err != nil {
			return err
		}
		steps = v.Args[:of]
	}
	if len(steps) == 0 || !formula().MatchString(strings.ReplaceAll(source[steps[0].Start:steps[len(steps)-1].End], " ", "")) {
		return fmt.Errorf(":%s() needs a number, odd, even, or a formula such as 2n+1", name)
	}
	return nil
}

// study notes what a list depends on.
func (s *selector) study(list []css.Selector, subject relation, negated bool) {
	for _, complex := range list {
		for i, c := range complex.Compounds {
			where := subject
			if i < len(complex.Compounds)-1 && subject == itself {
				where = around
			}
			if s.byPlace = s.byPlace || c.Combinator != ' ' && (where != inside || c.Combinator != '>'); negated {
				s.absences = append(s.absences, absence{c, where})
			}
			for _, t := range c.Tests {
				switch {
				case t.Kind != css.PseudoClass:
				case t.Name == "has":
					s.study(t.Args, inside, negated)
				case t.Name == "empty":
					s.absences = append(s.absences, absence{where: inside})
				default:
					s.parts = s.parts || slices.Contains(partNames, t.Name)
					s.byPlace = s.byPlace || slices.Contains(byPlace, t.Name) || slices.Contains(byFormula, t.Name)
					s.study(t.Args, where, negated || t.Name == "not")
				}
			}
		}
	}
}

// canJudge reports whether enough is known of an element. A copy in a state lacks its part in a diagram, and some of its content.
func (s *selector) canJudge(e element) bool {
	return e.origin == written ||
		!s.parts && (e.origin != changed || !slices.ContainsFunc(s.absences, func(a absence) bool { return a.where == inside }))
}
