package widgetlint

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/host"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
	"widgetlint/rules/custom"
	"widgetlint/spec"
)

// withCustom returns the known rules, and after them those of the host's profile and of the options.
func withCustom(known engine.Set, profile *style.Host, o Options) (engine.Set, error) {
	known = slices.Clip(known)
	for _, c := range slices.Concat(profile.Custom, o.Custom) {
		exampleHost, err := hostOfExamples(c, o.FS, profile)
		if err != nil {
			return nil, err
		}
		rule, err := custom.Compile(c, exampleHost.Host)
		if err != nil {
			return nil, err
		}
		if slices.Contains(known.IDs(), c.ID) {
			return nil, custom.Mistake(c, "id", errors.New("another rule has it"))
		}
		if err := checkExamples(c, rule, exampleHost); err != nil {
			return nil, err
		}
		known = append(known, rule)
	}
	return known, nil
}

func hostOfExamples(c spec.Custom, fsys fs.FS, linters *style.Host) (*style.Host, error) {
	if c.ExampleHost == "" {
		return linters, nil
	}
	return host.Open(fsys, c.ExampleHost)
}

// checkExamples makes sure that a rule reports its bad example, and not its good one.
func checkExamples(c spec.Custom, rule *engine.Rule, profile *style.Host) error {
	l := Linter{engine: engine.Engine{Rules: []engine.Enabled{{Rule: rule, Level: rules.Error}}, Env: profile.Env(), Memos: &engine.Memos{}}}
	for _, example := range []struct{ key, code string }{{"bad", c.Bad}, {"good", c.Good}} {
		if example.code == "" {
			continue
		}
		result := l.Lint("example.html", []byte(example.code))
		err := cmp.Or(result.Errors...)
		switch found := result.Findings; {
		case err != nil:
		case example.key == "bad" && len(found) == 0:
			err = fmt.Errorf("the rule finds nothing in this example, with the host %s", profile.Name)
		case example.key == "good" && len(found) > 0:
			err = fmt.Errorf("the rule reports this example at %d:%d: %s", found[0].Line, found[0].Column, found[0].Message)
		}
		if err != nil {
			return custom.Mistake(c, example.key, err)
		}
	}
	return nil
}
