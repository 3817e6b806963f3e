package mermaid

import (
	"slices"
	"strings"

	"widgetlint/internal/base/span"
)

const linkEnd = `--+[-xo>]|==+[=xo>]|-?\.+-[xo>]?|~~~+`

var (
	link      = pattern(`^[xo<]?(?:` + linkEnd + `)`)
	anyLink   = pattern(linkEnd)
	linkStart = pattern(`^[xo<]?(?:--|==|-\.)`) // of a link with its label in the middle
	name      = pattern("^(?:[\\w!\"#$%'*+.`?\\\\/\\x{80}-\\x{10FFFF}]|-[^-.>\\s\\[({|;@])+")
	// Statements without labels.
	setting = pattern(`^(?:style|classDef|class|linkStyle|click|call|href)\b`)
	// Mermaid takes the whole line for a direction, and all before an "@" for the id of a link.
	swallowed = pattern(`direction\s+(?:T[BD]|BT|RL|LR)|^[^\s"]+@[^{"]`)
	endInList = pattern(`^(?:style|class|click)\s+(?:\w+\s*,\s*)*(end)[\s,]`)
	// What makes a node of the name before it.
	afterID = pattern(`^(?:[\[({>]|:::|@\{|[ \t]*(?:&|<?(?:--|==|-\.|~~~)))`)
)

// What a statement has last had.
const (
	nothing = iota
	aName
	aLink // or an "&"
)

// flowchart is a scan of one.
type flowchart struct {
	text   string
	at     int
	faults []Fault

	ends       []span.Span // each "end" that stands for a node
	endIsNamed bool        // one of them has a label
}

func checkFlowchart(text string, from int) []Fault {
	f := &flowchart{text: text, at: from}
	whole := true
	for whole && f.at < len(text) {
		whole = f.statement()
	}
	if slices.ContainsFunc(f.ends, f.isInGraph) {
		f.faults = append(f.faults, f.endAsID(whole))
	}
	return f.faults
}

// rest returns what is left of the line, up to a length that keeps the work on a very long one linear.
func (f *flowchart) rest() string {
	const longest = 2000
	line, _, _ := strings.Cut(f.text[f.at:min(f.at+longest, len(f.text))], "\n")
	return line
}

// statement reads up to the next line break or semicolon. It returns false if it has lost track of where labels end.
func (f *flowchart) statement() bool {
	f.at = len(f.text) - len(strings.TrimLeft(f.text[f.at:], " \t\r\n;"))
	switch line := f.rest(); {
	case setting().MatchString(line):
		if m := endInList().FindStringSubmatchIndex(line); m != nil {
			f.ends = append(f.ends, span.Span{Start: f.at + m[2], End: f.at + m[3]})
		}
		return f.skipLine()
	case strings.HasPrefix(line, "subgraph "):
		f.at += len("subgraph ")
		if title, _, _ := strings.Cut(f.rest(), ";"); !strings.ContainsAny(title, `["%`) && strings.ContainsAny(title, "(){}") &&
			!swallowed().MatchString(f.rest()) {
			i := strings.IndexAny(title, "(){}")
			f.addLabel(f.at, f.at+len(strings.TrimRight(title, " ")), title[i:i+1], !anyLink().MatchString(title))
			f.at += len(title)
		}
	}
	for last := nothing; f.at < len(f.text) && f.text[f.at] != '\n' && f.text[f.at] != ';'; {
		rest, ok := f.rest(), true
		switch word := name().FindString(rest); {
		case rest[0] == ' ' || rest[0] == '\t':
			f.at++
		case strings.HasPrefix(rest, "%%") || swallowed().MatchString(rest):
			return f.skipLine()
		case strings.HasPrefix(rest, "@{"):
			ok = f.skipData()
		case link().MatchString(rest):
			f.at, last = f.at+len(link().FindString(rest)), aLink
		case linkStart().MatchString(rest):
			ok, last = f.middleLabel(linkStart().FindString(rest)), aLink
		case rest[0] == '&':
			f.at, last = f.at+1, aLink
		case rest[0] == '|' && last == aLink:
			ok = f.label()
		case last == aName && (strings.IndexByte("[({", rest[0]) >= 0 || rest[0] == '>' && f.text[f.at-1] != ' '):
			ok, last = f.label(), nothing
		case rest[0] == '"':
			ok, last = f.skipString(), aName
		case strings.HasPrefix(rest, ":::"):
			f.at += len(":::") + len(name().FindString(rest[len(":::"):]))
		case word != "":
			if after := rest[len(word):]; word == "end" && (last == aLink || afterID().MatchString(after)) {
				f.ends = append(f.ends, span.Span{Start: f.at, End: f.at + len(word)})
				f.endIsNamed = f.endIsNamed || strings.IndexAny(after, "[({>@") == 0
			}
			f.at, last = f.at+len(word), aName
		default: // a rare sign or another fault, such as "->"
			return f.skipLine()
		}
		if !ok {
			return false
		}
	}
	return true
}

// skipLine returns false if a string runs on into the next line.
func (f *flowchart) skipLine() bool {
	start := f.at
	f.at = lineEnd(f.text, start)
	return strings.Count(f.text[start:f.at], `"`)%2 == 0
}

func (f *flowchart) skipString() bool {
	length := strings.IndexByte(f.text[f.at+1:], '"')
	f.at += length + len(`""`)
	return length >= 0
}

// skipData reads "@{ shape: … }".
func (f *flowchart) skipData() bool {
	for {
		i := strings.IndexAny(f.text[f.at:], `"}`)
		if f.at += max(i, 0); i < 0 || f.text[f.at] == '"' && !f.skipString() {
			return false
		} else if f.text[f.at-1] != '"' || strings.HasPrefix(f.text[f.at:], "}") {
			f.at++
			return true
		}
	}
}

// isInGraph reports whether an "end" is in a statement about nodes and links. One in a setting alone may be another mistake.
func (f *flowchart) isInGraph(end span.Span) bool {
	return !setting().MatchString(strings.TrimSpace(f.text[strings.LastIndexAny(f.text[:end.Start], "\n;")+1 : end.Start]))
}

// endAsID gives the node another id, and keeps "end" as its label. whole says that every use of it is known.
func (f *flowchart) endAsID(whole bool) Fault {
	first := f.ends[slices.IndexFunc(f.ends, f.isInGraph)]
	fault := Fault{Kind: EndAsID, Span: first, Sign: "end"}
	if !whole || strings.Contains(f.text, "end_node") {
		return fault
	}
	for _, end := range f.ends {
		suffix := "_node"
		if end == first && !f.endIsNamed {
			suffix += "[end]"
		}
		fault.Fix = append(fault.Fix, span.Edit{Span: span.At(end.End), Text: suffix})
	}
	return fault
}
