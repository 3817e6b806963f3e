// Package userfile reads the small files that users write, from the disk or from a file system of their own.
package userfile

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Read returns a file's content. A nil fsys stands for the disk, where a path may be absolute or lead upwards.
func Read(fsys fs.FS, path string) ([]byte, error) {
	if fsys == nil {
		return os.ReadFile(path)
	}
	return fs.ReadFile(fsys, filepath.ToSlash(filepath.Clean(path)))
}
