package custom

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
)

// What is there stays a match whatever else is unknown. What is missing, as under :not(), may yet come from a script or a template.

const (
	unknownPlace  = "it is not known where a script puts something"
	maybeSupplied = "a script may supply what seems to be missing"
)

// doubt says why an element may not match after all, or returns "".
func (j *judge) doubt(m match) (doubt string) {
	for _, s := range m.by {
		if doubt = j.doubtOf(s, m.element); doubt == "" {
			break
		}
	}
	return doubt
}

func (j *judge) doubtOf(s *selector, m element) string {
	if m.origin == loose && s.byPlace && (m.Parent == m.Doc.Root || m.Parent.Implied) {
		return unknownPlace
	}
	if len(j.Scripts().All) == 0 && !j.Template() {
		return ""
	}
	for i, a := range s.absences {
		nodes := []*markup.Node{m.Node}
		switch a.where {
		case inside:
			if nodes = m.Subtree(); j.mayBuild(a.Compound) && slices.ContainsFunc(nodes, j.mayGainContent) {
				return maybeSupplied
			}
		case around:
			if m.origin == loose && j.exists(&s.absences[i].Compound) {
				return unknownPlace
			}
			for n := m.Parent; n != nil; n = n.Parent {
				nodes = append(nodes, n)
			}
		}
		if slices.ContainsFunc(nodes, func(n *markup.Node) bool { return j.mayComeToFit(n, a.Compound) }) {
			return maybeSupplied
		}
		if j.Template() && !m.Doc.Piece && j.hasPlaceholder(m.Node) {
			return j.TemplateDoubt()
		}
	}
	return ""
}

// hasPlaceholder reports whether a template fills in a part of n. The parser moves a table's placeholders out of it.
func (j *judge) hasPlaceholder(n *markup.Node) bool {
	return j.PlaceholderIn(n) != "" ||
		slices.ContainsFunc(j.Doc.Faults, func(f markup.Fault) bool { return f.Kind == markup.MovedOutOfTable && f.Node == n })
}

// exists reports whether any element fits a compound.
func (j *judge) exists(c *css.Compound) bool {
	if _, known := j.existing[c]; !known {
		alone := []css.Selector{{Compounds: []css.Compound{*c}}}
		j.existing[c] = slices.ContainsFunc(j.elements, func(e element) bool { return j.selection.Themes(alone, e.Node) != 0 })
	}
	return j.existing[c]
}

// mayBuild reports whether the scripts name the kind of element that a compound asks for.
func (j *judge) mayBuild(c css.Compound) bool {
	methods := map[string]string{
		"caption": "createCaption", "thead": "createTHead", "tbody": "createTBody", "tfoot": "createTFoot",
		"tr": "insertRow", "td": "insertCell", "option": "Option", "img": "Image",
	}
	if method := methods[c.Type]; method != "" && j.Scripts().HasName(method) {
		return true
	}
	return (c.Type == "" || j.Scripts().Mentions(c.Type)) &&
		!slices.ContainsFunc(c.Tests, func(t css.Test) bool { return t.Kind == css.Class && !j.Scripts().Mentions(t.Name) })
}

// mayGainContent reports whether n may hold more than is known.
func (j *judge) mayGainContent(n *markup.Node) bool {
	return n.Doc.Piece && slices.Contains(n.Doc.Open, n) || j.reachable(n) ||
		slices.ContainsFunc(n.Children, func(c *markup.Node) bool { return script.HasHole(c.Data.Value) })
}

// mayComeToFit reports whether an attribute that a compound tests on n is not known, or is one that scripts set.
func (j *judge) mayComeToFit(n *markup.Node, c css.Compound) bool {
	return (c.Type == "" || c.Type == n.Name) && slices.ContainsFunc(c.Tests, func(t css.Test) bool {
		name := attributeOf(t)
		return name != "" && (script.HasHole(n.Get(name)) || accessOf.Of(j.Pass).mayPass(t) && j.reachable(n) ||
			slices.ContainsFunc(n.Attrs, func(a markup.Attr) bool { return script.HasHole(a.Name) }))
	})
}

// attributeOf returns the attribute that a test reads, or "".
func attributeOf(t css.Test) string {
	switch {
	case t.Kind == css.ID:
		return "id"
	case t.Kind == css.Class:
		return "class"
	case t.Kind == css.Attribute, slices.Contains([]string{"checked", "disabled", "open", "required"}, t.Name):
		return t.Name
	}
	return ""
}

// reachable reports whether a script may get hold of n.
func (j *judge) reachable(n *markup.Node) bool {
	if len(j.Scripts().All) == 0 || n.Implied {
		return false
	}
	seen, created := j.Scripts().Observed(), n.Doc.Piece && !strings.Contains(n.Tag.Of(j.Code), "<")
	finds := func(name string) bool { return accessOf.Of(j.Pass).lookedUp[name] }
	return created || seen.Children || seen.Siblings || seen.Parents || finds(n.Name) || slices.ContainsFunc(n.Classes, finds) ||
		n.Get("id") != "" && j.Scripts().Mentions(n.Get("id")) || !n.Doc.Piece && j.Named(n) ||
		slices.ContainsFunc(n.Attrs, func(a markup.Attr) bool { return strings.HasPrefix(a.Name, "on") || finds(a.Name) })
}

// access is how a widget's scripts find elements, and what they give them.
type access struct {
	lookedUp   map[string]bool // the names in their selectors
	classes    map[string]bool
	attributes map[string]bool // by their letters alone, since aria-label is set as ariaLabel; "" stands for any
}

var accessOf = engine.NewAnalysis(func(p *engine.Pass) access {
	s := access{map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, selector := range p.Scripts().Observed().Selectors {
		for name := range strings.FieldsFuncSeq(selector, func(r rune) bool { return strings.ContainsRune(` .#,>+~:()[]=^$*|"'`, r) }) {
			s.lookedUp[name] = true
		}
	}
	for _, list := range p.Scripts().Classes {
		for class := range style.Words(list) {
			s.classes[class.Value] = true
		}
	}
	for _, code := range p.Scripts().All {
		code.Tree.Walk(func(n *script.Node) bool {
			switch {
			case n.Kind == script.Member && n.Assigned() != nil && n.Kids[0].Name == "dataset":
				s.attributes["data"+letters(n.Name)] = true
			case n.Kind == script.Member && n.Assigned() != nil:
				s.attributes[strings.TrimPrefix(letters(n.Name), "html")] = true // as in htmlFor
			case slices.Contains([]string{"setAttribute", "toggleAttribute", "attr"}, n.Callee()):
				name, _ := n.Arg(0).Literal()
				s.attributes[letters(name)] = true
			case n.Callee() == "assign" && n.Arg(0).Name != "style":
				s.attributes[""] = true
			}
			return true
		})
	}
	return s
})

func letters(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "")) }

// mayPass reports whether the scripts may make an element pass a test.
func (s access) mayPass(t css.Test) bool {
	if t.Kind == css.Class {
		return s.classes[t.Name]
	}
	name := attributeOf(t)
	return name != "" && (s.attributes[letters(name)] || s.attributes[""])
}
