package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

const (
	longOutput    = 20 // entries, from which the text ends with the top rules
	topRulesShown = 5
)

func (t *textWriter) Close(s Summary) error {
	t.summary(s)
	if t.entries >= longOutput && len(t.byRule) > 1 {
		t.topRules()
	}
	return t.flush()
}

func (t *textWriter) summary(s Summary) {
	if s.Fixed > 0 && s.Previewed {
		t.put(green, "The diff would fix ", count(s.Fixed, "finding"), ". After it: ")
	} else if s.Fixed > 0 {
		t.put(green, "Fixed ", count(s.Fixed, "finding"), ". ")
	}
	scope, none := count(s.Widgets, "widget"), "findings"
	if s.Files != s.Widgets {
		scope += " in " + count(s.Files, "file")
	}
	if s.Quiet {
		none = "errors"
	}
	if s.Baselined > 0 {
		none = "new " + none
	}
	switch {
	case s.Errors+s.Warnings > 0:
		t.put(bold, s.counts(), " in ", scope, ".")
	case s.Failures == 0:
		t.put(green, "No ", none, " in ", scope, ".")
	case s.Widgets > s.Failures:
		t.put("", "No ", none, " in the rest.")
	default:
		return
	}
	switch {
	case s.Fixed > 0, s.Spared > 0:
	case s.Safe > 0 && s.Unsafe > 0:
		t.put("", fmt.Sprintf(" --fix may fix %d, and with --unsafe-fixes %d more.", s.Safe, s.Unsafe))
	case s.Safe > 0:
		t.put("", fmt.Sprintf(" --fix may fix %d.", s.Safe))
	case s.Unsafe > 0:
		t.put("", fmt.Sprintf(" --fix --unsafe-fixes may fix %d.", s.Unsafe))
	}
	t.put("", "\n")
	if s.Skipped > 0 {
		t.put("", "Some checks were skipped in ", count(s.Skipped, "widget"), ", which --format json lists. ", Printable(s.firstSkip), ".\n")
	}
	if s.Baselined > 0 {
		t.put(dim, "Not shown: ", count(s.Baselined, "finding"), " in the baseline.\n")
	}
	if s.Stale > 0 {
		t.put(dim, "Fixed since the baseline: ", count(s.Stale, "finding"), ", which --update-baseline drops.\n")
	}
}

func (t *textWriter) topRules() {
	mostFirst := func(a, b string) int { return cmp.Or(t.byRule[b]-t.byRule[a], cmp.Compare(a, b)) }
	ids := slices.SortedFunc(maps.Keys(t.byRule), mostFirst)
	width := len(strconv.Itoa(t.byRule[ids[0]]))
	t.put("", "\nTop rules (--statistics counts them all):\n")
	for _, id := range ids[:min(len(ids), topRulesShown)] {
		t.put("", fmt.Sprintf("  %*d  %s\n", width, t.byRule[id], id))
	}
}
