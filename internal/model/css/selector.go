package css

import (
	"strconv"
	"strings"

	"widgetlint/internal/base/arena"
)

// Selector is a complex selector; its subject is the last compound.
type Selector struct {
	Compounds   []Compound
	Specificity Specificity
}

// PseudoElement returns the name of the pseudo-element that s selects, or "".
func (s *Selector) PseudoElement() string {
	for _, t := range s.Compounds[len(s.Compounds)-1].Tests {
		if t.Kind == PseudoElement {
			return t.Name
		}
	}
	return ""
}

// Specificity packs the counts of ids, classes and types so that it compares as a number.
type Specificity uint32

const (
	typeWeight  Specificity = 1
	classWeight Specificity = 1 << 10
	idWeight    Specificity = 1 << 20
)

// ClassSpecificity is that of a selector such as ".box".
const ClassSpecificity = classWeight

// Compound is a run of tests on one element.
type Compound struct {
	Combinator byte   // how it relates to the compound before: ' ', '>', '+' or '~'
	Type       string // in lower case; "" for any
	Tests      []Test
}

// Test is a simple selector other than a type.
type Test struct {
	Kind     TestKind
	Name     string
	Operator string // of an attribute test: "", "=", "~=" and so on
	Value    string
	AnyCase  bool
	Step, At int        // of ":nth-child(Step n + At)"
	Args     []Selector // of :is(), :not(), :where(), :has() and ":nth-child(… of …)"
}

// TestKind says what a [Test] looks at.
type TestKind uint8

const (
	ID TestKind = iota
	Class
	Attribute
	PseudoClass
	PseudoElement
)

// ParseSelectors reads a selector list. parent is the list of the rule around it, which
// "&" stands for. One invalid selector voids the list, as in a browser: the result is nil.
func ParseSelectors(values []Value, parent []Selector) []Selector {
	return new(newSelectorReader(nil)).Selectors(values, parent)
}

// selectorReader is the memory that selectors are read into.
type selectorReader struct {
	selectors *arena.Store[Selector]
	compounds *arena.Store[Compound]
	tests     *arena.Store[Test]
}

func newSelectorReader(memory *arena.Arena) selectorReader {
	return selectorReader{arena.Of[Selector](memory), arena.Of[Compound](memory), arena.Of[Test](memory)}
}

// Selectors is like [ParseSelectors].
func (r *selectorReader) Selectors(values []Value, parent []Selector) (list []Selector) {
	for part := range Split(values) {
		s, ok := r.selector(part, parent)
		if !ok {
			return nil
		}
		if parent != nil && (s.Compounds[0].Combinator != ' ' || Find(part, isNesting) == nil) {
			outer, weight := nest(parent)
			s.Compounds = append([]Compound{{Combinator: ' ', Tests: []Test{outer}}}, s.Compounds...)
			s.Specificity += weight
		}
		list = r.selectors.Append(list, s)
	}
	return list
}

func isNesting(v *Value) bool { return v.IsDelim("&") }

func nest(parent []Selector) (Test, Specificity) {
	if parent == nil {
		return Test{Kind: PseudoClass, Name: "root"}, 0
	}
	return Test{Kind: PseudoClass, Name: "is", Args: parent}, highest(parent)
}

func highest(list []Selector) (weight Specificity) {
	for _, s := range list {
		weight = max(weight, s.Specificity)
	}
	return weight
}

func (r *selectorReader) selector(values []Value, parent []Selector) (s Selector, ok bool) {
	combinator := byte(' ')
	for len(values) > 0 {
		v := &values[0]
		if v.IsDelim(">") || v.IsDelim("+") || v.IsDelim("~") {
			combinator, values = v.Text[0], values[1:]
			continue
		}
		if combinator == 0 && v.SpaceBefore {
			combinator = ' '
		}
		if combinator != 0 {
			s.Compounds, combinator = r.compounds.Append(s.Compounds, Compound{Combinator: combinator}), 0
		}
		used := r.addSimple(&s, values, parent)
		if used == 0 {
			return s, false
		}
		values = values[used:]
	}
	return s, combinator == 0 && len(s.Compounds) <= MaxDepth
}

// addSimple reads one simple selector and returns how many values it took, or 0 if it is invalid.
func (r *selectorReader) addSimple(s *Selector, values []Value, parent []Selector) (used int) {
	c, v := &s.Compounds[len(s.Compounds)-1], &values[0]
	var test Test
	weight, used := classWeight, 1
	switch {
	case v.IsDelim("*"):
		return 1
	case v.Kind == Ident:
		c.Type = strings.ToLower(v.Text)
		s.Specificity += typeWeight
		return 1
	case v.IsDelim("&"):
		test, weight = nest(parent)
	case v.Kind == Hash:
		test, weight = Test{Kind: ID, Name: v.Text}, idWeight
	case v.Kind == Brackets && len(v.Args) > 0:
		test = attributeTest(v.Args)
	case len(values) < 2:
		return 0
	case v.IsDelim(".") && values[1].Kind == Ident:
		test, used = Test{Kind: Class, Name: values[1].Text}, 2
	case v.IsDelim(":") && values[1].IsDelim(":") && len(values) > 2 && values[2].Kind != Delim:
		test, weight, used = Test{Kind: PseudoElement, Name: Unprefixed(values[2].Text)}, typeWeight, 3
	case v.IsDelim(":") && (values[1].Kind == Ident || values[1].Kind == Function):
		test, weight = r.pseudoTest(&values[1], parent)
		used = 2
	default:
		return 0
	}
	c.Tests = r.tests.Append(c.Tests, test)
	s.Specificity += weight
	return used
}

func attributeTest(args []Value) Test {
	test := Test{Kind: Attribute, Name: strings.ToLower(args[0].Text)}
	if len(args) >= 3 {
		test.Operator, test.Value = args[1].Text, args[2].Text
		test.AnyCase = len(args) > 3 && args[3].IsIdent("i")
	}
	return test
}

func (r *selectorReader) pseudoTest(v *Value, parent []Selector) (Test, Specificity) {
	test := Test{Kind: PseudoClass, Name: Unprefixed(v.Text)}
	forgiving := func(values []Value) (list []Selector) {
		for part := range Split(values) {
			if s, ok := r.selector(part, parent); ok {
				list = append(list, s)
			}
		}
		return list
	}
	switch test.Name {
	case "before", "after", "first-line", "first-letter":
		test.Kind = PseudoElement
		return test, typeWeight
	case "is", "not", "has":
		test.Args = forgiving(v.Args)
		return test, highest(test.Args)
	case "where":
		test.Name, test.Args = "is", forgiving(v.Args)
		return test, 0
	case "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type":
		formula := v.Args
		for i := range v.Args {
			if v.Args[i].IsIdent("of") {
				formula, test.Args = v.Args[:i], forgiving(v.Args[i+1:])
			}
		}
		test.Step, test.At = parseNth(formula)
	}
	return test, classWeight + highest(test.Args)
}

// parseNth reads the An+B notation, "odd" and "even". A number that it cannot read counts as 0.
func parseNth(values []Value) (step, at int) {
	formula := strings.ToLower(strings.ReplaceAll(Format(values), " ", ""))
	switch formula {
	case "odd":
		return 2, 1
	case "even":
		return 2, 0
	}
	before, after, found := strings.Cut(formula, "n")
	if !found {
		before, after = "0", formula
	}
	if before == "" || before == "+" || before == "-" {
		before += "1"
	}
	step, _ = strconv.Atoi(before)
	at, _ = strconv.Atoi(after)
	return step, at
}
