package widgetlint

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/rules"
)

// Fixes says which fixes to apply.
type Fixes bool

// The choices.
const (
	// SafeFixes do what the guideline plainly asks, with no judgement.
	SafeFixes Fixes = false
	// AllFixes also pick the nearest colour, reroute arrows and widen boxes.
	AllFixes Fixes = true
)

// Fix returns content with the fixes applied, and what linting that gives.
// Every byte that no fix touches is kept, and fixing the result again changes nothing.
// A fix that would bring a new finding, or harm what a reader sees or a script finds, is withheld.
//
// With [Options.Partial] the result is for a preview. A widget that is still arriving gets only the safe
// fixes that do not depend on what follows, and what has half arrived is kept as it is. Pass all the text
// that has arrived each time, and not an earlier result.
func (l *Linter) Fix(name string, content []byte, fixes Fixes) (fixed []byte, result Result) {
	defer func() {
		if failure := recover(); failure != nil { // a bug must not stop the other files
			fixed, result = content, l.Lint(name, content)
			result.Errors = append(result.Errors, fmt.Errorf("not fixed: internal error: %v", failure))
		}
	}()
	ended, last, fixer := 0, *l, l.fixer(fixes)
	if last.done == nil {
		last.done = newWork()
	}
	fixed = inPasses(content, func(content []byte) fileEdits {
		pass := last.fixAll(name, bytes.NewReader(content), fixer)
		ended += pass.ended
		return pass
	})
	result = last.Lint(name, fixed)
	result.Fixed = ended
	return fixed, result
}

func (l *Linter) fixer(fixes Fixes) fix.Fixer {
	// A fix must not bring a finding of any rule, whichever were asked for.
	settings := maps.Clone(l.options.Rules)
	maps.DeleteFunc(settings, func(id string, s rules.Setting) bool { // no config makes a broken widget right
		rule, _ := l.known.ByID(id)
		return s.Severity == rules.Off && rule.Impact == rules.Broken
	})
	watchdog := l.engine
	watchdog.Rules = slices.Concat(l.engine.Rules,
		slices.DeleteFunc(l.known.Enable(settings, nil, nil), func(r engine.Enabled) bool { return l.engine.Runs(r.ID) }))
	return fix.Fixer{Engine: &watchdog, Wanted: l.engine.Runs, Unsafe: bool(fixes)}
}

// work is what one call of Fix or Preview has already done, so that it lints and fixes no code twice.
type work struct {
	linted map[lintedWidget]*engine.Checked
	fixed  map[fixedWidget]fix.Outcome
}

type fixedWidget struct {
	lintedWidget
	fixes Fixes
}

func newWork() *work {
	return &work{map[lintedWidget]*engine.Checked{}, map[fixedWidget]fix.Outcome{}}
}

// noteLinted keeps what linting a widget with some code gave, which may be nil.
func (d *work) noteLinted(w *input.Widget, code string, checked *engine.Checked) {
	if key, ok := asLinted(w, code); ok && checked != nil {
		d.linted[key] = checked
	}
}

// fix fixes a widget, unless that has been done.
func (d *work) fix(w *input.Widget, fixer fix.Fixer) fix.Outcome {
	key, ok := asLinted(w, w.Text.Value)
	o, known := d.fixed[fixedWidget{key, Fixes(fixer.Unsafe)}]
	if !ok || !known {
		o = fixer.Fix(w)
	}
	d.noteLinted(w, o.Code, o.Left)
	return o
}

// lintedWidget is all that a widget's problems depend on.
type lintedWidget struct {
	code, host string
	carrier    input.Carrier
	generated  bool
}

// asLinted returns the key of a widget that has some code. It reports false if more than the key bears on its problems.
func asLinted(w *input.Widget, code string) (lintedWidget, bool) {
	return lintedWidget{code, w.Host, w.Carrier, w.Generated}, w.Origins == nil && !w.Unfinished && !w.Example
}

// checkStatic lints a widget, unless the fixer has just done that.
func (l *Linter) checkStatic(w *input.Widget) (engine.Checked, error) {
	if key, ok := asLinted(w, w.Text.Value); ok && l.done != nil && l.done.linted[key] != nil {
		return l.engine.Own(*l.done.linted[key]), nil
	}
	return l.engine.CheckWidget(w)
}

func isEditable(w *input.Widget) bool { return w.Editable(nil) && !w.Example }

// fileEdits are the edits of one pass over a file.
type fileEdits struct {
	edits     []rules.Edit
	ended     int  // findings
	unsettled bool // another pass may find more to do
}

// inPasses applies the edits of one pass after another. Repairing an envelope reveals its widget, which takes one more.
func inPasses(content []byte, pass func(content []byte) fileEdits) []byte {
	const most = 6
	for range most {
		p := pass(content)
		if len(p.edits) > 0 {
			content = applyToBytes(content, p.edits)
		}
		if len(p.edits) == 0 || !p.unsettled {
			break
		}
	}
	return content
}

// fixAll is a pass that takes all of a fixer's fixes.
func (l *Linter) fixAll(name string, r io.Reader, fixer fix.Fixer) fileEdits {
	return l.collect(name, r, func(w *input.Widget) fix.Outcome {
		if !w.Unfinished {
			return l.done.fix(w, fixer)
		}
		return fixer.FixPartial(w)
	}, func(*engine.Problem, *input.Place) bool { return true })
}

// collect gathers the edits that ofWidget gives for each widget, and the wanted fixes of envelopes and A2UI messages.
func (l *Linter) collect(
	name string, r io.Reader, ofWidget func(*input.Widget) fix.Outcome, wanted func(*engine.Problem, *input.Place) bool,
) (all fileEdits) {
	add := func(o fix.Outcome, in *input.Place) {
		if !in.Editable(o.Edits) {
			return
		}
		if all.edits, all.unsettled = append(all.edits, engine.FileEdits(o.Edits, *in)...), all.unsettled || o.Unsettled; !in.Repeat {
			all.ended += o.Ended
		}
	}
	offer := func(p *engine.Problem, in *input.Place) {
		if p.Fixable() && wanted(p, in) {
			add(fix.Outcome{Edits: p.Fix, Ended: 1, Unsettled: true}, in)
		}
	}
	var messages []*input.Message
	partial := l.options.Partial
	for found := range l.scan(name, r, partial) {
		switch w := found.Widget; {
		case input.IsFinal(found.Err):
			return fileEdits{}
		case w != nil && isEditable(w) && (!w.Unfinished || partial && !w.Salvaged):
			add(ofWidget(w), &w.Place)
		case found.Message != nil:
			messages = append(messages, found.Message)
		case found.Dropped != nil && !partial: // how JSON is repaired depends on all of it
			problems, _ := l.engine.CheckDropped(found.Dropped) // the last lint reports the error
			for i := range problems {
				offer(&problems[i], &found.Dropped.Place)
			}
		}
	}
	if messages != nil {
		problems, _ := l.engine.CheckMessages(messages, partial || isStreaming(messages))
		for i := range problems {
			offer(&problems[i], &problems[i].In.Place)
		}
	}
	return all
}

// applyToBytes applies edits in the file's own encoding.
func applyToBytes(content []byte, edits []rules.Edit) []byte {
	slices.SortStableFunc(edits, func(a, b rules.Edit) int { return a.Start - b.Start })
	encoding, _ := input.EncodingOf(content)
	encoder := encoding.Codec().NewEncoder()
	fixed, copied := make([]byte, 0, len(content)), 0
	for _, e := range edits {
		text, _ := encoder.String(e.Text) // every character has a form in UTF-8 and UTF-16
		fixed, copied = append(append(fixed, content[copied:e.Start]...), text...), e.End
	}
	return append(fixed, content[copied:]...)
}

// UsesHost reports whether an input holds a widget that relies on the host's variables, classes or bridge.
// That tells a widget from the other HTML and SVG in a repository.
func (l *Linter) UsesHost(name string, content []byte) bool {
	for found := range l.scan(name, bytes.NewReader(content), false) {
		if w := found.Widget; w != nil {
			m, err := model.New(w.Text.Value, w, false, l.engine.Env, nil)
			if err == nil && m.UsesHost() {
				return true
			}
		}
	}
	return false
}
