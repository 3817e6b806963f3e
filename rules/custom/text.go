package custom

import (
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
)

// textTest is a pattern that the text of a match must not hold.
type textTest struct {
	pattern *regexp.Regexp
	written string
}

func (t textTest) demand(selector string) string {
	return "No text" + on(selector) + " may match " + code(t.written) + "."
}

func (t textTest) check(j *judge) {
	blamed := map[int]bool{}
	for _, m := range slices.Backward(j.matches) { // so the innermost gets the finding
		if m.Is("script", "style") {
			continue
		}
		shown := j.textOf(m.Node)
		if !j.spend(shown.Len() + m.Last - m.Index) {
			return
		}
		text := shown.String()
		for _, hit := range t.pattern.FindAllStringIndex(text, -1) {
			source, doubt := shown.sourceAt(hit[0], m.Tag), j.doubt(m)
			if script.HasHole(text[hit[0]:hit[1]]) || text == "" && j.mayGainContent(m.Node) {
				doubt = "a script computes a part of a text"
			}
			if blamed[source.Start] {
				continue
			}
			if blamed[source.Start] = doubt == ""; !m.Doc.Piece || m.Outer().Contains(source) {
				source = m.Tag
			}
			t.report(j, doubt, source, text[hit[0]:hit[1]])
		}
	}
	t.checkAssigned(j)
}

// checkAssigned judges the texts that scripts give to elements in a state that is not on the page: one that differs only in its words.
func (t textTest) checkAssigned(j *judge) {
	onPage := map[int]bool{}
	for _, e := range j.elements {
		for _, c := range e.Children {
			if c.Kind == markup.Text && e.origin != loose {
				onPage[c.Tag.Start], onPage[c.Tag.Start+1] = true, true // with or without the string's quote
			}
		}
	}
	for member := range j.Scripts().Named("textContent", "innerText", "innerHTML") {
		if member.Kind != script.Member || member.Assigned() == nil {
			continue
		}
		for _, text := range member.Assigned().Texts() {
			hit := t.pattern.FindString(text.Value)
			isMarkup := member.Name == "innerHTML" && strings.Contains(text.Value, "<")
			if hit == "" || script.HasHole(hit) || isMarkup || onPage[text.Whole().Start] {
				continue
			}
			n := j.elementOf(member.Kids[0])
			if n == nil && j.selectsAll() {
				t.report(j, "", text.Whole(), hit)
			} else if n == nil && len(j.matches) > 0 {
				j.Skip(unknownPlace)
			}
			for ; n != nil; n = n.Parent {
				if m, ok := j.matched[n]; ok {
					t.report(j, j.doubt(m), text.Whole(), hit)
				}
			}
		}
	}
}

func (textTest) report(j *judge, doubt string, at span.Span, hit string) {
	problem := engine.Problem{Span: at, Hint: "reword the text"}
	if hit != "" {
		problem.Message, problem.Hint = engine.Quote(hit), "write it without "+engine.Quote(hit)
	}
	j.report("text", doubt, problem)
}

// shownText is text as a reader gets it: white space is collapsed, and each block is on a line of its own.
type shownText struct {
	strings.Builder
	gap     byte  // what is due before the next letter, or 0
	starts  []int // of each run
	sources []span.Span
}

func (j *judge) textOf(n *markup.Node) *shownText {
	text := &shownText{}
	if text.addElement(n); j.rule.parts {
		for _, label := range partsOf.Of(j.Pass)[n].labels {
			text.addElement(label.Element)
		}
	}
	return text
}

func (t *shownText) addElement(n *markup.Node) {
	var gap byte
	switch {
	case n.Name == "br", n.Name == "tspan" && (n.Attr("x") != nil || n.Attr("dy") != nil):
		gap = ' '
	case !n.Is("a", "abbr", "b", "bdi", "bdo", "cite", "code", "data", "del", "dfn", "em", "font", "i", "ins", "kbd", "mark", "output",
		"q", "s", "samp", "small", "span", "strong", "sub", "sup", "time", "u", "var", "wbr", "tspan", "textpath"):
		gap = '\n'
	}
	t.separate(gap)
	if value := n.Attr("value"); n.Name == "input" && value != nil &&
		slices.Contains([]string{"button", "submit", "reset"}, strings.ToLower(n.Get("type"))) {
		t.addRun(value.Value.Value, value.Span)
	}
	for _, c := range n.Children {
		if c.Kind == markup.Text {
			t.addRun(c.Data.Value, c.Tag)
		} else if c.Kind == markup.Element && !c.Metadata() {
			t.addElement(c)
		}
	}
	t.separate(gap)
}

func (t *shownText) separate(gap byte) {
	if gap != 0 && t.gap != '\n' {
		t.gap = gap
	}
}

func (t *shownText) addRun(text string, source span.Span) {
	t.starts, t.sources = append(t.starts, t.Len()), append(t.sources, source)
	for _, r := range text {
		if unicode.IsSpace(r) {
			t.separate(' ')
			continue
		}
		if t.gap != 0 && t.Len() > 0 {
			t.WriteByte(t.gap)
		}
		t.gap = 0
		t.WriteRune(r)
	}
}

// sourceAt returns where the run at an offset is written, or otherwise if there is no text.
func (t *shownText) sourceAt(offset int, otherwise span.Span) span.Span {
	if after := sort.SearchInts(t.starts, offset+1); after > 0 {
		return t.sources[after-1]
	}
	return otherwise
}
