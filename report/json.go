package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"

	"widgetlint/rules"
)

// jsonVersion changes only if a field goes or changes its meaning.
const jsonVersion = 1

type jsonWriter struct {
	w                 io.Writer
	findings, checked jsonList
	failures          []failure
}

type failure struct {
	File    string `json:"file"`
	Message string `json:"message"`
}

func appendFailures(failures []failure, r rules.Result) []failure {
	for _, err := range r.Errors {
		failures = append(failures, failure{r.File, err.Error()})
	}
	return failures
}

func newJSON(w io.Writer, _ Options) Writer {
	j := &jsonWriter{w: w, failures: []failure{}}
	j.findings.number(`{"version":`, jsonVersion).raw(`,"findings":[`)
	j.checked.raw(`,"checked":[`)
	return j
}

func (*jsonWriter) forgetsFindings() {}

// Write prints the findings at once, a line each, so the widgets and the counts come last.
func (j *jsonWriter) Write(r rules.Result) error {
	j.failures = appendFailures(j.failures, r)
	for i, tally := range r.Tallies() {
		c := &r.Checked[i]
		j.checked.next().raw("{").checked(r.File, c, c.Status(tally), tally).raw("}")
	}
	const usualSize = 400 // of a finding
	j.findings.out = slices.Grow(j.findings.out, min(usualSize*len(r.Findings), fullBuffer))
	for i := range r.Findings {
		if err := j.findings.next().finding(&r.Findings[i]).flushIfFull(j.w); err != nil {
			return err
		}
	}
	return j.findings.flushItems(j.w)
}

func (j *jsonWriter) Close(s Summary) error {
	if err := j.findings.end().flush(j.w); err != nil {
		return err
	}
	if err := j.checked.end().flush(j.w); err != nil {
		return err
	}
	counts := fmt.Sprintf(`,"files":%d,"widgets":%d`, s.Files, s.Widgets)
	if s.Baselined > 0 {
		counts += `,"baselined":` + strconv.Itoa(s.Baselined)
	}
	return writeJSON(j.w, `,"errors":`, j.failures, counts+"}\n")
}

// checked appends the members that describe a widget.
func (b *jsonBuffer) checked(file string, c *rules.Checked, status rules.Status, tally rules.Tally) *jsonBuffer {
	b.text(`"file":`, file).number(`,"line":`, c.Line)
	b.optional(`,"title":`, c.Title).optional(`,"model":`, c.Model).optional(`,"callId":`, c.CallID)
	b.text(`,"status":`, string(status))
	return b.number(`,"errors":`, tally.Errors).number(`,"warnings":`, tally.Warnings).skipped(c.Skipped)
}

func (b *jsonBuffer) skipped(skips []rules.Skip) *jsonBuffer {
	if len(skips) == 0 {
		return b
	}
	b.raw(`,"skipped":[`)
	for i, skip := range skips {
		b.comma(i).raw(`{"rules":[`)
		for j, rule := range skip.Rules {
			b.comma(j).text("", rule)
		}
		b.text(`],"reason":`, skip.Reason).raw("}")
	}
	return b.raw("]")
}

// finding appends what encoding/json makes of a finding.
func (b *jsonBuffer) finding(f *rules.Finding) *jsonBuffer {
	b.text(`{"rule":`, f.Rule).text(`,"severity":`, string(f.Severity))
	b.text(`,"impact":`, string(f.Impact)).text(`,"message":`, f.Message)
	b.text(`,"hint":`, f.Hint).text(`,"file":`, f.File)
	b.number(`,"line":`, f.Line).number(`,"column":`, f.Column)
	b.number(`,"endLine":`, f.EndLine).number(`,"endColumn":`, f.EndColumn)
	if len(f.Related) > 0 {
		b.raw(`,"related":[`)
		for i, r := range f.Related {
			b.comma(i).text(`{"message":`, r.Message).number(`,"line":`, r.Line).number(`,"column":`, r.Column).raw("}")
		}
		b.raw("]")
	}
	if f.Fix != nil {
		b.raw(`,"fix":{"safe":`).raw(strconv.FormatBool(f.Fix.Safe)).raw(`,"edits":[`)
		for i, e := range f.Fix.Edits {
			b.comma(i).number(`{"start":`, e.Start).number(`,"end":`, e.End).text(`,"text":`, e.Text).raw("}")
		}
		b.raw("]}")
	}
	return b.optional(`,"withheld":`, f.Withheld).optional(`,"widget":`, f.Widget).optional(`,"surfaceId":`, f.SurfaceID).optional(`,"path":`, f.Path).raw("}")
}

// NewLines returns a writer of one JSON object for each finding, each on its own line.
func NewLines(w io.Writer) Writer { return &linesWriter{w: w} }

type linesWriter struct {
	w      io.Writer
	buffer jsonBuffer
}

func (*linesWriter) forgetsFindings() {}

func (l *linesWriter) Write(r rules.Result) error {
	for i := range r.Findings {
		if err := l.buffer.finding(&r.Findings[i]).raw("\n").flush(l.w); err != nil {
			return err
		}
	}
	return nil
}

func (*linesWriter) Close(Summary) error { return nil }

// writeJSON writes a value on one line between two texts. It is for what a report has few of.
func writeJSON[T any](w io.Writer, before string, value T, after string) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := w.Write(append(appendDisarmed([]byte(before), bytes.TrimSuffix(encoded.Bytes(), []byte("\n"))), after...))
	return err
}
