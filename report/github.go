package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"widgetlint/rules"
)

// githubWriter writes the workflow commands that GitHub Actions shows as annotations.
type githubWriter struct {
	w                 io.Writer
	inRepo            func(string) string
	message, property *strings.Replacer
}

func newGitHub(w io.Writer, options Options) Writer {
	escapes := []string{"%", "%25", "\r", "%0D", "\n", "%0A"}
	return githubWriter{w, options.inRepo, strings.NewReplacer(escapes...), strings.NewReplacer(append(escapes, ":", "%3A", ",", "%2C")...)}
}

func (g githubWriter) Write(r rules.Result) error {
	var b strings.Builder
	file := g.property.Replace(PrintableLines(g.inRepo(r.File)))
	for _, err := range r.Errors {
		fmt.Fprintf(&b, "::error file=%s,title=widgetlint::%s\n", file, g.message.Replace(Printable(err.Error())))
	}
	// GitHub shows only the first few annotations.
	brokenFirst := func(a, b rules.Finding) int { return byImpact(a.Impact, b.Impact) }
	for _, f := range slices.SortedStableFunc(slices.Values(r.Findings), brokenFirst) {
		fmt.Fprintf(&b, "::%s file=%s,line=%d,endLine=%d", f.Severity, file, f.Line, f.EndLine)
		if f.Line == f.EndLine { // GitHub rejects columns on a range of lines
			fmt.Fprintf(&b, ",col=%d,endColumn=%d", f.Column, f.EndColumn)
		}
		fmt.Fprintf(&b, ",title=%s::%s\n", g.property.Replace(f.Rule), g.message.Replace(Printable(f.Message)+"\n"+Printable(f.Hint)))
	}
	_, err := io.WriteString(g.w, b.String())
	return err
}

func (githubWriter) Close(Summary) error { return nil }
