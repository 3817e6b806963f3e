package engine

import (
	"widgetlint/internal/model"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

// Change is what a rule knows of a fix that would bring one of its problems.
type Change struct {
	Stage Stage
	Mends bool // it leaves less that is broken
}

// Rule is a rule's description together with its code.
type Rule struct {
	rules.Rule
	Subject Subject
	// Needs is what the rule must know to check all of a widget. Where the model lacks it, the rule is listed as skipped.
	Needs model.Knowledge
	// FragmentsOnly says that the rule is about streaming into a host's page, and so not about a document that is loaded whole.
	FragmentsOnly bool
	// FixesPartial says that its standalone fixes are also applied to a widget that is still arriving.
	FixesPartial bool
	// Tolerates, if set, reports whether a change may bring one of the rule's problems.
	Tolerates func(Change, *Problem) bool
	// Advice is the rule as an instruction to a model, or "" where it does not apply.
	Advice func(Setup) string
	// Check reports the rule's problems. If the rule streams, what it reports in unfinished
	// input must stay true whatever follows, or be marked as provisional.
	Check func(*Pass)
	// Wary, if set, is like Check, but reports all that may be wrong where the size of text is in doubt.
	// A fix that enlarges text must not add to that.
	Wary func(*Pass)
}

// judgesPicture reports whether the rule needs the widget laid out and painted. Such rules
// run last, since that work pushes what the others read out of the processor's cache.
func (r *Rule) judgesPicture() bool {
	return r.Concern == rules.Color || r.Concern == rules.Diagram || r.Concern == rules.Drawing || r.Concern == rules.Custom
}

// Subject is what a rule looks at.
type Subject uint8

const (
	// Widgets are HTML and SVG.
	Widgets Subject = iota
	// Envelopes are the fences and calls that carry widgets.
	Envelopes
	// Messages are the A2UI messages of a file, as one stream.
	Messages
	// Runs are the states that a widget goes through in a browser.
	Runs
	// WidgetsAndEnvelopes are both. A pass has one or the other.
	WidgetsAndEnvelopes
)

func (r *Rule) looksAt(subject Subject) bool {
	return r.Subject == subject || r.Subject == WidgetsAndEnvelopes && (subject == Widgets || subject == Envelopes)
}

// Setup is what a rule is applied under.
type Setup struct {
	style.Env
	Module  spec.Module
	Options rules.Options
}

// Say returns advice that is the same for every host.
func Say(advice string) func(Setup) string { return func(Setup) string { return advice } }
