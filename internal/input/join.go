package input

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/input/jsontree"
)

// stream is what a file's events have delivered so far.
type stream struct {
	started    bool             // the file has had an event
	open       map[string]*part // by a key that each protocol makes in its own way
	calls      map[string]*part // the open ones that are calls, by id
	lastText   *part            // the open reply that had the last delta, or nil
	lastCut    *Chunk           // the last part that was reported as cut off
	hasDeltas  bool             // some have been joined, so the format is known
	cumulative bool             // the current event holds all of its message so far
	opened     int              // parts so far
	replies    map[uint64]bool  // checksums of the joined texts that were worth a search
}

// part is the text of a reply, or the arguments of a call, as its deltas arrive.
//
// The deltas are joined as they are written, into one JSON string, so that a surrogate pair may be
// split between two. No fix is offered in it, since most streams repeat the whole in later events.
type part struct {
	isCall   bool
	name, id string // of a call
	start    Place  // of a call: its name
	freeform bool   // the call's input is the code itself
	message  string // the id of a text, where its key does not hold it
	model    string
	ignored  bool // it is a human's message
	number   int

	json     strings.Builder
	pieces   []piece
	encoding Encoding
	paths    *pathWriter // set if the arguments come by path, and so make an object in the place of a string
}

// piece is a delta: where it stands in the joined text, and where it starts in the file.
type piece struct {
	span.Span
	start Position
}

// mostOpen bounds the open parts, since each event that ends a message looks at them all.
const mostOpen = 1000

// openPart starts a part. One that had the same key was never finished, nor was the oldest if too many are open.
func (s *scanner) openPart(key string, t *part) *part {
	if s.closePart(key, cutOff); len(s.stream.open) >= mostOpen {
		s.closePart(s.stream.oldest(), setAside)
	}
	if s.stream.open == nil {
		s.stream.open, s.stream.calls = map[string]*part{}, map[string]*part{}
	}
	s.stream.opened++
	if t.number, s.stream.open[key] = s.stream.opened, t; t.id != "" {
		s.stream.calls[t.id] = t
	}
	return t
}

// oldest returns the key of the part that has been open longest.
func (s *stream) oldest() (key string) {
	lowest := s.opened
	for other, t := range s.open {
		if t.number <= lowest {
			key, lowest = other, t.number
		}
	}
	return key
}

// openCall starts a call, at the event that a place holds.
func (s *scanner) openCall(key string, p Place, name, id *jsontree.Value) *part {
	if name != nil {
		p.Text = p.Text.Slice(name.Start, name.End)
	}
	p.CallID, p.cutOff = id.Str(), true
	return s.openPart(key, &part{isCall: true, name: name.Str(), id: id.Str(), start: p})
}

// addText adds a delta to a reply.
func (s *scanner) addText(key string, p Place, delta *jsontree.Value) {
	s.addDelta(key, false, p, delta)
}

// addArguments adds a delta to a call. If the log lacks its start, it is still known by its widget_code.
func (s *scanner) addArguments(key string, p Place, delta *jsontree.Value) {
	s.addDelta(key, true, p, delta)
}

func (s *scanner) addDelta(key string, isCall bool, p Place, delta *jsontree.Value) {
	if !delta.Is(jsontree.String) || delta.Inner().Len() == 0 {
		return
	}
	t := s.stream.open[key]
	if t == nil {
		t = s.openPart(key, &part{isCall: isCall})
	}
	if t.json.Len() == 0 {
		t.json.WriteByte('"')
	}
	written := delta.Inner()
	if s.stream.cumulative {
		written.Start = min(written.Start+t.json.Len()-len(`"`), written.End)
	}
	s.stream.hasDeltas = true
	if t.add(p, written); !t.isCall && !t.ignored {
		s.stream.lastText = t
	}
}

// add appends a span of a place's text.
func (t *part) add(p Place, written span.Span) {
	at := t.json.Len()
	t.model = cmp.Or(p.Model, t.model)
	t.json.WriteString(written.Of(p.Text.Value))
	start := p.Chunk.Position(p.Text.Span(written.Start, written.Start).Start)
	t.pieces, t.encoding = append(t.pieces, piece{span.Span{Start: at, End: t.json.Len()}, start}), p.Chunk.encoding
}

// joined returns the JSON value that the deltas make. It is open unless the stream has ended it.
func (t *part) joined(whole bool) (Place, *jsontree.Value) {
	text, pieces, encoding := t.json.String(), t.pieces, t.encoding
	if t.paths != nil && whole {
		text += t.paths.closers(0)
	} else if whole {
		text += `"`
	}
	v, _ := jsontree.NewParser(text, 0).Next() // it is valid as far as it goes
	// One piece may hold a whole widget, so each is a chunk with its own index of positions.
	chunks := map[int]*Chunk{}
	return derived(text, func(offset int, isEnd bool) Position {
		i := sort.Search(len(pieces)-1, func(i int) bool { return pieces[i].End > offset || isEnd && pieces[i].End == offset })
		if chunks[i] == nil {
			chunks[i] = &Chunk{Text: pieces[i].Of(text), encoding: encoding, start: pieces[i].start}
		}
		return chunks[i].Position(min(max(offset-pieces[i].Start, 0), pieces[i].Len()))
	}), v
}

// ending is why a part gets no more deltas.
type ending uint8

const (
	ended    ending = iota // the stream has declared it whole
	cutOff                 // the stream has stopped, or has gone on to something else
	setAside               // its rest is not followed, which is no fault of the model's
)

// closePart reads a part. Unless it has ended, it is judged as unfinished.
func (s *scanner) closePart(key string, how ending) {
	t := s.stream.open[key]
	if t == nil {
		return
	}
	delete(s.stream.open, key)
	if delete(s.stream.calls, t.id); t == s.stream.lastText {
		s.stream.lastText = nil
	}
	isCut := how == cutOff && !s.partial
	if t.pieces == nil && t.isCall && isCut && s.showsWidget(t.name) {
		s.dropCut(t.start, span.Span{End: len(t.start.Text.Value)})
	}
	if t.pieces == nil || t.ignored || s.stopped {
		return
	}
	p, v := t.joined(how == ended)
	p.Model, p.Streaming = t.model, how != ended && (!t.isCall || t.freeform || !isWholeJSON(p, v))
	p.cutOff = isCut && p.Streaming
	state := walkState{unfinished: how != ended, freeform: t.freeform}
	if t.isCall {
		s.readDetached(toolCall{name: t.name, id: t.id, place: p, object: callObject(t.name, v), args: v, state: state})
	} else if s.mayHoldFind(v.Raw) {
		s.stream.noteReply(v.Content(p.Text).Value)
		s.walkString(p, v, state)
	}
}

func (s *scanner) showsWidget(tool string) bool {
	return IsWidgetTool(tool, s.tools) || IsRenderTool(tool)
}

// dropCut reports something that is still open, if its stream was cut off there. It does so once for a part.
func (s *scanner) dropCut(p Place, at span.Span) {
	if p.cutOff && p.Chunk != s.stream.lastCut {
		s.stream.lastCut = p.Chunk
		s.emit(Found{Dropped: &Dropped{Place: p, Span: at, Cause: "the stream ends before this widget does", CutOff: true}})
	}
}

// closeParts closes those whose keys have a prefix, in the order of their starts.
func (s *scanner) closeParts(prefix string, how ending) {
	var keys []string
	for key := range s.stream.open {
		if strings.HasPrefix(key, prefix) {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, func(a, b string) int { return s.stream.open[a].number - s.stream.open[b].number })
	for _, key := range keys {
		s.closePart(key, how)
	}
}

func isWholeJSON(p Place, v *jsontree.Value) bool {
	if v.Kind != jsontree.String {
		return !v.Open
	}
	_, err := jsontree.NewParser(v.Content(p.Text).Value, 0).Next()
	return err == nil
}

// callObject returns a joined call in the shape of one that came whole.
func callObject(name string, args *jsontree.Value) *jsontree.Value {
	quoted := &jsontree.Value{Kind: jsontree.String, Raw: `"` + jsontree.Escape(name, jsontree.EscapeStyle{}) + `"`}
	return &jsontree.Value{
		Kind: jsontree.Object, Open: args.Open, Span: args.Span, Raw: args.Raw,
		Members: []jsontree.Member{{Key: "name", Value: quoted}, {Key: "arguments", Value: args}},
	}
}

// isJoining reports whether the call with an id is being read from its deltas.
func (s *stream) isJoining(id string) bool {
	t := s.calls[id]
	return t != nil && t.pieces != nil
}

func (s *stream) noteReply(text string) {
	if s.replies == nil {
		s.replies = map[uint64]bool{}
	}
	s.replies[checksum(text)] = true
}

// repeats reports whether a text is a copy of a reply that came in deltas. Claude Code logs its copy before the last event.
func (s *stream) repeats(text string) bool {
	if t := s.lastText; t != nil && t.json.Len() > len(text) {
		// Only as much is decoded as can spell the text, or a long reply would be read again for each.
		start := t.json.String()[:min(t.json.Len(), len(`\u0000`)*(len(text)+2))]
		if v, _ := jsontree.NewParser(start, 0).Next(); strings.HasPrefix(v.Content(span.Plain(start)).Value, text) {
			return true
		}
	}
	return len(s.replies) > 0 && s.replies[checksum(text)]
}
