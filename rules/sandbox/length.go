package sandbox

import (
	"fmt"
	"unicode/utf16"

	"widgetlint/internal/engine"
)

// checkLength flags code that is longer than the host takes. Hosts count as JavaScript does, in UTF-16 code units.
func checkLength(p *engine.Pass) {
	limit := p.Host.MaxLength
	if limit == 0 || len(p.Code) <= limit { // no character has fewer bytes than units
		return
	}
	length := 0
	for _, r := range p.Code {
		length += utf16.RuneLen(r)
	}
	if length <= limit {
		return
	}
	problem := engine.Problem{
		Message: fmt.Sprintf("the widget is longer than the host's limit of %d characters, so the host refuses it", limit),
		Hint:    fmt.Sprintf("cut at least %d characters: embed less data, and draw what repeats with a loop", length-limit), Once: true,
	}
	if first := p.Doc.First(); first != nil {
		problem.Span = first.Tag
	}
	p.Report(problem)
}
