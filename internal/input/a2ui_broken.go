package input

import (
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/input/jsontree"
)

// meantAsMessages reports whether broken JSON has a message's key, however quoted, and a version or a surfaceId.
func meantAsMessages(text string) bool {
	hasVersion := strings.Contains(text, "version") && strings.Contains(text, "v0.9")
	if !hasVersion && !strings.Contains(text, "surfaceId") {
		return false
	}
	for _, kind := range Kinds {
		for _, after, found := strings.Cut(text, kind); found; _, after, found = strings.Cut(after, kind) {
			if strings.HasPrefix(strings.TrimLeft(after, `\"':`+space), "{") {
				return true
			}
		}
	}
	return false
}

// flawed is a top-level value that does not parse.
type flawed struct {
	value   *jsontree.Value // as much as could be read; it may be nil
	start   int
	err     *jsontree.Error
	repairs []span.Edit
	end     int // only with repairs
}

func flaw(text string, v *jsontree.Value, start int, err *jsontree.Error) flawed {
	f := flawed{value: v, start: start, err: err}
	if v.IsContainer() && !err.Unfinished {
		f.repairs, f.end = jsontree.RepairValue(text, start)
	}
	return f
}

// brokenMessages reads a flawed value if it was meant to be A2UI, and returns where to go on.
func (s *scanner) brokenMessages(p Place, f flawed, state walkState) (next int, meant bool) {
	text, bracketed := p.Text.Value, f.value.IsContainer()
	if next = f.end; f.repairs == nil {
		next = f.nextTopLevel(text)
	}
	own := strings.TrimRight(text[f.start:next], space)
	startsLikeOne := state.amongMessages && strings.Contains(firstRunes(own, 20), `"version"`) && !state.messagesOnly
	holdsCall := !state.messagesOnly && meantAsRenderCall(own)
	holdsMessages := meantAsMessages(own) || bracketed && (state.tagged || startsLikeOne || holdsCall)
	if f.err.TooDeep || !holdsMessages && (bracketed || !state.afterMessage) {
		return 0, false
	}
	if f.err.Offset >= next { // it runs into the next message
		f.err = jsontree.Unclosed(f.start + len(own))
	}
	broken := f.asMessage(p, holdsMessages)
	if f.repairs != nil {
		p, f.value = f.repaired(p)
	}
	s.walk(p, f.value, state)
	s.emitMessage(broken)
	return next, true
}

// asMessage describes the error. If it cannot be repaired, the messages that the value holds are lost.
func (f flawed) asMessage(p Place, holdsMessages bool) *Message {
	return &Message{
		Place: p, Broken: f.err, Span: errorSpan(p.Text.Value, f.start, f.err), Repairs: f.repairs,
		Lost: holdsMessages && f.repairs == nil, Surface: lastSurfaceID(f.value),
	}
}

// repaired parses the value again with each faulty byte replaced by a space, which keeps all offsets valid.
func (f flawed) repaired(p Place) (Place, *jsontree.Value) {
	p.Text = p.Text.Slice(f.start, f.end)
	text := []byte(p.Text.Value)
	for _, e := range f.repairs {
		text[e.Start-f.start] = ' '
	}
	p.Text.Value = string(text)
	v, _ := jsontree.NewParser(p.Text.Value, 0).Next()
	return p, v
}

// nextTopLevel returns where the next value starts: at a line's start, and not as an item of this one.
func (f flawed) nextTopLevel(text string) int {
	for at := max(f.err.Offset-1, f.start); ; {
		i := strings.Index(text[at:], "\n{")
		if i < 0 {
			return len(text)
		}
		if at += i + 1; !f.value.IsContainer() || jsontree.StartsAnew(text[f.start:at]) {
			return at
		}
	}
}

func lastSurfaceID(v *jsontree.Value) (id string) {
	if v == nil {
		return ""
	}
	for key, value := range v.All() {
		if key == "surfaceId" {
			id = value.Str()
		}
	}
	return id
}
