package input

import (
	"slices"
	"strings"
)

const a2uiOpen, a2uiClose = "<a2ui-json>", "</a2ui-json>"

// messageLanguages are those of the fences that may hold A2UI.
var messageLanguages = []string{"", "json", "jsonl", "ndjson", "a2ui", "a2ui-json"}

// proseLanguages are those of the fences in which <a2ui-json> is a tag, and not a string in a program.
var proseLanguages = []string{"text", "txt", "markdown", "md", "xml", "html"}

// scanMessageBlocks looks through the <a2ui-json> blocks and the JSON fences of a reply.
func (s *scanner) scanMessageBlocks(p Place, unfinished bool) {
	text := p.Text.Value
	if !mentionsA2UI(text) {
		return
	}
	scan := func(start, end int, closed, tagged bool) {
		block := p
		block.Text = p.Text.Slice(start, end)
		s.scanValues(block, walkState{unfinished: unfinished && !closed, messagesOnly: true, tagged: tagged})
	}
	foreignUntil := 0 // the end of a fence that holds prose
	for at, lineEnd := 0, 0; at < len(text) && !s.stopped; {
		if at >= lineEnd {
			lineEnd = endOfLine(text, at)
		}
		line := text[at:lineEnd]
		if fence, language := fenceOf(line); fence != "" && at >= foreignUntil {
			end, next, closed := fenceEnd(text, lineEnd, fence)
			body := strings.TrimLeft(text[lineEnd:end], space)
			switch forMessages := slices.Contains(messageLanguages, language); {
			case forMessages && (startsJSON(body) || language != "" && strings.HasPrefix(body, "/")):
				scan(lineEnd, end, closed, false)
				at = next
			case forMessages, slices.Contains(proseLanguages, language):
				foreignUntil = next
			default:
				at = next
			}
			continue
		}
		i := strings.Index(line, a2uiOpen)
		if i < 0 {
			at = lineEnd
			continue
		}
		at += i + len(a2uiOpen)
		if start, end, next, closed := taggedBlock(text, at, unfinished); start >= 0 {
			scan(start, end, closed, true)
			at = next
		}
	}
}

func endOfLine(text string, from int) int {
	if i := strings.IndexByte(text[from:], '\n'); i >= 0 {
		return from + i + 1
	}
	return len(text)
}

// fenceOf returns the backticks or tildes with which a line opens or closes a fence, or "".
func fenceOf(line string) (fence, language string) {
	line = strings.TrimLeft(line, space)
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return "", ""
	}
	info := strings.TrimLeft(line, line[:1])
	if strings.Contains(info, "`") { // code within a line
		return "", ""
	}
	language, _, _ = strings.Cut(strings.TrimSpace(info), " ")
	return line[:len(line)-len(info)], strings.ToLower(language)
}

// fenceEnd returns where the body of a fence ends, and where the text goes on.
func fenceEnd(text string, from int, fence string) (end, next int, closed bool) {
	for end = from; end < len(text); end = next {
		next = endOfLine(text, end)
		line := strings.TrimSpace(text[end:next])
		onlyMarks := line != "" && strings.Trim(line, fence[:1]) == ""
		if closed = strings.HasPrefix(line, fence); onlyMarks && (closed || next == len(text)) {
			return end, next, closed
		}
	}
	return len(text), len(text), false
}

// taggedBlock finds the JSON after an opening tag. start is -1 if the tag is only mentioned.
func taggedBlock(text string, from int, unfinished bool) (start, end, next int, closed bool) {
	rest := strings.TrimLeft(text[from:], space)
	fenced := strings.HasPrefix(rest, "```")
	if fenced {
		rest = strings.TrimLeft(strings.TrimLeft(strings.TrimLeft(rest, "`"), "jsonl"), space)
	}
	if !startsJSON(rest) {
		return -1, 0, 0, false
	}
	start = len(text) - len(rest)
	body, after, closed := strings.Cut(rest, a2uiClose)
	if i := strings.LastIndexByte(body, '<'); i >= 0 && !closed && unfinished && strings.HasPrefix(a2uiClose, body[i:]) {
		body = body[:i]
	}
	if fenced {
		body = strings.TrimRight(body, "`"+space)
	}
	// Prose may show a block with only dots in it.
	if strings.Trim(body, "[]{},.…"+space) == "" {
		return -1, 0, 0, false
	}
	return start, start + len(body), len(text) - len(after), closed
}
