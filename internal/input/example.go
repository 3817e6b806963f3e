package input

import "strings"

// codeBlocks follows the fenced code blocks of a Markdown text, from its start on.
// See https://spec.commonmark.org/0.31.2/#fenced-code-blocks.
type codeBlocks struct {
	text   string
	read   int    // the start of the first line not yet seen
	opener string // the backticks or tildes of the open block, or ""
	widget bool   // the open block is a widget's own
}

// inExample reports whether the line at offset is inside a block that shows code.
// Offsets must not decrease from call to call.
func (b *codeBlocks) inExample(offset int) bool {
	for {
		line, _, whole := strings.Cut(b.text[b.read:offset], "\n")
		if !whole {
			return b.opener != "" && !b.widget
		}
		b.read += len(line) + 1
		b.see(strings.TrimSpace(line))
	}
}

// WithoutA2UIExamples returns a reply with blank lines in the place of the code blocks that only show A2UI messages.
// A model sends messages inside <a2ui-json>, or in a fence that is marked a2ui.
func WithoutA2UIExamples(reply string) string {
	var kept strings.Builder
	tagged := false
	for at := 0; at < len(reply); {
		next := endOfLine(reply, at)
		fence, language := fenceOf(reply[at:next])
		if fence != "" && !tagged {
			_, next, _ = fenceEnd(reply, next, fence)
		}
		part := reply[at:next]
		opens, closes := strings.LastIndex(part, a2uiOpen), strings.LastIndex(part, a2uiClose)
		if fence == "" && opens != closes {
			tagged = opens > closes && opensBlock(reply[at+opens+len(a2uiOpen):])
		}
		onlyShown := fence != "" && !tagged && !strings.HasPrefix(language, "a2ui")
		if onlyShown && mentionsA2UI(part) && !hasFence(part) {
			part = strings.Repeat("\n", strings.Count(part, "\n"))
		}
		kept.WriteString(part)
		at = next
	}
	return kept.String()
}

// opensBlock reports whether the text after a tag is its content, and not the rest of a sentence that mentions it.
func opensBlock(text string) bool {
	text = strings.TrimLeft(text, space)
	return startsJSON(text) || strings.HasPrefix(text, "```")
}

func (b *codeBlocks) see(line string) {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return
	}
	info := strings.TrimLeft(line, line[:1])
	switch fence := line[:len(line)-len(info)]; {
	case b.opener == "" && !strings.Contains(info, "`"):
		b.opener, b.widget = fence, hasFence(line)
	case b.opener != "" && info == "" && strings.HasPrefix(fence, b.opener):
		b.opener = ""
	}
}
