package project

import (
	"bufio"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/index"
)

// tracked lists the files in git's index, sorted, by the root of their repository. Git never ignores those.
type tracked map[string][]string

// holds reports whether git tracks the file at an absolute path or, for a folder, any file in it.
func (t tracked) holds(path string, folder bool) bool {
	root := RepoRoot(filepath.Dir(path))
	relative, err := filepath.Rel(root, path)
	if root == "" || err != nil {
		return false
	}
	names, read := t[root]
	if !read {
		names = readIndex(root)
		t[root] = names
	}
	name := filepath.ToSlash(relative)
	if folder {
		name += "/"
	}
	i, found := slices.BinarySearch(names, name)
	return found || folder && i < len(names) && strings.HasPrefix(names[i], name)
}

func readIndex(root string) (names []string) {
	dir := filepath.Join(root, ".git")
	if link, err := os.ReadFile(dir); err == nil { // a worktree or a submodule has a file that names the folder
		if dir = strings.TrimSpace(strings.TrimPrefix(string(link), "gitdir:")); !filepath.IsAbs(dir) {
			dir = filepath.Join(root, dir)
		}
	}
	file, err := os.Open(filepath.Join(dir, "index"))
	if err != nil {
		return nil // nothing has been added yet
	}
	defer file.Close()
	var decoded index.Index
	_ = index.NewDecoder(bufio.NewReader(file)).Decode(&decoded) // the entries come before any extension that it may not know
	for _, entry := range decoded.Entries {
		names = append(names, entry.Name)
	}
	slices.Sort(names)
	return names
}
