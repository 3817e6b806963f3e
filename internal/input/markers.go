package input

import (
	"strings"

	"widgetlint/internal/base/span"
)

// Open WebUI's visualizer shows what stands between these in a reply, or from the first to the reply's end.
const startMarker, endMarker = "@@@VIZ-START", "@@@VIZ-END"

func hasMarkers(text string) bool {
	_, found := nextMarkedCode(text, 0)
	return found
}

// nextMarkedCode returns where the code after the next start marker begins. A mention in a sentence is no marker.
func nextMarkedCode(text string, from int) (start int, found bool) {
	for {
		i := strings.Index(text[from:], startMarker)
		if i < 0 {
			return 0, false
		}
		quoted := strings.HasSuffix(text[:from+i], "`")
		from += i + len(startMarker)
		rest := strings.TrimLeft(text[from:], " \t\r")
		if code, ownLine := strings.CutPrefix(rest, "\n"); !quoted && (ownLine || strings.HasPrefix(rest, "<")) {
			return len(text) - len(code), true
		}
	}
}

// scanMarkers looks through a reply for the widgets between Open WebUI's markers.
func (s *scanner) scanMarkers(p Place, unfinished bool) {
	text := p.Text.Value
	blocks := codeBlocks{text: text}
	for from := 0; !s.stopped; {
		start, found := nextMarkedCode(text, from)
		if !found {
			return
		}
		if end, inside := endOfDetails(text, from, start); inside {
			from = end
			continue
		}
		code, _, closed := strings.Cut(text[start:], endMarker)
		from = start + len(code)
		w := &Widget{Place: p, Carrier: Markers, Host: "open-webui", Unfinished: unfinished && !closed}
		if w.Unfinished {
			code = withoutStartOf(endMarker, code)
		}
		// Without an end of its own, the code may run on over the prose of a page, which no fix may touch.
		w.unbounded = hasMarkers(code) || !w.Unfinished && !(closed && endsCode(code))
		if w.readOnly = w.readOnly || w.unbounded; strings.Contains(code, "<") { // or else it is a placeholder in an explanation
			w.Text, w.Example = p.Text.Slice(start, start+len(code)), p.Example || blocks.inExample(start)
			s.widget(w)
		}
		if w.Unfinished {
			s.dropCut(p, span.At(start))
		}
	}
}

// endsCode reports whether the end marker after some code starts a line or follows a tag, and so is no mention in a sentence.
func endsCode(code string) bool {
	code = strings.TrimRight(code, " \t")
	return strings.HasSuffix(code, "\n") || strings.HasSuffix(code, ">")
}

// withoutStartOf drops from the end of text what may become a marker.
func withoutStartOf(marker, text string) string {
	for n := len(marker) - 1; n > 0; n-- {
		if before, ok := strings.CutSuffix(text, marker[:n]); ok {
			return before
		}
	}
	return text
}

// endOfDetails reports whether an offset is inside an element, opened since from, in which Open WebUI
// keeps a reply's reasoning or tool results. The visualizer takes no code from there.
func endOfDetails(text string, from, offset int) (end int, inside bool) {
	const closer = "</details>"
	before := text[from:offset]
	open := max(strings.LastIndex(before, `<details type="reasoning"`), strings.LastIndex(before, `<details type="tool_calls"`))
	if open < 0 || strings.Contains(before[open:], closer) {
		return 0, false
	}
	_, after, _ := strings.Cut(text[offset:], closer)
	return len(text) - len(after), true
}
