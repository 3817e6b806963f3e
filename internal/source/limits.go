package source

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"strings"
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
func IsFinal(err error) bool { return err == errWidgetTooLarge || err == errBinary }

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

// readUpTo returns all of in, or tooLarge past limit. It reads in blocks,
// so that refusing an endless input takes no more memory than the limit.
func readUpTo(in io.Reader, expected, limit int64, tooLarge error) (string, error) {
	const blockSize = 4 << 20
	var blocks []string
	for total, next := int64(0), min(expected, limit)+1; ; next = min(2*next+4096, blockSize) {
		var block strings.Builder
		block.Grow(int(next))
		n, err := io.CopyBuffer(&block, io.LimitReader(in, next), make([]byte, min(next, 4<<10)))
		if total += n; err != nil || total > limit {
			return "", cmp.Or(err, tooLarge)
		}
		if blocks = append(blocks, block.String()); n < next {
			return strings.Join(blocks, ""), nil
		}
	}
}
