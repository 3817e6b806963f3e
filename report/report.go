// Package report writes findings in each output format, a file per format.
package report

import (
	"io"
	"path/filepath"
	"slices"
	"strconv"

	"widgetlint/internal/base/nearest"
	"widgetlint/rules"
)

// Writer takes results as they come, and ends the report on Close.
type Writer interface {
	Write(rules.Result) error
	Close(Summary) error
}

// Forgetful is a Writer that refers to no finding once Write has returned, so that the caller may reuse their memory.
type Forgetful interface {
	Writer
	forgetsFindings()
}

// Options are what some formats need besides the results.
type Options struct {
	Color   bool          // the output is a terminal that wants colour
	Fixing  bool          // fixes were applied or shown, so that the reader wants to know why one was not
	Rules   []*rules.Rule // every rule, for formats that describe them
	Version string
	// InRepo, if set, turns a file's path into one from the root of its repository.
	InRepo func(path string) string
}

func (o Options) inRepo(path string) string {
	if o.InRepo != nil {
		path = o.InRepo(path)
	}
	return filepath.ToSlash(path)
}

type format struct {
	name string
	open func(io.Writer, Options) Writer
}

var formats = []format{
	{"text", newText},
	{"json", newJSON},
	{"jsonl", newJSONL},
	{"agent", newAgent},
	{"sarif", newSARIF},
	{"github", newGitHub},
	{"html", newHTML},
	{"a2ui", newA2UI},
}

// Formats returns the names of the formats.
func Formats() (names []string) {
	for _, f := range formats {
		names = append(names, f.name)
	}
	return names
}

// New returns the writer of a format.
func New(name string, w io.Writer, options Options) (Writer, error) {
	i := slices.Index(Formats(), name)
	if i < 0 {
		return nil, nearest.Unknown("format", name, Formats())
	}
	return formats[i].open(w, options), nil
}

// Summary counts what a run has found.
type Summary struct {
	Files, Widgets   int
	Errors, Warnings int
	Broken           int // the errors whose impact is broken
	Safe, Unsafe     int // findings that have such a fix
	Fixed            int
	Baselined        int  // findings that were left out, since a baseline holds them
	Stale            int  // findings that a baseline holds and their files no longer have
	Quiet            bool // warnings were left out
	Previewed        bool // the fixes were shown and not written
	Spared           int  // files that were not fixed, since nothing shows that they are widgets
	Failures         int  // files, or parts of them, that could not be linted
	Skipped          int  // widgets in which some check was skipped

	firstSkip string // where, and why
}

// Add counts a result.
func (s *Summary) Add(r rules.Result) {
	if !r.Continued {
		s.Files++
	}
	s.Widgets, s.Fixed, s.Failures = s.Widgets+r.Widgets, s.Fixed+r.Fixed, s.Failures+len(r.Errors)
	s.Baselined, s.Stale = s.Baselined+r.Baselined, s.Stale+r.Stale
	for i := range r.Checked {
		if skips := r.Checked[i].Skipped; skips != nil {
			if s.Skipped++; s.Skipped == 1 {
				s.firstSkip = r.File + ": " + skips[0].Reason
			}
		}
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		if f.Severity == rules.Error {
			s.Errors++
			if f.Impact == rules.Broken {
				s.Broken++
			}
		} else {
			s.Warnings++
		}
		if f.Fix != nil && f.Fix.Safe {
			s.Safe++
		} else if f.Fix != nil {
			s.Unsafe++
		}
	}
}

// counts words the findings, such as "3 errors (1 broken) and 0 warnings".
func (s Summary) counts() string {
	errors := count(s.Errors, "error")
	if s.Errors > 0 {
		errors += " (" + strconv.Itoa(s.Broken) + " broken)"
	}
	if s.Quiet {
		return errors
	}
	return errors + " and " + count(s.Warnings, "warning")
}
