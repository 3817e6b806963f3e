package a2ui

import "strings"

// Cycle is a reference by which a component comes to contain itself.
type Cycle struct {
	Child  Child    // the reference that closes it
	IDs    []string // from the child down to its parent; a long cycle omits the middle
	Length int
}

// Cycles returns the cycles that are left once all updates are applied.
func (s *Surface) Cycles() (cycles []Cycle) {
	if s.lifeInDoubt {
		return nil
	}
	type frame struct {
		*Component
		next int
	}
	const left = -1
	depths := map[*Component]int{} // from 1 while it is on the stack
	for _, start := range append([]*Component{s.components[s.Root]}, s.current()...) {
		if start == nil || depths[start] != 0 {
			continue
		}
		depths[start] = 1
		for stack := []frame{{Component: start}}; len(stack) > 0; {
			top := &stack[len(stack)-1]
			if top.next == len(top.children) {
				depths[top.Component], stack = left, stack[:len(stack)-1]
				continue
			}
			child := top.children[top.next]
			top.next++
			switch c := s.components[child.ID]; {
			case c == nil || child.descendsInData():
			case depths[c] == 0:
				depths[c], stack = len(stack)+1, append(stack, frame{Component: c})
			case depths[c] != left:
				const mostNamed = 6
				ring := stack[depths[c]-1:]
				cycle := Cycle{Child: child, Length: len(ring)}
				for _, f := range ring[:min(len(ring), mostNamed)-1] {
					cycle.IDs = append(cycle.IDs, f.ID)
				}
				cycle.IDs = append(cycle.IDs, top.ID)
				cycles = append(cycles, cycle)
			}
		}
	}
	return cycles
}

// descendsInData reports whether c is a template over a list inside the current item.
// Such recursion draws a tree and stops where the data does, so it is not a cycle.
func (c Child) descendsInData() bool {
	return c.list != nil && c.list.Path != "" && !strings.HasPrefix(c.list.Path, "/")
}
