package report

import (
	"strings"
	"testing"

	"widgetlint/rules"
)

func TestSkippedChecksReachPeopleAndNotTheModel(t *testing.T) {
	result := rules.Result{File: "a.html", Widgets: 1, Checked: []rules.Checked{{
		Line: 1, Skipped: []rules.Skip{{Rules: []string{"undefined-name", "missing-element"}, Reason: "it is a template\x1b"}},
	}}}
	write := func(open func(string, *strings.Builder) (Writer, error), format string) string {
		var out strings.Builder
		var summary Summary
		summary.Add(result)
		if w, err := open(format, &out); err != nil || w.Write(result) != nil || w.Close(summary) != nil {
			t.Fatalf("%s: %v", format, err)
		}
		if strings.Contains(out.String(), "\x1b") {
			t.Errorf("%s has an escape character", format)
		}
		return out.String()
	}
	findings := func(format string, out *strings.Builder) (Writer, error) { return New(format, out, Options{}) }
	statistics := func(format string, out *strings.Builder) (Writer, error) {
		return NewStatistics(format, out, Options{})
	}
	for want, got := range map[string]string{
		"Some checks were skipped in 1 widget":                                   write(findings, "text"),
		`"skipped":[{"rules":["undefined-name","missing-element"],"reason":"it `: write(findings, "json"),
		`"reason":"it is a template`:                                             write(findings, "html"),
		"1 with skipped checks":                                                  write(statistics, "text"),
		`"skipped":1`:                                                            write(statistics, "json"),
	} {
		if !strings.Contains(got, want) {
			t.Errorf("want %s in:\n%.2000s", want, got)
		}
	}
	if got := write(findings, "agent"); strings.Contains(got, "template") {
		t.Errorf("the model is told: %s", got)
	}
}
