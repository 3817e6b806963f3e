package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"widgetlint"
	"widgetlint/internal/app/config"
	"widgetlint/internal/input"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// File is something to lint.
type File struct {
	Path    string
	Linter  *widgetlint.Linter
	Named   bool // on the command line, not found in a folder
	Symlink bool // found in a folder, as a link to a file
	// Unclaimed says that it was found by searching a whole repository, and that no include names it.
	Unclaimed bool
	Err       error // why it cannot be linted

	after, done chan struct{} // see [Search.TakeTurns]
}

// Open opens the file for reading.
func (f File) Open() (*os.File, error) {
	if f.Named { // it may be a pipe
		return os.Open(f.Path)
	}
	// The flag means nothing to a regular file, but it spares Go four system calls to set it and take it back.
	return os.OpenFile(f.Path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// Search is the outcome of looking for files.
type Search struct {
	Files   []File
	Folders []string // those of the paths that are folders

	project   *Project
	seen      map[string]bool
	tracked   tracked
	configs   map[*config.Config]bool
	unmatched []include
	err       error
}

// Find returns the files that the paths name or hold, each once, less those that their config leaves out.
// The error is about a config. A path that cannot be read is a File with an error.
func (p *Project) Find(paths []string) (*Search, error) {
	s := &Search{project: p, seen: map[string]bool{}, tracked: tracked{}, configs: map[*config.Config]bool{}}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err == nil && info.IsDir() {
			s.Folders = append(s.Folders, path)
			s.walk(path, ignoresAbove(p.Abs(path)), false)
		} else {
			s.add(File{Path: path, Named: true, Err: Cause(err)})
		}
	}
	return s, s.err
}

func (s *Search) add(f File) {
	absolute := s.project.Abs(f.Path)
	if s.seen[absolute] || s.err != nil {
		return
	}
	s.seen[absolute] = true
	c, err := s.project.Config(f.Path)
	if c != nil && f.Err == nil {
		s.noteIncludes(c, absolute)
	}
	if err == nil && (c == nil || c.Covers(absolute) || f.Named && f.Err != nil) {
		f.Unclaimed = f.Unclaimed && (c == nil || len(c.Include) == 0)
		f.Linter, err = s.project.Linter(f.Path)
		s.Files = append(s.Files, f)
	}
	s.err = err
}

// walk does not follow links to folders, so no loop of them can hold it.
// wholeRepo says that the search has passed the root of a repository.
func (s *Search) walk(dir string, ignored ignores, wholeRepo bool) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		s.add(File{Path: dir, Named: true, Err: Cause(err)})
	}
	absolute := s.project.Abs(dir)
	ignored = ignored.with(absolute)
	wholeRepo = wholeRepo || slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return isRepoMark(entry.Name()) })
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		full, format := filepath.Join(absolute, name), input.FormatOf(name)
		switch {
		case entry.IsDir():
			if strings.HasPrefix(name, ".") || name == "node_modules" {
				continue
			}
			if !ignored.match(full, true) {
				s.walk(path, ignored, wholeRepo)
			} else if s.tracked.holds(full, true) {
				s.walk(path, ignoreAll, wholeRepo)
			}
		case format == input.Unknown || format == input.CSS || ignored.match(full, false) && !s.tracked.holds(full, false):
		case entry.Type().IsRegular():
			s.add(File{Path: path, Unclaimed: wholeRepo})
		case entry.Type()&fs.ModeSymlink != 0:
			if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
				s.add(File{Path: path, Symlink: true, Unclaimed: wholeRepo, Err: Cause(err)})
			}
		}
	}
}
