package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"widgetlint/internal/base/span"
	"widgetlint/spec"
)

// scanner finds things in one file.
type scanner struct {
	partial bool
	tools   []spec.Tool
	yield   func(Found) bool
	stopped bool
	inA2UI  bool // the file has had A2UI messages
	byLine  bool // the file is a log, which is read a line at a time
	single  bool // the file is one whole JSON object

	stream stream
	calls  callLog
	pieces pieceFilter

	models  map[string]string // the one last announced, by subagent
	waiting []Found           // for the end of a stream to name their model

	validated, refused *Chunk // the last whose encoding was found right, and wrong
}

// Scan yields what a file holds, in order. The name only tells its format. With partial,
// the file may be cut short. A transcript is read line by line; any other file whole.
// What is streamed in deltas is yielded where it ends. tools are looked for besides the built-in ones.
// r may be a [Row], whose output is then all that is searched.
func Scan(name string, r io.Reader, partial bool, tools ...spec.Tool) iter.Seq[Found] {
	return func(yield func(Found) bool) {
		s := &scanner{partial: partial, tools: tools, yield: yield}
		if isComponentFile(name) {
			yield(Found{Err: errComponent})
			return
		}
		err, how := s.read(FormatOf(name), r), cutOff
		if err != nil {
			how = setAside
		}
		s.closeParts("", how)
		s.readSnapshots()
		if err != nil {
			s.emit(Found{Err: err})
		}
		s.release("")
		s.endPieces()
	}
}

// emit yields a find. In text that is not UTF-8 it yields that cause, once, since
// each parser would take the bad byte for a different mistake.
func (s *scanner) emit(f Found) {
	if p := f.Place(); p != nil && p.Chunk != s.validated {
		chunk := p.Chunk
		if chunk == s.refused {
			return
		}
		if err := chunk.checkEncoding(); err != nil {
			f, s.refused = Found{Err: err}, chunk
		} else {
			s.validated = chunk
		}
	}
	s.deliver(f)
}

func (s *scanner) fail(p Place, offset int, err error) {
	s.emit(Found{Err: p.Chunk.errorAt(p.Text.Span(offset, offset).Start, err)})
}

func (c *Chunk) errorAt(offset int, err error) error {
	return fmt.Errorf("line %d: %w", c.Position(offset).Line, err)
}

func (s *scanner) read(format Format, r io.Reader) error {
	if row, ok := r.(interface{ scan(*scanner) error }); ok { // not *Row, which would link it into the npm module
		return row.scan(s)
	}
	const headSize = 1 << 20 // enough to see two lines of a transcript
	size := sizeOf(r)
	if size > MaxFileSize {
		return ErrFileTooLarge
	}
	bufferSize := 512
	if format == Unknown || format == JSONLines {
		bufferSize = headSize
		if size > 0 {
			bufferSize = int(min(size+1, headSize))
		}
	}
	in := bufio.NewReaderSize(r, bufferSize)
	head, err := in.Peek(in.Size())
	if err != nil && err != io.EOF {
		return err
	}
	in, first := decode(in, head)
	head, _ = in.Peek(in.Size()) // a later read meets the error again
	if bytes.IndexByte(head, 0) >= 0 {
		return errBinary
	}
	if format != Markup && format != CSS && format != Markdown && isEventStream(head) {
		return s.readEvents(in, first)
	}
	if format == Unknown || format == JSONLines {
		switch text := string(head); {
		case isJSONLines(text):
			format = JSONLines
		case format == JSONLines && isPrettyPrinted(text):
			format = JSON
		case format == Unknown && sniff(text, true) == Markup:
			format = Markup
		}
	}
	if format == JSONLines {
		return s.readLines(in, first, func(line *Chunk) {
			s.scanRecord(Place{Chunk: line, Text: span.Plain(line.Text)})
		})
	}
	return s.readWhole(in, size, format, &first)
}

// decode returns a file's text as UTF-8, and an empty chunk at its start. head has been peeked from in.
func decode(in *bufio.Reader, head []byte) (*bufio.Reader, Chunk) {
	encoding, markSize := EncodingOf(head)
	_, _ = in.Discard(markSize) // they were peeked
	if encoding != UTF8 {
		in = bufio.NewReaderSize(encoding.Codec().NewDecoder().Reader(in), in.Size())
	}
	return in, Chunk{encoding: encoding, start: Position{Line: 1, Column: 1, Byte: markSize}}
}

func isPrettyPrinted(head string) bool {
	head = "\n" + strings.TrimLeft(head, space)
	return strings.HasPrefix(head, "\n[") || strings.Contains(head, "\n{\n") || strings.Contains(head, "\n{\r\n")
}

func (s *scanner) readWhole(in io.Reader, size int64, format Format, chunk *Chunk) error {
	limit, tooLarge := int64(MaxFileSize), ErrFileTooLarge
	if format == Markup || format == CSS {
		limit, tooLarge = MaxWidgetSize, errWidgetTooLarge
	}
	text, err := readUpTo(in, size, limit, tooLarge)
	if err != nil {
		return err
	}
	chunk.Text = s.whole(text)
	if format == Unknown {
		format = sniff(chunk.Text, s.partial)
	}
	if at := findConflict(chunk.Text, format); at >= 0 && (format == Markup || format == CSS || s.mayHoldFind(chunk.Text)) {
		return chunk.errorAt(at, errConflict)
	}
	switch p := (Place{Chunk: chunk, Text: span.Plain(chunk.Text)}); format {
	case Markup, CSS:
		if strings.IndexByte(chunk.Text, 0) >= 0 {
			return errBinary
		}
		carrier := File
		if format == CSS {
			carrier = Stylesheet
		}
		s.widget(&Widget{Place: p, Carrier: carrier, Unfinished: s.partial})
	case Markdown:
		s.scanReply(p, s.partial)
	case JSON:
		text := strings.TrimLeft(chunk.Text, space)
		s.single = !s.partial && strings.HasPrefix(text, "{") && !strings.Contains(text, "\n{")
		s.scanJSON(p, s.partial)
	}
	return nil
}

// whole drops a last character that a stream has delivered only in part.
func (s *scanner) whole(text string) string {
	if last := runeStart(text, max(len(text)-1, 0)); s.partial && !utf8.FullRuneInString(text[last:]) {
		return text[:last]
	}
	return text
}

func (s *scanner) readLines(in *bufio.Reader, next Chunk, each func(line *Chunk)) error {
	s.byLine = true
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, MaxFileSize)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) { // with its line end, which positions count
		if i := bytes.IndexByte(data, '\n'); i >= 0 {
			return i + 1, data[:i+1], nil
		} else if atEOF && len(data) > 0 {
			return len(data), data, nil
		}
		return 0, nil, nil
	})
	for !s.stopped && lines.Scan() {
		chunk := next
		chunk.Text = lines.Text()
		next.start.Line++
		if next.start.Byte += chunk.encoding.size(chunk.Text); next.start.Byte > MaxFileSize {
			return ErrFileTooLarge
		}
		if isConflictMarker(chunk.Text, conflictStart) {
			return chunk.errorAt(0, errConflict)
		}
		chunk.Text = s.whole(chunk.Text)
		each(&chunk)
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return ErrFileTooLarge
	}
	return lines.Err()
}

// scanRecord looks through a line of a log, or the data of an event. A dropped connection may cut a stream anywhere.
func (s *scanner) scanRecord(p Place) {
	unfinished := (s.partial || s.stream.started) && !strings.HasSuffix(p.Text.Value, "\n")
	p.Text = p.Text.Slice(0, len(strings.TrimRight(p.Text.Value, "\r\n")))
	s.scanJSON(p, unfinished)
}

func (s *scanner) widget(w *Widget) {
	w.Salvaged = w.Salvaged || w.cutOff && w.Unfinished
	if len(w.Text.Value) > MaxWidgetSize {
		s.fail(w.Place, 0, errWidgetTooLarge)
	} else if at, found := findComponent(w.Text.Value); found && w.Carrier != Stylesheet {
		s.refuseComponent(w, at)
	} else {
		s.emit(Found{Widget: w})
	}
}
