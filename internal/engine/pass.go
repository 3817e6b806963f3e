package engine

import (
	"errors"

	"widgetlint/internal/a2ui"
	"widgetlint/internal/base/arena"
	"widgetlint/internal/base/span"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/recolor"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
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
	// Recoloring is the plan for the hard-coded colours, once their rule has run. Later hints must agree with it.
	Recoloring *recolor.Plan
	// OmitEdits says that a fix which is sure to succeed may be [edit.Unstated]. That pays only for the commonest findings.
	OmitEdits bool

	// selfExcused says that a model named a lenient module for its own widget. That relaxes no rule on what is broken.
	selfExcused bool
	ownPage     bool // the widget is a whole document, on a host that takes those

	engine   *Engine
	rule     *Enabled
	store    *arena.Store[Problem]
	lists    *arena.Store[*Problem]
	reported []*Problem
	skipped  []rules.Skip
}

// Problem is a finding in the terms of its subject: spans are offsets in the widget's code, or in the text of a message.
type Problem struct {
	In      *a2ui.Message // nil in a widget
	Span    span.Span
	Message string // the offending value and its effect
	Hint    string // what to write
	Related []Mention
	Fix     edit.Edits
	// Group, unless 0, ties the fix to those of the same rule and group: they are applied together or not at all.
	Group int
	Safe  bool // whether the fix is
	// Recolors says that the fix is meant to change hues.
	Recolors bool

	WarnOnly    bool // a warning, though the rule's other findings are errors
	Cosmetic    bool // its impact is Guideline, though the rule's is Broken
	Provisional bool // more input could still cure it
	Once        bool // it is about the whole widget, wherever it points

	// State is set for a problem that a run shows. It has pictures if the engine traces.
	State *rules.State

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
}

// Runs reports whether another rule runs too, so that one mistake is reported once.
func (p *Pass) Runs(rule string) bool { return p.engine.Runs(rule) }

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

// ColorCache returns what has been worked out about colours on this host.
func (p *Pass) ColorCache() *recolor.Cache { return p.engine.ColorCache }
