package input

import (
	"errors"
	"slices"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/input/jsontree"
)

var errUnknownStream = errors.New("a widget comes in the pieces of a stream whose format is not known, so it was not checked; " +
	"give the whole reply or call")

// pieceFilter stands between the scanner and its caller, and keeps a stream of an unknown
// format from being judged piece by piece. A find waits until what follows shows that it is no piece.
type pieceFilter struct {
	held  []Found
	grown *Widget // the latest that took the place of its own start

	// cut is the string that a held find breaks off in. The later strings under its key may continue it.
	cut     *jsontree.Value
	key     string
	reached bool
	last    string // the latest piece
	joined  strings.Builder
	count   int // of the pieces
	judged  int // bytes of joined, at the last verdict

	tails      map[string]string // by key, the end of the strings so far
	records    int               // so far
	recordSize int               // of the last
	runStart   int               // the first of the records that are of nearly that size

	inPieces bool // the file is such a stream
	hasWhole bool // it has a find that is no piece, since the last that was
}

// mostHeld bounds the finds that are held back, so that memory stays flat.
const mostHeld = 64

// pass yields a find, or holds it back.
func (s *scanner) pass(f Found) {
	t, p := &s.pieces, f.Place()
	loose := p != nil && p.Chunk.origin == nil && !s.stream.started && !s.single
	cut := loose && breaksOff(f)
	if len(t.held) >= mostHeld {
		s.settlePieces()
	}
	switch {
	case cut && t.inPieces:
		t.hasWhole = false
		return
	case t.cut != nil:
	case loose && len(t.held) > 0 && grows(t.held[len(t.held)-1], f):
		t.held, t.grown, f.Widget.readOnly = t.held[:0], f.Widget, true // a fix would hide that the others are its start
	case !loose || cut || len(t.held) > 0 && t.held[0].Place().CallID != p.CallID:
		s.yieldHeld()
	}
	if t.held = append(t.held, f); cut && t.cut == nil {
		t.cut = p.strings[0]
	}
	if t.cut == nil && (!loose || p.CallID == "") {
		s.yieldHeld()
	}
}

func (s *scanner) yieldHeld() {
	t := &s.pieces
	for _, f := range t.held {
		t.hasWhole = t.hasWhole || f.Err == nil
		s.stopped = s.stopped || !s.yield(f)
	}
	t.held = t.held[:0]
	t.cut, t.reached, t.last, t.joined, t.count, t.judged = nil, false, "", strings.Builder{}, 0, 0
}

// breaksOff reports whether a find is broken or unfinished, though the JSON string around it is closed.
func breaksOff(f Found) bool {
	around := f.Place().strings
	if len(around) == 0 || around[0].Open {
		return false
	}
	if w := f.Widget; w != nil {
		return w.Unfinished && (len(around) > 1 || w.Carrier != Call) || w.unbounded
	}
	return isBroken(f)
}

func isBroken(f Found) bool { return f.Dropped != nil || f.Message != nil && f.Message.Broken != nil }

// grows reports whether a find is a later and longer state of the same call.
func grows(earlier, later Found) bool {
	a, b := earlier.Widget, later.Widget
	return a != nil && b != nil && a.CallID == b.CallID && len(b.Text.Value) > len(a.Text.Value) &&
		strings.HasPrefix(b.Text.Value, a.Text.Value)
}

// mayBePiece reports whether a record that names no widget is worth parsing. Past its first few,
// a stream has long runs of short records of nearly one size, which a transcript has not.
func (s *scanner) mayBePiece(record string) bool {
	const longest, spread, leastRun = 1 << 10, 32, 8
	t := &s.pieces
	if t.records++; len(record) > t.recordSize+spread || len(record) < t.recordSize-spread {
		t.runStart = t.records
	}
	t.recordSize = len(record)
	likeStream := t.records <= 2*leastRun || t.records-t.runStart >= leastRun
	return t.cut != nil || s.byLine && !t.hasWhole && len(record) <= longest && likeStream
}

// followPieces looks through the strings of a value that has been walked, in their order.
func (s *scanner) followPieces(key string, v *jsontree.Value) {
	t := &s.pieces
	switch {
	case v == nil || s.stream.hasDeltas || t.cut == nil && (t.hasWhole || len(t.held) > 0):
	case isReasoning(key) || isReasoning(v.Get("type").Str()):
	case v == t.cut || v.Kind == jsontree.String && (t.reached && key == t.key || t.cut == nil && opensCarrier(v)):
		t.cut, t.key, t.reached = v, key, true
		s.addPiece(v.Str())
	case v.Kind == jsontree.String:
		t.inPieces = t.splitsName(key, v) || t.inPieces
	case speakerOf(v) != unknownSpeaker: // another's turn ends a reply
		if t.reached {
			s.yieldHeld()
		}
	default:
		for _, item := range v.Items {
			s.followPieces(key, item)
		}
		for _, m := range v.Members {
			s.followPieces(m.Key, m.Value)
		}
	}
}

func isReasoning(name string) bool {
	return containsAny(strings.ToLower(name), "reasoning", "thinking")
}

// opensCarrier reports whether a string has the start of a widget's fence or arguments.
func opensCarrier(v *jsontree.Value) bool {
	if !strings.Contains(v.Raw, "widget") {
		return false
	}
	text := v.Str()
	m, found := nextMarker(text, 0)
	return found && m.exact && m.block || startsJSON(text) && strings.Contains(text, codeKey)
}

// splitsName reports whether a name that only a widget's carrier has starts in earlier strings under a key, and ends in v.
func (t *pieceFilter) splitsName(key string, v *jsontree.Value) bool {
	const reach, mostKeys = 16, 256
	if t.tails == nil || len(t.tails) > mostKeys {
		t.tails = map[string]string{}
	}
	tail, piece := t.tails[key], v.Raw[1:max(1, v.Inner().Len()+1)]
	start, end := tail+piece[:min(len(piece), reach)], tail+piece[max(len(piece)-reach, 0):]
	t.tails[key] = end[max(len(end)-reach, 0):]
	return slices.ContainsFunc([]string{codeKey, "`" + fenceName, startMarker, a2uiOpen, "surfaceId"}, func(name string) bool {
		i := strings.Index(start, name)
		return 0 <= i && i < len(tail) && len(tail) < i+len(name)
	})
}

// addPiece adds a string that may continue the one that was cut. It judges them whenever they have doubled.
func (s *scanner) addPiece(piece string) {
	t := &s.pieces
	if t.count > 0 && (piece == "" || piece == t.last) { // an event may hold its piece twice
		return
	}
	if t.count == 1 && t.last != "" && strings.HasPrefix(piece, t.last) { // each event holds all so far
		t.joined.Reset()
	}
	t.joined.WriteString(piece)
	if t.last, t.count = piece, t.count+1; t.count <= 2 || t.joined.Len() >= 2*t.judged {
		s.judgePieces()
	}
}

// judgePieces ends the wait if the joined strings are whole, or broken however they go on.
func (s *scanner) judgePieces() {
	t := &s.pieces
	t.judged = t.joined.Len()
	switch whole, broken := s.progressOf(t.joined.String()); {
	case broken || whole && t.count == 1 || t.judged > MaxWidgetSize:
		s.yieldHeld()
	case whole:
		s.dropPieces()
	}
}

// progressOf reads the start of a call's arguments or of a reply.
func (s *scanner) progressOf(text string) (whole, broken bool) {
	if startsJSON(strings.TrimLeft(text, space)) {
		_, err := jsontree.NewParser(text, 0).Next()
		return err == nil, err != nil && !err.Unfinished
	}
	trial := scanner{partial: true, single: true, tools: s.tools, yield: func(f Found) bool {
		w, m := f.Widget, f.Message
		broken = broken || isBroken(f) || w != nil && w.unbounded
		whole = w != nil && !w.Unfinished || m != nil && m.Value != nil && !m.Value.Open
		return true
	}}
	trial.scanReply(Place{Chunk: &Chunk{Text: text}, Text: span.Plain(text)}, true)
	return whole, broken
}

// dropPieces forgets the held finds that are pieces.
func (s *scanner) dropPieces() {
	t := &s.pieces
	isPiece := func(f Found) bool { return f.Err == nil && breaksOff(f) }
	endsWhole := len(t.held) > 0 && !isPiece(t.held[len(t.held)-1])
	t.held = slices.DeleteFunc(t.held, isPiece)
	s.yieldHeld()
	t.inPieces, t.hasWhole = true, endsWhole
}

// settlePieces decides on what is held, without waiting for more.
func (s *scanner) settlePieces() {
	t := &s.pieces
	if t.reached {
		s.judgePieces()
	}
	// Any text continues a marker's code, but by chance hardly two replies in a row continue a JSON string.
	if t.count > 2 && !hasMarkers(t.joined.String()) {
		s.dropPieces()
	} else if t.reached && s.partial && s.byLine { // the next line may yet continue it
		t.held = slices.DeleteFunc(t.held, isBroken)
	}
	s.yieldHeld()
}

// endPieces yields what is held, and says if a stream had pieces of a widget that it never gave whole.
func (s *scanner) endPieces() {
	if grown := s.pieces.grown; s.partial && grown != nil { // it may grow again
		s.pieces.held = slices.DeleteFunc(s.pieces.held, func(f Found) bool { return f.Widget == grown })
	}
	if s.settlePieces(); s.pieces.inPieces && !s.pieces.hasWhole && !s.stream.hasDeltas && !s.partial {
		s.pass(Found{Err: errUnknownStream})
	}
}
