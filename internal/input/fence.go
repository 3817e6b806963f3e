package input

import (
	"strconv"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/input/jsontree"
)

// CodePilot does not parse Markdown. It looks anywhere for a backtick and this
// name, and takes the JSON object that starts within the next few characters.
const (
	fenceName  = "show-widget"
	braceReach = 20
)

func hasFence(text string) bool {
	_, found := nextMarker(text, 0)
	return found
}

// marker is the name of a fence, spelled rightly or nearly so.
type marker struct {
	span.Span      // with the backticks or tildes before it
	exact     bool // as the host requires
	block     bool // it has a line to itself, so it is no mention in a sentence
}

func nextMarker(text string, from int) (marker, bool) {
	for {
		i := strings.Index(text[from:], "idget")
		if i < 0 {
			return marker{}, false
		}
		from += i + len("idget")
		name := from - len(fenceName)
		if name < 1 || !strings.EqualFold(strings.Replace(text[name:from], "_", "-", 1), fenceName) {
			continue
		}
		spaced := strings.TrimRight(text[:name], " ")
		before := strings.TrimRight(spaced, "`~")
		if len(before) == len(spaced) {
			continue
		}
		rest := strings.TrimLeft(text[from:], " \t\r")
		return marker{
			Span:  span.Span{Start: len(before), End: from},
			exact: text[name-1:from] == "`"+fenceName,
			block: len(spaced)-len(before) >= 3 && strings.HasPrefix(rest, "\n"),
		}, true
	}
}

// scanReply looks through the text of a reply, which may be unfinished.
func (s *scanner) scanReply(p Place, unfinished bool) {
	blocks := codeBlocks{text: p.Text.Value}
	for from := 0; !s.stopped; {
		m, found := nextMarker(p.Text.Value, from)
		if !found {
			break
		}
		fenced := p
		fenced.Example = p.Example || blocks.inExample(m.Start)
		from = s.fence(fenced, m, unfinished)
	}
	s.scanMarkers(p, unfinished)
	s.scanMessageBlocks(p, unfinished)
}

// fence reads what follows a marker, and returns where to look for the next.
func (s *scanner) fence(p Place, m marker, unfinished bool) int {
	text := p.Text.Value
	drop := func(cause string) {
		remedy := "open the fence with exactly ```show-widget, and put {\"title\": \"…\", \"widget_code\": \"…\"} on the next line"
		s.emit(Found{Dropped: &Dropped{Place: p, Span: m.Span, Cause: cause, Remedy: remedy}})
	}
	body := bodyOf(text[m.End:])
	brace := strings.IndexByte(firstRunes(body, braceReach), '{')
	if brace < 0 || m.block && strings.HasPrefix(body, "<") {
		if m.exact && m.block && (!unfinished || len(body) > len(firstRunes(body, braceReach))) {
			drop("the fence holds no JSON object")
		} else if m.exact && m.block && !strings.Contains(body, "`") {
			s.dropCut(p, m.Span)
		}
		return m.End
	}
	start := len(text) - len(body) + brace
	args, err := jsontree.NewParser(text, start).Next()
	meant := m.block || args.Get("widget_code") != nil || args.Get("title") != nil
	switch {
	case !m.exact:
		if m.block && args.Get("widget_code") != nil {
			drop("the host does not recognise the fence " + strconv.Quote(m.Of(text)))
		}
		return m.End
	case err == nil && meant, err != nil && err.Unfinished && unfinished:
		s.arguments(p, args, fenceForm, walkState{unfinished: unfinished})
	case meant:
		s.arguments(p, args, fenceForm, walkState{})
		s.dropBroken(p, start, err, "the fence's JSON")
	}
	return max(args.End, m.End)
}

// bodyOf skips what may stand between a fence's name and its object: closing backticks, or a second fence.
func bodyOf(text string) string {
	text = strings.TrimLeft(strings.TrimLeft(text, "`"), space)
	if second, ok := strings.CutPrefix(text, "```"); ok {
		text = strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(second, "`"), "json"), space)
	}
	return text
}

func firstRunes(text string, n int) string {
	for i := range text {
		if n--; n < 0 {
			return text[:i]
		}
	}
	return text
}
