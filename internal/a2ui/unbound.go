package a2ui

import (
	"slices"
	"strings"

	"widgetlint/internal/input/jsontree"
)

// Unbound is a displayed path that nothing provides.
type Unbound struct {
	Binding
	Component *Component
	Repeats   bool   // it is the list of a template
	List      string // for a relative path in a template, the path of that template's list
	Meant     string // the provided path that it is a typo of
}

// scope is what relative paths start from.
type scope struct {
	data *shape // nil if that is unknown, as for the items of an empty list
	list string // "" outside of templates
}

// Unbound returns the displayed paths that have no data. It returns none unless the stream holds the whole surface.
func (s *Surface) Unbound() (all []Unbound) {
	if !s.Created || s.componentsInDoubt || s.dataInDoubt {
		return nil
	}
	// An input provides its path to all components, wherever they stand.
	current, scopes := s.current(), s.scopes()
	for _, c := range s.definitions {
		for _, b := range c.bindings {
			if b.use == writes || b.use == mayWrite {
				s.provide(b.Path, scopes[s.components[c.ID]])
			}
		}
		for _, l := range c.literals {
			if l.use == writes { // reported as a plain path, if anything shows it
				s.provide(l.text, nil)
			}
		}
	}
	spelling := &speller{}
	for _, c := range current {
		for _, b := range c.bindings {
			provided := func(in scope) bool {
				_, rest := s.resolve(b.Path, in)
				if inTemplate := in.data != &s.data; rest != nil && s.legacy && inTemplate && b.use == shows {
					_, rest = s.resolve(legacyItemPath(b.Path), in)
				}
				return rest == nil
			}
			displayed := b.use == shows || b.use == repeats
			rejected := !b.interpolated && escapeTildes(b.Path) != b.Path
			if !displayed || rejected || scopes[c] == nil || slices.ContainsFunc(scopes[c], provided) {
				continue
			}
			u := Unbound{Binding: b, Component: c, Repeats: b.use == repeats, Meant: s.pathMeant(b.Path, scopes[c][0], spelling)}
			if !isAbsolute(b.Path) {
				u.List = scopes[c][0].list
			}
			all = append(all, u)
		}
	}
	return all
}

func isAbsolute(path string) bool { return strings.HasPrefix(path, "/") }

// keysOf splits a path. It reads "." as the item itself, as renderers do.
func (s *Surface) keysOf(path string) []string {
	if s.legacy {
		return legacyKeys(path)
	}
	return slices.DeleteFunc(jsontree.PointerKeys(path), func(key string) bool { return key == "." })
}

func (s *Surface) provide(path string, scopes []scope) {
	if isAbsolute(path) || scopes == nil {
		scopes = []scope{{data: &s.data}}
	}
	for _, in := range scopes {
		if in.data != nil {
			in.data.make(s.keysOf(path)).open = true
		}
	}
}

// resolve is [shape.find] in a scope. In an unknown scope it finds nil, with no keys left.
func (s *Surface) resolve(path string, in scope) (*shape, []string) {
	switch {
	case isAbsolute(path):
		return s.data.find(s.keysOf(path))
	case in.data == nil:
		return nil, nil
	}
	return in.data.find(s.keysOf(path))
}

// scopes returns, for each component that is shown, the scopes that it is shown in.
func (s *Surface) scopes() map[*Component][]scope {
	const mostScopes = 16 // past that the scope counts as unknown, which keeps the work linear
	type visit struct {
		component *Component
		scope     scope
	}
	scopes := map[*Component][]scope{}
	var pending []visit
	enter := func(id string, in scope) {
		c := s.components[id]
		if len(scopes[c]) >= mostScopes {
			in = scope{}
		}
		if c != nil && !slices.Contains(scopes[c], in) {
			scopes[c], pending = append(scopes[c], in), append(pending, visit{c, in})
		}
	}
	for enter(s.Root, scope{data: &s.data}); len(pending) > 0; pending = pending[1:] {
		v := pending[0]
		for _, child := range v.component.children {
			enter(child.ID, s.scopeOf(child, v.scope))
		}
		for _, id := range v.component.possibleChildren {
			enter(id, scope{})
		}
	}
	return scopes
}

func (s *Surface) scopeOf(child Child, parent scope) scope {
	if child.list == nil {
		return parent
	} else if child.list.use == repeatsUnknown {
		return scope{}
	}
	switch list, rest := s.resolve(child.list.Path, parent); {
	case list == nil || rest != nil:
	case s.legacy:
		return scope{list.entry(), child.list.Path}
	case list.fields == nil:
		return scope{list.item, child.list.Path}
	}
	return scope{}
}

// pathMeant returns a provided path that differs by its leading slash or by one misspelt key, or "".
func (s *Surface) pathMeant(path string, in scope, spelling *speller) string {
	provided := func(path string) bool {
		found, rest := s.resolve(path, in)
		return found != nil && rest == nil
	}
	relative := strings.TrimPrefix(path, "/")
	for _, other := range []string{"/" + relative, relative, strings.ReplaceAll(path, ".", "/")} {
		if provided(other) {
			return other
		}
	}
	last, rest := s.resolve(path, in)
	if key := spelling.meant(rest[0], last.keys); key != "" {
		if at := strings.LastIndex(path, strings.Join(rest, "/")); at >= 0 {
			if other := path[:at] + key + path[at+len(rest[0]):]; provided(other) {
				return other
			}
		}
	}
	return ""
}
