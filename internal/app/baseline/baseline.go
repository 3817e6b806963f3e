// Package baseline keeps the findings that a team has accepted for now, so that only new ones are reported.
package baseline

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"

	"widgetlint/internal/app/project"
	"widgetlint/rules"
)

// Baseline is a baseline file. It is safe for concurrent use.
type Baseline struct {
	Path         string // as it is shown
	absolute     string
	dir, realDir string // its folder, as named and with links resolved
	files        contents
	gone         func() goneIndex

	mu     sync.Mutex
	linted map[string]linted // by path; what Save will write
}

// linted is what a run has found in one file.
type linted struct {
	scope   Scope
	records []record
	kinds   map[identity]subjectKind
}

// Scope says what a run has looked for. Any other record can be neither matched nor called fixed.
type Scope struct {
	Runs    func(rule string) bool
	Browser bool
}

func (s Scope) covers(r record) bool { return (s.Browser || !r.browser) && s.Runs(r.rule) }

// open reads the baseline at an absolute path. One that is to be updated may be missing, empty or in conflict.
func open(name, absolute string, forUpdate bool) (*Baseline, error) {
	b := &Baseline{Path: name, absolute: absolute, dir: filepath.Dir(absolute), linted: map[string]linted{}}
	b.realDir, b.gone = project.Resolved(b.dir), sync.OnceValue(b.indexGone)
	files, _, err := b.read(forUpdate)
	if !forUpdate { // Save reads it again
		b.files = files
	}
	return b, b.describe(err)
}

func (b *Baseline) describe(err error) error {
	if err != nil {
		return fmt.Errorf("baseline %s: %w", b.Path, project.Cause(err))
	}
	return nil
}

func (b *Baseline) read(forUpdate bool) (files contents, data []byte, err error) {
	switch info, err := os.Stat(b.absolute); {
	case errors.Is(err, fs.ErrNotExist) && forUpdate:
		return contents{}, nil, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil, errors.New("it does not exist; --update-baseline writes it")
	case err != nil:
		return nil, nil, err
	case !info.Mode().IsRegular():
		return nil, nil, errors.New("it is not a regular file")
	case info.Size() > maxSize:
		return nil, nil, errTooLarge
	}
	if data, err = os.ReadFile(b.absolute); err != nil {
		return nil, nil, err
	}
	if files, err = parse(data, forUpdate); err == errEmpty && forUpdate {
		return contents{}, data, nil
	}
	return files, data, err
}

// keyOf returns the path under which a file, given by its absolute path, stands in the baseline.
func (b *Baseline) keyOf(file string) string {
	path, err := filepath.Rel(b.dir, file)
	if err != nil || !filepath.IsLocal(path) { // one of the two may have been named through a link
		if path, err = filepath.Rel(b.realDir, filepath.Join(project.Resolved(filepath.Dir(file)), filepath.Base(file))); err != nil {
			path = file // on another drive
		}
	}
	return filepath.ToSlash(path)
}

// File is one file's part of a baseline.
type File struct {
	baseline *Baseline
	key      string
	scope    Scope
}

// IsEmpty reports whether Filter would leave every finding.
func (f *File) IsEmpty() bool {
	return len(f.baseline.files[f.key]) == 0 && len(f.baseline.gone()) == 0
}

// Filter takes the findings that the baseline holds out of r, which must cover the whole file.
// If the file may be one that was renamed, it leaves r as it is and returns a claim for [Settle].
func (f *File) Filter(r *rules.Result) *Claim {
	records := f.baseline.files[f.key]
	if len(records) == 0 {
		return f.claim(r)
	}
	f.filter(records, r)
	return nil
}

func (f *File) filter(records []record, r *rules.Result) {
	records = slices.DeleteFunc(slices.Clone(records), func(old record) bool { return !f.scope.covers(old) })
	if len(records) == 0 {
		return
	}
	known := match(records, r)
	r.Baselined = r.DeleteFindings(func(i int) bool { return known[i] })
	if len(r.Errors) == 0 {
		r.Stale = total(records) - r.Baselined
	}
}

// Accept takes all findings out of r, which must cover the whole file, for [Baseline.Save] to write.
// A file that could not be linted in full keeps its records and its findings.
func (f *File) Accept(r *rules.Result) {
	if len(r.Errors) > 0 {
		return
	}
	records, kinds := make([]record, len(r.Findings)), map[identity]subjectKind{}
	for i := range r.Findings {
		found := &r.Findings[i]
		s := siteOf(r, found)
		records[i] = record{entryOf(found, s), 1}
		if kind := kindOf(found, s); kind != value {
			kinds[records[i].identity] = kind
		}
	}
	records = sorted(records, func(a, b int) int { return min(a+b, maxCount) })
	r.Baselined = r.DeleteFindings(func(int) bool { return true })
	f.baseline.mu.Lock()
	defer f.baseline.mu.Unlock()
	f.baseline.linted[f.key] = linted{f.scope, records, kinds}
}

func total(records []record) (findings int) {
	for _, r := range records {
		findings += r.count
	}
	return findings
}

// Change is what saving did to a baseline, in findings.
type Change struct{ Added, Removed, Total int }

// count takes a finding as added if the old records would not have covered it.
func (c *Change) count(old, now []record, kinds map[identity]subjectKind) {
	if slices.Equal(old, now) {
		return
	}
	m := matcher{records: slices.Clone(old)}
	for _, r := range now {
		for range r.count {
			m.findings = append(m.findings, candidate{entry: r.entry, kind: kinds[r.identity]})
		}
	}
	m.pairAll()
	c.Added, c.Removed = c.Added+len(m.findings), c.Removed+total(m.records)
}

// Save writes what was accepted, drops the files that are gone, and keeps the rest.
// It reads the baseline anew under a lock, so that it loses nothing that another process has written meanwhile.
func (b *Baseline) Save() (change Change, err error) {
	err = project.Update(b.absolute, func() ([]byte, error) {
		files, old, err := b.read(true)
		if err != nil {
			return nil, err
		}
		change = b.merge(files)
		newline := "\n"
		if firstLine, _, _ := bytes.Cut(old, []byte("\n")); bytes.HasSuffix(firstLine, []byte("\r")) {
			newline = "\r\n"
		}
		switch data := files.format(newline); {
		case len(data) > maxSize:
			return nil, errTooLarge
		case bytes.Equal(data, old):
			return nil, nil
		default:
			return data, nil
		}
	})
	return change, b.describe(err)
}

func (b *Baseline) merge(files contents) (change Change) {
	for path, l := range b.linted {
		kept := slices.DeleteFunc(slices.Clone(files[path]), l.scope.covers)
		change.count(slices.DeleteFunc(files[path], func(r record) bool { return !l.scope.covers(r) }), l.records, l.kinds)
		files[path] = sorted(append(kept, l.records...), func(a, b int) int { return max(a, b) })
	}
	for path, records := range files {
		if _, linted := b.linted[path]; len(records) == 0 || !linted && b.isGone(path) {
			change.Removed += total(records)
			delete(files, path)
		} else {
			change.Total += total(records)
		}
	}
	return change
}

func (b *Baseline) isGone(path string) bool {
	if path = filepath.FromSlash(path); !filepath.IsAbs(path) {
		path = filepath.Join(b.realDir, path)
	}
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
