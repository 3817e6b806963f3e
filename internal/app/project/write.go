package project

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"widgetlint/internal/input"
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
// the file's mode and its hard links, and writes through a symlink. On any error the file is left as it was.
func Rewrite(path string, old, fixed []byte) error {
	if err := rewrite(path, old, fixed); err != nil {
		return fmt.Errorf("not fixed: %w", Cause(err))
	}
	return nil
}

var (
	// An agent keeps its transcript open. It would go on writing to the replaced file, or at the old offset.
	errTranscript = errors.New("another program may still be adding to this JSON Lines file, and would lose its later lines; " +
		"use --diff, or pass it on standard input: widgetlint --fix - < FILE > FIXED")
	errChanged = errors.New("the file changed while it was being linted; run again")
)

func rewrite(path string, old, fixed []byte) error {
	if input.IsJSONLines(path, old) {
		return errTranscript
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	if err := checkReplaceable(info); err != nil {
		return err
	}
	writing.RLock()
	defer writing.RUnlock()
	temporary, err := os.CreateTemp(filepath.Dir(target), ".widgetlint-*")
	if err != nil {
		return fmt.Errorf("its folder cannot be written: %w", Cause(err))
	}
	defer os.Remove(temporary.Name())
	_, err = temporary.Write(fixed) // also for a linked file: it shows that the disk has room
	keepOwner(temporary, info)
	if err = cmp.Or(err, temporary.Chmod(info.Mode()), temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	// As late as can be, to leave another writer the least time.
	if now, err := os.ReadFile(target); err != nil {
		return err
	} else if !bytes.Equal(now, old) {
		return errChanged
	}
	if _, links := inodeOf(target); links > 1 {
		os.Remove(temporary.Name())
		return overwrite(target, old, fixed)
	}
	return os.Rename(temporary.Name(), target)
}

func checkReplaceable(info os.FileInfo) error {
	switch {
	case !info.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case info.Mode().Perm()&0o200 == 0: // a rename would replace it all the same
		return errors.New("the file is read-only")
	}
	return nil
}

// overwrite writes into a file itself, since a rename would part it from its other names.
// If that fails, it puts the old content back.
func overwrite(path string, old, fixed []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	put := func(content []byte) error {
		if _, err := file.WriteAt(content, 0); err != nil {
			return err
		}
		return cmp.Or(file.Truncate(int64(len(content))), file.Sync())
	}
	if err := put(fixed); err != nil {
		return errors.Join(err, put(old))
	}
	return nil
}
