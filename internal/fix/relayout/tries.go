package relayout

import (
	"iter"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/graph"
)

// tries yields the edits for all faults at once and then, should those do harm, for those that stand alone.
func (d *diagram) tries(reported []engine.Fault) iter.Seq[edit.Edits] {
	return func(yield func(edit.Edits) bool) {
		const mostWork = 3 * graph.MaxItems * graph.MaxItems // a layout takes quadratic time
		var tried [][]Fault
		work := 0
		for i, set := range subsets(reported) {
			isNew := func() bool {
				return len(set) > 0 && !slices.ContainsFunc(tried, func(old []Fault) bool { return slices.Equal(old, set) })
			}
			if isNew() && !slices.ContainsFunc(set, isGeometric) && !yield(fontEdits(set)) { // there may be room already
				return
			}
			tidy := i == 0 && slices.ContainsFunc(set, movesBoxes)
			// A fault that the plan cannot end is dropped, so that nothing moves for it in vain.
			for isNew() && d.read() && work < mostWork {
				work += len(d.Parts) * len(d.Parts)
				l := d.layOut(set, tidy)
				ended := slices.DeleteFunc(slices.Clone(set), func(f Fault) bool { return !l.ends(f) })
				if len(ended) == len(set) {
					if edits := l.edits(set); len(edits) > 0 && !yield(edits) {
						return
					}
				}
				if tidy { // that may have been too much to ask
					tidy = false
				} else {
					tried, set = append(tried, set), ended
				}
			}
		}
	}
}

// subsets returns all faults, and then ever smaller parts of them. Texts of one size stay together, so that they still match.
func subsets(reported []engine.Fault) [][]Fault {
	const most = 8 // of each kind of part
	var all, geometric, lines []Fault
	var sizes, alone [][]Fault
	for _, r := range reported {
		f := r.(Fault)
		all = append(all, f)
		if small, ok := f.(*SmallText); ok {
			sizes = addTo(sizes, f, func(other Fault) bool { return other.(*SmallText).From == small.From })
		} else if geometric, alone = append(geometric, f), append(alone, []Fault{f}); !movesBoxes(f) {
			lines = append(lines, f)
		}
	}
	var places [][]Fault
	for _, f := range geometric {
		places = addTo(places, f, func(other Fault) bool { return other.place().Gap(f.place()) < graph.Beside })
	}
	first := func(sets [][]Fault) [][]Fault { return sets[:min(len(sets), most)] }
	return slices.Concat([][]Fault{all, geometric}, first(places), [][]Fault{lines}, first(sizes), first(alone))
}

// addTo adds a fault to the first set that has one to go with it, or else to a new one.
func addTo(sets [][]Fault, f Fault, goesWith func(Fault) bool) [][]Fault {
	i := slices.IndexFunc(sets, func(set []Fault) bool { return slices.ContainsFunc(set, goesWith) })
	if i < 0 {
		return append(sets, []Fault{f})
	}
	sets[i] = append(sets[i], f)
	return sets
}
