package a2ui

import (
	"slices"
	"strings"

	"widgetlint/internal/a2ui/schema"
	"widgetlint/internal/jsontree"
	"widgetlint/internal/source"
)

// Component is one definition of a component.
type Component struct {
	ID   string
	Type string
	Site Site // of the id

	schema   *schema.Schema // nil if its type is unknown
	children []Child
	bindings []Binding
	// Where a component is faulty, any of its strings may be meant as a child's id.
	possibleChildren []string
}

// Child is a reference to a component.
type Child struct {
	ID   string
	Site Site
	list *Binding // what a template repeats it for
}

// Binding is a path into the data model.
type Binding struct {
	Path string
	Site Site
	use  use
}

// use is what a component does with a path.
type use uint8

const (
	shows   use = iota
	repeats     // a template for each item
	writes
)

// Duplicate is an id that one message defines twice.
type Duplicate struct{ First, Second *Component }

func (r *reader) readComponents(m *Message, s *Surface) {
	list := m.payload.Get("components")
	if !list.Is(jsontree.Array) {
		// They may stand under a misspelt key, or in an object.
		s.componentsInDoubt = s.componentsInDoubt || list != nil || m.kind == source.UpdateComponents
		return
	}
	for _, v := range list.Items {
		c := r.readComponent(m, s.catalog, v)
		if c == nil {
			s.componentsInDoubt = true
			continue
		}
		if first := s.components[c.ID]; first != nil && first.Site.Message == m {
			s.Duplicates = append(s.Duplicates, Duplicate{first, c})
		}
		s.components[c.ID], s.definitions = c, append(s.definitions, c)
	}
}

// readComponent checks a component. It returns nil for one that has no id or is unfinished.
func (r *reader) readComponent(m *Message, catalog *Catalog, v *jsontree.Value) *Component {
	if v.Kind != jsontree.Object || v.Open && m.Protocol.CatalogKey != "" { // it may yet name its own catalog
		return nil
	}
	if own := v.Get(m.Protocol.CatalogKey); own.Is(jsontree.String) && m.Protocol.CatalogKey != "" {
		catalog = r.catalogNamed(m, own)
	} else if catalog != nil && catalog.Protocol != m.Protocol {
		catalog = r.catalogs.assumed(m.Protocol)
	}
	rejected := len(r.Rejections)
	c := &Component{ID: v.Get("id").Str(), Type: v.Get("component").Str(), schema: r.schemaOf(m, catalog, v)}
	if v.Open {
		return nil
	}
	var matches []schema.Match
	if c.schema != nil {
		matches = r.check(m, c.Type, c.schema, v, catalog)
	}
	sound := c.schema != nil && len(r.Rejections) == rejected
	if id := v.Get("id"); !id.Is(jsontree.String) {
		if sound {
			r.reject(Rejection{Site: m.opening(v), Kind: Unidentified, Owner: c.Type})
		}
		return nil
	}
	c.Site = m.at(v.Get("id"))
	c.link(m, v, matches)
	if !sound {
		c.linkLoosely(m, v)
	}
	return c
}

// schemaOf dispatches on the type of a component. It returns nil if that is unknown.
func (r *reader) schemaOf(m *Message, catalog *Catalog, v *jsontree.Value) *schema.Schema {
	switch name := v.Get("component"); {
	case catalog == nil, v.Open && (name == nil || name.Open):
	case name == nil:
		r.reject(Rejection{Site: m.opening(v), Kind: Untyped, Subject: v, Known: catalog.components.names})
	case name.Kind != jsontree.String:
		r.reject(Rejection{Site: m.at(name), Kind: Untyped, Subject: v, Known: catalog.components.names})
	case catalog.components.schemas[name.Str()] == nil:
		r.reject(Rejection{Site: m.at(name), Kind: UnknownComponent, Name: name.Str(), Known: catalog.components.names})
	default:
		return catalog.components.schemas[name.Str()]
	}
	return nil
}

// link finds the children and the bindings by the common types that the catalog gave their values.
func (c *Component) link(m *Message, v *jsontree.Value, matches []schema.Match) {
	lists := map[*jsontree.Value]*Binding{}
	unshownUntil, input := 0, isInput(c.Type, matches)
	for _, match := range matches {
		switch value := match.Value; match.Name {
		case "Action", "CheckRule":
			unshownUntil = max(unshownUntil, value.End)
		case "ChildList":
			if path := value.Get("path"); path.Is(jsontree.String) {
				list := Binding{path.Str(), m.at(path), repeats}
				lists[value.Get("componentId")], c.bindings = &list, append(c.bindings, list)
			}
		case "ComponentId":
			if value != v.Get("id") && value.Is(jsontree.String) {
				c.children = append(c.children, Child{value.Str(), m.at(value), lists[value]})
			}
		case "DataBinding":
			switch path := value.Get(m.Protocol.PathKey); {
			case !path.Is(jsontree.String) || value.Start < unshownUntil:
			case input && holdsInput(v, value):
				c.bindings = append(c.bindings, Binding{path.Str(), m.at(path), writes})
			default:
				c.bindings = append(c.bindings, Binding{path.Str(), m.at(path), shows})
			}
		case "FunctionCall":
			if text := value.Get("args").Get("value"); value.Get(m.Protocol.CallKey).Str() == "formatString" && value.Start >= unshownUntil {
				for _, path := range interpolatedPaths(text.Str()) {
					c.bindings = append(c.bindings, Binding{path, m.at(text), shows})
				}
			}
		}
	}
}

// linkLoosely gives a faulty component the benefit of the doubt: it may be the parent of anything
// that it names, and an input for any path that its schema did not account for.
func (c *Component) linkLoosely(m *Message, v *jsontree.Value) {
	linked := map[int]bool{c.Site.Span.Start: true}
	for _, b := range c.bindings {
		linked[b.Site.Span.Start] = true
	}
	for _, child := range c.children {
		linked[child.Site.Span.Start] = true
	}
	for key, value := range v.All() {
		switch {
		case value.Kind != jsontree.String || linked[value.Start]:
		case strings.HasSuffix(key, "path") || strings.HasPrefix(value.Str(), "/"):
			c.bindings = append(c.bindings, Binding{value.Str(), m.at(value), writes})
		default:
			c.possibleChildren = append(c.possibleChildren, value.Str())
		}
	}
}

// isInput tells a component that writes to the data model. No catalog states that, so it goes by checks and by name.
func isInput(componentType string, matches []schema.Match) bool {
	name := strings.ToLower(componentType)
	return slices.ContainsFunc(matches, func(m schema.Match) bool { return m.Name == "Checkable" }) ||
		slices.ContainsFunc(inputWords, func(word string) bool { return strings.Contains(name, word) })
}

var inputWords = []string{
	"input", "field", "picker", "select", "slider", "check", "switch", "toggle", "radio",
	"editor", "textarea", "dropdown", "combo", "rating", "stepper", "upload", "search",
}

// holdsInput reports whether a binding is the property that an input writes to.
func holdsInput(component, binding *jsontree.Value) bool {
	steps := component.StepsTo(binding.Start)
	if len(steps) != 1 {
		return false
	}
	key := strings.ToLower(steps[0].Key)
	return strings.Contains(key, "value") || strings.Contains(key, "select") || key == "checked" || key == "text"
}

// interpolatedPaths returns the paths in the ${…} of a format string, also among a function's arguments.
func interpolatedPaths(format string) (paths []string) {
	for {
		before, after, found := strings.Cut(format, "${")
		end := strings.IndexAny(after, `}({$'"`)
		if !found || end < 0 {
			return paths
		}
		path := strings.TrimSpace(after[:end])
		literal := path == "true" || path == "false" || path == "null" || strings.Trim(path, "-.0123456789") == ""
		if after[end] == '}' && !literal && !strings.HasSuffix(before, `\`) {
			paths = append(paths, path)
		}
		format = after
	}
}
