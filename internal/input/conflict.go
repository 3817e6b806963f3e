package input

import (
	"errors"
	"slices"
	"strings"
)

var errConflict = errors.New("it has the markers of a merge conflict; resolve that first")

const conflictStart, conflictMiddle, conflictEnd = "<<<<<<<", "=======", ">>>>>>>"

// findConflict returns where the first merge conflict of a file starts, or -1. One that is shown as a sample does not count.
func findConflict(text string, format Format) int {
	blocks := codeBlocks{text: text}
	for start := 0; ; {
		if !strings.HasPrefix(text[start:], conflictStart) {
			i := strings.Index(text[start:], "\n"+conflictStart)
			if i < 0 {
				return -1
			}
			start += i + 1
		}
		next := endOfLine(text, start)
		if !isConflictMarker(text[start:next], conflictStart) {
			start = next
			continue
		}
		end := endOfConflict(text, next)
		if end < 0 {
			return -1
		}
		if format == JSON || !(format == Markdown && blocks.inExample(start)) && !showsAsText(text, start, end) {
			return start
		}
		start = end
	}
}

func isConflictMarker(line, marker string) bool {
	label := strings.TrimLeft(line, marker[:1])
	return strings.HasPrefix(line, marker) && (label == "" || strings.ContainsAny(label[:1], space))
}

// endOfConflict returns where the next marker's line starts, or -1. One is enough, as a conflict may be half resolved.
func endOfConflict(text string, from int) int {
	for line := range strings.Lines(text[from:]) {
		if isConflictMarker(line, conflictMiddle) || isConflictMarker(line, conflictEnd) {
			return from
		}
		from += len(line)
	}
	return -1
}

// showsAsText reports whether some lines of a widget are text that keeps its line breaks, or a script's template string.
func showsAsText(text string, start, end int) bool {
	const reach = 64 << 10 // so that a file of many samples takes linear time
	before := strings.ToLower(text[max(start-reach, 0):start])
	if script, inside := openElement(before, "script"); inside {
		tag, code, _ := strings.Cut(script, ">")
		return strings.Contains(tag, "text/plain") || (strings.Count(code, "`")-strings.Count(code, "\\`"))%2 == 1
	}
	if _, inside := openElement(before, "style"); inside {
		return false
	}
	if isInside(before, "pre", "code", "textarea") {
		return true
	}
	tags := strings.NewReplacer(conflictStart, "", "<span", "", "</span", "", "<br", "", "< ", "").Replace(text[start:end])
	return !strings.Contains(tags, "<") && containsAny(before, "white-space:pre", "white-space: pre", "whitespace-pre")
}

// openElement returns what follows the name of an element that is open at the end of some lower-case markup.
func openElement(markup, name string) (rest string, open bool) {
	i := strings.LastIndex(markup, "<"+name)
	if i <= strings.LastIndex(markup, "</"+name) {
		return "", false
	}
	return markup[i+len(name)+1:], true
}

func isInside(markup string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, open := openElement(markup, name)
		return open
	})
}
