package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"widgetlint"
	"widgetlint/rules"
)

const (
	quickFix = protocol.CodeActionKindQuickFix
	fixAll   = protocol.CodeActionKindSourceFixAll + ".widgetlint"
	// unsafeFixAll is not under source.fixAll, which editors run on save.
	unsafeFixAll = protocol.CodeActionKindSource + ".unsafeFixAll.widgetlint"
)

// maxQuickFixes bounds the work for a selection that spans many findings.
const maxQuickFixes = 20

// codeActions offers only fixes that have been tried, and have passed the check for harm.
func (s *server) codeActions(ctx context.Context, p *protocol.CodeActionParams) []protocol.CodeAction {
	actions := []protocol.CodeAction{}
	l := s.await(ctx, p.TextDocument.URI)
	if l == nil || !slices.ContainsFunc(l.result.Findings, func(f rules.Finding) bool { return f.Fix != nil }) {
		return actions
	}
	only := p.Context.Only
	wanted := func(kind protocol.CodeActionKind) bool {
		covers := func(asked protocol.CodeActionKind) bool {
			return strings.HasPrefix(string(kind+"."), string(asked+"."))
		}
		return ctx.Err() == nil && (len(only) == 0 || slices.ContainsFunc(only, covers))
	}
	offer := func(action protocol.CodeAction, fixed string) {
		action.Edit = s.editOf(l, fixed)
		actions = append(actions, action)
	}

	fixable := slices.DeleteFunc(l.findingsAt(p.Range), func(f *rules.Finding) bool { return f.Fix == nil })
	var offered []string
	for _, f := range fixable[:min(len(fixable), maxQuickFixes)] {
		if !wanted(quickFix) {
			break
		}
		fixed, ok := l.linter.FixFinding(l.path, []byte(l.content), f)
		if same := slices.Index(offered, string(fixed)); same >= 0 {
			actions[same].Diagnostics = append(actions[same].Diagnostics, l.diagnostic(f))
		} else if ok {
			offered = append(offered, string(fixed))
			offer(protocol.CodeAction{
				Title: l.titleOf(f, fixed), Kind: new(quickFix), IsPreferred: new(f.Fix.Safe), Diagnostics: []protocol.Diagnostic{l.diagnostic(f)},
			}, string(fixed))
		}
	}

	// An editor asks by itself at each move of the cursor, for quick fixes, and on save, for the kinds that it names.
	// A user's "fix all on save" holds for all HTML, so the file must be known to be a widget.
	automatic := p.Context.TriggerKind == protocol.CodeActionTriggerKindAutomatic
	if automatic && (len(only) == 0 || !l.included && !l.linter.UsesHost(l.path, []byte(l.content))) {
		return actions
	}
	safe, all := l.fixed[widgetlint.SafeFixes], l.fixed[widgetlint.AllFixes]
	if wanted(fixAll) && safe() != l.content {
		offer(protocol.CodeAction{Title: "Fix all (widgetlint)", Kind: new(fixAll)}, safe())
	}
	if wanted(unsafeFixAll) && !automatic && all() != safe() {
		offer(protocol.CodeAction{Title: "Fix all, with the unsafe fixes (widgetlint)", Kind: new(unsafeFixAll)}, all())
	}
	return actions
}

// titleOf names the finding and not its hint, since a planner may end it in another way, and others with it.
func (l *linted) titleOf(f *rules.Finding, fixed []byte) string {
	title := "Fix " + f.Rule
	if more := len(l.result.Findings) + l.result.Baselined - len(l.linter.Lint(l.path, fixed).Findings) - 1; more > 0 {
		title += fmt.Sprintf(" and %d more", more)
	}
	if !f.Fix.Safe {
		title += " (unsafe)"
	}
	return title + ": " + f.Message
}

// editOf returns the changes that lead to a fixed text. With their version, an editor refuses them once the user has typed on.
func (s *server) editOf(l *linted, fixed string) *protocol.WorkspaceEdit {
	edits := l.text.editsTo(fixed)
	if !s.versionedEdits {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{l.uri: edits}}
	}
	change := &protocol.TextDocumentEdit{}
	change.TextDocument.URI, change.TextDocument.Version = l.uri, &l.version
	for i := range edits {
		change.Edits = append(change.Edits, &edits[i])
	}
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{change}}
}
