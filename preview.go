package widgetlint

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"slices"

	"widgetlint/internal/fix/preview"
	"widgetlint/rules"
)

// Past these sizes an input gets no previews. Fixing holds a whole file, and lints a widget many times over.
const (
	maxPreviewedFile   = 32 << 20
	maxPreviewedWidget = 256 << 10
)

// Preview is like [Linter.Read] with KeepSources, and adds to each entry of Result.Checked what [Linter.Fix] would make of it.
// It leaves that out for unfinished input, an input over 32 MiB, and one that holds a widget over 256 KiB.
func (l *Linter) Preview(name string, r io.Reader) iter.Seq[Result] {
	tracing := *l
	tracing.options.KeepSources, tracing.engine.Trace = true, true
	return func(yield func(Result) bool) {
		content, err := io.ReadAll(io.LimitReader(r, maxPreviewedFile+1))
		switch {
		case err != nil:
			yield(Result{File: name, Errors: []error{err}})
		case len(content) > maxPreviewedFile || l.options.Partial:
			tracing.Read(name, io.MultiReader(bytes.NewReader(content), r))(yield)
		default:
			yield(tracing.fixAhead(name, content).preview(name, content))
		}
	}
}

// fixAhead returns a linter that has linted an input's widgets, and fixed them both ways, from one model of each.
func (l Linter) fixAhead(name string, content []byte) (ahead *Linter) {
	ahead, fixer := &l, l.fixer(SafeFixes)
	l.done = newWork()
	defer func() { _ = recover() }() // Lint or Fix meets the bug again, and reports it
	for found := range l.scan(name, bytes.NewReader(content), false) {
		w := found.Widget
		if w == nil {
			continue
		}
		if len(w.Text.Value) > maxPreviewedWidget {
			break
		}
		key, ok := asLinted(w, w.Text.Value)
		if _, known := l.done.fixed[fixedWidget{key, SafeFixes}]; ok && !known && isEditable(w) {
			checked, safe, all := fixer.BothWays(w)
			l.done.noteLinted(w, w.Text.Value, checked)
			l.done.fixed[fixedWidget{key, SafeFixes}], l.done.fixed[fixedWidget{key, AllFixes}] = safe, all
		}
	}
	return ahead
}

func (l *Linter) preview(name string, content []byte) (result Result) {
	result = l.Lint(name, content)
	if slices.ContainsFunc(result.Sources, func(s rules.Source) bool { return len(s.Code) > maxPreviewedWidget }) {
		return result
	}
	defer func() {
		if failure := recover(); failure != nil { // a bug in a fix must not cost the findings
			result.Errors = append(result.Errors, fmt.Errorf("internal error: %v", failure))
		}
	}()
	before := preview.File{Content: content, Result: result}
	fixed := func(fixes Fixes) preview.File {
		applies := func(f Finding) bool { return f.Fix != nil && (f.Fix.Safe || fixes == AllFixes) }
		if !slices.ContainsFunc(result.Findings, applies) {
			return before
		}
		content, result := l.Fix(name, content, fixes)
		return preview.File{Content: content, Result: result}
	}
	return preview.Attach(before, fixed(SafeFixes), fixed(AllFixes))
}
