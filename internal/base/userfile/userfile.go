// Package userfile reads the small files that users write, from the disk or from a file system of their own.
package userfile

import (
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns a file's content. A nil fsys stands for the disk, where a path may be absolute or lead upwards.
func Read(fsys fs.FS, path string) ([]byte, error) {
	if fsys == nil {
		return os.ReadFile(path)
	}
	return fs.ReadFile(fsys, filepath.ToSlash(filepath.Clean(path)))
}

// Exists reports whether there is a file at path.
func Exists(fsys fs.FS, path string) bool {
	stat := os.Stat
	if fsys != nil {
		stat = func(path string) (fs.FileInfo, error) { return fs.Stat(fsys, filepath.ToSlash(path)) }
	}
	info, err := stat(filepath.Clean(path))
	return err == nil && !info.IsDir()
}

// Text returns a file's content as UTF-8, without a byte order mark.
func Text(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces what it cannot decode
	return text
}
