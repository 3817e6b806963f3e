package main

import (
	"errors"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"widgetlint"
	"widgetlint/internal/app/project"
	"widgetlint/internal/input"
	"widgetlint/report"
	"widgetlint/rules"
)

func (f *lintFlags) addField(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.field, "field", "", "each row of JSON Lines holds a model's output under this `key`: a reply or a bare widget")
}

func (f *lintFlags) checkField() error {
	switch {
	case f.field == "":
	case f.stream:
		return errors.New("--field already answers each row as it arrives: leave out --stream")
	case f.options.Partial && f.fixes():
		return errors.New("--field fixes only finished rows: leave out --partial")
	case f.baseline.path != "" || f.baseline.update:
		return errors.New("a baseline is about files, and --field about a model's output: leave out one of them")
	}
	return nil
}

// holdsRows reports whether --field applies to a file. The other JSON in a folder is seldom rows.
func (s *session) holdsRows(f project.File, name string) bool {
	if s.field == "" {
		return false
	}
	format := input.FormatOf(name)
	return format == input.JSONLines || f.Named && (format == input.JSON || format == input.Unknown)
}

// suggestField returns what to add to the message that some files hold no widget.
func (s *session) suggestField(files ...project.File) string {
	mayHoldRows := func(f project.File) bool {
		format := input.FormatOf(s.nameOf(f.Path))
		return format == input.JSONLines || format == input.Unknown && f.Path == project.Stdin
	}
	if s.field != "" || !slices.ContainsFunc(files, mayHoldRows) {
		return ""
	}
	return "; for JSON Lines with a model's output in each row, name its key with --field"
}

// rowOutcomes lints or fixes a file of rows. That none has a widget is a result like any other, and gets only a note.
func (s *session) rowOutcomes(f project.File, name string, in io.Reader) iter.Seq[outcome] {
	return func(yield func(outcome) bool) {
		rows := f.Linter.ReadRows(name, in, s.field)
		if s.fixes() {
			f.Unclaimed = false
			o := s.fixFile(f, name, in, func(name string, content []byte, fixes widgetlint.Fixes) ([]byte, rules.Result) {
				fixed, all := f.Linter.FixRows(name, content, s.field, fixes)
				rows = slices.Values(all)
				return fixed, rules.Result{}
			})
			if o.Result = (rules.Result{File: name, Continued: o.Errors == nil, Errors: o.Errors}); !yield(o) || o.Errors != nil {
				return
			}
		}
		found := 0
		for row := range rows {
			o := outcome{Result: row.Result}
			if row.Line > 0 {
				o.row = &report.Row{Line: row.Line, ID: row.ID, Model: row.Model}
			}
			if found += row.Widgets + len(row.Errors); !yield(o) {
				return
			}
		}
		if found == 0 {
			yield(outcome{Result: rules.Result{File: name, Continued: true}, note: "no row has a widget under " + strconv.Quote(s.field)})
		}
	}
}

func (o *outcome) writeTo(writer report.Writer) error {
	if rows, ok := writer.(report.RowWriter); ok && o.row != nil {
		return rows.WriteRow(*o.row, o.Result)
	}
	return writer.Write(o.Result)
}
