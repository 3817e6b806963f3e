package input

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Encoding is what a file's byte order mark says it is; without one, UTF-8.
type Encoding uint8

// The encodings.
const (
	UTF8 Encoding = iota
	UTF16LE
	UTF16BE
)

// EncodingOf returns the encoding of a file that starts with head, and the size of its byte order mark.
// Edits are byte offsets in the user's file, so the mark cannot just be dropped.
func EncodingOf(head []byte) (e Encoding, markSize int) {
	for e, mark := range []string{UTF8: "\xef\xbb\xbf", UTF16LE: "\xff\xfe", UTF16BE: "\xfe\xff"} {
		if bytes.HasPrefix(head, []byte(mark)) {
			return Encoding(e), len(mark)
		}
	}
	return UTF8, 0
}

// Codec converts between the encoding and UTF-8. For UTF-8 it leaves every byte alone, valid or not.
func (e Encoding) Codec() encoding.Encoding {
	switch e {
	case UTF16LE:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case UTF16BE:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return encoding.Nop
}
