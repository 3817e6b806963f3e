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
