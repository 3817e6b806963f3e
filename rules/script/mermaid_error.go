package script

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/model"
	"widgetlint/internal/model/live"
)

var (
	// The older parsers show the text around the fault, without line breaks, and a caret under it.
	excerptWithCaret = lazyPattern(`\n(.*)\n(-*)\^(?:\n|$)`)
	lineNumber       = lazyPattern(`\bline (\d+)`)
	manyTokens       = lazyPattern(`(Expecting (?:'[^']*', ){4})(?:'[^']*', )+got`)
)

// reportBadDiagram passes on Mermaid's message, at the line of the diagram that it is about.
func reportBadDiagram(p *engine.Pass, state *live.State, f live.Failure) {
	problem := engine.Problem{
		Message: "Mermaid cannot draw the diagram",
		Hint:    `correct this line of the diagram; put a label with brackets or punctuation in quotes, as in A["f(x)"]`,
	}
	if words := excerptWithCaret().ReplaceAllString(f.Message, " "); words != "" {
		words = manyTokens().ReplaceAllString(words, "$1…, got")
		problem.Message += ": " + engine.Clause(strings.Join(strings.Fields(words), " "))
	}
	sources := p.MermaidSources()
	if at, ok := f.Site.In(p.Doc); ok {
		if i := slices.IndexFunc(sources, func(s model.MermaidSource) bool { return s.Element != nil && s.Element.Tag == at }); i >= 0 {
			sources = sources[i : i+1]
		}
	}
	for _, source := range sources {
		offset, found := faultIn(source.Value, f.Message, len(sources) == 1)
		if !found {
			continue
		}
		start := strings.LastIndexByte(source.Value[:offset], '\n') + 1
		line, _, _ := strings.Cut(source.Value[start:], "\n")
		start += len(line) - len(strings.TrimLeft(line, " \t"))
		problem.Span = source.Span(start, start+len(strings.TrimSpace(line)))
		isKnown := func(static engine.Problem) bool {
			return static.RuleID() == MermaidSyntax.ID && problem.Span.Contains(span.At(static.Span.Start))
		}
		if !slices.ContainsFunc(p.Static, isKnown) {
			p.ReportAt(state, problem)
		}
		return
	}
	p.ReportIn(state, f.Site, problem)
}

// faultIn returns an offset on the line of a diagram that a message is about. sure says that it is about this diagram.
// Mermaid counts lines after it has taken out comments and front matter, so the excerpt is the better guide.
func faultIn(diagram, message string, sure bool) (offset int, found bool) {
	if m := excerptWithCaret().FindStringSubmatch(message); m != nil {
		excerpt := []rune(m[1])
		caret := min(len(m[2]), len(excerpt))
		before, after := strings.TrimPrefix(string(excerpt[:caret]), "..."), string(excerpt[caret:])
		if around, err := regexp.Compile(loosely(before) + `()\s*` + loosely(after)); err == nil {
			if at := around.FindStringSubmatchIndex(diagram); at != nil {
				return at[2], true
			}
		}
	}
	m := lineNumber().FindStringSubmatch(message)
	if m == nil || !sure {
		return 0, false
	}
	left, _ := strconv.Atoi(m[1])
	offset = len(diagram) - len(strings.TrimLeft(diagram, " \t\r\n"))
	for line := range strings.Lines(diagram[offset:]) {
		if !strings.HasPrefix(strings.TrimSpace(line), "%%") {
			if left--; left == 0 {
				return offset, true
			}
		}
		offset += len(line)
	}
	return 0, false
}

// loosely returns a pattern for a text with any white space and comment lines between its signs.
func loosely(text string) string {
	signs := strings.Split(strings.Join(strings.Fields(text), ""), "")
	for i, sign := range signs {
		signs[i] = regexp.QuoteMeta(sign)
	}
	return strings.Join(signs, `(?:\s|%%.*\n)*`)
}
