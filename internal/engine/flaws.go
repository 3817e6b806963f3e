package engine

import (
	"iter"
	"slices"

	"widgetlint/internal/model/live"
)

// Flaws yields the measured flaws of some kinds, each with the first state that has it. If a run could not measure, the rule is skipped.
func (p *Pass) Flaws(kinds ...live.FlawKind) iter.Seq2[*live.State, live.Flaw] {
	return func(yield func(*live.State, live.Flaw) bool) {
		for _, states := range p.States {
			if why := states[0].Unmeasured; why != "" && !slices.Contains(kinds, live.Rejected) {
				p.Skip(why)
			}
			for i := range states {
				for _, f := range states[i].Flaws {
					if slices.Contains(kinds, f.Kind) && !yield(&states[i], f) {
						return
					}
				}
			}
		}
	}
}

// ReportFlaw reports a flaw, unless it is in doubt or the rule has reported its place. A script's loop builds many from one line.
// other says what the flaw's other party is.
func (p *Pass) ReportFlaw(state *live.State, f live.Flaw, other string, problem Problem) {
	at, known := f.Site.In(p.Doc)
	if f.Doubt != "" {
		p.Skip(f.Doubt)
		return
	}
	if known && slices.ContainsFunc(p.reported, func(said *Problem) bool { return said.rule == p.rule && said.Span == at }) {
		return
	}
	if party, ok := f.Other.In(p.Doc); ok && party != at {
		problem.Related = []Mention{{Span: party, Message: other}}
	}
	p.ReportIn(state, f.Site, problem)
}

// HasFound reports whether one of some rules has a problem, before the rules on a run have their turn.
func (p *Pass) HasFound(ids ...string) bool {
	return slices.ContainsFunc(p.Static, func(found Problem) bool { return slices.Contains(ids, found.rule.ID) })
}
