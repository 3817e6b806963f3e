//go:build !(linux || darwin || freebsd || netbsd || openbsd)

package browser

import (
	"os"
	"runtime"
)

// On Windows an open file cannot be removed, which makes it a lock.

func createLock(path string) (*os.File, error) { return os.Create(path) }

func isAbandoned(path string) bool { return runtime.GOOS == "windows" && os.Remove(path) == nil }
