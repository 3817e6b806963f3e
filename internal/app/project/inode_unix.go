//go:build unix

package project

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives f the owner of the file that it replaces, as far as this user may.
func keepOwner(f *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = f.Chown(int(stat.Uid), int(stat.Gid))
	}
}

// inodeOf identifies a file, and returns how many hard links it has. Both are zero if they cannot be told.
func inodeOf(path string) (id inode, links uint64) {
	var stat syscall.Stat_t
	if syscall.Stat(path, &stat) != nil {
		return inode{}, 0
	}
	return inode{uint64(stat.Dev), stat.Ino}, uint64(stat.Nlink)
}
