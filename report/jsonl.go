package report

import (
	"errors"
	"io"
	"maps"
	"slices"

	"widgetlint/rules"
)

// statusNone is the status of a row that holds no widget.
const statusNone rules.Status = "none"

// Row is a row of an evaluation.
type Row struct {
	Line  int
	ID    string // as JSON; "" if it has none
	Model string
}

// RowWriter is a Writer that reports on the rows of an evaluation, and not on their widgets.
type RowWriter interface {
	WriteRow(Row, rules.Result) error
}

// jsonlWriter writes a line for each widget or row, and keeps nothing.
type jsonlWriter struct {
	w      io.Writer
	buffer jsonBuffer
}

func newJSONL(w io.Writer, _ Options) Writer { return &jsonlWriter{w: w} }

func (*jsonlWriter) forgetsFindings() {}

func (j *jsonlWriter) Write(r rules.Result) error {
	byRule := make([]map[string]int, len(r.Checked))
	for i := range r.Findings {
		f := &r.Findings[i]
		if byRule[f.Checked] == nil {
			byRule[f.Checked] = map[string]int{}
		}
		byRule[f.Checked][f.Rule]++
	}
	for i, tally := range r.Tallies() {
		c := &r.Checked[i]
		j.buffer.raw("{").checked(r.File, c, c.Status(tally), tally).ruleCounts(byRule[i]).raw("}\n")
	}
	return j.buffer.flush(j.w)
}

// WriteRow writes one line, however many widgets the row has. It has their counts together, and so the worst status.
func (j *jsonlWriter) WriteRow(row Row, r rules.Result) error {
	var tally rules.Tally
	byRule := map[string]int{}
	for i := range r.Findings {
		tally.Add(&r.Findings[i])
		byRule[r.Findings[i].Rule]++
	}
	all := rules.Checked{Model: row.Model}
	if len(r.Checked) > 0 {
		all = r.Checked[0]
	}
	all.Line, all.Failed, all.Skipped = row.Line, len(r.Errors) > 0, nil
	for i := range r.Checked {
		all.Skipped = append(all.Skipped, r.Checked[i].Skipped...)
	}
	status := all.Status(tally)
	if r.Widgets == 0 && !all.Failed {
		status = statusNone
	}
	b := j.buffer.raw("{")
	if row.ID != "" {
		b.out = append(appendDisarmed(append(b.out, `"id":`...), []byte(row.ID)), ',')
	}
	b.checked(r.File, &all, status, tally).number(`,"widgets":`, r.Widgets).ruleCounts(byRule)
	if all.Failed {
		b.text(`,"error":`, errors.Join(r.Errors...).Error())
	}
	return b.raw("}\n").flush(j.w)
}

func (*jsonlWriter) Close(Summary) error { return nil }

func (b *jsonBuffer) ruleCounts(byRule map[string]int) *jsonBuffer {
	b.raw(`,"rules":{`)
	for i, rule := range slices.Sorted(maps.Keys(byRule)) {
		b.comma(i).text("", rule).number(":", byRule[rule])
	}
	return b.raw("}")
}
