package fix

import (
	"sort"

	"widgetlint/internal/base/span"
	"widgetlint/internal/fix/edit"
)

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

// origin maps a new offset to the old one. For an offset in inserted text it returns the start of that edit, and false.
func (r rewind) origin(after int) (before int, old bool) {
	i := sort.SearchInts(r.ends, after+1)
	if i < len(r.edits) {
		switch e, into := &r.edits[i], after-(r.ends[i]-len(r.edits[i].Text)); {
		case into >= 0 && e.MovedFrom > 0:
			return e.MovedFrom - 1 + into, true
		case into >= 0:
			return e.Start, false
		}
	}
	if i == 0 {
		return after, true
	}
	return after - r.ends[i-1] + r.edits[i-1].End, true
}

func (r rewind) offset(after int) int {
	before, _ := r.origin(after)
	return before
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
