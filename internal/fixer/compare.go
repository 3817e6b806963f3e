package fixer

import (
	"slices"
	"sort"

	"widgetlint/internal/edit"
	"widgetlint/internal/span"
	"widgetlint/rules"
)

// newProblems returns the problems after some edits that were not there before, with their
// spans mapped back to the code before. A problem is an old one if it stands where that one
// stood or, since code can be moved, if it says the same. A warning that became an error is new.
func newProblems(before, after []rules.Problem, edits edit.Edits) (brought []rules.Problem) {
	type key struct {
		rule, message string
		offset        int
	}
	back := newRewind(edits)
	old, taken := map[key][]int{}, make([]bool, len(before))
	keys := func(p *rules.Problem, offset int) [2]key {
		if p.Once {
			offset = -1
		}
		return [2]key{{p.RuleID(), "", offset}, {p.RuleID(), p.Message, -1}}
	}
	for i := range before {
		for _, k := range keys(&before[i], back.editStart(before[i].Span.Start)) {
			old[k] = append(old[k], i)
		}
	}
	brought = slices.Clone(after)
	for way := range 2 {
		brought = slices.DeleteFunc(brought, func(p rules.Problem) bool {
			k := keys(&p, back.editStart(back.offset(p.Span.Start)))[way]
			for len(old[k]) > 0 {
				i := old[k][0]
				if old[k] = old[k][1:]; !taken[i] && (p.Mild || !before[i].Mild) {
					taken[i] = true
					return true
				}
			}
			return false
		})
	}
	for i := range brought {
		p := &brought[i]
		p.Span, p.Related = back.span(p.Span), slices.Clone(p.Related)
		for j := range p.Related {
			p.Related[j].Span = back.span(p.Related[j].Span)
		}
	}
	return brought
}

// rewind maps offsets after some edits to offsets before them.
type rewind struct {
	edits edit.Edits
	ends  []int // where each edit's text ends afterwards
}

func newRewind(edits edit.Edits) rewind {
	r, shift := rewind{edits, make([]int, len(edits))}, 0
	for i, e := range edits {
		shift += len(e.Text) - e.Len()
		r.ends[i] = e.End + shift
	}
	return r
}

// offset maps a place inside new text to the start of what it replaced.
func (r rewind) offset(after int) int {
	i := sort.SearchInts(r.ends, after+1)
	if i < len(r.edits) && after >= r.ends[i]-len(r.edits[i].Text) {
		return r.edits[i].Start
	}
	if i == 0 {
		return after
	}
	return after - r.ends[i-1] + r.edits[i-1].End
}

func (r rewind) span(s span.Span) span.Span {
	return span.Span{Start: r.offset(s.Start), End: r.offset(max(s.End-1, s.Start)) + 1}
}

// editStart maps an offset before the edits to the start of the edit that covers it, if one does.
func (r rewind) editStart(before int) int {
	if i := sort.Search(len(r.edits), func(i int) bool { return r.edits[i].End > before }); i < len(r.edits) {
		return min(before, r.edits[i].Start)
	}
	return before
}
