package model

import (
	"slices"
	"strings"
)

// The comments that are more than a remark.

var directives = []string{
	"#include ", "#if ", "#echo ", "#set ", "[if ", "<![endif]", "ko ", "/ko", "wp:", "/wp:", "esi ", "build:", "inject:",
	"htmlmin:", "ngIf", "ngRepeat",
}

// isDirective reports whether an HTML comment is an instruction to a server, a framework or a mail client.
func isDirective(comment string) bool {
	text := strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(comment, "<!--"), "-->"))
	if text == "" || 'A' <= text[0] && text[0] <= 'Z' { // most remarks start with a capital, and no directive does
		return false
	}
	for _, prefix := range directives {
		if text[0] == prefix[0] && strings.HasPrefix(text, prefix) {
			return true
		}
	}
	isTemplateTag := strings.HasPrefix(text, "{%") && strings.HasSuffix(text, "%}") ||
		strings.HasPrefix(text, "{{") && strings.HasSuffix(text, "}}")
	return isTemplateTag || text == "$" || text == "/$" // React's hydration marks
}

// IsNotice reports whether a comment is a licence or copyright notice, which must stay.
func IsNotice(comment string) bool {
	if strings.HasPrefix(comment, "/*!") || strings.HasPrefix(comment, "<!--!") || strings.Contains(comment, "©") {
		return true
	}
	if !mayBeNotice(comment) {
		return false
	}
	comment = strings.ToLower(comment)
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(comment, word) })
	}
	return has("copyright", "spdx-", "@preserve", "rights reserved", "(c) 19", "(c) 20", "cc by", "cc-by", "creative commons") ||
		has("licens", "licenc") && has("licensed", "@licens", "license:", "licence:", "mit", "apache", "gpl", "gnu", "bsd", "isc",
			"mozilla", "http", "see ", "terms")
}

// mayBeNotice looks, in one pass, for three characters of each phrase that [IsNotice] needs.
func mayBeNotice(comment string) bool {
	for i := 2; i < len(comment); i++ {
		if noticePairs[comment[i-2]&31]&(1<<(comment[i-1]&31)) != 0 &&
			slices.Contains(noticeMarks, string([]byte{comment[i-2] | 0x20, comment[i-1] | 0x20, comment[i] | 0x20})) {
			return true
		}
	}
	return false
}

var noticeMarks = []string{"yri", "pdx", "rve", "(c)", "cc ", "cc-", "mmo", "ice"}

// noticePairs has a bit for the first two characters of each mark, by their low five bits. It rules out nearly every place.
var noticePairs = func() (pairs [32]uint32) {
	for _, mark := range noticeMarks {
		pairs[mark[0]&31] |= 1 << (mark[1] & 31)
	}
	return pairs
}()

// SwallowsMarkup reports whether an HTML comment was closed wrongly, so that it runs on over markup that was meant to show.
func SwallowsMarkup(comment string) bool {
	body := strings.TrimSuffix(strings.TrimPrefix(comment, "<!--"), "-->")
	if !strings.Contains(body, "/") || !strings.Contains(body, "</") && !strings.Contains(body, "/>") {
		return false
	}
	before, _, _ := strings.Cut(body, "<")
	before = strings.TrimSpace(before)
	return strings.HasSuffix(before, "-- >") || strings.HasSuffix(before, "—>") ||
		strings.HasSuffix(before, "->") || strings.HasSuffix(before, "--") || before != "" && strings.Contains(body, "<!--")
}
