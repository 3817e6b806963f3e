package input

import (
	"strings"

	"widgetlint/internal/base/span"
)

// answerOf returns a model's output without the reasoning in front of it, whose drafts no reader sees,
// and without a tag such as <answer> around it.
func answerOf(p Place) Place {
	text := p.Text.Value
	at := span.Span{End: len(text)}
	// A chat template may have opened the reasoning in the prompt.
	if before, _, closed := strings.Cut(text, "</think>"); closed && !strings.Contains(before, "<think>") {
		at.Start = len(before) + len("</think>")
	}
	for {
		rest := strings.TrimLeft(at.Of(text), space)
		if !opensWithChatTag(rest) {
			break
		}
		name := rest[1:strings.IndexAny(rest, space+">/")]
		_, inner, _ := strings.Cut(rest, ">")
		content, after, _ := strings.Cut(inner, "</"+name+">")
		if isReasoning(name) || name == "think" || name == "thought" {
			at.Start = at.End - len(after)
			continue
		}
		if strings.Trim(after, space) == "" {
			at = span.Span{Start: at.End - len(inner), End: at.End - len(inner) + len(content)}
		}
		break
	}
	p.Text = p.Text.Slice(at.Start, at.End)
	return p
}

// isBare reports whether an output is markup from its start, so that a fence in it is only a sample that it shows.
func isBare(text string) bool {
	if !strings.HasPrefix(strings.TrimLeft(text, space), "<") || sniff(text, false) != Markup {
		return false
	}
	before, _, fenced := strings.Cut(text, "\n```")
	return !fenced || isInside(strings.ToLower(before), "pre", "code", "textarea", "script")
}

// scanOutput yields each fence of HTML or SVG in a model's output, or else all of it if it has markup outside fences.
func (s *scanner) scanOutput(p Place) {
	text := p.Text.Value
	emit := func(start, end int) {
		w := &Widget{Place: p, Carrier: Output, Unfinished: s.partial && end == len(text)}
		w.Text = p.Text.Slice(start, end)
		s.widget(w)
	}
	if isBare(text) {
		emit(0, len(text))
		return
	}
	fenced, loose := false, false
	for at := 0; at < len(text) && !s.stopped; {
		next := endOfLine(text, at)
		if fence, language := openingFence(text[at:next]); fence == "" {
			loose = loose || hasMarkup(text[at:next])
		} else {
			start := next
			var end int
			if end, next = endOfCode(text, start, fence); isMarkupFence(language, text[start:end]) {
				fenced = true
				emit(start, end)
			}
		}
		at = next
	}
	if loose && !fenced {
		emit(0, len(text)) // with its narration, which a rule reports
	}
}

// openingFence is like fenceOf, and also takes a fence that a model has opened at the end of a sentence.
func openingFence(line string) (fence, language string) {
	if i := strings.Index(line, "```"); i > 0 && strings.Count(line, "```") == 1 {
		if fence, language = fenceOf(line[i:]); language == "html" || language == "svg" {
			return fence, language
		}
	}
	return fenceOf(line)
}

// endOfCode is like fenceEnd, and also takes a fence that a model has closed right after the last tag.
func endOfCode(text string, from int, fence string) (end, next int) {
	end, next, closed := fenceEnd(text, from, fence)
	if i := strings.LastIndex(text[from:end], ">"+fence); !closed && i >= 0 {
		return from + i + 1, endOfLine(text, from+i)
	}
	return end, next
}

func isMarkupFence(language, code string) bool {
	code = strings.TrimLeft(code, space)
	switch language {
	case "html", "svg":
		return code != ""
	case "xml":
		return strings.Contains(code, "<svg")
	}
	return language == "" && isBare(code)
}

// hasMarkup reports whether a line of prose starts with a tag or ends an element, other than in a span of code.
func hasMarkup(line string) bool {
	line = strings.TrimSpace(line)
	if hasTagAtLineStart(line) {
		return !opensWithChatTag(line) && !strings.HasPrefix(line, "<http")
	}
	last := strings.LastIndex(line, "</")
	return last >= 0 && !strings.Contains(line, "`") && !opensWithChatTag("<"+line[last+2:])
}
