package engine

import (
	"slices"
	"sort"

	"widgetlint/internal/base/span"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/rules"
)

// restrictFixes takes away the fixes that no rule may offer, whatever it found.
// A whole document may be no widget at all, unless the host takes it as its own page.
func restrictFixes(problems []Problem, m *model.Widget, w *input.Widget, ownPage bool) {
	if !slices.ContainsFunc(problems, func(p Problem) bool { return p.Fix != nil }) {
		return
	}
	offLimits := w.Unfinished || w.Example || m.Template() || m.Artwork()
	var unparsed []span.Span // what such a script means is a guess
	for _, s := range m.Scripts().All {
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
		if p.Fix != nil && p.rule.Needs&model.Places != 0 && p.rule.Concern != rules.Color && isMoved(m, p.Span) {
			p.Fix = nil // what is around it is not known
		}
		if p.Safe = p.Safe && (ownPage || !m.WholePage()); offLimits || unparsed != nil && slices.ContainsFunc(p.Fix, inUnparsed) {
			p.Fix = nil
		}
	}
}

func isMoved(m *model.Widget, tag span.Span) bool {
	n := elementAt(m.Doc, tag)
	if n == nil {
		return false
	}
	drawn := m.Drawn(n)
	return drawn.Label != nil && drawn.Label.Mover != nil || drawn.Shape != nil && drawn.Shape.Mover != nil
}
