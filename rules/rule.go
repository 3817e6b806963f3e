// Package rules defines what a rule, its settings and a finding are.
// Its sub-packages hold the rules themselves: a package for each concern, and a file for each rule.
package rules

import "widgetlint/internal/base/nearest"

// Rule describes one check. Everything that the tool says about a rule comes from this value.
type Rule struct {
	ID       string
	Concern  Concern
	Core     bool   // it is one of the nine at the heart of the guideline
	Summary  string // what it flags, in one line
	Reason   string // the harm
	Allows   string // what looks similar and is left alone
	Severity Severity
	Impact   Impact
	Fix      FixClass
	Example  Example
	Takes    []Option
	// Streams says that the rule also runs on unfinished input.
	Streams bool
	// NeedsBrowser says that the rule runs only with a browser.
	NeedsBrowser bool
}

// Concern is the part of a widget that a rule is about.
type Concern string

// The concerns.
const (
	Effects   Concern = "Effects"
	Color     Concern = "Colour"
	Text      Concern = "Text"
	Layout    Concern = "Layout"
	Structure Concern = "Structure"
	Sandbox   Concern = "Sandbox"
	Script    Concern = "Scripts"
	Chart     Concern = "Charts"
	Drawing   Concern = "SVG"
	Diagram   Concern = "Boxes and arrows"
	A2UI      Concern = "A2UI"
	// Custom is the concern of a team's own rules.
	Custom Concern = "House rules"
)

// Concerns lists the concerns of the built-in rules, from the most general on.
func Concerns() []Concern {
	return []Concern{Effects, Color, Text, Layout, Structure, Sandbox, Script, Chart, Drawing, Diagram, A2UI}
}

// Example is a bad input and its fixed form. Both run as tests.
type Example struct {
	Bad, Good string
	File      string // a name that tells the format; "" for a widget
	Host      string // "" for the default
}

// Severity says how much a finding matters.
type Severity string

// The severities. A rule that is off by default warns when it is selected.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Off     Severity = "off"
)

// Check returns an error that names the nearest severity, unless s is one or is empty.
func (s Severity) Check() error {
	if s != "" && s != Error && s != Warning && s != Off {
		return nearest.Unknown("severity", string(s), []string{string(Error), string(Warning), string(Off)})
	}
	return nil
}

// Impact says whether a reader notices a finding.
type Impact string

// The impacts.
const (
	// Broken means that a reader sees a fault or meets a dead control.
	Broken Impact = "broken"
	// Guideline means that the widget works, but departs from the guideline.
	Guideline Impact = "guideline"
)

// Impacts lists the impacts.
func Impacts() []string { return []string{string(Broken), string(Guideline)} }

// FixClass says which fixes a rule may offer.
type FixClass string

// The fix classes.
const (
	NoFix     FixClass = ""
	SafeFix   FixClass = "safe"
	UnsafeFix FixClass = "unsafe"
	EitherFix FixClass = "safe or unsafe"
)
