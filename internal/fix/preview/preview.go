// Package preview compares a file with its fixed versions: what changed in each widget, and which findings remain.
package preview

import (
	"bytes"
	"cmp"
	"slices"
	"sync"

	"widgetlint/internal/base/diff"
	"widgetlint/internal/base/span"
	"widgetlint/rules"
)

// File is one version of a file, and what linting it with its sources kept gave.
type File struct {
	Content []byte
	rules.Result
}

// Attach returns the result of before, with the previews of each widget.
func Attach(before, safe, all File) rules.Result {
	// A dropped envelope counts as the widget that its repair reveals, so the versions list the same widgets.
	// Where they do not, nothing says which became which.
	if len(safe.Checked) != len(before.Checked) || len(all.Checked) != len(before.Checked) {
		return before.Result
	}
	withSafe, withAll := compare(before, safe), compare(before, all)
	copyReasons(before.Result, all.Result)
	for i := range before.Checked {
		before.Checked[i].Previews = &rules.Previews{Safe: withSafe[i], All: withAll[i]}
	}
	return before.Result
}

// copyReasons says of each finding that outlasts the fixes why the fixer left it.
func copyReasons(before, after rules.Result) {
	type fault struct{ rule, message string }
	reasons := map[fault]string{}
	for _, f := range after.Findings {
		reasons[fault{f.Rule, f.Message}] = f.Withheld
	}
	for i := range before.Findings {
		f := &before.Findings[i]
		f.Withheld = cmp.Or(f.Withheld, reasons[fault{f.Rule, f.Message}])
	}
}

// compare returns a preview for each widget that the fixes change.
func compare(before, after File) []*rules.Preview {
	previews := make([]*rules.Preview, len(before.Checked))
	if bytes.Equal(before.Content, after.Content) {
		return previews
	}
	changes := sync.OnceValue(func() *fileChanges { return newFileChanges(before, after) })
	fixedParts := after.Parts()
	for i, old := range before.Parts() {
		fixed := fixedParts[i]
		p := &rules.Preview{Findings: slices.Concat(fixed.InCode, fixed.Around)}
		var edits []span.Edit
		if old.Source != nil && fixed.Source != nil {
			edits = diff.Words(old.Source.Code, fixed.Source.Code)
		}
		repaired := len(fixed.Around) < len(old.Around)
		if repaired || slices.ContainsFunc(old.Around, func(f rules.Finding) bool { return f.Fix != nil }) {
			p.Passages = changes().passages(i, old.Around)
		}
		if p.Passages == nil {
			p.Edits = publicEdits(edits)
		}
		if !repaired && p.Passages == nil && p.Edits == nil {
			continue
		}
		if p.Source = fixed.Source; p.Source != nil {
			p.Source.Findings = rules.Range{End: len(fixed.InCode)}
		}
		forward := diff.Forward(edits)
		p.Origins = slices.Concat(
			origins(old.InCode, fixed.InCode,
				func(f *rules.Finding) int { return forward(f.InCode.Start) },
				func(f *rules.Finding) int { return f.InCode.Start }),
			origins(old.Around, fixed.Around,
				func(f *rules.Finding) int { return changes().lineAfter(f.Line) },
				func(f *rules.Finding) int { return f.Line }))
		previews[i] = p
	}
	return previews
}

func publicEdits(edits []span.Edit) (list []rules.Edit) {
	for _, e := range edits {
		list = append(list, rules.Edit{Start: e.Start, End: e.End, Text: e.Text})
	}
	return list
}
