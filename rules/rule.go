// Package rules defines what a rule and a finding are, and runs rules on a
// widget. Its sub-packages hold the rules, a family each and a file per rule.
package rules

import (
	"widgetlint/internal/nearest"
	"widgetlint/internal/style"
	"widgetlint/spec"
)

// Rule is one check. Everything that the tool says about a rule comes from this value.
type Rule struct {
	ID       string
	Summary  string // what it flags, in one line
	Reason   string // the harm
	Allows   string // what looks similar and is left alone
	Severity Severity
	Impact   Impact
	Fix      FixClass
	Example  Example
	Takes    []Option

	// Advice is the rule as an instruction to a model, or "" where it does not apply.
	Advice func(Setup) string
	Topic  Topic

	Subject Subject
	// Streams says that the rule also runs on unfinished input, because what it
	// reports there, unless marked provisional, stays true whatever follows.
	Streams bool
	Check   func(*Pass)
}

// Example is a bad input and its mended form. Both run as tests.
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

// FixClass says which fixes a rule may offer.
type FixClass string

// The fix classes.
const (
	NoFix     FixClass = ""
	SafeFix   FixClass = "safe"
	UnsafeFix FixClass = "unsafe"
	EitherFix FixClass = "safe or unsafe"
)

// Subject is what a rule looks at.
type Subject uint8

const (
	// Widgets are HTML and SVG.
	Widgets Subject = iota
	// Envelopes are the fences and calls that carry widgets.
	Envelopes
	// Messages are the A2UI messages of a file, as one stream.
	Messages
)

// Topic is the part of the guide that a rule's advice goes in.
type Topic uint8

// The topics.
const (
	Core Topic = iota
	Drawing
	Diagrams
	Scripts
	Charts
	Components
	Surfaces
)

// Setup is what a rule is applied under.
type Setup struct {
	Host    *style.Host
	Module  spec.Module
	Options Options
}

// Say returns advice that is the same for every host.
func Say(advice string) func(Setup) string { return func(Setup) string { return advice } }
