package rules

import (
	"cmp"
	"fmt"
	"path"
	"strings"
)

// Explain returns all that there is to say about the rule, as Markdown without a heading.
func (r *Rule) Explain() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s. %s\n\n", r.Summary, r.Reason)
	if r.Allows != "" {
		fmt.Fprintf(&b, "Left alone: %s\n\n", r.Allows)
	}
	fmt.Fprintf(&b, "Default: %s. Impact: %s. Fix: %s.", r.Severity, r.Impact, cmp.Or(r.Fix, "none"))
	if r.NeedsBrowser {
		b.WriteString(" Runs only with `--browser`.")
	}
	if r.Streams {
		b.WriteString(" Also runs on unfinished input.")
	}
	b.WriteString("\n\n")
	for _, option := range r.Takes {
		fmt.Fprintf(&b, "Option `%s`: %s.\n\n", option.Key, option.Meaning)
	}
	on, language := "", cmp.Or(strings.TrimPrefix(path.Ext(r.Example.File), "."), "html")
	if r.Example.Host != "" {
		on = ", with `--host " + r.Example.Host + "`"
	}
	fence := "```"
	for strings.Contains(r.Example.Bad, fence) || strings.Contains(r.Example.Good, fence) {
		fence += "`"
	}
	for _, example := range [][2]string{{"Bad" + on, r.Example.Bad}, {"Good", r.Example.Good}} {
		if example[1] != "" { // a custom rule may lack either
			fmt.Fprintf(&b, "%s:\n\n%s%s\n%s\n%[2]s\n\n", example[0], fence, language, example[1])
		}
	}
	return strings.TrimSuffix(b.String(), "\n")
}
