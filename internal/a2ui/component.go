package a2ui

import (
	"slices"

	"widgetlint/internal/a2ui/schema"
	"widgetlint/internal/input"
	"widgetlint/internal/input/jsontree"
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
	// A fault is in a property for children, so it may be meant as the parent of any component.
	childrenInDoubt bool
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
	shows          use = iota
	repeats            // a template for each item
	repeatsUnknown     // a template that lacks its path
	writes
)

// Duplicate is an id that one message defines twice.
type Duplicate struct{ First, Second *Component }

func (r *reader) readComponents(m *Message, s *Surface) {
	list := m.payload.Get("components")
	if !list.Is(jsontree.Array) {
		// They may stand under a misspelt key, or in an object.
		s.componentsInDoubt = s.componentsInDoubt || list != nil || m.kind == input.UpdateComponents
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
	if v.Kind != jsontree.Object || !m.settled(v) && m.Protocol.CatalogKey != "" { // it may yet name its own catalog
		return nil
	}
	if own := v.Get(m.Protocol.CatalogKey); own.Is(jsontree.String) && m.Protocol.CatalogKey != "" {
		catalog = r.catalogNamed(m, own)
	} else if catalog != nil && catalog.Protocol != m.Protocol {
		catalog = r.catalogs.assumed(m.Protocol)
	}
	rejected := len(r.Rejections)
	c := &Component{ID: v.Get("id").Str(), Type: v.Get("component").Str(), schema: r.schemaOf(m, catalog, v)}
	if !m.settled(v) {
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
		c.childrenInDoubt = slices.ContainsFunc(r.Rejections[rejected:], c.losesChild)
	}
	return c
}

// schemaOf dispatches on the type of a component. It returns nil if that is unknown.
func (r *reader) schemaOf(m *Message, catalog *Catalog, v *jsontree.Value) *schema.Schema {
	switch name := v.Get("component"); {
	case catalog == nil, !m.settled(v) && !m.settled(name):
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
