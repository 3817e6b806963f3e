package lsp

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"widgetlint"
	"widgetlint/internal/app/baseline"
	"widgetlint/internal/app/config"
	"widgetlint/internal/app/project"
)

// Opener opens the project, which is to read its hosts and catalogs through fsys.
type Opener func(fsys fs.FS) (*project.Project, error)

// setup is the project's configs, hosts and baselines, kept for as long as their files stay the same.
type setup struct {
	open Opener

	mu        sync.Mutex
	files     watcher // nil until the project is opened
	project   *project.Project
	baselines baseline.Set
	failures  map[string]string // by document, why it could not be linted
}

// settings are how one document is linted.
type settings struct {
	linter   *widgetlint.Linter // nil if its config leaves it out
	baseline *baseline.File
	included bool // an include names it, so it is a widget
}

func (s *setup) settingsFor(r *revision) (settings, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	found, err := s.load(r)
	if err != nil {
		s.failures[r.path] = err.Error()
	}
	return found, err
}

func (s *setup) load(r *revision) (found settings, err error) {
	if s.files == nil {
		s.files, s.project, s.failures = watcher{}, nil, map[string]string{}
	}
	if s.project == nil {
		p, err := s.open(s.files)
		if err != nil {
			return found, err
		}
		s.project, s.baselines = p, baseline.Set{Project: p}
	}
	path := s.project.Abs(r.path)
	for dir := path; dir != filepath.Dir(dir); { // a nearer config may yet be written
		dir = filepath.Dir(dir)
		s.files.watch(filepath.Join(dir, config.FileName))
	}
	c, err := s.project.Config(path)
	if err != nil {
		return found, err
	}
	if c != nil {
		if s.files.watch(c.Path); !r.unsaved && !c.Covers(path) {
			return found, nil
		}
		if found.included = len(c.Include) > 0; c.Baseline != "" {
			s.files.watch(c.Baseline)
		}
	}
	if found.linter, err = s.project.Linter(path); err != nil || r.unsaved {
		return found, err
	}
	found.baseline, err = s.baselines.For(path, found.linter)
	return found, err
}

// refresh forgets the project if it is out of date, and reports whether it was.
func (s *setup) refresh() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.files == nil || !s.files.changed() && !s.failsOtherwise() {
		return false
	}
	s.files = nil
	return true
}

// failsOtherwise tries the failures again, since a config that does not load cannot say which files it waits for.
func (s *setup) failsOtherwise() bool {
	fresh := setup{open: s.open}
	for path, failure := range s.failures {
		if _, err := fresh.load(&revision{path: path}); err == nil || err.Error() != failure {
			return true
		}
	}
	return false
}

// watcher is the disk as a file system that notes what is asked of it. Its paths may be absolute.
type watcher map[string]stamp

// stamp tells the versions of a file apart. It is zero for a file that does not exist.
type stamp struct{ modified, size int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.ModTime().UnixNano(), info.Size()}
}

func (w watcher) Open(path string) (fs.File, error) {
	w.watch(path)
	return os.Open(path)
}

func (w watcher) watch(path string) {
	if _, known := w[path]; !known {
		w[path] = stampOf(path)
	}
}

func (w watcher) changed() bool {
	for path, old := range w {
		if stampOf(path) != old {
			return true
		}
	}
	return false
}
