package project

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
)

// writing is held while a temporary file exists.
var writing sync.RWMutex

// StopWriting waits for the writes under way and lets no other start. Call it before exiting on a signal.
func StopWriting() { writing.Lock() }

// AwaitWrites waits for the writes under way.
func AwaitWrites() {
	StopWriting()
	writing.Unlock()
}

// Rewrite replaces a file's content in one step, if it still holds old. It keeps
// the file's mode, and writes through a symlink. On any error the file is left as it was.
func Rewrite(path string, old, fixed []byte) error {
	if err := rewrite(path, old, fixed); err != nil {
		return fmt.Errorf("not fixed: %w", Cause(err))
	}
	return nil
}

func rewrite(path string, old, fixed []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case info.Mode().Perm()&0o200 == 0: // a rename would replace it all the same
		return errors.New("the file is read-only")
	}
	writing.RLock()
	defer writing.RUnlock()
	temporary, err := os.CreateTemp(filepath.Dir(target), ".widgetlint-*")
	if err != nil {
		return fmt.Errorf("its folder cannot be written: %w", Cause(err))
	}
	defer os.Remove(temporary.Name())
	_, err = temporary.Write(fixed)
	keepOwner(temporary, info)
	if err = cmp.Or(err, temporary.Chmod(info.Mode()), temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	// As late as can be, to leave another writer the least time.
	if now, err := os.ReadFile(target); err != nil {
		return err
	} else if !bytes.Equal(now, old) {
		return errors.New("the file changed while it was being linted; run again")
	}
	return os.Rename(temporary.Name(), target)
}
