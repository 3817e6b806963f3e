//go:build !unix && !windows

package project

import (
	"io/fs"
	"os"
)

func keepOwner(*os.File, fs.FileInfo) {}

func inodeOf(string) (id inode, links uint64) { return inode{}, 0 }
