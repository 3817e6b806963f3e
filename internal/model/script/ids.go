package script

import (
	"slices"
	"strings"

	"widgetlint/internal/model/markup"
)

// names is the ids or the classes that scripts may give to elements.
type names struct {
	exact    map[string]bool
	patterns []string // with holes
	any      bool     // one is wholly computed
}

// mostPatterns keeps the search linear. Past it, any name may be built.
const mostPatterns = 256

func (set *names) add(text string) {
	for word := range strings.FieldsSeq(text) {
		switch {
		case strings.Trim(word, Hole) == "":
			set.any = true
		case !HasHole(word):
			set.exact[word] = true
		case len(set.patterns) == mostPatterns:
			set.patterns[0] = Hole
		case !slices.Contains(set.patterns, word):
			set.patterns = append(set.patterns, word)
		}
	}
}

func (set *names) addValue(value *Node) {
	for _, text := range value.Resolve().Texts() {
		set.add(text.Value)
	}
}

func (set *names) has(name string) bool {
	return set.exact[name] || slices.ContainsFunc(set.patterns, func(pattern string) bool { return Fits(name, pattern) })
}

// Fits reports whether filling the holes of a pattern can give text.
func Fits(text, pattern string) bool {
	start, rest, more := strings.Cut(pattern, Hole)
	text, ok := strings.CutPrefix(text, start)
	for ok && more {
		var part string
		if part, rest, more = strings.Cut(rest, Hole); !more {
			return strings.HasSuffix(text, part)
		}
		_, text, ok = strings.Cut(text, part)
	}
	return ok && text == ""
}

// Naming is the ids and classes that the scripts may give to elements.
type Naming struct {
	ids, classes names
	texts, keys  []string
	counts       map[string]int // see [Naming.spelt]
}

// Naming returns the ids and classes that the scripts may give.
func (all *Scripts) Naming() *Naming {
	if all.naming != nil {
		return all.naming
	}
	g := &Naming{ids: names{exact: map[string]bool{}}, classes: names{exact: map[string]bool{}}}
	all.naming = g
	for _, piece := range all.Markup {
		g.addMarkup(piece)
	}
	for _, list := range all.Classes {
		g.classes.add(list.Value)
	}
	makesElements := len(all.Elements) > 0 || all.HasName("createElement", "createElementNS", "cloneNode")
	for _, s := range all.All {
		s.Tree.Walk(func(n *Node) bool {
			g.visit(n, makesElements)
			return true
		})
	}
	return g
}

func (g *Naming) addMarkup(piece *markup.Document) {
	for _, n := range piece.Written() {
		g.ids.add(n.Get("id"))
		g.classes.add(n.Get("class"))
	}
}

func (g *Naming) visit(n *Node, makesElements bool) {
	switch n.Kind {
	case Member:
		if n.Name == "id" && n.Assigned() != nil && n.Kids[0].Name != "dataset" {
			g.ids.addValue(n.Assigned())
		}
	case Property:
		if n.Last().Kind != Call { // and not {total: byId("total")}
			g.keys = append(g.keys, n.Name)
		}
		if n.Name == "id" && makesElements && n.Parent.ArgumentOf().Kind == Call && n.Parent.Parent.Callee() != "push" {
			g.ids.addValue(n.Last()) // the attributes for a helper that makes an element
		}
	case Call:
		if name, _ := n.Arg(0).Literal(); name == "id" && len(n.Args()) == 2 {
			g.ids.addValue(n.Arg(1))
		}
	case String:
		text := n.Script.Content(n.From).Value
		g.texts = append(g.texts, text)
		g.addAttributes(text)
	}
}

// addAttributes reads id="…" in a string that is only a part of a tag, or whose way into the page is not known.
func (g *Naming) addAttributes(text string) {
	for {
		_, value, found := strings.Cut(text, " id=")
		if !found {
			return
		}
		text = strings.TrimLeft(value, `"'`)
		if end := strings.IndexAny(text, `"' >`); end >= 0 {
			g.ids.add(text[:end])
		} else {
			g.ids.add(text + Hole)
		}
	}
}

// MayGiveID reports whether a script may give an element an id that it looks up in a number of places.
func (g *Naming) MayGiveID(id string, lookups int) bool {
	return g.ids.has(id) || g.ids.any && g.maySpell(id, lookups)
}

// GivesID is like MayGiveID, but leaves out the ids of which nothing is known.
func (g *Naming) GivesID(id string) bool { return g.ids.has(id) }

// MayGiveClass is like MayGiveID for a class, which scripts set in too many ways to list.
func (g *Naming) MayGiveClass(class string, lookups int) bool {
	return g.classes.has(class) || g.maySpell(class, lookups)
}

// spelt returns how often a word stands in a string or as a key, in any letter case. Only a look-up that finds nothing asks.
func (g *Naming) spelt(word string) int {
	if g.counts == nil {
		g.counts = map[string]int{}
		for _, key := range g.keys {
			g.counts[strings.ToLower(key)]++
		}
		for _, text := range g.texts {
			for w := range strings.FieldsFuncSeq(text, endsWord) {
				g.counts[strings.ToLower(w)]++
			}
		}
	}
	return g.counts[word]
}

// maySpell reports whether a name stands in more strings than those that look it up, or can be put together from one.
func (g *Naming) maySpell(name string, lookups int) bool {
	const longest = 256
	name = strings.ToLower(name)
	if len(name) > longest || g.spelt(name) > lookups || strings.Trim(name, "0123456789-_") == "" {
		return true
	}
	for i := 1; i < len(name); i++ {
		joint := strings.ContainsAny(name[i-1:i+1], "-_0123456789")
		if (joint || i > 2) && g.spelt(name[:i]) > 0 || (joint || len(name)-i > 2) && g.spelt(name[i:]) > 0 {
			return true
		}
	}
	return false
}
