// Package custom turns a team's own rules, which a config or a profile describes, into rules like any other.
package custom

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"widgetlint/internal/base/nearest"
	"widgetlint/internal/engine"
	"widgetlint/internal/model"
	"widgetlint/rules"
	"widgetlint/spec"
)

// rule is a custom rule that is ready to run.
type rule struct {
	message, hint string
	selecting     string // the selector as it is written
	selectors     []*selector
	parts         bool // one of them names parts of a diagram
	tests         []test
}

// test is one of the things that a rule asks of its matches.
type test interface {
	check(*judge)
	// demand words what the test asks of the matches of a selector, as a sentence of Markdown.
	demand(selector string) string
}

// Compile checks a rule's description. An error names the key at fault, and its line if a file gave it.
func Compile(c spec.Custom, host *spec.Host) (*engine.Rule, error) {
	if err := checkNames(c); err != nil {
		return nil, err
	}
	r := &rule{message: strings.TrimSuffix(oneLine(c.Message), "."), hint: oneLine(cmp.Or(c.Hint, c.Advice))}
	r.selecting = cmp.Or(oneLine(c.Select), "*")
	var err error
	if r.selectors, err = parseSelectors(cmp.Or(c.Select, "*")); err != nil {
		return nil, Mistake(c, "select", err)
	}
	r.parts = slices.ContainsFunc(r.selectors, func(s *selector) bool { return s.parts })
	if r.tests, err = parseTests(c, host); err != nil {
		return nil, err
	}
	var demands []string
	for _, t := range r.tests {
		demands = append(demands, t.demand(r.selecting))
	}
	demand := strings.Join(demands, " ")
	return &engine.Rule{
		Rule: rules.Rule{
			ID: c.ID, Concern: rules.Custom, Summary: r.message, Reason: strings.TrimSpace(demand + " " + oneLine(c.Advice)),
			Severity: cmp.Or(rules.Severity(c.Severity), rules.Error), Impact: cmp.Or(rules.Impact(c.Impact), rules.Guideline),
			Example: rules.Example{Bad: strings.TrimSpace(c.Bad), Good: strings.TrimSpace(c.Good)},
		},
		Needs:  model.Code,
		Advice: engine.Say(cmp.Or(oneLine(c.Advice), r.message+". "+demand)),
		Check:  r.check,
	}, nil
}

// Mistake returns the error for one of a rule's keys.
func Mistake(c spec.Custom, key string, err error) error {
	return c.Place.Key(key).Wrap(about(c, key, err))
}

func about(c spec.Custom, key string, err error) error {
	return fmt.Errorf("custom rule %q: %s: %w", c.ID, key, err)
}

func checkNames(c spec.Custom) error {
	isOdd := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./", r)
	}
	switch {
	case c.ID == "":
		return c.Place.Wrap(errors.New("a custom rule has no id"))
	case strings.ContainsFunc(c.ID, isOdd) || !unicode.IsLetter(rune(c.ID[0])):
		return Mistake(c, "id", errors.New("start with a letter, and use only letters, digits and - _ . /"))
	case oneLine(c.Message) == "":
		return Mistake(c, "message", errors.New("it is missing; say what is wrong"))
	case c.Impact != "" && !slices.Contains(rules.Impacts(), c.Impact):
		return Mistake(c, "impact", nearest.Unknown("impact", c.Impact, rules.Impacts()))
	}
	if err := rules.Severity(c.Severity).Check(); err != nil {
		return Mistake(c, "severity", err)
	}
	return nil
}

func parseTests(c spec.Custom, host *spec.Host) (tests []test, err error) {
	if c.Property != "" || c.Allow != nil || c.Deny != nil {
		t, err := parsePropertyTest(c, host)
		if err != nil {
			return nil, err
		}
		tests = append(tests, t)
	}
	if c.Text != "" {
		pattern, err := parsePattern(c.Text)
		if err != nil {
			return nil, Mistake(c, "text", err)
		}
		tests = append(tests, textTest{pattern, c.Text})
	}
	if c.Max != nil {
		if *c.Max < 0 {
			return nil, Mistake(c, "max", fmt.Errorf("%d is below 0", *c.Max))
		}
		tests = append(tests, countTest(*c.Max))
	}
	switch {
	case tests != nil:
		return tests, nil
	case c.Select == "":
		return nil, Mistake(c, "select", errors.New("it is missing, and there is no property, text or max: every element would be a finding"))
	}
	return []test{absenceTest{}}, nil
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// code sets text as code in Markdown.
func code(text string) string {
	if strings.Contains(text, "`") {
		return "`` " + text + " ``"
	}
	return "`" + text + "`"
}

// on words which elements a demand is about.
func on(selector string) string {
	if selector == "*" {
		return ""
	}
	return " on " + code(selector)
}
