package project

import (
	"io/fs"
	"os"
	"syscall"
)

func keepOwner(*os.File, fs.FileInfo) {}

// linkCount returns how many names a file has, or 0 if that cannot be told.
func linkCount(path string) uint64 {
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	var info syscall.ByHandleFileInformation
	if syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &info) != nil {
		return 0
	}
	return uint64(info.NumberOfLinks)
}
