package baseline

import (
	"path/filepath"

	"widgetlint"
	"widgetlint/internal/app/project"
	"widgetlint/rules"
)

// Set gives each file of a project its baseline, and reads each of those once. It is not safe for concurrent use.
type Set struct {
	Project *project.Project
	Path    string // of the baseline for all files; "" for the one that each file's config names
	Update  bool   // the baselines are to be written
	Browser bool   // the widgets are also run in a browser

	Opened  []*Baseline
	workDir string
}

// For returns a file's part of its baseline, or nil if it has none. The file need not exist.
func (s *Set) For(file string, linter *widgetlint.Linter) (*File, error) {
	b, err := s.Open(file)
	if b == nil || err != nil {
		return nil, err
	}
	return &File{b, b.keyOf(s.abs(file)), Scope{linter.Runs, s.Browser}}, nil
}

// Open returns the baseline that governs a file, or nil.
func (s *Set) Open(file string) (*Baseline, error) {
	path := s.Path
	if path == "" {
		c, err := s.Project.Config(file)
		if c == nil || c.Baseline == "" || err != nil {
			return nil, err
		}
		path = c.Baseline
	}
	absolute := s.abs(path)
	for _, b := range s.Opened {
		if b.absolute == absolute {
			return b, nil
		}
	}
	if relative, err := filepath.Rel(s.Project.Abs("."), absolute); s.Path == "" && err == nil {
		path = relative
	}
	b, err := open(path, absolute, s.Update)
	if err != nil {
		return nil, err
	}
	s.Opened = append(s.Opened, b)
	return b, nil
}

// abs resolves the links in the working folder first, as the system does for a path that leads upwards.
func (s *Set) abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	if s.workDir == "" {
		s.workDir = project.Resolved(s.Project.Abs("."))
	}
	return filepath.Join(s.workDir, path)
}

// IsBaseline reports whether the file is the baseline itself, which a name such as baseline.json gets searched.
func (f *File) IsBaseline() bool { return f.key == filepath.Base(f.baseline.absolute) }

// Filter takes the findings that a file's baseline holds out of r, if the file's config names one.
func Filter(p *project.Project, file string, r *rules.Result) error {
	options, err := p.Options(file)
	if err != nil {
		return err
	}
	linter, err := p.Linter(file)
	if err != nil {
		return err
	}
	set := Set{Project: p, Browser: options.Browser != nil}
	f, err := set.For(file, linter)
	if f != nil {
		if claim := f.Filter(r); claim != nil {
			Settle([]*Claim{claim})
		}
	}
	return err
}
