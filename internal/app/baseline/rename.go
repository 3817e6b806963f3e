package baseline

import (
	"cmp"
	"maps"
	"slices"

	"widgetlint/rules"
)

// A file without records may be one that the baseline knows under a path that is gone.
// The findings themselves tell which, so this needs no git and also holds once the rename is committed.

// goneIndex lists, for each clue, the paths that are gone, have it, and are not yet taken. Each list is sorted.
type goneIndex map[entry][]string

// clues are the entry, whole and with less of its context. A fix nearby mostly leaves one, and an unrelated file seldom has any.
func (e entry) clues() (clues [3]entry) {
	for i, part := range [...]parts{allParts, 1 << label, 1<<before | 1<<after} {
		clues[i] = entry{e.identity, e.context.only(part | 1<<wording)}
	}
	return clues
}

func (b *Baseline) indexGone() goneIndex {
	index := goneIndex{}
	for _, path := range slices.Sorted(maps.Keys(b.files)) {
		if !b.isGone(path) {
			continue
		}
		for _, r := range b.files[path] {
			for _, clue := range r.clues() {
				if paths := index[clue]; len(paths) == 0 || paths[len(paths)-1] != path {
					index[clue] = append(paths, path)
				}
			}
		}
	}
	return index
}

// Claim is a file's claim to the records of one that is gone.
type Claim struct {
	Result     *rules.Result
	file       *File
	entries    []entry
	similarity float64
}

// claim returns nil if no file that is gone is like r.
func (f *File) claim(r *rules.Result) *Claim {
	if len(r.Findings) == 0 || len(f.baseline.gone()) == 0 {
		return nil
	}
	c := &Claim{file: f, Result: r, entries: make([]entry, len(r.Findings))}
	for i := range r.Findings {
		c.entries[i] = entryOf(&r.Findings[i], siteOf(r, &r.Findings[i]))
	}
	if _, c.similarity = f.baseline.beforeRename(c.entries); c.similarity == 0 {
		return nil
	}
	return c
}

// Settle gives the records of each file that is gone to one claim, the most similar, and filters that one's result.
// Call it once, after the last [File.Filter].
func Settle(claims []*Claim) {
	slices.SortStableFunc(claims, func(a, b *Claim) int { return cmp.Compare(b.similarity, a.similarity) })
	for _, c := range claims {
		b := c.file.baseline
		if path, similarity := b.beforeRename(c.entries); similarity > 0 {
			b.gone().remove(path, b.files[path])
			c.file.filter(b.files[path], c.Result)
		}
	}
}

func (g goneIndex) remove(path string, records []record) {
	for _, r := range records {
		for _, clue := range r.clues() {
			paths := g[clue]
			if i, found := slices.BinarySearch(paths, path); found {
				copy(paths[1:], paths[:i]) // paths mostly go in order, so the front is the short side
				g[clue] = paths[1:]
			}
		}
	}
}

// beforeRename returns the path that is gone and most like a file. Their similarity is 0 unless it had half of the file's findings.
func (b *Baseline) beforeRename(entries []entry) (path string, similarity float64) {
	path = b.likeliest(entries)
	records, had := b.files[path], map[entry]bool{}
	for _, old := range records {
		for _, clue := range old.clues() {
			had[clue] = true
		}
	}
	shared, sharedClues := 0, 0
	for _, e := range entries {
		earlier := sharedClues
		for _, clue := range e.clues() {
			if had[clue] {
				sharedClues++
			}
		}
		shared += min(sharedClues-earlier, 1)
	}
	byChance := shared < 3 && 2*shared < len(records) // one or two of a file's many findings may be in any other
	if 2*shared < len(entries) || byChance {
		return "", 0
	}
	return path, float64(sharedClues) / float64(max(len(entries), total(records)))
}

// likeliest returns the path that has most of the entries' clues, or "". The rarest vote first, and
// the votes are limited, so that moving a folder of many similar files takes linear time.
func (b *Baseline) likeliest(entries []entry) (best string) {
	var lists [][]string
	for _, e := range entries {
		for _, clue := range e.clues() {
			lists = append(lists, b.gone()[clue])
		}
	}
	slices.SortStableFunc(lists, func(a, b []string) int { return len(a) - len(b) })
	votes, left := map[string]int{}, 1024
	for _, paths := range lists {
		for _, path := range paths[:min(len(paths), left)] {
			votes[path]++
			left--
		}
	}
	misfit := func(path string) int { n := total(b.files[path]) - len(entries); return max(n, -n) }
	for path, n := range votes {
		if n > votes[best] || n == votes[best] && cmp.Or(misfit(path)-misfit(best), cmp.Compare(path, best)) < 0 {
			best = path
		}
	}
	return best
}
