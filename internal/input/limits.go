package input

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"
)

// The limits on input, in bytes.
const (
	MaxWidgetSize = 8 << 20
	MaxFileSize   = 1 << 30
)

var (
	errWidgetTooLarge = errors.New("the widget is larger than the limit of 8 MiB")
	// ErrFileTooLarge refuses a file past [MaxFileSize].
	ErrFileTooLarge = errors.New("the file is larger than the limit of 1 GiB")
	errBinary       = errors.New("it has NUL bytes, so it is binary, or UTF-16 without a byte order mark; save it as UTF-8")
)

// IsFinal reports whether err refuses all of an input, however it goes on.
func IsFinal(err error) bool {
	return err == errWidgetTooLarge || err == errBinary || errors.Is(err, errConflict)
}

// sizeOf returns the size of a reader that knows it, or 0.
func sizeOf(r io.Reader) int64 {
	switch r := r.(type) {
	case interface{ Size() int64 }:
		return r.Size()
	case interface{ Stat() (fs.FileInfo, error) }:
		if info, err := r.Stat(); err == nil {
			return info.Size()
		}
	}
	return 0
}

// ReadAll reads a file that is to be fixed, which takes all of it at once.
func ReadAll(name string, r io.Reader) ([]byte, error) {
	limit, tooLarge := int64(MaxFileSize), ErrFileTooLarge
	if format := FormatOf(name); format == Markup || format == CSS {
		limit, tooLarge = 2*MaxWidgetSize+2, errWidgetTooLarge // in UTF-16
	}
	if sizeOf(r) > limit {
		return nil, tooLarge
	}
	text, err := readUpTo(r, sizeOf(r), limit, tooLarge)
	return []byte(text), err
}

const copySize = 32 << 10

var copyBuffers = sync.Pool{New: func() any { return new([copySize]byte) }}

// readUpTo returns all of in, or tooLarge past limit.
func readUpTo(in io.Reader, expected, limit int64, tooLarge error) (string, error) {
	const largestUnknown = 64 << 20
	var text strings.Builder
	text.Grow(int(min(expected, limit)))
	held := min(max(2*expected, largestUnknown), limit)
	buffer := copyBuffers.Get().(*[copySize]byte)
	n, err := io.CopyBuffer(&text, io.LimitReader(in, held+1), buffer[:])
	copyBuffers.Put(buffer)
	switch {
	case err != nil || n > limit:
		return "", cmp.Or(err, tooLarge)
	case n > held:
		return readThroughDisk(io.MultiReader(strings.NewReader(text.String()), in), limit, tooLarge)
	}
	return text.String(), nil
}

// readThroughDisk learns the size of a long pipe before it takes any memory for it, so that an endless one is refused.
func readThroughDisk(in io.Reader, limit int64, tooLarge error) (string, error) {
	file, err := os.CreateTemp("", "widgetlint-*")
	if err != nil {
		return "", err
	}
	if os.Remove(file.Name()) != nil { // at once where an open file can go, so that no interrupt leaves it behind
		defer os.Remove(file.Name())
	}
	defer file.Close()
	size, err := io.Copy(file, io.LimitReader(in, limit+1))
	if err != nil || size > limit {
		return "", cmp.Or(err, tooLarge)
	}
	return readUpTo(io.NewSectionReader(file, 0, size), size, limit, tooLarge)
}
