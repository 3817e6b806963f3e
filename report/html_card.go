package report

import (
	"cmp"

	"widgetlint/rules"
)

// card is one section of the page: a widget, or all else that there is to say about a file.
type card struct {
	File     string        `json:"file"`
	Widget   *widgetRecord `json:"widget,omitempty"`
	Entries  []entry       `json:"entries,omitempty"`
	Failures []string      `json:"failures,omitempty"`
}

type widgetRecord struct {
	Title    string `json:"title,omitempty"`
	Line     int    `json:"line"`
	Host     int    `json:"host"` // counts the host records from 0
	Code     string `json:"code"`
	Scripted bool   `json:"scripted,omitempty"`
	Undrawn  string `json:"undrawn,omitempty"` // why it has no picture
	Failed   bool   `json:"failed,omitempty"`  // it could not be linted
	// States holds, for some moments of its run in a browser, a PNG for each theme.
	States [][][]byte `json:"states,omitempty"`
}

// entry is a finding with its repeats.
type entry struct {
	Rule        string         `json:"rule"`
	Severity    rules.Severity `json:"severity"`
	Impact      rules.Impact   `json:"impact"`
	Message     string         `json:"message"`
	Hint        string         `json:"hint"`
	Fix         rules.FixClass `json:"fix,omitempty"`
	Occurrences []occurrence   `json:"occurrences"`
}

// occurrence is one place of an entry. Offsets count UTF-16 units of the widget's code, as JavaScript does.
type occurrence struct {
	Line    int             `json:"line"`
	Column  int             `json:"column"`
	Related []rules.Related `json:"related,omitempty"`

	// In a widget. An element is named by the offset at which its tag name ends.
	Start    int   `json:"start"`
	End      int   `json:"end"`
	Elements []int `json:"elements,omitempty"`
	State    int   `json:"state,omitempty"` // counts the widget's states from 1

	// Outside any widget.
	Excerpt *excerptRecord `json:"excerpt,omitempty"`
}

type excerptRecord struct {
	Before string `json:"before"`
	Marked string `json:"marked"`
	After  string `json:"after"`
}

func widgetCard(file string, s rules.Source, findings []rules.Finding, host int) card {
	units := utf16Offsets(s.Code)
	record := &widgetRecord{Title: Printable(s.Title), Line: s.Line, Host: host, Code: s.Code, Scripted: s.Scripted}
	switch {
	case s.Refused != nil:
		record.Undrawn, record.Failed = s.Refused.Error(), true
	case s.Stylesheet:
		record.Undrawn = "a stylesheet has nothing to show by itself"
	}
	numbers := map[*rules.State]int{}
	return card{File: Printable(file), Widget: record, Entries: entries(findings, func(f *rules.Finding, o *occurrence) {
		o.Start, o.End = units(f.InCode.Start), units(f.InCode.End)
		for _, tag := range f.Elements {
			o.Elements = append(o.Elements, units(tagNameEnd(s.Code, tag)))
		}
		if f.State != nil && f.State.Pictures != nil && numbers[f.State] == 0 {
			record.States = append(record.States, f.State.Pictures)
			numbers[f.State] = len(record.States)
		}
		o.State = numbers[f.State]
	})}
}

func fileCard(file string, findings []rules.Finding, errs []error) card {
	return card{File: Printable(file), Failures: messages(errs), Entries: entries(findings, func(f *rules.Finding, o *occurrence) {
		x := f.Excerpt.Line()
		if x.CutBefore {
			x.Before = "…" + x.Before
		}
		if x.CutAfter {
			x.After += "…"
		}
		o.Excerpt = &excerptRecord{Printable(x.Before), Printable(x.Marked), Printable(x.After)}
	})}
}

func messages(errs []error) (list []string) {
	for _, err := range errs {
		list = append(list, Printable(err.Error()))
	}
	return list
}

// entries folds findings. locate adds to each occurrence what the page needs to show its source.
func entries(findings []rules.Finding, locate func(*rules.Finding, *occurrence)) (list []entry) {
	for _, group := range fold(findings) {
		first := group[0]
		e := entry{
			Rule: first.Rule, Severity: first.Severity, Impact: first.Impact, Message: Printable(first.Message),
			Hint: Printable(first.Hint),
		}
		for _, f := range group {
			o := occurrence{Line: f.Line, Column: f.Column}
			for _, related := range f.Related {
				related.Message = Printable(related.Message)
				o.Related = append(o.Related, related)
			}
			locate(f, &o)
			e.Occurrences, e.Fix = append(e.Occurrences, o), cmp.Or(e.Fix, fixClass(f.Fix))
			if f.Severity == rules.Error {
				e.Severity = rules.Error
			}
		}
		list = append(list, e)
	}
	return list
}

func fixClass(fix *rules.Fix) rules.FixClass {
	switch {
	case fix == nil:
		return rules.NoFix
	case fix.Safe:
		return rules.SafeFix
	}
	return rules.UnsafeFix
}
