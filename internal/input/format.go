package input

import (
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"widgetlint/internal/input/jsontree"
)

// Format is the kind of file that widgets are looked for in.
type Format uint8

// The formats.
const (
	Unknown Format = iota
	Markup
	CSS
	Markdown
	JSON
	JSONLines
)

// FormatOf tells a file's format by its extension.
func FormatOf(name string) Format {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".html", ".htm", ".svg":
		return Markup
	case ".css":
		return CSS
	case ".md", ".markdown":
		return Markdown
	case ".json":
		return JSON
	case ".jsonl", ".ndjson":
		return JSONLines
	}
	return Unknown
}

const space = " \t\r\n"

// sniff tells a format by content. Text that is not yet finished may be left Unknown.
func sniff(text string, unfinished bool) Format {
	text = strings.TrimLeft(text, space)
	switch {
	case startsJSON(text) && !hasBareFence(text):
		return JSON
	case strings.HasPrefix(text, a2uiOpen), unfinished && strings.HasPrefix(a2uiOpen, text), opensWithChatTag(text):
		return Markdown
	case strings.HasPrefix(text, "<") && !hasMessageBlock(text) && !hasBareFence(text):
		return Markup
	case unfinished || hasFence(text) || hasMarkers(text) || hasMessageBlock(text),
		strings.Contains(text, "```") && meantAsMessages(text):
		return Markdown // a fence may yet follow, and then what came before it was only prose
	case hasTagAtLineStart(text):
		return Markup // with narration in front, which a rule reports
	}
	if _, found := findComponent(text); found {
		return Markup // to be refused as one
	}
	return Markdown
}

// opensWithChatTag reports whether text starts with a tag that neither HTML nor SVG has,
// such as the <think> that some models put in front of a reply.
func opensWithChatTag(text string) bool {
	tag, ok := strings.CutPrefix(firstRunes(text, 64), "<")
	end := strings.IndexAny(tag, space+">/")
	if !ok || end < 1 || !unicode.IsLetter(rune(tag[0])) && tag[0] != '|' {
		return false
	}
	switch name := strings.ToLower(tag[:end]); name {
	case "g", "defs", "text", "rect", "circle", "ellipse", "line", "path", "polygon", "polyline":
		return false
	default:
		return atom.Lookup([]byte(name)) == 0 && !strings.Contains(name, "-") // a custom element has a hyphen
	}
}

// hasBareFence reports whether a widget's fence or marker starts a line outside the elements that show or hold code.
// Text that has one is a reply, whatever tag it starts with.
func hasBareFence(text string) bool {
	before, _, found := strings.Cut(text, "\n```"+fenceName)
	if !found {
		before, _, found = strings.Cut(text, "\n"+startMarker)
	}
	if !found {
		return false
	}
	return !isInside(strings.ToLower(before), "pre", "code", "textarea", "script")
}

// IsJSONLines reports whether a file is JSON Lines or server-sent events, by its extension or else by its content.
func IsJSONLines(name string, content []byte) bool {
	if format := FormatOf(name); format != JSON && format != Unknown {
		return format == JSONLines
	}
	encoding, markSize := EncodingOf(content)
	text, _ := encoding.Codec().NewDecoder().Bytes(content[markSize:]) // it replaces what it cannot decode
	return isEventStream(text) || isJSONLines(string(text))
}

// hasMessageBlock reports whether a line starts with <a2ui-json>, as in a reply that opens with some other tag.
func hasMessageBlock(text string) bool { return strings.Contains(text, "\n"+a2uiOpen) }

// startsJSON tells an array from a Markdown link.
func startsJSON(text string) bool {
	if rest, ok := strings.CutPrefix(text, "["); ok {
		rest = strings.TrimLeft(rest, space)
		return rest == "" || strings.ContainsAny(rest[:1], `{["]`)
	}
	return strings.HasPrefix(text, "{")
}

// isJSONLines reports whether the first line of a text is a whole JSON object, with another one below it.
func isJSONLines(head string) bool {
	first, rest, _ := strings.Cut(strings.TrimLeft(head, space), "\n")
	if !strings.HasPrefix(first, "{") || !strings.HasPrefix(strings.TrimLeft(rest, space), `{"`) {
		return false
	}
	// A later value may still be spread over lines, as a model writes a long A2UI message.
	for line := range strings.Lines(rest) {
		if strings.TrimSpace(line) != "" && strings.ContainsAny(line[:1], " \t\"]}") {
			return false
		}
	}
	_, err := jsontree.NewParser(first, 0).Next()
	return err == nil
}

func hasTagAtLineStart(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); len(line) > 2 && line[0] == '<' && 'a' <= line[1]|0x20 && line[1]|0x20 <= 'z' {
			return true
		}
	}
	return false
}
