package fix

import (
	"maps"
	"slices"
	"strings"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
)

// This file checks that a change does not alter what the widget's selectors match or what its scripts find.

// noticed reports whether a selector or a script would find something else after the change.
func (c change) noticed() bool {
	became := map[int]*markup.Node{} // the new elements, by their old offsets
	for _, n := range c.after.Doc.Written() {
		if offset, ok := c.origin(n); ok {
			became[offset] = n
		}
	}
	stays := func(n *markup.Node) bool { return !n.Metadata() && became[n.Tag.Start] != nil }
	if slices.ContainsFunc(c.before.Styles().Sheets, func(b *style.Block) bool { return c.reselects(b.Selectors, stays) }) {
		return true
	}
	scripts := c.before.Scripts()
	if len(scripts.All) == 0 {
		return false
	}
	observed := scripts.Observed()
	return slices.ContainsFunc(observed.Selectors, func(text string) bool {
		parsed, _ := css.Parse(text) // past the limit of nesting it selects nothing
		return c.reselects(css.ParseSelectors(parsed.Values, nil), func(*markup.Node) bool { return true })
	}) || slices.ContainsFunc(c.before.Doc.Written(), func(n *markup.Node) bool {
		now := became[n.Tag.Start]
		return n.Tag.Len() > 0 && (c.renamed(n, now) || now != nil && c.displaced(n, now, observed))
	}) || !maps.Equal(valuesRead(c.before, observed), valuesRead(c.after, observed)) ||
		!maps.Equal(compared(c.before, observed), compared(c.after, observed))
}

// reselects reports whether selectors match an element before the change or after it, but not both.
// An element that no longer matches counts only if matters returns true for it.
func (c change) reselects(selectors []css.Selector, matters func(*markup.Node) bool) bool {
	before, matched, kept := c.before.Styles().Select(selectors), map[int]bool{}, map[int]bool{}
	for _, n := range before {
		matched[n.Tag.Start] = matched[n.Tag.Start] || n.Tag.Len() > 0
	}
	for _, n := range c.after.Styles().Select(selectors) {
		offset, old := c.origin(n)
		kept[offset] = kept[offset] || old
		if newlyMatched := old && !matched[offset] || !old && !selectsAll(selectors); newlyMatched && n.Tag.Len() > 0 && !n.Metadata() {
			return true
		}
	}
	return slices.ContainsFunc(before, func(n *markup.Node) bool { return n.Tag.Len() > 0 && !kept[n.Tag.Start] && matters(n) })
}

// selectsAll reports whether the first selector ends in "*", as a CSS reset does. A new <g> can match that harmlessly.
func selectsAll(selectors []css.Selector) bool {
	subject := selectors[0].Compounds[len(selectors[0].Compounds)-1]
	return subject.Type == "" && len(subject.Tests) == 0
}

// renamed reports whether an element that a script looks up is gone, or has lost or gained a class that a script names.
func (c change) renamed(was, is *markup.Node) bool {
	scripts := c.before.Scripts()
	if is == nil {
		if id := was.Get("id"); id != "" && scripts.HasName(id) { // an id is a global too
			return true
		}
		return c.before.Named(was)
	}
	return slices.ContainsFunc(slices.Concat(was.Classes, is.Classes), func(class string) bool {
		return was.HasClass(class) != is.HasClass(class) && scripts.Mentions(class)
	})
}

// displaced reports whether a script that walks the tree would find an element in another place, or with other children.
func (c change) displaced(was, is *markup.Node, observed *script.Observed) bool {
	parent, old := c.origin(is.Parent)
	hadParentTag, hasParentTag := was.Parent.Tag.Len() > 0, is.Parent.Tag.Len() > 0
	reparented := hadParentTag != hasParentTag || hasParentTag && (!old || parent != was.Parent.Tag.Start)
	topLevel := was.Parent == was.Doc.Root
	childrenDiffer := len(was.Children) != len(is.Children)
	siblingsDiffer := topLevel && observed.Siblings && len(was.Parent.Children) != len(is.Parent.Children)
	switch {
	case observed.Nodes && (childrenDiffer || siblingsDiffer):
		return true
	case was.Metadata():
		return false
	case reparented:
		return observed.Parents || observed.Children || observed.Nodes
	}
	return (observed.Children || observed.Nodes) && was.Nth != is.Nth && (!topLevel || observed.Siblings)
}

// valuesRead counts what a version declares for the properties that a script reads.
func valuesRead(v *version, observed *script.Observed) map[string]int {
	values := map[string]int{}
	for _, d := range v.Styles().All {
		if observed.Reads(d.Property) {
			values[d.Text()]++
		}
	}
	return values
}

// compared counts each string that a script uses in a comparison: in text nodes, in attribute values and in script literals.
func compared(v *version, observed *script.Observed) map[string]int {
	found := map[string]int{}
	add := func(text string) {
		if text = strings.TrimSpace(text); text != "" && observed.Compared[text] {
			found[text]++
		}
	}
	for _, n := range v.Doc.Written() {
		for _, child := range n.Children {
			add(child.Data.Value)
		}
		for i := range n.Attrs {
			if strings.HasPrefix(n.Attrs[i].Name, "data-") || n.Attrs[i].Name == "value" {
				add(n.Attrs[i].Value.Value)
			}
		}
	}
	for _, s := range v.Scripts().All {
		for i := range s.Tokens {
			if text, ok := s.Literal(script.One(i)); ok {
				add(text)
			}
		}
	}
	return found
}
