package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"widgetlint/rules"
)

// agentBudget is in bytes. Markup and numbers take about a token for every
// 2.5 bytes, and no script takes more, so this stays under 2,000 tokens.
const agentBudget = 4600

// agentWriter writes for a model: broken findings first, then errors, and every rule once before any twice.
type agentWriter struct {
	w        io.Writer
	entries  []agentEntry
	perRule  map[agentRule]int // entries so far
	leftOut  map[string]int    // findings, by rule
	failures []string
}

type agentRule struct {
	id       string
	severity rules.Severity
	impact   rules.Impact
}

type agentEntry struct {
	agentRule
	file     string
	text     string
	findings int
	turn     int // its place among the entries of its rule
}

func newAgent(w io.Writer, _ Options) Writer {
	return &agentWriter{w: w, perRule: map[agentRule]int{}, leftOut: map[string]int{}}
}

func (a *agentWriter) Write(r rules.Result) error {
	const mostPerRule, mostFailures = 50, 3 // no more could fit
	for _, err := range r.Errors {
		if len(a.failures) < mostFailures {
			a.failures = append(a.failures, "Not linted: "+clip(r.File, 80)+": "+clip(err.Error(), 160)+"\n")
		}
	}
	for _, group := range new(folder).fold(r.Findings) {
		f := group[0]
		rule, file := agentRule{f.Rule, f.Severity, f.Impact}, clip(r.File, 120)
		if f.Widget != "" {
			file += ", widget " + clip(f.Widget, 60)
		}
		if a.perRule[rule]++; a.perRule[rule] > mostPerRule {
			a.leftOut[f.Rule] += len(group)
		} else {
			a.entries = append(a.entries, agentEntry{rule, file, agentText(group), len(group), a.perRule[rule]})
		}
	}
	return nil
}

// clip makes text printable and at most about size bytes long.
func clip(text string, size int) string {
	if text = Printable(text); len(text) > size {
		return strings.ToValidUTF8(text[:size], "") + "…"
	}
	return text
}

func agentText(group repeats) string {
	const shortMark = 24 // a bare "#333" needs what is around it to be found
	f := group[0]
	rule := f.Rule
	if f.Impact == rules.Broken {
		rule += " (broken)"
	}
	others := ""
	if len(group) > 1 {
		others = " (" + strconv.Itoa(len(group)) + " times; also " + string(appendOtherPlaces(nil, group, 4)) + ")"
	}
	line := f.Excerpt.Line()
	snippet := line.Marked
	if len(snippet) < shortMark {
		snippet = lastCells(Printable(line.Before), 20) + snippet + clip(line.After, 16)
	}
	return "- " + place(f.Line, f.Column) + " " + string(f.Severity) + " " + rule + ": " + clip(f.Message, 240) + others +
		"\n  at: " + strings.TrimSpace(clip(snippet, 100)) + "\n  fix: " + clip(f.Hint, 400) + "\n"
}

func (a *agentWriter) Close(s Summary) error {
	const footerRoom = 400
	text := strings.Join(a.failures, "")
	if s.Errors+s.Warnings > 0 {
		text += "widgetlint found " + s.counts() + ".\n"
	} else if s.Failures == 0 {
		text = "widgetlint found nothing to fix.\n"
	}
	file, parts := "", []string{text}
	for _, e := range a.choose(agentBudget - footerRoom - len(text)) {
		if e.file != file {
			file, parts = e.file, append(parts, "In "+e.file+":\n")
		}
		parts = append(parts, e.text)
	}
	_, err := io.WriteString(a.w, strings.Join(append(parts, a.footer(footerRoom)), ""))
	return err
}

// choose returns the entries that fit: broken ones first, within that errors first, and then in the order of the input.
func (a *agentWriter) choose(room int) (chosen []agentEntry) {
	byUrgency := func(x, y agentEntry) int {
		return cmp.Or(byImpact(x.impact, y.impact), cmp.Compare(x.severity, y.severity)) // "error" < "warning"
	}
	order := make([]int, len(a.entries))
	for i := range order {
		order[i] = i
	}
	// One warning of each kind is worth more than the fifth error of another, and a broken error twice as much as any other.
	rank := func(e agentEntry) int {
		switch {
		case e.severity == rules.Warning:
			return 8 * e.turn
		case e.impact == rules.Guideline:
			return 2 * e.turn
		}
		return e.turn
	}
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Or(rank(a.entries[i])-rank(a.entries[j]), byUrgency(a.entries[i], a.entries[j]))
	})
	fits, headed := make([]bool, len(a.entries)), map[[2]string]bool{}
	for _, i := range order {
		e := a.entries[i]
		size, heading := len(e.text), [2]string{e.file, string(e.impact) + string(e.severity)}
		if !headed[heading] {
			size += len("In :\n") + len(e.file)
		}
		if fits[i] = size <= room; fits[i] {
			room, headed[heading] = room-size, true
		}
	}
	for i, e := range a.entries {
		if fits[i] {
			chosen = append(chosen, e)
		} else {
			a.leftOut[e.id] += e.findings
		}
	}
	slices.SortStableFunc(chosen, byUrgency)
	return chosen
}

func (a *agentWriter) footer(room int) string {
	if len(a.leftOut) == 0 {
		return ""
	}
	total, kinds := 0, []string{}
	for _, rule := range slices.Sorted(maps.Keys(a.leftOut)) {
		total, kinds = total+a.leftOut[rule], append(kinds, fmt.Sprint(a.leftOut[rule], " ", rule))
	}
	return fmt.Sprintf("Left out: %s (%s). Fix each kind wherever it occurs.\n", count(total, "more finding"),
		clip(strings.Join(kinds, ", "), room-100))
}
