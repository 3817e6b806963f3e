package engine

import (
	"errors"

	"widgetlint/internal/a2ui"
	"widgetlint/internal/base/arena"
	"widgetlint/internal/base/span"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/live"
	"widgetlint/internal/model/picture"
	"widgetlint/rules"
	"widgetlint/spec"
)

// Pass is one rule's look at one subject.
type Pass struct {
	Setup
	*model.Widget                  // for a rule on Widgets
	Picture       *picture.Picture // for a rule on Widgets
	Dropped       *input.Dropped   // for a rule on Envelopes
	Stream        *a2ui.Stream     // for a rule on Messages
	States        [][]live.State   // for a rule on Runs: those of each run, which is in one theme
	Static        []Problem        // for a rule on Runs: what the static check found

	// Sandbox is the host's, with the origins that the widget's carrier declares.
	Sandbox spec.Sandbox
	// Gate says whether a part of the widget may change.
	Gate gate.Gate

	module spec.Module // the widget's
	// selfExcused says that a model named a lenient module for its own widget. That relaxes no rule on what is broken.
	selfExcused bool
	ownPage     bool // the widget is a whole document, on a host that takes those

	engine   *Engine
	rule     *Enabled
	store    *arena.Store[Problem]
	lists    *arena.Store[*Problem]
	reported []*Problem
	skipped  []rules.Skip
	silenced silence
	together map[togetherKey]*Plan
	results  []analysed
}

// Problem is a finding in the terms of its subject: spans are offsets in the widget's code, or in the text of a message.
type Problem struct {
	In      *a2ui.Message // nil in a widget
	Span    span.Span
	Message string // the offending value and its effect
	Related []Mention
	// Subject, if set, tells the same mistake in another state of a run: the text, the icon or the colour that it is about.
	Subject string
	// Behind is the colour that a Subject fails against, if it is one. The mistake is the same wherever the two meet.
	Behind color.Color

	// A rule gives a Fault to have a planner fill in the fields that follow, or else fills them in itself.
	Fault Fault
	Hint  string     // what to write
	Fix   edit.Edits // of this problem alone, or nil
	Safe  bool       // the fix does what the guideline plainly asks
	// Standalone says that Fix does no harm, whatever else is applied and whatever markup is yet to come.
	// Only such edits are given out unchecked.
	Standalone bool
	Plan       *Plan       // shared by the problems that are fixed together, with the Fix of each
	Withheld   gate.Reason // why nothing is to be applied

	WarnOnly    bool // a warning, though the rule's other findings are errors
	Cosmetic    bool // its impact is Guideline, though the rule's is Broken
	Provisional bool // more input could still cure it
	Once        bool // it is about the whole widget, wherever it points

	// State is set for a problem that a run shows. It has pictures if the engine traces.
	State *rules.State

	absent   widthSet // the widths at which it is not found
	rule     *Enabled
	elements []rules.Range // see Engine.Trace
}

// Mention is another place that has a part in a problem.
type Mention struct {
	Span    span.Span
	Message string
	In      *a2ui.Message // nil in a widget
}

// MaxProblems limits the problems of one widget, which take more memory than their causes.
const MaxProblems = 100_000

var errTooManyProblems = errors.New("the widget has more than the limit of 100,000 findings")

// Report records a problem. Past [MaxProblems] it refuses the widget, and stops the rule with a panic that check recovers.
func (p *Pass) Report(problem Problem) {
	if len(p.reported) == MaxProblems && p.Widget != nil {
		p.Refuse(errTooManyProblems)
		panic(errTooManyProblems)
	}
	if doubt := p.placeholderDoubt(&problem); doubt != "" {
		p.Skip(doubt)
		return
	}
	kept := p.store.Copy(&problem)
	kept.rule, p.reported = p.rule, p.lists.Append(p.reported, kept)
	if kept.Fault != nil {
		kept.Fault.Remedy(p, kept)
	}
	if p.Widget != nil && kept.Fixable() {
		if kept.Withheld = p.Gate.Text(kept.Span); kept.Withheld == "" {
			kept.Withheld = p.Gate.Edits(kept.Fix)
		}
		// A whole document may be no widget at all, unless the host takes it as its own page.
		kept.Safe = kept.Safe && p.rule.Rule.Fix != rules.UnsafeFix && (p.ownPage || !p.WholePage())
	}
}

// SetupOf returns the setup with the options of a rule, whether or not that runs.
func (p *Pass) SetupOf(rule string) Setup {
	s := p.Setup
	s.Options = p.engine.Settings[rule].Options
	return s
}

// Silenced reports whether the widget has switched a rule off at an offset.
func (p *Pass) Silenced(rule string, offset int) bool { return p.silenced.covers(rule, offset) }

// Rule returns the rule that reported the problem.
func (p *Problem) Rule() *Rule { return p.rule.Rule }

// RuleID returns the id of the rule that reported the problem.
func (p *Problem) RuleID() string { return p.rule.ID }

// Severity returns how much the problem matters.
func (p *Problem) Severity() rules.Severity {
	if p.WarnOnly {
		return rules.Warning
	}
	return p.rule.Level
}

// Impact returns whether a reader notices the problem.
func (p *Problem) Impact() rules.Impact {
	if p.Cosmetic {
		return rules.Guideline
	}
	return p.rule.Impact
}
