package gate

import (
	"regexp"
	"slices"
	"strings"

	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
)

// hexSuffix matches a piece of text that makes a colour sheer when it is joined to one: '22', or the "}22;" of a template.
var hexSuffix = regexp.MustCompile("^['\"}][0-9a-fA-F]{2}[^0-9a-zA-Z%]")

// Counterparts reports on turning all of a widget's colours into variables, also those in its scripts.
func (g *Gate) Counterparts() Reason {
	w, scripts := g.w, g.w.Scripts()
	hasOwnSwitch := scripts.Mentions("prefers-color-scheme") || slices.ContainsFunc(w.Styles().All, func(d style.Declaration) bool {
		return d.Block.Themes.Single() && d.TakesColor()
	})
	for range scripts.Names("matchMedia") {
		hasOwnSwitch = true
	}
	if hasOwnSwitch {
		return "it has a dark theme of its own"
	}
	for n := range w.Elements() {
		if n.Is("canvas", "img", "image", "link") || n.Name == "script" && n.Attr("src") != nil ||
			n.Name == "input" && strings.EqualFold(n.Get("type"), "color") {
			return "a canvas, an image or a library cannot follow a variable"
		}
	}
	for range scripts.Names("getContext", "import", "getComputedStyle", "clipboard") {
		return ScriptReads
	}
	isRead := func(c script.Color) bool {
		text := c.Span.Of(w.Code)
		return c.Numeric || scripts.Observed().Compared[text] || g.isShown(text)
	}
	return unless(slices.ContainsFunc(scripts.Colors, isRead) || slices.ContainsFunc(scripts.All, computesWithColors), ScriptReads)
}

// computesWithColors reports whether a script may take a colour's digits apart, or add some.
func computesWithColors(s *script.Script) bool {
	for i := range s.Tokens {
		t := &s.Tokens[i]
		follows := func(text string) bool { return i > 0 && s.Tokens[i-1].Text == text }
		if t.Text == "16" && follows(",") || t.Textual() && (t.Text[0] == '}' || follows("+")) && hexSuffix.MatchString(t.Text) {
			return true
		}
	}
	return false
}

// isShown reports whether a script puts a text on the page as words.
func (g *Gate) isShown(text string) bool {
	for _, v := range g.w.Variants() {
		if slices.ContainsFunc(v.Root.Doc.Elements[v.Root.Index:v.Root.Last+1], func(n *markup.Node) bool {
			return n.OwnsWords() && !n.Is("style", "script") && strings.Contains(n.ShownText(), text)
		}) {
			return true
		}
	}
	return false
}
