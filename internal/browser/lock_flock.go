//go:build linux || darwin || freebsd || netbsd || openbsd

package browser

import (
	"os"
	"syscall"
)

// createLock makes a file that is locked until it is closed or this process ends. It gets its name only once it is locked.
func createLock(path string) (*os.File, error) {
	lock, err := os.Create(path + ".new")
	if err != nil || syscall.Flock(int(lock.Fd()), syscall.LOCK_EX) != nil {
		return lock, err // on a drive without locks, no profile counts as abandoned
	}
	return lock, os.Rename(lock.Name(), path)
}

func isAbandoned(path string) bool {
	lock, err := os.OpenFile(path, os.O_RDWR|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return false
	}
	defer lock.Close()
	return syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}
