package a2ui

import (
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
	literals []literal
	// Where a component is faulty, any of its strings may be meant as a child's id.
	possibleChildren []string
	// A property for children is faulty, so this may be the intended parent of any component.
	childrenInDoubt bool
	canFormat       bool // its catalog has formatString
}

// Child is a reference to a component.
type Child struct {
	ID   string
	Site Site
	list *Binding // the list that a template repeats it over; nil outside of a template
}

// Binding is a path into the data model.
type Binding struct {
	Path string
	Site Site
	use  use
	// interpolated says that the path is a ${…} in a format string.
	interpolated bool
}

// use is what a component does with a path.
type use uint8

const (
	shows          use = iota
	repeats            // it repeats a template for each item there
	repeatsUnknown     // it has a template that lacks its path
	reads              // in an action or a check
	writes
	mayWrite // the component is faulty, so the use is unknown
)

// Duplicate is an id that one message defines twice.
type Duplicate struct{ First, Second *Component }

func (r *reader) readComponents(m *Message, s *Surface) {
	list := m.payload.Get("components")
	if !list.Is(jsontree.Array) {
		// They may stand under a misspelt key, or in an object.
		s.componentsInDoubt = s.componentsInDoubt || list != nil || m.kind != input.CreateSurface
		return
	}
	read := r.readComponent
	if m.Protocol.Legacy {
		read = r.readLegacyComponent
	}
	for _, v := range list.Items {
		c := read(m, s.catalog, v)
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
	faulty := faultyKeys(v, r.Rejections[rejected:])
	if c.schema != nil {
		c.link(m, v, matches)
		c.linkUntyped(m, v, matches, faulty)
		c.canFormat = catalog.functions.schemas[formatString] != nil
	}
	r.finishComponent(c, v, sound, faulty)
	return c
}

// finishComponent notes what a component's faults leave in doubt.
func (r *reader) finishComponent(c *Component, v *jsontree.Value, sound bool, faulty map[string]bool) {
	if sound {
		return
	}
	c.linkLoosely(c.Site.Message, v)
	for key := range faulty {
		c.childrenInDoubt = c.childrenInDoubt || c.holdsChildren(key)
	}
}

// faultyKeys returns the properties of a component that its schema rejects or finds missing.
func faultyKeys(properties *jsontree.Value, rejections []Rejection) map[string]bool {
	if len(rejections) == 0 {
		return nil
	}
	keys := map[string]bool{}
	for _, r := range rejections {
		if r.Kind != SchemaFault {
			continue
		}
		if steps := properties.StepsTo(r.Span.Start); steps != nil {
			keys[steps[0].Key] = true
		}
		if r.Fault.Value == properties {
			for _, key := range r.Fault.Lacks {
				keys[key] = true
			}
		}
	}
	return keys
}

// schemaOf dispatches on the type of a component. It returns nil if that is unknown.
func (r *reader) schemaOf(m *Message, catalog *Catalog, v *jsontree.Value) *schema.Schema {
	switch name := v.Get("component"); {
	case catalog == nil, !m.settled(v) && !m.settled(name):
	case name == nil:
		r.reject(Rejection{Site: m.opening(v), Kind: Untyped, Subject: v, Known: catalog.components.names})
	case name.Kind != jsontree.String:
		r.reject(Rejection{Site: m.at(name), Kind: Untyped, Subject: v, Known: catalog.components.names})
	default:
		return r.componentNamed(m.at(name), name.Str(), catalog)
	}
	return nil
}

// componentNamed returns the schema of a type, or rejects the name and returns nil.
func (r *reader) componentNamed(at Site, name string, catalog *Catalog) *schema.Schema {
	s := catalog.components.schemas[name]
	if s == nil {
		r.reject(Rejection{Site: at, Kind: UnknownComponent, Name: name, Known: catalog.components.names})
	}
	return s
}
