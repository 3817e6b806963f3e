package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// These keep the statistics on one screen. The JSON form has every count.
const (
	screenWidth    = 80
	ruleRows       = 15
	modelRows      = 8
	modelColumns   = 4 // in the table of rules
	modelNameWidth = 34
)

func (t *textWriter) statistics(all *counts, models []*modelCounts) {
	if all.Widgets == 0 {
		return
	}
	share := func(n int, status string) string {
		return fmt.Sprintf("%d %s (%s)", n, status, percent(n, all.Widgets))
	}
	t.put(bold, count(all.Widgets, "widget"), ": ")
	t.put("", share(all.Clean, "clean"), ", ", share(all.OffGuideline, "off-guideline"), ", ", share(all.Broken, "broken"))
	if all.Unchecked > 0 {
		t.put("", ", ", strconv.Itoa(all.Unchecked), " unchecked")
	}
	if all.Skipped > 0 {
		t.put("", "; ", strconv.Itoa(all.Skipped), " with skipped checks")
	}
	t.put("", "\n\n")
	if len(models) > 0 {
		t.modelTable(models)
	}
	if len(all.Rules) > 0 {
		t.ruleTable(all.Rules, models)
	}
}

func (t *textWriter) modelTable(models []*modelCounts) {
	rows := [][]string{{"Model", "Widgets", "Clean", "Off-guideline", "Broken", "Findings"}}
	for i, m := range models[:min(len(models), modelRows)] {
		name := cmp.Or(Printable(m.Model), "(not named)")
		if len(models) > 1 {
			name = modelLabel(i) + " " + name
		}
		if cells(name) > modelNameWidth { // versions differ at the end
			name = firstCells(name, modelNameWidth/2-1) + "…" + lastCells(name, modelNameWidth/2)
		}
		rows = append(rows, []string{
			name, strconv.Itoa(m.Widgets), percent(m.Clean, m.Widgets), percent(m.OffGuideline, m.Widgets),
			percent(m.Broken, m.Widgets), strconv.Itoa(m.Findings),
		})
	}
	if t.table(rows); len(models) > modelRows {
		t.put(dim, "and ", strconv.Itoa(len(models)-modelRows), " more, which --format json lists\n")
	}
	t.put("", "\n")
}

func modelLabel(index int) string { return string(rune('A'+index)) + ":" }

// ruleTable has a column for each of the first models: the share of its widgets that have the rule's findings.
func (t *textWriter) ruleTable(all []*ruleCounts, models []*modelCounts) {
	if models = models[:min(len(models), modelColumns)]; len(models) == 1 {
		models = nil
	}
	rows := [][]string{{"Rule", "Widgets", "Broken", "Findings", "Own fix"}}
	for i := range models {
		rows[0] = append(rows[0], "In "+strings.TrimSuffix(modelLabel(i), ":"))
	}
	for _, c := range all[:min(len(all), ruleRows)] {
		row := []string{
			c.Rule, strconv.Itoa(c.Widgets), strconv.Itoa(c.Broken), strconv.Itoa(c.Findings), percent(c.Fixable, c.Findings),
		}
		for _, m := range models {
			row = append(row, percent(cmp.Or(m.byRule[c.Rule], &ruleCounts{}).Widgets, m.Widgets))
		}
		rows = append(rows, row)
	}
	if t.table(rows); len(all) > ruleRows {
		t.otherRules(all[ruleRows:])
	}
	t.put(dim, "Another rule's fix may end a finding too. --format html counts what is fixable.")
	t.put("", "\n")
	t.put("", "\n")
}

// otherRules lists rules in a paragraph.
func (t *textWriter) otherRules(others []*ruleCounts) {
	line := "Others, as widgets/findings:"
	for _, c := range others {
		item := fmt.Sprintf("%s %d/%d,", c.Rule, c.Widgets, c.Findings)
		if len(line)+1+len(item) > screenWidth {
			t.put("", line, "\n")
			line = " "
		}
		line += " " + item
	}
	t.put("", strings.TrimSuffix(line, ","), "\n")
}

// table aligns the first column to the left and the others to the right. The first row is the heading.
func (t *textWriter) table(rows [][]string) {
	widths, total := make([]int, len(rows[0])), 0
	for column := range widths {
		for _, row := range rows {
			widths[column] = max(widths[column], cells(row[column]))
		}
		total += widths[column]
	}
	gap := 2
	if total+gap*(len(widths)-1) > screenWidth {
		gap = 1
	}
	style := bold
	for _, row := range rows {
		line := row[0] + strings.Repeat(" ", widths[0]-cells(row[0]))
		for column := 1; column < len(row); column++ {
			line += fmt.Sprintf("%*s", gap+widths[column], row[column])
		}
		t.put(style, line)
		t.put("", "\n")
		style = ""
	}
}

// percent rounds a share, but says 0% only for none and 100% only for all.
func percent(part, whole int) string {
	rounded := (200*part + whole) / max(2*whole, 1)
	if 0 < part && part < whole {
		rounded = min(max(rounded, 1), 99)
	}
	return strconv.Itoa(rounded) + "%"
}
