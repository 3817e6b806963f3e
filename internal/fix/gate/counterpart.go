package gate

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
)

// hexSuffix matches a piece of text that makes a colour sheer when it is joined to one: '22', or the "}22;" of a template.
var hexSuffix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^['\"}][0-9a-fA-F]{2}[^0-9a-zA-Z%]") })

// Counterparts reports on turning all of a widget's colours into variables. See also [Gate.ScriptColors].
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
	return ""
}

// computesWithColors reports whether a script may take a colour's digits apart, or add some.
func computesWithColors(s *script.Script) bool {
	for i := range s.Tokens {
		t := &s.Tokens[i]
		follows := func(text string) bool { return i > 0 && s.Tokens[i-1].Text == text }
		if t.Text == "16" && follows(",") || t.Textual() && (t.Text[0] == '}' || follows("+")) && hexSuffix().MatchString(t.Text) {
			return true
		}
	}
	return false
}

// ScriptColors reports on changing the colours that scripts spell: they may compare them, compute with them, or show them as words.
// That takes long to find out, so it is not asked while linting.
func (g *Gate) ScriptColors() Reason {
	scripts := g.w.Scripts()
	isRead := func(c script.Color) bool { return c.Numeric || scripts.Observed().Compared[c.Span.Of(g.w.Code)] }
	if slices.ContainsFunc(scripts.Colors, isRead) || slices.ContainsFunc(scripts.All, computesWithColors) {
		return ScriptReads
	}
	for _, v := range g.w.Variants() {
		for _, n := range v.Root.Doc.Elements[v.Root.Index : v.Root.Last+1] {
			if !n.OwnsWords() || n.Is("style", "script") {
				continue
			}
			words := n.ShownText()
			isShown := func(c script.Color) bool { return strings.Contains(words, c.Span.Of(g.w.Code)) }
			if slices.ContainsFunc(scripts.Colors, isShown) {
				return ScriptReads
			}
		}
	}
	return ""
}
