package rules

import (
	"slices"
	"sort"

	"widgetlint/internal/source"
	"widgetlint/internal/span"
	"widgetlint/internal/widget"
)

// restrictFixes takes away the fixes that no rule may offer, whatever it found.
func restrictFixes(problems []Problem, model *widget.Widget, w *source.Widget) {
	if !slices.ContainsFunc(problems, func(p Problem) bool { return p.Fix != nil }) {
		return
	}
	offLimits := w.Unfinished || w.Example || model.Template() || model.Artwork()
	var unparsed []span.Span // what such a script means is a guess
	for _, s := range model.Scripts().All {
		if !offLimits && s.Syntax().Error != nil {
			unparsed = append(unparsed, s.Source.Whole())
		}
	}
	inUnparsed := func(e span.Edit) bool {
		i := sort.Search(len(unparsed), func(i int) bool { return unparsed[i].End > e.Start })
		return i < len(unparsed) && unparsed[i].Start < e.End
	}
	for i := range problems {
		p := &problems[i]
		if p.Safe = p.Safe && !model.WholePage(); offLimits || unparsed != nil && slices.ContainsFunc(p.Fix, inUnparsed) {
			p.Fix = nil
		}
	}
}
