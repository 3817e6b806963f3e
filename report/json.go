package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"

	"widgetlint/rules"
)

// jsonVersion changes only if a field goes or changes its meaning.
const jsonVersion = 1

type jsonWriter struct {
	w        io.Writer
	written  int
	failures []failure
}

type failure struct {
	File    string `json:"file"`
	Message string `json:"message"`
}

func newJSON(w io.Writer, _ Options) Writer { return &jsonWriter{w: w, failures: []failure{}} }

// Write prints the findings at once, a line each, so the counts come last.
func (j *jsonWriter) Write(r rules.Result) error {
	for _, err := range r.Errors {
		j.failures = append(j.failures, failure{r.File, err.Error()})
	}
	for i := range r.Findings {
		before := ",\n"
		if j.written++; j.written == 1 {
			before = jsonHead() + "\n"
		}
		if err := writeJSON(j.w, before, &r.Findings[i], ""); err != nil {
			return err
		}
	}
	return nil
}

func jsonHead() string { return fmt.Sprintf(`{"version":%d,"findings":[`, jsonVersion) }

func (j *jsonWriter) Close(s Summary) error {
	before := "\n"
	if j.written == 0 {
		before = jsonHead()
	}
	return writeJSON(j.w, before+`],"errors":`, j.failures, fmt.Sprintf(`,"files":%d,"widgets":%d}`+"\n", s.Files, s.Widgets))
}

// NewLines returns a writer of one JSON object for each finding, each on its own line.
func NewLines(w io.Writer) Writer { return linesWriter{w} }

type linesWriter struct{ w io.Writer }

func (l linesWriter) Write(r rules.Result) error {
	for i := range r.Findings {
		if err := writeJSON(l.w, "", &r.Findings[i], "\n"); err != nil {
			return err
		}
	}
	return nil
}

func (linesWriter) Close(Summary) error { return nil }

// writeJSON writes a value on one line between two texts. It also
// escapes the control characters that JSON lets stand but a terminal would obey.
func writeJSON[T any](w io.Writer, before string, value T, after string) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	out := []byte(before)
	for rest := bytes.TrimSuffix(encoded.Bytes(), []byte("\n")); len(rest) > 0; {
		i := bytes.IndexFunc(rest, steers)
		if i < 0 {
			out = append(out, rest...)
			break
		}
		r, size := utf8.DecodeRune(rest[i:])
		out, rest = fmt.Appendf(append(out, rest[:i]...), `\u%04x`, r), rest[i+size:]
	}
	_, err := w.Write(append(out, after...))
	return err
}
