package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"widgetlint/internal/app/project"
	"widgetlint/report"
)

// patch is the output of --diff. git apply takes no path that is absolute, has "." or "..", or leads through a symlink.
type patch struct {
	workDir string          // with links resolved
	root    string          // the folder that its paths are relative to
	printed map[string]bool // by real path
}

// newPatch takes the working folder for the root if that holds all files, or else their repository or common folder.
func (s *session) newPatch(search *project.Search) *patch {
	p := &patch{workDir: project.Resolved(s.project.Abs(".")), printed: map[string]bool{}}
	common := ""
	include := func(folder string) {
		for common = cmp.Or(common, folder); !holds(common, folder) && filepath.Dir(common) != common; {
			common = filepath.Dir(common)
		}
	}
	for _, folder := range search.Folders {
		include(p.realPath(folder))
	}
	for _, f := range search.Files {
		if f.Named || f.Symlink {
			include(filepath.Dir(p.realPath(s.nameOf(f.Path))))
		}
	}
	if p.root = p.workDir; !holds(p.workDir, common) {
		p.root = cmp.Or(project.RepoRoot(common), common)
	}
	return p
}

func holds(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

func (p *patch) realPath(path string) string {
	if path = project.Resolved(path); filepath.IsAbs(path) {
		return path
	}
	return project.Resolved(filepath.Join(p.workDir, path))
}

// diff returns one file's part, and the file's real path.
func (p *patch) diff(name string, old, fixed []byte) (text, real string) {
	real = p.realPath(name)
	if relative, err := filepath.Rel(p.root, real); err == nil {
		name = relative
	}
	name = filepath.ToSlash(name)
	return udiff.Unified(headerPath("a/"+name), headerPath("b/"+name), decoded(old), decoded(fixed)), real
}

// headerPath writes a path as git does: quoted if it has odd characters, and with a tab after it if it has a space.
func headerPath(path string) string {
	switch {
	case report.Printable(path) != path || strings.ContainsAny(path, "\"\\\t\n"):
		var quoted strings.Builder
		for _, b := range []byte(path) {
			if b < ' ' || b > '~' || b == '"' || b == '\\' {
				fmt.Fprintf(&quoted, `\%03o`, b)
			} else {
				quoted.WriteByte(b)
			}
		}
		return `"` + quoted.String() + `"`
	case strings.Contains(path, " "):
		return path + "\t"
	}
	return path
}

// dropRepeat takes the diff out of an outcome if the file had one under another name.
func (p *patch) dropRepeat(o *outcome) {
	if p.printed[o.patched] {
		o.output, o.Fixed = nil, 0
	}
	p.printed[o.patched] = true
}
