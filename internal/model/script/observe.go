package script

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// Observed is what a widget's scripts look at, and so would notice a change in.
type Observed struct {
	Selectors []string        // given to querySelector and its kin
	Compared  map[string]bool // strings that some value is compared with

	// How the scripts walk the tree, if they do.
	Nodes    bool // by childNodes, which counts comments and white space
	Children bool // by the index of an element
	Siblings bool // from an element to the next, or from <body> down
	Parents  bool

	properties []string // the CSS properties and attributes whose values are read
}

// Reads reports whether a script reads a CSS property, or a shorthand or a longhand of it.
func (o *Observed) Reads(property string) bool {
	return slices.ContainsFunc(o.properties, func(read string) bool {
		if strings.HasPrefix(property, "--") {
			return read == property
		}
		return read == property || strings.HasPrefix(read, property+"-") || strings.HasPrefix(property, read+"-")
	})
}

// Observed returns what the scripts look at.
func (all *Scripts) Observed() *Observed {
	if all.observed == nil {
		all.observed = &Observed{Compared: map[string]bool{}}
		for _, s := range all.All {
			all.observed.add(s)
		}
		slices.Sort(all.observed.properties)
		all.observed.properties = slices.Compact(all.observed.properties)
	}
	return all.observed
}

func (o *Observed) add(s *Script) {
	styles := []string{"style"} // the names that hold an element's style
	for i := range s.Tokens {
		switch t := &s.Tokens[i]; {
		case t.Type == js.StringToken || t.Type == js.TemplateToken:
			o.addString(s, i)
		case t.Text == "getComputedStyle" && s.Reads(i+1, "("):
			if after := s.Pair(i+1) + 1; s.Reads(after, ".") {
				o.properties = append(o.properties, CSSName(s.At(after+1).Text))
			} else if len(styles) < 16 {
				styles = append(styles, cmp.Or(s.NodeAt(i).Parent, noNode).Owner().Name)
			}
		case t.Name() && s.IsMember(i):
			if _, assigned := s.Assigned(i); !assigned && slices.Contains(styles, s.At(i-2).Text) {
				o.properties = append(o.properties, CSSName(t.Text))
			}
			o.addWalk(s, i)
		}
	}
}

func (o *Observed) addString(s *Script, i int) {
	compares := func(t *Token) bool {
		return t.Type == js.EqEqToken || t.Type == js.EqEqEqToken || t.Type == js.NotEqToken || t.Type == js.NotEqEqToken ||
			t.Type == js.CaseToken
	}
	switch s.Callee(i) {
	case "querySelector", "querySelectorAll", "closest", "matches", "select", "selectAll", "$", "getElementsByTagName":
		o.Selectors = append(o.Selectors, s.Content(i).Value)
	case "getPropertyValue", "getAttribute":
		o.properties = append(o.properties, s.Content(i).Value)
	case "includes", "startsWith", "endsWith", "indexOf":
		o.Compared[s.Content(i).Value] = true
	default:
		if compares(s.At(i-1)) || compares(s.At(i+1)) {
			o.Compared[s.Content(i).Value] = true
		}
	}
}

func (o *Observed) addWalk(s *Script, i int) {
	switch s.Tokens[i].Text {
	case "firstChild", "lastChild":
		callee := s.Callee(i) // emptying an element, or inserting at its start, works whatever it holds
		o.Nodes = o.Nodes || callee != "while" && callee != "removeChild" && callee != "insertBefore" && !s.Reads(i+1, ".", "remove")
	case "childNodes", "nextSibling", "previousSibling":
		o.Nodes = true
	case "children", "firstElementChild", "lastElementChild", "childElementCount":
		o.Children, o.Siblings = true, o.Siblings || s.Reads(i-2, "body")
	case "nextElementSibling", "previousElementSibling":
		o.Children, o.Siblings = true, true
	case "parentElement", "parentNode":
		o.Parents = true
	}
}
