package report

import (
	"slices"
	"strings"

	"widgetlint/rules"
	"widgetlint/spec"
)

// card is one section of the page: a widget, or the errors of a file that are about no widget in particular.
type card struct {
	File     string        `json:"file"`
	Line     int           `json:"line,omitempty"`
	Title    string        `json:"title,omitempty"`
	Model    string        `json:"model,omitempty"`
	Status   rules.Status  `json:"status,omitempty"` // "" if it is no widget
	Widget   *widgetRecord `json:"widget,omitempty"` // nil for A2UI messages and a dropped envelope
	Entries  []entry       `json:"entries,omitempty"`
	Failed   bool          `json:"failed,omitempty"` // it could not be linted in full
	Failures []string      `json:"failures,omitempty"`
	Skipped  []rules.Skip  `json:"skipped,omitempty"`
	// Previews holds the number of the record for each kind of fix, counting from 1; 0 if those fixes change nothing.
	Previews *byFix `json:"previews,omitempty"`
	// Revealed counts the findings in what can be read only once the fixes have repaired its JSON.
	Revealed byFix `json:"revealed,omitzero"`
}

// byFix is a number for --fix, and one for --fix with --unsafe-fixes.
type byFix struct {
	Safe   int `json:"safe"`
	Unsafe int `json:"unsafe"`
}

type widgetRecord struct {
	Line     int    `json:"line"`
	Host     int    `json:"host"` // counts the host records from 0
	Code     string `json:"code"`
	Encoded  bool   `json:"encoded,omitempty"` // the lines of its code are not lines of the file
	Scripted bool   `json:"scripted,omitempty"`
	Undrawn  string `json:"undrawn,omitempty"` // why it has no picture
	// States holds, for some moments of its run in a browser, a PNG for each theme.
	States [][][]byte `json:"states,omitempty"`
}

// entry is a finding with its repeats.
type entry struct {
	Number      int            `json:"number"` // what remains of an entry after a fix keeps its number
	Rule        string         `json:"rule"`
	Severity    rules.Severity `json:"severity"`
	Impact      rules.Impact   `json:"impact"`
	Message     string         `json:"message,omitempty"` // in a preview, left out with the hint if both are as before
	Hint        string         `json:"hint,omitempty"`
	Withheld    string         `json:"withheld,omitempty"` // why it is not fixed
	Theme       spec.Theme     `json:"theme,omitempty"`    // the one in which it shows, if its message names one
	Fixed       byFix          `json:"fixed,omitzero"`     // how many of its occurrences the fixes end
	Occurrences []occurrence   `json:"occurrences"`

	findings repeats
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

	// Outside a widget's code.
	Excerpt *excerptRecord `json:"excerpt,omitempty"`
}

type excerptRecord struct {
	Before string `json:"before"`
	Marked string `json:"marked"`
	After  string `json:"after"`
}

// locator adds to an occurrence what the page needs to show its source.
type locator func(*rules.Finding, *occurrence)

// describe returns the records of a widget and of its findings. Findings for which numberOf differs are not folded.
func (h *htmlWriter) describe(part rules.Part, numberOf func(*rules.Finding) int) (*widgetRecord, []entry) {
	list, s := entries(part.Around, numberOf, addExcerpt), part.Source
	var record *widgetRecord
	if s != nil {
		record = &widgetRecord{Line: s.Line, Host: h.host(s), Code: s.Code, Encoded: isEncoded(part), Scripted: s.Scripted}
		switch {
		case s.Refused != nil:
			record.Undrawn = s.Refused.Error()
		case s.Stylesheet:
			record.Undrawn = "a stylesheet has nothing to show by itself"
		}
		list = append(list, entries(part.InCode, numberOf, record.locator())...)
	}
	for i := range list {
		if list[i].Number = i + 1; numberOf != nil {
			list[i].Number = numberOf(list[i].findings[0])
		}
	}
	return record, list
}

// locator returns a function that places a finding in the widget's code, and keeps the pictures of its state.
func (w *widgetRecord) locator() locator {
	units, numbers := utf16Offsets(w.Code), map[*rules.State]int{}
	return func(f *rules.Finding, o *occurrence) {
		o.Start, o.End = units(f.InCode.Start), units(f.InCode.End)
		for _, tag := range f.Elements {
			o.Elements = append(o.Elements, units(tagNameEnd(w.Code, tag)))
		}
		if f.State != nil && f.State.Pictures != nil && numbers[f.State] == 0 {
			w.States = append(w.States, f.State.Pictures)
			numbers[f.State] = len(w.States)
		}
		o.State = numbers[f.State]
	}
}

func addExcerpt(f *rules.Finding, o *occurrence) {
	x := f.Excerpt.Line()
	if x.CutBefore {
		x.Before = "…" + x.Before
	}
	if x.CutAfter {
		x.After += "…"
	}
	o.Excerpt = &excerptRecord{Printable(x.Before), Printable(x.Marked), Printable(x.After)}
}

// isEncoded reports whether a file holds a widget's code in another form than its own lines, such as a JSON string.
func isEncoded(part rules.Part) bool {
	if len(part.InCode) == 0 {
		return part.Source.Line > 1 // nothing tells, and its own lines are right either way
	}
	f, code := &part.InCode[len(part.InCode)-1], part.Source.Code
	start := f.Excerpt.At.Start - f.InCode.Start
	if start < 0 || !strings.HasPrefix(f.Excerpt.Text[start:], code) {
		return true
	}
	before := code[:f.InCode.Start]
	return f.Line != part.Source.Line+strings.Count(before, "\n")+strings.Count(before, "\r")-strings.Count(before, "\r\n")
}

func messages(errs []error) (list []string) {
	for _, err := range errs {
		list = append(list, Printable(err.Error()))
	}
	return list
}

// entries folds findings.
func entries(findings []rules.Finding, numberOf func(*rules.Finding) int, locate locator) (list []entry) {
	for _, group := range new(folder).fold(findings) {
		start := len(list)
		for _, f := range group {
			// The page counts and filters whole entries, so an error and a warning do not share one.
			at := slices.IndexFunc(list[start:], func(e entry) bool {
				return e.Severity == f.Severity && e.Impact == f.Impact && (numberOf == nil || numberOf(e.findings[0]) == numberOf(f))
			})
			if at < 0 {
				at, list = len(list)-start, append(list, entry{
					Rule: f.Rule, Severity: f.Severity, Impact: f.Impact,
					Message: Printable(f.Message), Hint: Printable(f.Hint), Withheld: Printable(f.Withheld), Theme: themeIn(f.Message),
				})
			}
			list[start+at].add(f, locate)
		}
	}
	return list
}

func (e *entry) add(f *rules.Finding, locate locator) {
	o := occurrence{Line: f.Line, Column: f.Column}
	for _, related := range f.Related {
		related.Message = Printable(related.Message)
		o.Related = append(o.Related, related)
	}
	locate(f, &o)
	e.Occurrences, e.findings = append(e.Occurrences, o), append(e.findings, f)
	if f.Fix != nil { // a preview, if there is one, replaces these counts with what the fixes achieve
		if e.Fixed.Unsafe++; f.Fix.Safe {
			e.Fixed.Safe++
		}
	}
}

// themeIn returns the theme that a message names. It takes the last, since a widget's own text is quoted before it.
func themeIn(message string) spec.Theme {
	switch light, dark := strings.LastIndex(message, " in the light theme"), strings.LastIndex(message, " in the dark theme"); {
	case light > dark:
		return spec.Light
	case dark > light:
		return spec.Dark
	}
	return ""
}
