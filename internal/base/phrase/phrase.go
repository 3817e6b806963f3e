// Package phrase finds any of a few English phrases in a text, fast enough to run on every comment.
package phrase

import "strings"

// Set is some phrases. It has a bit for the first two letters of each, which rules out nearly every word.
type Set struct {
	phrases []string
	starts  [32]uint32
}

// New returns a set of phrases in lower case. Each starts with a letter.
func New(phrases ...string) *Set {
	s := &Set{phrases: phrases}
	for _, p := range phrases {
		s.starts[p[0]&31] |= 1 << (p[1] & 31)
	}
	return s
}

// In reports whether a text has one of the phrases as whole words, in any letter case.
func (s *Set) In(text string) bool {
	isLetter := func(i int) bool { return 0 <= i && i < len(text) && 'a' <= text[i]|0x20 && text[i]|0x20 <= 'z' }
	for at := range len(text) - 1 {
		if s.starts[text[at]&31]&(1<<(text[at+1]&31)) == 0 || isLetter(at-1) {
			continue
		}
		for _, p := range s.phrases {
			if end := at + len(p); p[0] == text[at]|0x20 && end <= len(text) && !isLetter(end) && strings.EqualFold(text[at:end], p) {
				return true
			}
		}
	}
	return false
}
