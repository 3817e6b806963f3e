package mermaid

import (
	"strings"

	"widgetlint/internal/base/span"
)

// shape is the signs around a label.
type shape struct {
	opener  string
	closers []string
	stops   string // the signs that its text cannot hold
}

const brackets = "[](){}"

// shapes has the longest openers first, as Mermaid reads them.
var shapes = []shape{
	{"(-", []string{"-)", "/)", "))"}, brackets + `"`},
	{"([", []string{"])"}, brackets + `|"`},
	{"[[", []string{"]]"}, brackets + `|"`},
	{"[(", []string{")]"}, brackets + `|"`},
	{"(((", []string{")))"}, brackets + `|"`},
	{"((", []string{"))"}, brackets + `|"`},
	{"{{", []string{"}}"}, brackets + `|"`},
	{"[/", []string{"/]", `\]`}, brackets},
	{`[\`, []string{"/]", `\]`}, brackets},
	{"(", []string{")"}, brackets + `|"`},
	{"[", []string{"]"}, brackets + `|"`},
	{"{", []string{"}"}, brackets + `|"`},
	{">", []string{"]"}, brackets + `|"`},
	{"|", []string{"|"}, brackets + `|"`},
}

// afterNode matches what may follow a node's closing sign.
var afterNode = pattern(`^(?::::[\w-]+)?\s*(?:$|;|&|%%|[xo<]?(?:--|==|-\.|~~~)|\w+@)`)

// label reads the label that starts with a shape's opener. It returns false if it is not known where that ends.
func (f *flowchart) label() bool {
	if strings.HasPrefix(f.text[f.at:], "[|") { // a node with properties
		return f.skipLine()
	}
	var open []shape
	for _, s := range shapes {
		if strings.HasPrefix(f.text[f.at:], s.opener) {
			open = append(open, s)
		}
	}
	start, line := f.at, f.rest()
	stop, closed := f.readText(open[0], start+len(open[0].opener))
	if closed || stop >= start+len(line) {
		f.at = stop
		return closed
	}
	// The outer signs may be a simpler shape's, as in [/api/users] or [(a) first].
	for _, s := range open {
		if length, plain := s.meantLabel(line[len(s.opener):]); length >= 0 {
			from, sign := start+len(s.opener), f.text[stop:stop+1]
			if s.opener != open[0].opener {
				sign = f.text[from : from+1]
			}
			f.addLabel(from, from+length, sign, plain)
			f.at = from + length + len(s.closers[0])
			return plain
		}
	}
	return false
}

// readText reads a label as Mermaid does: perhaps a string, and then plain text.
// It returns the offset after the closer, or else that of the sign which Mermaid refuses.
func (f *flowchart) readText(s shape, from int) (stop int, closed bool) {
	for f.at = from; f.at < len(f.text); {
		for _, closer := range s.closers {
			if strings.HasPrefix(f.text[f.at:], closer) {
				return f.at + len(closer), true
			}
		}
		if s.stops == brackets && strings.IndexByte("(?=])", f.text[f.at]) >= 0 && strings.HasPrefix(f.text[f.at+1:], "]") {
			return f.at + 2, true // by a slip in Mermaid's pattern, these close a slanted shape too
		}
		switch isFirst := strings.Trim(f.text[from:f.at], `"`) == ""; {
		case f.text[f.at] == '"' && (isFirst || strings.HasPrefix(f.text[f.at:], `""`)): // an empty string is no token
			if !f.skipString() {
				return len(f.text), false
			}
		case strings.IndexByte(s.stops, f.text[f.at]) >= 0:
			return f.at, false
		default:
			f.at++
		}
	}
	return len(f.text), false
}

// meantLabel returns the length of the label that a line starts with, or -1. plain says that it can hardly be meant
// otherwise: its brackets pair up, or it holds no link and no further node, as it would if its own closer were missing.
func (s shape) meantLabel(line string) (length int, plain bool) {
	length = -1
	for i := range line {
		for _, closer := range s.closers {
			if !strings.HasPrefix(line[i:], closer) || s.opener != "|" && !afterNode().MatchString(line[i+len(closer):]) {
				continue
			}
			label := line[:i]
			if isBalanced(label) && (strings.Count(label, `"`)%2 == 0 || !anyLink().MatchString(label)) {
				return i, s.opener != "|" || !anyLink().MatchString(label)
			}
			if length < 0 {
				length, plain = i, !anyLink().MatchString(label) && !strings.Contains(label, s.opener[:1])
			}
		}
	}
	return length, plain
}

func isBalanced(label string) bool {
	var open []byte
	for _, c := range []byte(label) {
		switch i := strings.IndexByte(brackets, c); {
		case i < 0:
		case i%2 == 0:
			open = append(open, brackets[i+1])
		case len(open) == 0 || open[len(open)-1] != c:
			return false
		default:
			open = open[:len(open)-1]
		}
	}
	return len(open) == 0
}

// middleLabel reads the text in "-- text -->", which may hold brackets, but a string only at its start.
func (f *flowchart) middleLabel(opener string) bool {
	f.at += len(opener)
	f.at = trimmed(f.text, f.at, f.at+len(f.rest())).Start
	from := f.at
	for strings.HasPrefix(f.rest(), `"`) && strings.Trim(f.text[from:f.at], `"`) == "" {
		if !f.skipString() {
			return false
		}
	}
	end, closer := anyLink().FindStringIndex(f.rest()), strings.Replace(opener[len(opener)-2:], "-.", ".-", 1)
	if end == nil || !strings.Contains(f.rest()[end[0]:end[1]], closer) {
		return false
	}
	if strings.Contains(strings.ReplaceAll(f.rest()[:end[0]], `""`, ""), `"`) {
		f.addLabel(from, trimmed(f.text, from, f.at+end[0]).End, `"`, true)
	}
	f.at += end[1]
	return true
}

func (f *flowchart) addLabel(from, to int, sign string, fixable bool) {
	fault := Fault{Kind: BareLabel, Span: span.Span{Start: from, End: to}, Sign: sign}
	if fixable {
		fault.Fix = quoted(f.text, from, to)
	}
	f.faults = append(f.faults, fault)
}
