// Package project applies widgetlint to files on disk: it finds them and the config of each, and rewrites them.
package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"widgetlint"
	"widgetlint/internal/app/config"
)

// Project gives each path its linter. It is safe for concurrent use.
type Project struct {
	flags   widgetlint.Options
	given   *config.Config // by --config, in the place of any that would be found
	workDir string

	mu      sync.Mutex
	configs map[string]found // by folder
	linters map[linterKey]*widgetlint.Linter
}

type found struct {
	config *config.Config
	err    error
}

type linterKey struct {
	config    *config.Config
	overrides string
}

// Open checks the flags, which win over any config. configPath may be "".
func Open(flags widgetlint.Options, configPath string) (*Project, error) {
	// Which rules there are to select or ignore depends on a file's config.
	unnamed := flags
	unnamed.Select, unnamed.Ignore = nil, nil
	plain, err := widgetlint.New(unnamed)
	if err != nil {
		return nil, err
	}
	p := &Project{flags: flags, configs: map[string]found{}, linters: map[linterKey]*widgetlint.Linter{}}
	if flags.Select == nil && flags.Ignore == nil {
		p.linters[linterKey{}] = plain
	}
	if p.workDir, err = os.Getwd(); err != nil {
		return nil, err
	}
	if configPath != "" {
		p.given, err = config.Load(configPath, p.flags)
	}
	return p, err
}

// Abs returns path as an absolute one.
func (p *Project) Abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(p.workDir, path)
}

// Resolved returns path with its symlinks resolved, or as it is if it does not exist.
func Resolved(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	return path
}

// Config returns the config that governs a file: the nearest one above it. It is nil if there is none.
func (p *Project) Config(file string) (*config.Config, error) {
	if p.given != nil {
		return p.given, nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	f := p.nearest(filepath.Dir(p.Abs(file)))
	return f.config, f.err
}

func (p *Project) nearest(dir string) found {
	f, known := p.configs[dir]
	if known {
		return f
	}
	path := filepath.Join(dir, config.FileName)
	if _, err := os.Lstat(path); err == nil {
		if relative, err := filepath.Rel(p.workDir, path); err == nil {
			path = relative
		}
		f.config, f.err = config.Load(path, p.flags)
	} else if parent := filepath.Dir(dir); parent != dir {
		f = p.nearest(parent)
	}
	p.configs[dir] = f
	return f
}

// Options returns the options for a file: its config's, under the flags.
func (p *Project) Options(file string) (widgetlint.Options, error) {
	options, _, err := p.options(file)
	return options, err
}

func (p *Project) options(file string) (widgetlint.Options, linterKey, error) {
	c, err := p.Config(file)
	if c == nil {
		return p.flags, linterKey{}, err
	}
	o, overrides := c.Options(p.Abs(file))
	return o, linterKey{c, overrides}, nil
}

// Linter returns the linter for a file, which need not exist.
func (p *Project) Linter(file string) (*widgetlint.Linter, error) {
	options, key, err := p.options(file)
	if err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.linters[key] == nil {
		if p.linters[key], err = widgetlint.New(options); err != nil {
			return nil, err
		}
	}
	return p.linters[key], nil
}

// Cause strips the operation and the path from a file error, for a line that names the file already.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
