//go:build !unix && !windows

package project

import (
	"io/fs"
	"os"
)

func keepOwner(*os.File, fs.FileInfo) {}

func linkCount(string) uint64 { return 0 }
