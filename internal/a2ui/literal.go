package a2ui

import (
	"slices"
	"strings"
	"unicode"

	"widgetlint/internal/input/jsontree"
)

// literal is a plain string that stands where a binding is allowed, and looks like a path or has a ${…}.
type literal struct {
	text       string
	site       Site
	use        use  // what a binding in its place would do
	namesInput bool // it is an input's value, and its last key is that input's label or id
}

// PlainPath is a path or a ${…} that is written as a plain string, where a binding was meant.
type PlainPath struct {
	Component *Component
	Site      Site
	Text      string
	Path      string // the path to bind; "" if the string has other text besides
	CanFormat bool   // the catalog has formatString
	Shown     bool   // false in an action or a check
}

// addressKeys are endings of the names under which an action or a function takes a path as text.
var addressKeys = []string{"path", "pointer", "field", "key", "target", "route", "url", "href", "link", "page", "command"}

// mayMeanPath is a cheap test that most values fail. v may be nil.
func mayMeanPath(v *jsontree.Value) bool {
	if !v.Is(jsontree.String) {
		return false
	}
	return strings.HasPrefix(v.Raw, `"/`) || strings.HasPrefix(v.Raw, `"\/`) || strings.Contains(v.Raw, "${")
}

// addLiteral notes the string v, which stands under a key somewhere in the component's properties. v may be nil.
func (c *Component) addLiteral(m *Message, properties *jsontree.Value, key string, v *jsontree.Value, pathUse use) {
	if !mayMeanPath(v) {
		return
	}
	l := literal{text: v.Str(), site: m.at(v), use: pathUse}
	isAddress := func(ending string) bool { return strings.HasSuffix(strings.ToLower(key), ending) }
	if pathUse == reads && LooksLikePath(l.text) && slices.ContainsFunc(addressKeys, isAddress) {
		return
	}
	if name := letters(l.text[strings.LastIndexByte(l.text, '/')+1:]); pathUse == writes && name != "" {
		label := properties.Get("label")
		names := []string{letters(label.Str()), letters(label.Get("literalString").Str()), letters(c.ID)}
		l.namesInput = slices.Contains(names, name) || letters(c.ID) == name+"field" || letters(c.ID) == name+"input"
	}
	c.literals = append(c.literals, l)
}

// letters returns the letters and digits of a name in lower case, so that "First name" equals "first_name".
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// LooksLikePath reports whether text is an absolute JSON pointer whose keys are plain words.
func LooksLikePath(text string) bool {
	notInWord := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/_-", r)
	}
	return len(text) > 1 && text[0] == '/' && !strings.HasSuffix(text, "/") && !strings.Contains(text, "//") &&
		!strings.ContainsFunc(text, notInWord)
}

// PlainPaths returns the strings that were meant as bindings. Text such as "/etc/hosts" or "${HOME}"
// is legitimate, so a string counts only if something else on the surface shows that it is a data path.
func (s *Surface) PlainPaths() (all []PlainPath) {
	if !slices.ContainsFunc(s.definitions, func(c *Component) bool { return c.literals != nil }) {
		return nil
	}
	current, scopes := s.current(), s.scopes()
	paths := dataPaths{s, boundPaths(current)}
	for _, c := range current {
		for _, l := range c.literals {
			if path, meant := paths.meantBy(l, scopes[c]); meant {
				all = append(all, PlainPath{c, l.site, l.text, path, c.canFormat, l.use != reads})
			}
		}
	}
	return all
}

// boundPaths returns the paths that components bind, and those that both an input and an action name as plain strings.
func boundPaths(components []*Component) map[string]bool {
	bound, inInput := map[string]bool{}, map[string]bool{}
	for _, c := range components {
		for _, b := range c.bindings {
			bound[b.Path] = bound[b.Path] || b.use != mayWrite && b.use != repeats
		}
		for _, l := range c.literals {
			inInput[l.text] = inInput[l.text] || l.use == writes
		}
	}
	for _, c := range components {
		for _, l := range c.literals {
			bound[l.text] = bound[l.text] || l.use == reads && inInput[l.text]
		}
	}
	return bound
}

// dataPaths tells the paths of a surface's data from other text.
type dataPaths struct {
	surface *Surface
	bound   map[string]bool
}

// meantBy reports whether a literal was meant as a binding, and returns the path if that is all it holds.
func (d dataPaths) meantBy(l literal, scopes []scope) (path string, meant bool) {
	if LooksLikePath(l.text) {
		if l.namesInput || d.has(l.text, scopes) {
			return l.text, true
		}
		inTemplate := slices.DeleteFunc(slices.Clone(scopes), func(in scope) bool { return in.list == "" })
		return l.text[1:], d.holdsScalar(l.text[1:], inTemplate)
	}
	if strings.Contains(l.text, "`") { // Markdown code quotes a ${…} on purpose
		return "", false
	}
	for _, path := range interpolatedPaths(l.text) {
		if !LooksLikePath(path) && !d.has(path, scopes) {
			continue
		}
		if l.text != "${"+path+"}" {
			path = ""
		}
		return path, true
	}
	return "", false
}

// has reports whether a path is bound or has a value. An object there is no evidence: "/settings" may be a route.
func (d dataPaths) has(path string, scopes []scope) bool {
	if isAbsolute(path) || scopes == nil {
		scopes = []scope{{data: &d.surface.data}}
	}
	if !d.bound[path] {
		return d.holdsScalar(path, scopes)
	}
	found, rest := d.surface.resolve(path, scopes[0])
	return found == nil || rest != nil || found.fields == nil
}

func (d dataPaths) holdsScalar(path string, scopes []scope) bool {
	return slices.ContainsFunc(scopes, func(in scope) bool {
		found, rest := d.surface.resolve(path, in)
		return found != nil && rest == nil && found.scalar
	})
}
