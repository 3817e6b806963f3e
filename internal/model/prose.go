package model

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/markup"
)

// In a file that people keep, any comment or bare text may be addressed to a server, a bundler or a checker.
// So a fix deletes only what is plainly addressed to people, and moves nothing past the rest.

// IsRemark reports whether no program reads the comment at a span: in a file, it is plainly prose or dead code.
func (w *Widget) IsRemark(at span.Span) bool {
	comment := at.Of(w.Code)
	if directive := isDirective(comment); directive || !w.Authored() {
		return !directive
	}
	padded := commentBody(comment)
	text := strings.TrimFunc(padded, isDecoration)
	first, rest := firstWord(text)
	switch {
	case hasSlot(padded):
		return false
	case text == "" || isDeadCode(text):
		return true
	case rest == "": // one word is a heading only if it is set like one
		return len(text) < len(padded) && isHeading(first) && !isSlot(w.Code, at)
	}
	return isOpening(first) && !isPragma(first, rest)
}

func commentBody(comment string) string {
	for _, marks := range [][2]string{{"<!--", "-->"}, {"/*", "*/"}} {
		if body, ok := strings.CutPrefix(comment, marks[0]); ok {
			return strings.TrimSuffix(body, marks[1])
		}
	}
	return strings.TrimPrefix(comment, "//")
}

// isDecoration holds for white space and the characters that rules and frames are drawn with.
func isDecoration(r rune) bool {
	drawsBoxes := '─' <= r && r <= '╿' // the commonest, which spares a search among the letters
	return drawsBoxes || unicode.IsSpace(r) || r == '-' || r == '=' || r == '*' || r == '~' || r > unicode.MaxASCII && !unicode.IsLetter(r)
}

func firstWord(text string) (word, rest string) {
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// hasSlot reports whether a text holds something that a program may fill in or act on, in whatever syntax.
func hasSlot(text string) bool {
	if !strings.ContainsAny(text, "{[<@_%$") {
		return false
	}
	for word := range strings.FieldsSeq(text) {
		word = strings.Trim(word, `"'(),.;:*`)
		framed := len(word) > 2 && word[0] == word[len(word)-1] && strings.Contains("_%$@", word[:1]) && strings.Trim(word, word[:1]) != ""
		if framed || len(word) > 1 && word[0] == '@' && isLetter(word[1]) {
			return true
		}
	}
	return placeholderIn(text, false) != "" || strings.Contains(text, "[[") || strings.Contains(text, "<?")
}

// isDeadCode holds for a statement, a declaration or an element that was commented out.
func isDeadCode(text string) bool {
	if name, ok := strings.CutPrefix(text, "<"); ok {
		name = strings.TrimPrefix(name, "/")
		name = strings.ToLower(name[:nameLength(name)])
		return atom.Lookup([]byte(name)) != 0 || slices.Contains([]string{"g", "rect", "line", "path", "text", "circle"}, name)
	}
	return strings.HasSuffix(text, ";") || strings.HasSuffix(text, "}") && strings.HasPrefix(text, ".")
}

// isHeading tells "Legend" and "arrows" from a name such as "app-html", "INSERT_HERE" or "endbuild".
func isHeading(word string) bool {
	if isOpening(word) && !strings.ContainsAny(word, "_:=") {
		first, _ := utf8.DecodeRuneInString(word)
		return !unicode.IsLower(first) || !strings.Contains(word, "-") && !strings.HasPrefix(word, "end")
	}
	return false
}

// isSlot reports whether a comment stands where a value does, or is all that an element holds. It may mark where that goes.
func isSlot(code string, at span.Span) bool {
	before, after := strings.TrimRight(code[:at.Start], " \t\r\n"), strings.TrimLeft(code[at.End:], " \t\r\n")
	if strings.HasPrefix(at.Of(code), "/*") && before != "" && strings.ContainsAny(before[len(before)-1:], "=(:") {
		return true
	}
	if !strings.HasSuffix(before, ">") || !strings.HasPrefix(after, "</") && !strings.HasPrefix("</", after) {
		return false
	}
	tag := before[strings.LastIndexByte(before, '<')+1:]
	return isLetter(tag[0]) && !strings.HasSuffix(tag, "/>")
}

// isOpening reports whether a sentence may start with a word: it starts with no sigil such as "#", "@" or "[".
func isOpening(word string) bool {
	r, _ := utf8.DecodeRuneInString(strings.TrimLeft(word, `("'`))
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

// isPragma reports whether some words are shaped like "eslint-disable no-var", "istanbul ignore next" or "BEGIN row".
func isPragma(first, rest string) bool {
	switches := func(word string) bool {
		return slices.ContainsFunc([]string{"ignore", "disable", "enable", "lint"}, func(verb string) bool { return strings.Contains(word, verb) })
	}
	if 'a' <= first[0] && first[0] <= 'z' {
		second, _ := firstWord(rest)
		name, value, keyed := strings.Cut(first, ":")
		isKey := keyed && (value != "" || name != strings.ToLower(name)) // "build:js", "webpackChunkName:"
		return isKey || switches(first) || switches(second) || slices.Contains(pragmaWords, name)
	}
	return slices.Contains(blockWords, first) && !strings.Contains(rest, " ")
}

var (
	pragmaWords = []string{"global", "globals", "exported", "jshint", "noinspection", "cspell", "region", "endregion", "include", "inject"}
	blockWords  = []string{"BEGIN", "START", "END", "IF", "ELSEIF", "ENDIF", "INCLUDE"}
)

// IsProse reports whether bare text is plainly words. In a file, anything else may be a template's statement or a program.
func (w *Widget) IsProse(text string) bool {
	if !w.Authored() {
		return true
	}
	for line := range strings.Lines(text) {
		line = strings.TrimFunc(line, isDecoration)
		if line != "" && !strings.HasPrefix(line, "```") &&
			(!isOpening(line) || hasSlot(line) || strings.HasSuffix(line, ";") || strings.ContainsAny(line, "{}=")) {
			return false
		}
	}
	return true
}

// CanPass reports whether an element can move to an offset and mean the same: all that it leaves or passes is understood.
func (w *Widget) CanPass(n *markup.Node, to int) bool {
	way := span.Span{Start: min(n.Tag.Start, to), End: max(n.End, to)}
	// A template's condition around n is a text, a comment or a tag that stands beside n or beside an element around it.
	for ; n.Parent != nil && w.Authored(); n = n.Parent {
		leaves := !n.Parent.Outer().Contains(way) && n.Parent != w.Doc.Root
		if leaves && n.Parent.Space == markup.HTML && atom.Lookup([]byte(n.Parent.Name)) == 0 {
			return false
		}
		for _, c := range n.Parent.Children {
			if way.Contains(c.Tag) && (c.Kind == markup.Text && !w.IsProse(c.Data.Value) || c.Kind == markup.Comment && !w.IsRemark(c.Tag)) {
				return false
			}
		}
	}
	return true
}
