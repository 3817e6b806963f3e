package a2ui

import "slices"

// Links are the faults in how the components of a surface refer to one another, once all updates are applied.
type Links struct {
	NoRoot   bool
	Top      *Component // a component without a parent, which may be the intended root; nil if there is none
	Dangling []Dangling
	Orphans  []*Component // only the top of each unreachable tree
}

// Dangling is a reference to an id that no component has.
type Dangling struct {
	Parent *Component
	Child  Child
	Meant  string // the unreachable component that it is a typo of
}

// current returns the last definition of each component, in the order of the stream.
func (s *Surface) current() []*Component {
	return slices.DeleteFunc(slices.Clone(s.definitions), func(c *Component) bool { return s.components[c.ID] != c })
}

// graph leads from an id to those of its children.
type graph map[string][]string

func graphOf(components []*Component) graph {
	g := graph{}
	for _, c := range components {
		g[c.ID] = append(g[c.ID], c.possibleChildren...)
		for _, child := range c.children {
			g[c.ID] = append(g[c.ID], child.ID)
		}
	}
	return g
}

// reach adds to reached an id and all that it leads to.
func (g graph) reach(from string, reached map[string]bool) map[string]bool {
	for pending := []string{from}; len(pending) > 0; {
		id := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !reached[id] {
			reached[id], pending = true, append(pending, g[id]...)
		}
	}
	return reached
}

// Links checks the references of a surface. It finds nothing unless the stream holds the whole surface.
func (s *Surface) Links() (l Links) {
	if !s.Created || s.componentsInDoubt {
		return l
	}
	current := s.current()
	now := graphOf(current)
	shown, everShown := now.reach(s.Root, map[string]bool{}), map[string]bool{}
	ever := graphOf(s.definitions)
	for _, root := range append([]string{s.Root}, s.formerRoots...) {
		ever.reach(root, everShown)
	}
	tops := now.tops(current, everShown)
	var topIDs []string
	for _, c := range tops {
		topIDs = append(topIDs, c.ID)
	}
	spelling, meant := &speller{}, map[string]bool{}
	for _, c := range current {
		if everShown[c.ID] && !shown[c.ID] {
			continue // an update has taken it off the surface
		}
		for _, child := range c.children {
			if s.components[child.ID] == nil && child.ID != s.Root {
				d := Dangling{c, child, spelling.meant(child.ID, topIDs)}
				if d.Meant == c.ID {
					d.Meant = ""
				}
				l.Dangling, meant[d.Meant] = append(l.Dangling, d), true
			}
		}
	}
	tops = slices.DeleteFunc(tops, func(c *Component) bool { return meant[c.ID] })
	switch {
	case s.components[s.Root] == nil:
		if l.NoRoot = len(current) > 0 || !s.Deleted; len(tops) > 0 {
			l.Top = tops[0]
		}
	case !slices.ContainsFunc(s.definitions, func(c *Component) bool { return c.childrenInDoubt }):
		l.Orphans = tops
	}
	return l
}

// tops returns the top of each tree that is not in reached, and one component of each such cycle.
func (g graph) tops(components []*Component, reached map[string]bool) (tops []*Component) {
	covered, hasParent := map[string]bool{}, map[string]bool{}
	for _, c := range components {
		for _, id := range g[c.ID] {
			hasParent[id] = hasParent[id] || !reached[c.ID]
		}
	}
	for _, inCycle := range []bool{false, true} {
		for _, c := range components {
			if !reached[c.ID] && !covered[c.ID] && hasParent[c.ID] == inCycle {
				tops = append(tops, c)
				g.reach(c.ID, covered)
			}
		}
	}
	return tops
}
