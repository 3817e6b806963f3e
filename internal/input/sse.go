package input

import (
	"bufio"
	"bytes"
	"strings"

	"widgetlint/internal/base/span"
)

const dataField = "data:"

// isEventStream reports whether a text starts as server-sent events that carry JSON, after any HTTP headers.
// See https://html.spec.whatwg.org/multipage/server-sent-events.html#parsing-an-event-stream.
func isEventStream(head []byte) bool {
	inHeaders := false
	for line := range bytes.Lines(head) {
		name, value, isField := bytes.Cut(bytes.TrimSpace(line), []byte(":"))
		switch {
		case len(name) == 0 && !isField:
			inHeaders = false
		case inHeaders || bytes.HasPrefix(name, []byte("HTTP/")):
			inHeaders = true
		case string(name) == "data":
			if value = bytes.TrimSpace(value); len(value) > 0 {
				return value[0] == '{' || value[0] == '['
			}
		case len(name) > 0 && string(name) != "event" && string(name) != "id" && string(name) != "retry":
			return false
		}
	}
	return false
}

// readEvents scans the data of each server-sent event. A log often leaves out the blank lines between them.
func (s *scanner) readEvents(in *bufio.Reader, start Chunk) error {
	var lines []*Chunk // of the event so far
	dispatch := func() {
		if len(lines) > 0 {
			s.scanRecord(dataOf(lines))
		}
		lines = lines[:0]
	}
	err := s.readLines(in, start, func(line *Chunk) {
		data, isData := strings.CutPrefix(line.Text, dataField)
		data = strings.TrimPrefix(data, " ")
		if !isData || strings.HasPrefix(data, `{"`) || strings.HasPrefix(data, "[DONE]") {
			dispatch()
		}
		if name, ok := strings.CutPrefix(line.Text, "event:"); ok { // a subgraph's path may follow the name
			s.stream.cumulative = strings.HasPrefix(strings.TrimSpace(name), cumulativeEvent)
		}
		if isData && strings.HasPrefix(data, "[DONE]") {
			s.closeParts(chatPrefix, ended)
		} else if isData {
			lines = append(lines, line)
		}
	})
	dispatch()
	return err
}

// dataOf returns the data that some lines of one event hold.
func dataOf(lines []*Chunk) Place {
	if len(lines) == 1 {
		return Place{Chunk: lines[0], Text: span.PlainAt(lines[0].Text[len(dataField):], len(dataField))}
	}
	// With spaces for the names of the fields, every offset stays as it is.
	var written, data strings.Builder
	for _, line := range lines {
		written.WriteString(line.Text)
		data.WriteString(strings.Repeat(" ", len(dataField)) + line.Text[len(dataField):])
	}
	chunk := &Chunk{Text: written.String(), encoding: lines[0].encoding, start: lines[0].start}
	return Place{Chunk: chunk, Text: span.Plain(data.String()), readOnly: true}
}
