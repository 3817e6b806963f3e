package text

import (
	"slices"
	"strings"
	"unicode"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/rules"
)

// SentenceCase flags text in ALL CAPS or Title Case.
var SentenceCase = &engine.Rule{
	Rule: rules.Rule{
		ID:      "sentence-case",
		Concern: rules.Text,
		Summary: "`text-transform: uppercase` or `capitalize`, or a plain phrase in ALL CAPS or Title Case",
		Reason:  "The chat around the widget is in sentence case, and capitals make a label shout beside it.",
		Allows: "Acronyms and names: a phrase counts only if each word that it capitalises is an everyday English word. " +
			"A logo, a citation and the like. Code, and text in a monospace font.",
		Severity: rules.Warning,
		Impact:   rules.Guideline,
		Example:  rules.Example{Bad: "<h3>Monthly Revenue</h3>", Good: "<h3>Monthly revenue</h3>"},
	},
	Advice: engine.Say("Write in sentence case: no Title Case, no ALL CAPS, no text-transform."),
	Check:  checkCase,
}

func checkCase(p *engine.Pass) {
	for d := range p.Styles().Declaring("text-transform") {
		if keyword := css.Keyword(d.Values); keyword == "uppercase" || keyword == "capitalize" {
			p.Report(engine.Problem{Span: d.Span(), Message: engine.Brief(d.String()) + " overrides sentence case", Hint: "remove it"})
		}
	}
	const longestPhrase = 80
	for n := range texts(p) {
		text := strings.TrimSpace(n.Data.Value)
		if len(text) > longestPhrase || capitals(text) < 2 || strings.ContainsAny(text, "_=") {
			continue
		}
		kind := "Title Case"
		if isShouted(text) {
			kind = "ALL CAPS"
		} else if !isTitled(text) {
			continue
		}
		if inCode(n) || holdsName(n.Parent) || p.Styles().Of(n.Parent).Monospace {
			continue
		}
		at := strings.Index(n.Data.Value, text)
		p.Report(engine.Problem{
			Span: n.Data.Span(at, at+len(text)), Message: engine.Quote(text) + " is in " + kind,
			Hint: "write " + engine.Quote(inSentenceCase(text, kind == "ALL CAPS")),
		})
	}
}

// holdsName reports whether the markup says that an element holds a name or a quotation, whose capitals are not the author's choice.
func holdsName(n *markup.Node) bool {
	if n.Closest("cite", "q", "address") != nil || n.Get("translate") == "no" {
		return true
	}
	return slices.ContainsFunc(n.Classes, func(class string) bool {
		last := strings.ToLower(class[strings.LastIndexAny(class, "-_")+1:])
		return slices.Contains([]string{"logo", "brand", "wordmark", "company", "author", "country", "city", "org"}, last)
	})
}

func capitals(text string) (n int) {
	for i := range len(text) {
		if 'A' <= text[i] && text[i] <= 'Z' {
			n++
		}
	}
	return n
}

func isUpper(word string) bool {
	return capitals(word) > 0 && !strings.ContainsFunc(word, unicode.IsLower)
}

// isShouted reports whether a phrase is in capitals, and most of it is everyday words, not acronyms.
func isShouted(text string) bool {
	if strings.ContainsFunc(text, unicode.IsLower) {
		return false
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' })
	if slices.Contains(words, "BY") && len(words) == 2 { // SQL
		return false
	}
	plain, letters := 0, 0
	for _, word := range words {
		if capitals(word) == 0 {
			return false
		}
		if letters += len(word); isEveryday(word) || isMinor(word) {
			plain += len(word)
		}
	}
	return len(words) > 1 && plain >= 7 && 4*plain >= 3*letters || len(words) == 1 && plain >= 7
}

// isTitled reports whether a phrase capitalises two or more everyday words in a row, and leaves none in lower case.
func isTitled(text string) bool {
	needless, fresh := 0, true // fresh: sentence case allows a capital on the next word too
	for field := range strings.FieldsSeq(text) {
		word := strings.TrimFunc(field, func(r rune) bool { return !unicode.IsLetter(r) })
		switch {
		case word == "":
			fresh = fresh || field != "&"
			continue
		case isUpper(word) && word != "A": // an acronym, after which a capital may be part of a product's name
			fresh = true
			continue
		case isMinor(word):
		case capitals(word[:1]) == 0 || capitals(word) > 1 || !isEveryday(word):
			return false
		case !fresh && !strings.HasPrefix(field, "("):
			needless++
		}
		fresh = !strings.HasSuffix(field, word)
	}
	return needless > 0
}

func inSentenceCase(text string, shouted bool) string {
	fields := strings.Fields(text)
	first := slices.IndexFunc(fields, func(field string) bool { return strings.ContainsFunc(field, unicode.IsLetter) })
	for i, field := range fields {
		word := strings.TrimFunc(field, func(r rune) bool { return !unicode.IsLetter(r) })
		if !(isEveryday(word) || isMinor(word) && len(word) > 1) || isUpper(word) && !shouted {
			continue
		}
		lower := strings.ToLower(word)
		if i == first {
			lower = word[:1] + lower[1:]
		}
		fields[i] = strings.Replace(field, word, lower, 1)
	}
	return strings.Join(fields, " ")
}
