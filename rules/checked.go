package rules

// Checked is one widget that a result covers, with or without findings.
type Checked struct {
	Line   int    // where it starts in the file
	Title  string // "" unless its call or fence gives one
	Model  string // "" unless the file names the model that wrote it
	CallID string // "" unless it is a tool call with an id
	Failed bool   // it could not be linted in full; Result.Errors says why
	// Skipped lists the checks that something in the widget switched off.
	Skipped []Skip
	// Code is what each finding's InCode refers to. It is "" for A2UI messages and for a dropped envelope.
	Code string
	// Previews is nil unless the result comes from Linter.Preview.
	Previews *Previews
}

// Skip says which rules could not check all of a widget, and why.
type Skip struct {
	Rules  []string `json:"rules"`
	Reason string   `json:"reason"`
}

// Status is the verdict on a widget.
type Status string

// The statuses, from the worst to the best.
const (
	StatusBroken       Status = "broken"        // it has an error whose impact is Broken
	StatusOffGuideline Status = "off-guideline" // it has any other finding
	StatusUnchecked    Status = "unchecked"     // it has no finding, but could not be linted in full
	StatusClean        Status = "clean"
)

// Breaks reports whether the finding makes its widget broken.
func (f *Finding) Breaks() bool { return f.Severity == Error && f.Impact == Broken }

// Tally counts findings.
type Tally struct {
	Errors, Warnings int
	Broken           int // the errors whose impact is Broken
}

// Add counts a finding.
func (t *Tally) Add(f *Finding) {
	if f.Severity != Error {
		t.Warnings++
		return
	}
	if t.Errors++; f.Breaks() {
		t.Broken++
	}
}

// Status returns the verdict on a widget that has the tallied findings.
func (c *Checked) Status(t Tally) Status {
	switch {
	case t.Broken > 0:
		return StatusBroken
	case t.Errors+t.Warnings > 0:
		return StatusOffGuideline
	case c.Failed:
		return StatusUnchecked
	}
	return StatusClean
}

// Tallies counts the findings of each entry of Checked.
func (r *Result) Tallies() []Tally {
	tallies := make([]Tally, len(r.Checked))
	for i := range r.Findings {
		if f := &r.Findings[i]; f.Checked < len(tallies) {
			tallies[f.Checked].Add(f)
		}
	}
	return tallies
}
