package main

import (
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"

	"widgetlint/internal/app/baseline"
	"widgetlint/internal/app/config"
	"widgetlint/internal/app/project"
	"widgetlint/rules"
)

// baselineFlags are the flags that choose a baseline, and ask to write it.
type baselineFlags struct {
	path   string
	off    bool // --baseline "" sets the config's aside
	update bool
}

func (f *lintFlags) checkBaseline(paths []string) error {
	stdin := f.stream || slices.Contains(paths, project.Stdin) || len(paths) == 0 && f.stdinName != ""
	switch b := f.baseline; {
	case b.update && stdin:
		return errors.New("--update-baseline takes files, not standard input")
	case b.update && (f.diff || f.options.Partial):
		return errors.New("--update-baseline records files as they are, and whole: leave out --diff and --partial")
	case b.path != "" && f.stream:
		return errors.New("a baseline is about files, and --stream about new output: leave out --baseline")
	case b.path != "" && stdin && f.stdinName == "":
		return errors.New("--baseline needs --stdin-filename to know which file standard input is")
	}
	return nil
}

// openBaselines reads the baseline of each file that has one, so that a bad one stops the run before it starts.
func (s *session) openBaselines(search *project.Search) error {
	s.baselines = baseline.Set{Project: s.project, Path: s.baseline.path, Update: s.baseline.update, Browser: s.browser.wanted}
	if !s.baseline.off && !s.stream && s.field == "" {
		if err := s.assignBaselines(search); err != nil {
			return err
		}
	}
	if s.baseline.update && len(s.baselines.Opened) == 0 {
		return errors.New("--update-baseline needs --baseline FILE, or a baseline in " + config.FileName)
	}
	return nil
}

func (s *session) assignBaselines(search *project.Search) error {
	s.known = map[string]*baseline.File{}
	for _, f := range search.Files {
		if f.Path == project.Stdin && s.stdinName == "" {
			continue
		}
		known, err := s.baselines.For(s.nameOf(f.Path), f.Linter)
		if err != nil {
			return err
		} else if known != nil {
			s.known[f.Path] = known
		}
	}
	search.Files = slices.DeleteFunc(search.Files, func(f project.File) bool {
		return s.known[f.Path] != nil && s.known[f.Path].IsBaseline()
	})
	if !s.baseline.update {
		return nil
	}
	// A folder may have no file left, and a config may leave out all that were named.
	folders := search.Folders
	if len(folders)+len(search.Files) == 0 {
		folders = []string{"."}
	}
	for _, folder := range folders {
		if _, err := s.baselines.Open(filepath.Join(folder, config.FileName)); err != nil {
			return err
		}
	}
	return nil
}

// withBaseline joins the parts of a file, since a finding's twin may be in any of them, and takes out those that are known.
func (s *session) withBaseline(known *baseline.File, name string, parts iter.Seq[outcome]) iter.Seq[outcome] {
	if known == nil || known.IsEmpty() && !s.baseline.update {
		return parts
	}
	return func(yield func(outcome) bool) {
		whole := outcome{Result: rules.Result{File: name}}
		for part := range parts {
			whole.Append(part.Result)
			whole.output, whole.spared = part.output, part.spared // a file that is fixed has one part
		}
		if s.baseline.update {
			known.Accept(&whole.Result)
		} else {
			whole.claim = known.Filter(&whole.Result)
		}
		yield(whole)
	}
}

// withRenames holds back the files that may have been renamed, since only the whole run shows which of them was.
func withRenames(outcomes iter.Seq[outcome]) iter.Seq[outcome] {
	return func(yield func(outcome) bool) {
		var held []outcome
		var claims []*baseline.Claim
		for o := range outcomes {
			if o.claim != nil {
				held, claims = append(held, o), append(claims, o.claim)
			} else if !yield(o) {
				return
			}
		}
		baseline.Settle(claims)
		for _, o := range held {
			if o.Result = *o.claim.Result; !yield(o) {
				return
			}
		}
	}
}

// saveBaselines writes each baseline that is to be updated, and reports whether all could be.
func (s *session) saveBaselines() (saved bool) {
	saved = true
	for _, b := range s.baselines.Opened {
		if change, err := b.Save(); err != nil {
			complain(s.stderr, err.Error())
			saved = false
		} else {
			complain(s.stderr, fmt.Sprintf("baseline %s: %d added, %d removed, %d in all",
				b.Path, change.Added, change.Removed, change.Total))
		}
	}
	return saved
}
