package host

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"widgetlint/spec"
)

// What design systems call their variables.

// pageNames are the names of the page's colour, as the words of a token, the likeliest first.
var pageNames = []string{
	"background", "bg", "body bg", "body background", "page bg", "page background", "bg default", "background default", "bg base",
	"background primary", "bg primary", "canvas default", "canvas", "page", "base 100", "surface", "surface 0", "surface 1", "paper",
}

var (
	textWords       = []string{"text", "foreground", "fg", "ink", "content", "link", "on"}
	backgroundWords = []string{"background", "bg", "surface", "canvas", "card", "panel", "page", "paper"}
	borderWords     = []string{"border", "divider", "separator", "line", "stroke", "outline"}
	grayWords       = []string{"gray", "grey", "neutral"}
	// qualifiers rank a colour or give it a meaning. Any other word ties a variable to one component or state.
	qualifiers = []string{
		"default", "base", "body", "main", "primary", "secondary", "tertiary", "muted", "subtle", "soft", "dim", "faint", "weak", "strong",
		"emphasis", "variant",
		"raised", "elevated", "inset", "container", "neutral", "accent", "brand", "info", "success", "ok", "positive", "warning", "warn",
		"attention", "danger", "error", "destructive", "critical", "negative", "0", "1", "2", "3", "100", "200", "300",
	}
)

// token is a variable, with the words of its name that tell it from the others.
type token struct {
	name  string
	words []string
	// colorSuffix says that the name ends as --muted-color does, which most systems keep for text.
	colorSuffix bool
}

// nameTokens splits the names into words, less "color" and a prefix that most of them have. The plainest come first.
func nameTokens(variables map[string]spec.CSS) []token {
	tokens := make([]token, 0, len(variables))
	for name := range variables {
		words := splitWords(name)
		t := token{name: name, colorSuffix: len(words) > 0 && words[len(words)-1] == "color"}
		t.words = slices.DeleteFunc(words, func(word string) bool { return word == "color" || word == "colors" })
		tokens = append(tokens, t)
	}
	for prefix := commonPrefix(tokens); prefix != ""; prefix = commonPrefix(tokens) {
		for i, t := range tokens {
			if len(t.words) > 0 && t.words[0] == prefix {
				tokens[i].words = t.words[1:]
			}
		}
	}
	slices.SortFunc(tokens, func(a, b token) int {
		return cmp.Or(len(a.words)-len(b.words), len(a.name)-len(b.name), strings.Compare(a.name, b.name))
	})
	return tokens
}

// commonPrefix returns a vendor's name that starts more than half of the tokens, or "".
func commonPrefix(tokens []token) string {
	counts := map[string]int{}
	for _, t := range tokens {
		if len(t.words) == 0 || isKnown(t.words[0]) || slices.Contains(grayWords, t.words[0]) {
			continue
		}
		if counts[t.words[0]]++; counts[t.words[0]] > max(len(tokens)/2, 1) {
			return t.words[0]
		}
	}
	return ""
}

// splitWords splits a name at its punctuation and its capitals: --fgColor-muted has three words.
func splitWords(name string) []string {
	var spaced strings.Builder
	for i, r := range name {
		if unicode.IsUpper(r) && i > 0 && unicode.IsLower(rune(name[i-1])) {
			spaced.WriteByte('-')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return r == '-' || r == '_' })
}

func isKnown(word string) bool {
	return slices.Contains(qualifiers, word) || slices.Contains(textWords, word) || slices.Contains(backgroundWords, word) ||
		slices.Contains(borderWords, word)
}

func (t token) has(words []string) bool {
	return slices.ContainsFunc(t.words, func(word string) bool { return slices.Contains(words, word) })
}

// general reports whether the variable is for any content, and not for one component.
func (t token) general() bool {
	return !slices.ContainsFunc(t.words, func(word string) bool { return !isKnown(word) })
}

// backgroundKey returns the words of the background that a text colour is paired with: "primary" for --primary-foreground.
func (t token) backgroundKey() string {
	switch last := len(t.words) - 1; {
	case last < 1:
		return ""
	case t.words[0] == "on":
		return strings.Join(t.words[1:], " ")
	case slices.Contains([]string{"foreground", "fg", "content"}, t.words[last]):
		return strings.Join(t.words[:last], " ")
	}
	return ""
}
