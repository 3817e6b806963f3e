package script

import (
	"sort"

	"widgetlint/internal/base/span"
)

// InText reports whether a part of the source lies wholly inside one string or one comment.
func (s *Script) InText(part span.Span) bool {
	if i := sort.Search(len(s.Comments), func(i int) bool { return s.Comments[i].End >= part.End }); i < len(s.Comments) &&
		s.Comments[i].Contains(part) {
		return true
	}
	t := s.At(sort.Search(len(s.Tokens), func(i int) bool { return int(s.Tokens[i].start) > part.Start }) - 1)
	return t.Textual() && part.End <= int(t.start)+len(t.Text)
}
