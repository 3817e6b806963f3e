package widgetlint

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"slices"

	"widgetlint/internal/base/parallel"
	"widgetlint/internal/input"
)

// Row is what linting one row of an evaluation gave.
type Row struct {
	Result
	Line  int    // 0 if it is no row, and only has errors about the whole file
	ID    string // the JSON under the row's key "id"; "" if it has none
	Model string // "" unless the row names it
}

// ReadRows lints JSON Lines in which each row holds a model's output under a field: a key, or a path such as "choices.0.text".
// The output is a reply, a bare widget, or messages; an html or svg fence in it is a widget.
// It yields every row in order, with or without a widget. It lints several at once, and holds only those in memory.
func (l *Linter) ReadRows(name string, r io.Reader, field string) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		var failure error // is written before the last job ends, and read after it
		rows := func(yield func(*input.Row) bool) {
			for row, err := range input.Rows(r, field) {
				if failure = err; err != nil || !yield(row) {
					return
				}
			}
		}
		continued := false
		for row := range parallel.InOrder(rows, func(in *input.Row) iter.Seq[Row] {
			row := Row{Result: Result{File: name}, Line: in.Line, ID: in.ID, Model: in.Model}
			for part := range l.Read(name, in) {
				row.Append(part)
			}
			return slices.Values([]Row{row})
		}) {
			if row.Continued, continued = continued, true; !yield(row) {
				return
			}
		}
		if failure != nil {
			yield(Row{Result: Result{File: name, Continued: continued, Errors: []error{failure}}})
		}
	}
}

// FixRows is [Linter.Fix] for what [Linter.ReadRows] takes. It changes nothing outside the field.
func (l *Linter) FixRows(name string, content []byte, field string, fixes Fixes) (fixed []byte, rows []Row) {
	last, fixer, ended := *l, l.fixer(fixes), map[int]int{}
	last.done = newWork()
	defer func() {
		if failure := recover(); failure != nil { // a bug must not stop the other files
			fixed, rows = content, []Row{{Result: Result{File: name, Errors: []error{fmt.Errorf("not fixed: internal error: %v", failure)}}}}
		}
	}()
	fixed = inPasses(content, func(content []byte) (all fileEdits) {
		for row, err := range input.Rows(bytes.NewReader(content), field) {
			if err != nil {
				break
			}
			pass := last.fixAll(name, row, fixer)
			all.edits, all.unsettled = append(all.edits, pass.edits...), all.unsettled || pass.unsettled
			ended[row.Line] += pass.ended
		}
		return all
	})
	for row := range last.ReadRows(name, bytes.NewReader(fixed), field) {
		row.Fixed = ended[row.Line]
		rows = append(rows, row)
	}
	return fixed, rows
}
