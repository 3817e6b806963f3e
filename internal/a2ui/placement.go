package a2ui

import (
	"slices"

	"widgetlint/internal/input/jsontree"
)

// Misplaced is a child that the catalog does not allow in its parent.
type Misplaced struct {
	Site          Site
	Parent, Child string // their types
	ByParent      bool   // Allowed are the parent's children, and not the child's parents
	Allowed       []string
}

// Misplaced applies the catalog's allowedParents and allowedChildren.
func (s *Surface) Misplaced() (all []Misplaced) {
	if s.lifeInDoubt {
		return nil
	}
	judge := func(at Site, parent, child *Component) {
		m := Misplaced{Site: at, Parent: parent.Type, Child: child.Type}
		if list := child.limit("allowedParents"); list != nil && !slices.Contains(list, parent.Type) {
			m.Allowed = list
		} else if list := parent.limit("allowedChildren"); list != nil && !slices.Contains(list, child.Type) {
			m.Allowed, m.ByParent = list, true
		}
		if m.Allowed != nil {
			all = append(all, m)
		}
	}
	current := s.current()
	shown := graphOf(current).reach(s.Root, map[string]bool{})
	for _, parent := range current {
		if parent.schema == nil || !shown[parent.ID] {
			continue
		}
		if parent.ID == s.Root {
			judge(parent.Site, &Component{Type: "Surface"}, parent)
		}
		for _, ref := range parent.children {
			if child := s.components[ref.ID]; child != nil && child.schema != nil {
				judge(ref.Site, parent, child)
			}
		}
	}
	return all
}

// limit returns the types that a keyword of the component's definition lists, or nil without it.
func (c *Component) limit(keyword string) []string {
	if c.schema == nil {
		return nil
	}
	list := c.schema.Keyword(keyword)
	if !list.Is(jsontree.Array) {
		return nil
	}
	types := []string{}
	for _, item := range list.Items {
		types = append(types, item.Str())
	}
	return types
}
