package a2ui

import (
	"slices"

	"widgetlint/internal/input"
	"widgetlint/internal/input/jsontree"
	"widgetlint/spec"
)

// This file follows a v0.8 surface through its messages. Any message starts one, and beginRendering
// names its root and its catalog, usually after the components and possibly more than once.

// legacyBasicFile is the name under which v0.8 publishes its basic catalog.
const legacyBasicFile = "standard_catalog_definition.json"

func legacyProtocol() *spec.Protocol {
	return spec.Protocols[slices.IndexFunc(spec.Protocols, func(p *spec.Protocol) bool { return p.Legacy })]
}

// legacyState is the part of a [Surface] that only v0.8 needs.
type legacyState struct {
	legacy      bool
	formerRoots []string
	waiting     []*Message // updates whose components cannot be checked until the catalog is known
	unrendered  *Disorder  // reported if no beginRendering comes
}

// beginLegacy starts a surface. previous is the last one with the same id, or nil.
func (r *reader) beginLegacy(m *Message, id *jsontree.Value, previous *Surface) *Surface {
	disorder := &Disorder{Site: m.at(id), Kind: NeverCreated, Action: m.kind, Meant: r.surfaceMeant(m.SurfaceID)}
	if previous != nil && previous.Deleted {
		disorder.Kind, disorder.Earlier = AfterDeletion, previous.deletion
	}
	s := r.begin(m, id)
	s.protocol, s.unrendered = m.Protocol, disorder
	return s
}

func (r *reader) surfaceUpdate(m *Message, s *Surface) {
	if detached := s.Site.Message == nil; s.Created || detached {
		r.readComponents(m, s)
	} else {
		s.waiting = append(s.waiting, m)
	}
}

func (r *reader) beginRendering(m *Message, s *Surface) {
	if !m.settled(m.payload) {
		r.lose()
		return
	}
	if s.Created {
		s.formerRoots = append(s.formerRoots, s.Root)
	}
	if root := m.payload.Get("root"); root.Is(jsontree.String) {
		s.Root, s.RootSite = root.Str(), m.at(root)
	} else {
		s.componentsInDoubt = true
	}
	s.Created = true
	r.chooseCatalog(m, s)
	r.readWaiting(s)
}

func (r *reader) readWaiting(s *Surface) {
	for _, m := range s.waiting {
		r.readComponents(m, s)
	}
	s.waiting = nil
}

// finishLegacy checks a surface that got no beginRendering, once the stream has ended.
func (r *reader) finishLegacy(s *Surface) {
	if !s.legacy || s.Created {
		return
	}
	rejected := len(r.Rejections)
	s.catalog = r.defaultCatalog(legacyProtocol())
	r.readWaiting(s)
	for i := range r.Rejections[rejected:] {
		r.Rejections[rejected+i].Provisional = true
	}
	if !r.lost {
		s.unrendered.Provisional = true
		r.Disorders = append(r.Disorders, *s.unrendered)
	}
}

// CreationKind returns the key of the message that makes a surface appear, in the version of m.
func (m *Message) CreationKind() string {
	if m.Protocol.Legacy {
		return input.BeginRendering
	}
	return input.CreateSurface
}
