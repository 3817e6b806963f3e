package mermaid

import (
	"strings"

	"widgetlint/internal/base/span"
)

var (
	// What ends in free text: a message, a note, the start of a block or an alias.
	withText = pattern(`(?i)^\s*(?:(?:loop|alt|else|opt|par|and|critical|option|break)\s|` +
		`(?:participant|actor)\s.*\sas\s|[^:]*[-\\/].*:|note\s.*:)`)
	// What may be a statement or a comment. Mermaid also passes over stray signs.
	statement = pattern(`(?i)^[^\pL#%]*(?:$|[#%]|[^:]*[-\\/].*:|(?:end|off|autonumber)\b[^\pL#%]*(?:$|[#%])|` +
		`note\s.*:|(?:links?|properties|details)\b.*:|` +
		`(?:box|participant|actor|create|destroy|loop|rect|opt|alt|else|par|par_over|and|critical|option|break|(?:de)?activate|title)\b)`)
	// Mermaid drops the last semicolon of what looks like a style with a colour.
	styleLike = pattern(`(?:style|classDef).*:`)
)

// checkSequence finds the semicolons in free text. Each ends a statement, so what follows has to be another.
func checkSequence(text string) (faults []Fault) {
	for start := 0; start < len(text); start = lineEnd(text, start) + 1 {
		line := text[start:lineEnd(text, start)]
		if !strings.Contains(line, ";") || styleLike().MatchString(line) || strings.Contains(line, "@{") || strings.Contains(line, "%%") {
			continue
		}
		fault, inText, at := Fault{Kind: Semicolon, Sign: ";"}, false, start
		for part := range strings.SplitSeq(line, ";") {
			if at > start && inText && !statement().MatchString(part) {
				fault.Span.End = trimmed(text, at, at+len(part)).End
				fault.Fix = append(fault.Fix, escaped(text, span.Span{Start: at - 1, End: at}, ';', "#59;")...)
			} else if inText = withText().MatchString(part); fault.Fix == nil {
				fault.Span = trimmed(text, at, at+len(part))
			}
			if at += len(part) + 1; strings.Contains(part, "#") || strings.HasPrefix(strings.TrimSpace(part), "%") {
				break // the rest of the line is a comment
			}
		}
		if fault.Fix != nil {
			faults = append(faults, fault)
		}
	}
	return faults
}
