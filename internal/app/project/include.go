package project

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"widgetlint/internal/app/config"
)

// include is one glob of a config's include.
type include struct {
	config *config.Config
	glob   string
}

func (i include) matches(path string) bool { return config.Match([]string{i.glob}, i.config.Dir, path) }

// matchesAny searches the disk, since a run may be given only a few of a project's files.
func (i include) matchesAny() (found bool) {
	base, _ := doublestar.SplitPattern(i.glob)
	root := filepath.FromSlash(base)
	if !strings.HasPrefix(root, i.config.Dir) { // a leading slash otherwise stands for the config's folder
		root = filepath.Join(i.config.Dir, root)
	}
	_ = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case found:
			return fs.SkipAll
		case err != nil: // what cannot be read cannot be linted
		case !entry.IsDir():
			found = i.matches(filepath.Join(root, path))
		case isRepoMark(entry.Name()) || entry.Name() == "node_modules":
			return fs.SkipDir
		}
		return nil
	})
	return found
}

// noteIncludes strikes the globs that match a file off the list of those that have matched none.
func (s *Search) noteIncludes(c *config.Config, path string) {
	if !s.configs[c] {
		s.configs[c] = true
		for _, glob := range c.Include {
			s.unmatched = append(s.unmatched, include{c, glob})
		}
	}
	s.unmatched = slices.DeleteFunc(s.unmatched, func(i include) bool { return i.config == c && i.matches(path) })
}

// EmptyIncludes describes each glob of an include that matches no file at all.
func (s *Search) EmptyIncludes() (notes []string) {
	for _, i := range s.unmatched {
		if !i.matchesAny() {
			notes = append(notes, fmt.Sprintf("%s: include %q matches no file; globs are relative to the config's folder", i.config.Path, i.glob))
		}
	}
	return notes
}
