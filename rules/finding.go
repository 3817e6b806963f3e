package rules

import (
	"widgetlint/spec"
)

// Finding is a fault at a place in the file that the user gave.
// Lines and columns count from 1, columns in Unicode code points; the end is exclusive.
type Finding struct {
	Rule      string    `json:"rule"`
	Severity  Severity  `json:"severity"`
	Impact    Impact    `json:"impact"`
	Message   string    `json:"message"`
	Hint      string    `json:"hint"`
	File      string    `json:"file"`
	Line      int       `json:"line"`
	Column    int       `json:"column"`
	EndLine   int       `json:"endLine"`
	EndColumn int       `json:"endColumn"`
	Related   []Related `json:"related,omitempty"`
	Fix       *Fix      `json:"fix,omitempty"`
	Withheld  string    `json:"withheld,omitempty"` // why it has no fix, if it could have had one

	Widget    string `json:"widget,omitempty"` // its title
	SurfaceID string `json:"surfaceId,omitempty"`
	Path      string `json:"path,omitempty"` // a JSON pointer into an A2UI message's payload
	Version   string `json:"-"`              // of A2UI

	Checked int     `json:"-"` // the index of its widget in Result.Checked
	Excerpt Excerpt `json:"-"`
	InCode  Range   `json:"-"` // bytes of the widget's own code
	// Elements are the start tags, in the widget's own code, of the elements on which the finding shows.
	// They are filled only if the sources are kept.
	Elements []Range `json:"-"`
	// State is nil unless it took a run in a browser to find this. Findings of one state share it.
	State *State `json:"-"`
}

// State is a moment in a widget's run.
type State struct {
	Step     int      // how many controls had been worked
	Pictures [][]byte // a PNG for each theme; filled only if the sources are kept
}

// Related is another place that has a part in a finding.
type Related struct {
	Message string `json:"message"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	InCode  int    `json:"-"` // its offset in the widget's own code
}

// Fix says that fixing may end a finding. A safe one does what the guideline plainly asks, with no judgement.
// It has Edits only if those do no harm when applied alone. Any other fix has to be planned and checked, which Linter.Fix does.
type Fix struct {
	Safe  bool   `json:"safe"`
	Edits []Edit `json:"edits"`
}

// Edit replaces a range of the file's bytes.
type Edit struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// Result is what linting a file, or the next part of a long one, gave.
type Result struct {
	File      string
	Continued bool      // an earlier result was about the same file
	Widgets   int       // an A2UI stream counts as one, and so does a widget that its host would drop
	Checked   []Checked // one for each of those widgets
	Findings  []Finding
	Errors    []error // what could not be linted
	Fixed     int     // findings that a fix ended
	Baselined int     // findings that were left out, since a baseline holds them
	Stale     int     // findings that the baseline holds and the file no longer has

	// Sources are the widgets themselves, if they were asked for.
	Sources []Source
}

// Source is one widget's code, for a report that shows it.
type Source struct {
	Title      string
	Model      string // that wrote it, if the file says
	Checked    int    // its index in Result.Checked
	Code       string
	Line       int // where it starts in the file
	Host       *spec.Host
	Width      int      // of the column, in px
	Pages      []string // the colour behind the widget in each of the host's themes
	Scripted   bool
	Stylesheet bool  // it is a .css file, which shows nothing by itself
	Refused    error // the limit that it is past; it could hang a browser too
	Findings   Range // of Result.Findings: those that are about it
}

// Range is a half-open range of indexes.
type Range struct{ Start, End int }
