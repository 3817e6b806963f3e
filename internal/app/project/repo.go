package project

import (
	"os"
	"path/filepath"
)

// RepoRoot returns the root of the git repository that an absolute folder is in, or "".
func RepoRoot(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if filepath.Dir(dir) == dir {
			return ""
		}
	}
}

// InRepo returns a file's path as GitHub wants it: from the root of its repository, with
// symlinks resolved. A file that is in no repository keeps the path that it was given.
func InRepo(path string) string {
	absolute, err := filepath.Abs(path)
	if err == nil {
		absolute, err = filepath.EvalSymlinks(absolute)
	}
	if root := RepoRoot(filepath.Dir(absolute)); err == nil && root != "" {
		if relative, err := filepath.Rel(root, absolute); err == nil {
			return relative
		}
	}
	return filepath.Clean(path)
}

// isRepoMark reports whether a folder with an entry of this name is the root of a repository.
func isRepoMark(name string) bool {
	return name == ".git" || name == ".hg" || name == ".jj" || name == ".svn"
}
