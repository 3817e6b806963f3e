package input

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"widgetlint/internal/base/nearest"
	"widgetlint/internal/base/span"
	"widgetlint/internal/input/jsontree"
)

var errNotRows = errors.New("it is not JSON Lines, with an object on each line; jq -c '.[]' makes that of an array")

// Row is a line of JSON Lines that holds a model's output under a key. It is an input of its own, for [Scan].
type Row struct {
	io.Reader        // of the line
	Line      int    // its number in the file
	ID        string // as JSON; "" if it has none
	Model     string

	chunk  *Chunk
	output *jsontree.Value // nil if the key is missing
	err    error
}

// Rows yields each line that is not blank, as soon as it has arrived. field is a key, or a path such as "choices.0.text".
// An error about the whole file comes last. It is one if no row has the field, since that is surely a typo.
func Rows(r io.Reader, field string) iter.Seq2[*Row, error] {
	return func(yield func(*Row, error) bool) {
		const longestMark = 3
		in := bufio.NewReaderSize(r, copySize)
		head, _ := in.Peek(longestMark) // a later read meets the error again
		in, first := decode(in, head)

		var s scanner
		var refusal, missing error
		rows, hasField := 0, false
		err := s.readLines(in, first, func(line *Chunk) {
			text := strings.Trim(line.Text, space)
			switch {
			case text == "":
			case rows == 0 && strings.Contains(text, "\x00"):
				refusal, s.stopped = errBinary, true
			case rows == 0 && (text == "{" || text[0] == '['):
				refusal, s.stopped = errNotRows, true
			default:
				row, object := parseRow(line, field)
				if hasField = hasField || row.output != nil; !hasField && missing == nil && len(object.Keys()) > 0 {
					missing = fmt.Errorf("no row has the field: %w", nearest.Unknown("key", field, object.Keys()))
				}
				rows, s.stopped = rows+1, !yield(row, nil)
			}
		})
		switch {
		case refusal != nil:
			yield(nil, refusal)
		case s.stopped:
		case err != nil:
			yield(nil, err)
		case !hasField && missing != nil:
			yield(nil, missing)
		}
	}
}

func parseRow(line *Chunk, field string) (row *Row, object *jsontree.Value) {
	row = &Row{Reader: strings.NewReader(line.Text), Line: line.start.Line, chunk: line}
	text := strings.TrimRight(line.Text, space)
	parser := jsontree.NewParser(text, 0)
	object, broken := parser.Next()
	if broken != nil {
		parser = jsontree.NewParser(withoutNonFinite(text), 0)
		object, broken = parser.Next()
	}
	if id := object.Get("id"); id != nil && !id.Open && id.Raw == id.Of(text) {
		row.ID = strings.ToValidUTF8(id.Raw, "\uFFFD")
	}
	switch {
	case broken != nil:
		row.err = line.errorAt(0, fmt.Errorf("the row is not valid JSON: %w", broken))
	case parser.More() || object.Kind != jsontree.Object && object.Kind != jsontree.Null:
		row.err = line.errorAt(0, errors.New("the row is not one JSON object"))
	default:
		row.Model, row.output = modelOf(object), valueAt(object, field)
		return row, object
	}
	return row, nil
}

// withoutNonFinite puts a zero of the same length for each NaN and Infinity, which Python writes though JSON has none.
func withoutNonFinite(text string) string {
	patched, inString := []byte(text), false
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '"':
			inString = !inString
		case inString:
		case strings.HasPrefix(text[i:], "NaN"):
			copy(patched[i:], "0  ")
		case strings.HasPrefix(text[i:], "Infinity"):
			copy(patched[i:], "0       ")
		}
	}
	return string(patched)
}

// valueAt returns the value of a key, or else the one that a path of keys and indexes leads to. A null on the way is the value.
func valueAt(v *jsontree.Value, field string) *jsontree.Value {
	if found := v.Get(field); found != nil {
		return found
	}
	for key := range strings.SplitSeq(field, ".") {
		if i, err := strconv.Atoi(key); err == nil && 0 <= i && i < len(items(v)) {
			v = v.Items[i]
		} else if !v.Is(jsontree.Null) {
			v = v.Get(key)
		}
	}
	return v
}

// scan looks for widgets in the carriers that hosts know. An output that has none of those may be a widget itself, or fence one.
func (r *Row) scan(s *scanner) error {
	if r.err != nil || r.output == nil {
		return r.err
	}
	p, yield, carried := Place{Chunk: r.chunk, Text: span.Plain(r.chunk.Text), Model: r.Model}, s.yield, false
	s.single = true
	s.yield = func(f Found) bool {
		carried = true
		return yield(f)
	}
	if r.output.Kind == jsontree.String {
		if text := p.inside(r.output); s.mayHoldFind(r.output.Raw) {
			s.scanAnswer(answerOf(text))
		}
	} else {
		s.walk(p, r.output, walkState{})
	}
	if s.yieldHeld(); !carried {
		s.walkTexts(p, r.output)
	}
	return nil
}

// scanAnswer looks for carriers in the text of an output, which may be a call written out as JSON.
func (s *scanner) scanAnswer(p Place) {
	if startsJSON(strings.TrimLeft(p.Text.Value, space)) && !hasBareFence(p.Text.Value) {
		s.scanValues(p, walkState{})
	} else if !isBare(p.Text.Value) {
		s.scanReply(p, false)
	}
}

// walkTexts reads the model's own text in an output, which may be a list of messages or of their parts.
func (s *scanner) walkTexts(p Place, v *jsontree.Value) {
	switch {
	case v.Kind == jsontree.String:
		s.scanOutput(answerOf(p.inside(v)))
	case speakerOf(v) == unknownSpeaker:
		p.Model = cmp.Or(modelOf(v), p.Model)
		for _, item := range v.Items {
			s.walkTexts(p, item)
		}
		for _, m := range v.Members {
			if m.Value.IsContainer() && !slices.Contains(argumentKeys, m.Key) && !isReasoning(m.Key) || slices.Contains(textKeys, m.Key) {
				s.walkTexts(p, m.Value)
			}
		}
	}
}

var (
	textKeys     = []string{"content", "text", "output_text", "value"}
	argumentKeys = []string{"input", "arguments", "args"} // of a tool that shows no widget
)
