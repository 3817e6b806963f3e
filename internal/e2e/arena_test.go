package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"widgetlint"
	"widgetlint/report"
	"widgetlint/spec"
)

// dump writes all that can be reached from a value, but for the host's profile, which no call makes.
func dump(w io.Writer, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() && v.Type() != reflect.TypeFor[*spec.Host]() {
			dump(w, v.Elem())
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			fmt.Fprint(w, field.Name, ": ")
			dump(w, value)
		}
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Uint8 {
			fmt.Fprintf(w, "%s", v.Bytes())
			break
		}
		for i := range v.Len() {
			dump(w, v.Index(i))
		}
	default:
		fmt.Fprint(w, v)
	}
	fmt.Fprintln(w)
}

// kept is what a caller holds on to, and how it read when it was handed over.
type kept struct {
	value any
	read  string
}

func keep(value any) kept {
	var text strings.Builder
	dump(&text, reflect.ValueOf(value))
	return kept{value, text.String()}
}

func (c testCase) results(t *testing.T) []kept {
	l := newLinter(t, c.options)
	all := []kept{keep(l.Lint(c.name, c.content))}
	fixed, left := l.Fix(c.name, c.content, widgetlint.AllFixes)
	all = append(all, keep(fixed), keep(left))
	for result := range l.Preview(c.name, bytes.NewReader(c.content)) {
		all = append(all, keep(result))
	}
	return all
}

func firstDifference(got, want string) string {
	i := 0
	for i < len(got) && i < len(want) && got[i] == want[i] {
		i++
	}
	from := max(i-80, 0)
	return fmt.Sprintf("got %.160q, want %.160q", got[from:], want[from:])
}

func TestResultsOutliveTheirArena(t *testing.T) {
	cases := fixtures(t)
	held := make([][]kept, len(cases))
	for i, c := range cases {
		held[i] = c.results(t)
	}
	// In the opposite order, each input finds other leftovers in its arena.
	for i, c := range slices.Backward(cases) {
		for j, again := range c.results(t) {
			first := held[i][j]
			if now := keep(first.value); now.read != first.read {
				t.Errorf("%s/%s: a result changed after it was returned: %s", c.set, c.name, firstDifference(now.read, first.read))
			}
			if again.read != first.read {
				t.Errorf("%s/%s: a result depends on what was linted before: %s", c.set, c.name, firstDifference(again.read, first.read))
			}
		}
	}
}

func TestReportsOutliveTheirArena(t *testing.T) {
	widgets := slices.DeleteFunc(fixtures(t), func(c testCase) bool { return c.set != "widgets" })
	l := newLinter(t, widgetlint.Options{})
	write := func(c testCase, meanwhile func()) (texts []string) {
		results := slices.Collect(l.Preview(c.name, bytes.NewReader(c.content)))
		meanwhile()
		for _, format := range report.Formats() {
			var out strings.Builder
			w, err := report.New(format, &out, report.Options{Rules: widgetlint.Rules(), Fixing: true})
			if err != nil {
				t.Fatal(err)
			}
			if err := errors.Join(w.Write(results[0]), w.Close(report.Summary{})); err != nil {
				t.Fatal(err)
			}
			texts = append(texts, out.String())
		}
		return texts
	}
	for i, c := range widgets {
		other := widgets[(i+1)%len(widgets)]
		atOnce := write(c, func() {})
		later := write(c, func() { other.results(t) })
		for j, format := range report.Formats() {
			if later[j] != atOnce[j] {
				t.Errorf("%s as %s: %s", c.name, format, firstDifference(later[j], atOnce[j]))
			}
		}
	}
}
