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
	list     jsonList
	failures []failure
}

type failure struct {
	File    string `json:"file"`
	Message string `json:"message"`
}

func newJSON(w io.Writer, _ Options) Writer {
	return &jsonWriter{jsonList{w: w, head: fmt.Sprintf(`{"version":%d,"findings":[`, jsonVersion)}, []failure{}}
}

// Write prints the findings at once, a line each, so the counts come last.
func (j *jsonWriter) Write(r rules.Result) error {
	for _, err := range r.Errors {
		j.failures = append(j.failures, failure{r.File, err.Error()})
	}
	for i := range r.Findings {
		if err := addToList(&j.list, &r.Findings[i]); err != nil {
			return err
		}
	}
	return nil
}

func (j *jsonWriter) Close(s Summary) error {
	return writeJSON(j.list.w, j.list.end()+`,"errors":`, j.failures, fmt.Sprintf(`,"files":%d,"widgets":%d}`+"\n", s.Files, s.Widgets))
}

// jsonList writes an array as its items come, a line each.
type jsonList struct {
	w       io.Writer
	head    string // all that comes before the first item
	started bool
}

func addToList[T any](l *jsonList, item T) error {
	before := ",\n"
	if !l.started {
		before, l.started = l.head+"\n", true
	}
	return writeJSON(l.w, before, item, "")
}

// end returns what is still to be written to close the array.
func (l *jsonList) end() string {
	if l.started {
		return "\n]"
	}
	return l.head + "]"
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

// writeJSON writes a value on one line between two texts.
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

// appendDisarmed appends encoded JSON, and escapes the control characters that JSON lets stand but a terminal would obey.
func appendDisarmed(out, encoded []byte) []byte {
	for {
		i := bytes.IndexFunc(encoded, steers)
		if i < 0 {
			return append(out, encoded...)
		}
		r, size := utf8.DecodeRune(encoded[i:])
		out, encoded = fmt.Appendf(append(out, encoded[:i]...), `\u%04x`, r), encoded[i+size:]
	}
}
