package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"go.lsp.dev/protocol"

	"widgetlint"
	"widgetlint/internal/app/baseline"
	"widgetlint/rules"
)

const source = "widgetlint"

// maxDiagnostics keeps an editor responsive.
const maxDiagnostics = 1000

// linted is a revision with its findings.
type linted struct {
	*revision
	settings
	text   *text
	result rules.Result
	fixed  map[widgetlint.Fixes]func() string // each does the work once
}

func (s *setup) lint(r *revision) *linted {
	l := &linted{revision: r, text: newText(r.content)}
	var err error
	if l.settings, err = s.settingsFor(r); err != nil {
		l.result.Errors = []error{err}
	}
	if err != nil || l.linter == nil {
		return l
	}
	if l.result = l.linter.Lint(r.path, []byte(r.content)); l.baseline != nil {
		if claim := l.baseline.Filter(&l.result); claim != nil {
			baseline.Settle([]*baseline.Claim{claim})
		}
	}
	fix := func(fixes widgetlint.Fixes) func() string {
		return sync.OnceValue(func() string {
			fixed, _ := l.linter.Fix(r.path, []byte(r.content), fixes)
			return string(fixed)
		})
	}
	l.fixed = map[widgetlint.Fixes]func() string{widgetlint.SafeFixes: fix(widgetlint.SafeFixes), widgetlint.AllFixes: fix(widgetlint.AllFixes)}
	return l
}

// diagnostics returns the findings, and a note for all that was not checked.
func (l *linted) diagnostics() []protocol.Diagnostic {
	all := []protocol.Diagnostic{}
	note := func(line int, severity protocol.DiagnosticSeverity, message string) {
		at := l.text.place(line, 1)
		all = append(all, protocol.Diagnostic{
			Range: protocol.Range{Start: at, End: at}, Severity: severity, Source: protocol.NewOptional(source), Message: protocol.String(message),
		})
	}
	for _, err := range l.result.Errors {
		line := 1
		_, _ = fmt.Sscanf(err.Error(), "line %d", &line) // an error about a part of a file starts so
		note(line, protocol.DiagnosticSeverityError, "not checked: "+err.Error())
	}
	for i := range l.result.Findings {
		all = append(all, l.diagnostic(&l.result.Findings[i]))
	}
	for _, widget := range l.result.Checked {
		for _, skip := range widget.Skipped {
			note(widget.Line, protocol.DiagnosticSeverityInformation, "not checked by "+strings.Join(skip.Rules, ", ")+": "+skip.Reason)
		}
	}
	if more := len(all) - maxDiagnostics; more > 0 {
		all = all[:maxDiagnostics]
		note(1, protocol.DiagnosticSeverityInformation, fmt.Sprintf("%d more are not shown; the command lists them all", more))
	}
	return all
}

func (l *linted) diagnostic(f *rules.Finding) protocol.Diagnostic {
	d := protocol.Diagnostic{
		Range: l.rangeOf(f), Severity: protocol.DiagnosticSeverityWarning, Code: protocol.String(f.Rule), Source: protocol.NewOptional(source),
		Message: protocol.String(f.Message),
	}
	if f.Hint != "" {
		d.Message = protocol.String(f.Message + "\nhint: " + f.Hint)
	}
	if f.Severity == rules.Error {
		d.Severity = protocol.DiagnosticSeverityError
	}
	for _, other := range f.Related {
		at := l.text.place(other.Line, other.Column)
		d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: protocol.Location{URI: l.uri, Range: protocol.Range{Start: at, End: at}}, Message: other.Message,
		})
	}
	return d
}

func (l *linted) rangeOf(f *rules.Finding) protocol.Range {
	return protocol.Range{Start: l.text.place(f.Line, f.Column), End: l.text.place(f.EndLine, f.EndColumn)}
}

// findingsAt returns the findings that touch a range, the one that starts last first, since that is the innermost.
func (l *linted) findingsAt(at protocol.Range) (found []*rules.Finding) {
	for i := range slices.Backward(l.result.Findings) {
		f := &l.result.Findings[i]
		if own := l.rangeOf(f); comparePositions(own.Start, at.End) <= 0 && comparePositions(at.Start, own.End) <= 0 {
			found = append(found, f)
		}
	}
	return found
}

// hover explains the rules of the findings under the pointer.
func (s *server) hover(ctx context.Context, p *protocol.HoverParams) *protocol.Hover {
	l := s.await(ctx, p.TextDocument.URI)
	if l == nil {
		return nil
	}
	found := l.findingsAt(protocol.Range{Start: p.Position, End: p.Position})
	if found == nil {
		return nil
	}
	var sections []string
	for _, f := range found {
		rule, _ := l.linter.RuleByID(f.Rule) // it has just reported
		if section := "**" + rule.ID + "**\n\n" + rule.Explain(); !slices.Contains(sections, section) {
			sections = append(sections, section)
		}
	}
	return &protocol.Hover{
		Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: strings.Join(sections, "\n---\n\n")},
		Range:    new(l.rangeOf(found[0])),
	}
}
