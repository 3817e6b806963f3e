package project

import (
	"io/fs"
	"os"
	"syscall"
)

func keepOwner(*os.File, fs.FileInfo) {}

// inodeOf identifies a file, and returns how many hard links it has. Both are zero if they cannot be told.
func inodeOf(path string) (id inode, links uint64) {
	file, err := os.Open(path)
	if err != nil {
		return inode{}, 0
	}
	defer file.Close()
	var info syscall.ByHandleFileInformation
	if syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &info) != nil {
		return inode{}, 0
	}
	return inode{uint64(info.VolumeSerialNumber), uint64(info.FileIndexHigh)<<32 | uint64(info.FileIndexLow)}, uint64(info.NumberOfLinks)
}
