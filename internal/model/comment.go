package model

import (
	"strings"

	"widgetlint/internal/base/phrase"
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
	return strings.HasPrefix(comment, "/*!") || strings.HasPrefix(comment, "<!--!") || strings.Contains(comment, "©") ||
		strings.Contains(comment, "@preserve") || strings.Contains(comment, "@licen") || notices.In(comment) ||
		licence.In(comment) && (licenceTerms.In(comment) || strings.Contains(comment, ":"))
}

var (
	notices      = phrase.New("copyright", "copyrighted", "spdx", "rights reserved", "c) 19", "c) 20", "cc by", "cc-by", "creative commons", "licensed")
	licence      = phrase.New("license", "licence", "licenses", "licences", "licensing")
	licenceTerms = phrase.New("mit", "apache", "gpl", "lgpl", "agpl", "gplv", "gnu", "bsd", "isc", "mozilla", "see", "terms")
)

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
