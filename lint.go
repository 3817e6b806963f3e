package widgetlint

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"sort"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/input"
	"widgetlint/rules"
)

// Lint lints one input: a widget, a reply, a tool call, a transcript or A2UI messages.
// name goes into the findings, and its extension, if it has a known one, tells the format.
// The error is about the options, or joins Result.Errors.
func Lint(name string, content []byte, options Options) (Result, error) {
	l, err := New(options)
	if err != nil {
		return Result{}, err
	}
	result := l.Lint(name, content)
	return result, errors.Join(result.Errors...)
}

// Lint is like the function [Lint], for many inputs with the same options.
func (l *Linter) Lint(name string, content []byte) Result {
	return l.lint(name, content, l.options.Partial)
}

func (l *Linter) lint(name string, content []byte, partial bool) Result {
	all := Result{File: name}
	for part := range l.read(name, bytes.NewReader(content), partial) {
		all.Append(part)
	}
	return all
}

// Read lints what r holds. It yields at least one result, and
// more for a long transcript, so that memory stays flat.
func (l *Linter) Read(name string, r io.Reader) iter.Seq[Result] {
	return l.read(name, r, l.options.Partial)
}

func (l *Linter) read(name string, r io.Reader, partial bool) iter.Seq[Result] {
	const batchBytes = 1 << 20 // of input that a result's excerpts keep alive
	return func(yield func(Result) bool) {
		result, held, withdrawn := Result{File: name}, 0, 0
		var chunk, salvaged *input.Chunk // of the last find; and the same if that was a widget in a dropped envelope
		var messages []*input.Message    // judged together, at the end
		defer func() {
			if failure := recover(); failure != nil { // a bug must not stop the other files
				result.Errors = append(result.Errors, fmt.Errorf("internal error: %v", failure))
				yield(result)
			}
		}()
		for found := range l.scan(name, r, partial) {
			at := found.Place()
			if at != nil && at.Repeat {
				withdrawn = withdrawEdits(result.Findings, withdrawn)
				continue
			}
			if at != nil && at.Chunk != chunk {
				if chunk, held = at.Chunk, held+len(at.Chunk.Text); held > batchBytes && result.Widgets > 0 {
					if !yield(inFileOrder(result)) {
						return
					}
					result, held, withdrawn = Result{File: name, Continued: true}, 0, 0
				}
			}
			switch {
			case found.Widget != nil:
				l.addWidget(&result, found.Widget, partial)
			case found.Dropped != nil:
				l.addDropped(&result, found.Dropped, salvaged == chunk)
			case found.Message != nil:
				messages = append(messages, found.Message)
			case found.Err != nil:
				result.Errors = append(result.Errors, found.Err)
			}
			if salvaged = nil; found.Widget != nil && found.Widget.Salvaged {
				salvaged = chunk
			}
		}
		if messages != nil {
			l.addStream(&result, messages, partial)
		}
		yield(inFileOrder(result))
	}
}

// withdrawEdits takes the edits from the findings after an index, and returns their count.
// A log repeats one of those calls, and to edit only its first copy would make two calls of it.
func withdrawEdits(findings []Finding, from int) int {
	for _, f := range findings[from:] {
		if f.Fix != nil {
			f.Fix.Edits = nil
		}
	}
	return len(findings)
}

// scan yields what an input holds, and marks the widgets that are known to come from a model.
func (l *Linter) scan(name string, r io.Reader, partial bool) iter.Seq[input.Found] {
	generated := l.options.ModelOutput || name == "" || name == Stdin
	return func(yield func(input.Found) bool) {
		for found := range input.Scan(name, r, partial, l.Tools()...) {
			if w := found.Widget; w != nil {
				w.Generated = generated || w.Carrier.FromModel()
				w.SVGFile = w.Carrier == input.File && strings.EqualFold(filepath.Ext(name), ".svg")
			}
			if d := found.Dropped; d != nil && d.NoCode && l.engine.Host.OptionalCode {
				continue
			}
			if !yield(found) {
				return
			}
		}
	}
}

func (l *Linter) addStream(result *Result, messages []*input.Message, partial bool) {
	problems, err := l.engine.CheckMessages(messages, partial || isStreaming(messages))
	first := messages[0]
	start := first.Span.Start
	if first.Value != nil {
		start = first.Value.Start
	}
	addChecked(result, &first.Place, start)
	findings, locator := extend(result, len(problems)), engine.NewLocator(result.File, problems, l.options.OmitEdits)
	for i := range problems {
		locator.Locate(&findings[i], &problems[i], &problems[i].In.Place)
	}
	sortByPosition(findings)
	addError(result, err)
}

// addDropped adds an envelope that a host would drop. It is one widget with what was salvaged from it.
func (l *Linter) addDropped(result *Result, d *input.Dropped, salvaged bool) {
	if !salvaged {
		addChecked(result, &d.Place, d.Span.Start)
	}
	problems, err := l.engine.CheckDropped(d)
	l.add(result, problems, d.Place, "", err)
}

// isStreaming reports whether a log ends before its last A2UI messages do.
func isStreaming(messages []*input.Message) bool { return messages[len(messages)-1].Streaming }

func (l *Linter) addWidget(result *Result, w *input.Widget, partial bool) {
	checked, err := l.checkAtEachWidth(w, partial)
	entry := addChecked(result, &w.Place, 0)
	entry.Title, entry.Code, entry.Skipped = w.Title, w.Text.Value, checked.Skipped
	if err != nil && w.Carrier.Envelope() {
		err = fmt.Errorf("line %d: %w", entry.Line, err)
	}
	first := len(result.Findings)
	l.add(result, checked.Problems, w.Place, w.Title, err)
	checked.Release()
	if l.options.KeepSources {
		source := rules.Source{
			Title: w.Title, Model: w.Model, Checked: len(result.Checked) - 1,
			Code: w.Text.Value, Line: entry.Line, Host: checked.Env.Host.Host, Width: int(checked.Env.Width),
			Scripted: checked.Scripted, Stylesheet: w.Carrier == input.Stylesheet, Refused: checked.Refused,
			Findings: rules.Range{Start: first, End: len(result.Findings)},
		}
		for _, theme := range checked.Env.Themes {
			source.Pages = append(source.Pages, checked.Env.Host.PageColor(theme).String())
		}
		result.Sources = append(result.Sources, source)
	}
}

// addChecked counts a widget that starts at an offset in a place. The findings and errors that follow are its own.
func addChecked(result *Result, in *input.Place, start int) *rules.Checked {
	line := in.Chunk.Position(in.Text.Span(start, start).Start).Line
	result.Widgets++
	result.Checked = append(result.Checked, rules.Checked{Line: line, Model: in.Model, CallID: in.CallID})
	return &result.Checked[len(result.Checked)-1]
}

func (l *Linter) add(result *Result, problems []engine.Problem, in input.Place, title string, err error) {
	findings, locator := extend(result, len(problems)), engine.NewLocator(result.File, problems, l.options.OmitEdits)
	for i := range problems {
		locator.Locate(&findings[i], &problems[i], &in)
		findings[i].Widget, findings[i].State = title, problems[i].State
	}
	addError(result, err)
}

func addError(result *Result, err error) {
	if err != nil {
		result.Errors, result.Checked[len(result.Checked)-1].Failed = append(result.Errors, err), true
	}
}

// extend adds n blank findings to a result's last widget, and returns them.
func extend(result *Result, n int) []Finding {
	first := len(result.Findings)
	if result.Findings == nil && n > 0 {
		result.Findings = engine.SpareFindings.Get()
	}
	result.Findings = append(result.Findings, make([]Finding, n)...)
	for i := first; i < len(result.Findings); i++ {
		result.Findings[i].Checked = len(result.Checked) - 1
	}
	return result.Findings[first:]
}

// inFileOrder sorts the findings, unless Sources refers to them by index.
func inFileOrder(result Result) Result {
	if result.Sources == nil {
		sortByPosition(result.Findings)
	}
	return result
}

// sortByPosition compares by index, since a finding is too large to copy for each comparison.
func sortByPosition(findings []Finding) {
	before := func(i, j int) bool {
		a, b := &findings[i], &findings[j]
		return a.Line < b.Line || a.Line == b.Line && a.Column < b.Column
	}
	if !sort.SliceIsSorted(findings, before) {
		sort.SliceStable(findings, before)
	}
}
