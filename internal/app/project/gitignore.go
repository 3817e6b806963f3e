package project

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// ignores are the patterns of https://git-scm.com/docs/gitignore, outermost first.
// They are read here, and git is not run, since a repository's config can make git run any program.
type ignores []ignorePattern

type ignorePattern struct {
	dir, glob           string
	negated, folderOnly bool
}

// ignoreAll holds inside an ignored folder, where no pattern can bring a file back.
var ignoreAll = ignores{{glob: "**"}}

// ignoresAbove returns the patterns that the folders above dir impose, if they are in a repository.
func ignoresAbove(dir string) ignores {
	root := RepoRoot(dir)
	if root == "" {
		return nil
	}
	var above []string
	for dir != root {
		dir = filepath.Dir(dir)
		above = append(above, dir)
	}
	list := ignores{}.read(root, filepath.Join(root, ".git", "info", "exclude"))
	for _, folder := range slices.Backward(above) {
		list = list.with(folder)
	}
	return list
}

func (list ignores) with(dir string) ignores {
	if slices.Equal(list, ignoreAll) {
		return list
	}
	return list.read(dir, filepath.Join(dir, ".gitignore"))
}

func (list ignores) read(dir, file string) ignores {
	data, _ := os.ReadFile(file) // git too goes on without it
	list = slices.Clip(list)
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\ufeff")) {
		if line = strings.TrimRight(line, " \r\n"); line == "" || line[0] == '#' {
			continue
		}
		p := ignorePattern{dir: dir}
		line, p.negated = strings.CutPrefix(line, "!")
		if line, p.folderOnly = strings.CutSuffix(line, "/"); !strings.Contains(line, "/") {
			line = "**/" + line
		}
		if strings.HasSuffix(line, "/**") {
			line += "/*" // what is inside, not the folder itself
		}
		p.glob = strings.NewReplacer("{", `\{`, "}", `\}`).Replace(strings.TrimPrefix(line, "/"))
		list = append(list, p)
	}
	return list
}

func (list ignores) match(path string, folder bool) bool {
	for _, p := range slices.Backward(list) {
		relative := filepath.ToSlash(strings.TrimPrefix(path[len(p.dir):], string(filepath.Separator)))
		if matched, _ := doublestar.Match(p.glob, relative); matched && (folder || !p.folderOnly) {
			return !p.negated
		}
	}
	return false
}
