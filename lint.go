package widgetlint

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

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
		for _, s := range part.Sources {
			s.Findings = rules.Range{Start: s.Findings.Start + len(all.Findings), End: s.Findings.End + len(all.Findings)}
			all.Sources = append(all.Sources, s)
		}
		all.Widgets += part.Widgets
		if all.Errors = append(all.Errors, part.Errors...); all.Findings == nil {
			all.Findings = part.Findings
		} else {
			all.Findings = append(all.Findings, part.Findings...)
		}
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
		result, held := Result{File: name}, 0
		var chunk *input.Chunk
		var messages []*input.Message // judged together, at the end
		defer func() {
			if failure := recover(); failure != nil { // a bug must not stop the other files
				result.Errors = append(result.Errors, fmt.Errorf("internal error: %v", failure))
				yield(result)
			}
		}()
		for found := range l.scan(name, r, partial) {
			at := found.Place()
			if at != nil && at.Repeat {
				continue
			}
			if at != nil && at.Chunk != chunk {
				if chunk, held = at.Chunk, held+len(at.Chunk.Text); held > batchBytes && result.Widgets > 0 {
					if !yield(inFileOrder(result)) {
						return
					}
					result, held = Result{File: name, Continued: true}, 0
				}
			}
			switch {
			case found.Widget != nil:
				l.addWidget(&result, found.Widget, partial)
			case found.Dropped != nil:
				problems, err := l.engine.CheckDropped(found.Dropped)
				add(&result, problems, found.Dropped.Place, "", err)
			case found.Message != nil:
				messages = append(messages, found.Message)
			case found.Err != nil:
				result.Errors = append(result.Errors, found.Err)
			}
		}
		if messages != nil {
			l.addStream(&result, messages, partial)
		}
		yield(inFileOrder(result))
	}
}

// scan yields what an input holds, and marks the widgets that are known to come from a model.
func (l *Linter) scan(name string, r io.Reader, partial bool) iter.Seq[input.Found] {
	generated := l.options.ModelOutput || name == "" || name == Stdin
	return func(yield func(input.Found) bool) {
		for found := range input.Scan(name, r, partial, l.Tools()...) {
			if w := found.Widget; w != nil {
				w.Generated = generated || w.Carrier.FromModel()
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
	result.Widgets++
	findings, locator := extend(result, len(problems)), engine.Locator{File: result.File}
	for i := range problems {
		locate(&locator, &findings[i], &problems[i], &problems[i].In.Place)
	}
	slices.SortStableFunc(findings, byPosition)
	if err != nil {
		result.Errors = append(result.Errors, err)
	}
}

// isStreaming reports whether a log ends before its last A2UI messages do.
func isStreaming(messages []*input.Message) bool { return messages[len(messages)-1].Streaming }

func (l *Linter) addWidget(result *Result, w *input.Widget, partial bool) {
	checked, err := l.checkWidget(w, partial)
	line := w.Chunk.Position(w.Text.Whole().Start).Line
	if err != nil && w.Carrier.Envelope() {
		err = fmt.Errorf("line %d: %w", line, err)
	}
	first := len(result.Findings)
	add(result, checked.Problems, w.Place, w.Title, err)
	if w.Salvaged {
		result.Widgets-- // its envelope is counted
	}
	if l.options.KeepSources {
		source := rules.Source{
			Title: w.Title, Code: w.Text.Value, Line: line, Host: checked.Env.Host.Host, Width: int(checked.Env.Width),
			Scripted: checked.Scripted, Stylesheet: w.Carrier == input.Stylesheet, Refused: checked.Refused,
			Findings: rules.Range{Start: first, End: len(result.Findings)},
		}
		for _, theme := range checked.Env.Themes {
			source.Pages = append(source.Pages, checked.Env.Host.PageColor(theme).String())
		}
		result.Sources = append(result.Sources, source)
	}
}

func add(result *Result, problems []engine.Problem, in input.Place, title string, err error) {
	result.Widgets++
	findings, locator := extend(result, len(problems)), engine.Locator{File: result.File}
	for i := range problems {
		locate(&locator, &findings[i], &problems[i], &in)
		findings[i].Widget, findings[i].State = title, problems[i].State
	}
	if err != nil {
		result.Errors = append(result.Errors, err)
	}
}

// locate fills in a finding, without a fix that cannot be written into the file.
func locate(locator *engine.Locator, f *Finding, p *engine.Problem, in *input.Place) {
	if !in.Editable(p.Fix) {
		p.Fix = nil
	}
	if locator.Locate(f, p, in); p.Span.Len() > 0 {
		end := in.Chunk.EndPosition(f.Excerpt.At.End)
		f.EndLine, f.EndColumn = end.Line, end.Column
	}
}

// extend adds n blank findings to a result, and returns them.
func extend(result *Result, n int) []Finding {
	first := len(result.Findings)
	result.Findings = append(result.Findings, make([]Finding, n)...)
	return result.Findings[first:]
}

// inFileOrder sorts the findings, unless Sources refers to them by index.
func inFileOrder(result Result) Result {
	if result.Sources == nil && !slices.IsSortedFunc(result.Findings, byPosition) {
		slices.SortStableFunc(result.Findings, byPosition)
	}
	return result
}

func byPosition(a, b Finding) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) }
