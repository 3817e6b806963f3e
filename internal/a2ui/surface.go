package a2ui

import (
	"slices"

	"widgetlint/internal/a2ui/schema"
	"widgetlint/internal/input"
	"widgetlint/internal/input/jsontree"
	"widgetlint/spec"
)

// RootID is the id of the component that a surface shows, unless a v0.8 stream names another.
const RootID = "root"

// Surface is a surface from its creation to its deletion or the end of the stream.
type Surface struct {
	ID         string
	Site       Site // of the id, in the first message about it
	Root       string
	RootSite   Site // where a v0.8 stream names the root
	Created    bool // by this stream, so that all of it is known
	Deleted    bool
	Duplicates []Duplicate

	deletion Site
	// A render_a2ui call made it. A tool's result often repeats such a surface as messages, starting with createSurface.
	fromCall bool
	legacyState

	protocol *spec.Protocol // nil if its messages may have any
	catalog  *Catalog       // nil if it is unknown

	components  map[string]*Component // the last definition of each
	definitions []*Component          // every one, in order
	data        shape

	// An unreadable message may have defined components, provided data, or deleted the surface.
	componentsInDoubt, dataInDoubt, lifeInDoubt bool
}

// DisorderKind says how a message is out of order.
type DisorderKind uint8

const (
	// CreatedTwice is the creation of a live surface.
	CreatedTwice DisorderKind = iota
	// AfterDeletion is a message for a deleted surface.
	AfterDeletion
	// NeverCreated is the first message for a surface that the stream has not created.
	NeverCreated
)

// Disorder is a message that comes at the wrong time.
type Disorder struct {
	Site
	Kind    DisorderKind
	Action  string // the kind of message
	Earlier Site   // the creation or the deletion
	Meant   string // the live surface that the id is a typo of
	// Provisional says that a later message may still put it right.
	Provisional bool
}

// surfaceFor returns the surface that m is for. It creates or deletes it, and records a message that is out of order.
func (r *reader) surfaceFor(m *Message) *Surface {
	id := m.payload.Get("surfaceId")
	if !id.Is(jsontree.String) {
		r.lose()
		return r.detached(m)
	}
	s := r.surfaces[m.SurfaceID]
	disorder := Disorder{Site: m.at(id), Action: m.kind}
	switch creates := m.kind == input.CreateSurface; {
	case m.Call, creates && (s == nil || s.Deleted || s.fromCall || s.legacy):
		s = r.begin(m, id)
		s.Created, s.fromCall = true, m.Call
	case m.Protocol.Legacy && (s == nil || !s.legacy || s.Deleted):
		s = r.beginLegacy(m, id, s)
	case creates && s.Created && !s.lifeInDoubt:
		disorder.Kind, disorder.Earlier = CreatedTwice, s.Site
		r.Disorders = append(r.Disorders, disorder)
	case s == nil:
		if disorder.Kind, disorder.Meant = NeverCreated, r.surfaceMeant(m.SurfaceID); !r.lost {
			r.Disorders = append(r.Disorders, disorder)
		}
		s = r.begin(m, id)
	case s.Deleted:
		if disorder.Kind, disorder.Earlier = AfterDeletion, s.deletion; !r.lost {
			r.Disorders = append(r.Disorders, disorder)
		}
		ghost := r.detached(m)
		ghost.catalog = s.catalog
		return ghost
	}
	if m.kind == input.DeleteSurface {
		s.Deleted, s.deletion = true, m.at(id)
		delete(r.live, s)
	} else {
		r.live[s] = true
	}
	return s
}

func (r *reader) begin(m *Message, id *jsontree.Value) *Surface {
	s := r.detached(m)
	s.ID, s.Site = m.SurfaceID, m.at(id)
	r.surfaces[s.ID], r.Surfaces = s, append(r.Surfaces, s)
	return s
}

// detached returns a surface that is not registered, so that a message without a valid surface is still checked.
func (r *reader) detached(m *Message) *Surface {
	s := &Surface{Root: RootID, components: map[string]*Component{}, catalog: r.defaultCatalog(m.Protocol)}
	s.legacy = m.Protocol.Legacy
	return s
}

// defaultCatalog returns the catalog of a surface that has named none, or nil if a lost message may have named one.
func (r *reader) defaultCatalog(protocol *spec.Protocol) *Catalog {
	if r.lost && len(r.catalogs) > 0 {
		return nil
	}
	return r.catalogs.assumed(protocol)
}

func (r *reader) surfaceMeant(id string) string {
	const recent = 8
	var ids []string
	for _, s := range r.Surfaces[max(0, len(r.Surfaces)-recent):] {
		if s.Created && !s.Deleted {
			ids = append(ids, s.ID)
		}
	}
	return schema.TypoOf(id, ids)
}

// chooseCatalog reads the catalog, the version and the theme of a new surface.
func (r *reader) chooseCatalog(m *Message, s *Surface) {
	switch id := m.payload.Get("catalogId"); {
	case id.Is(jsontree.String) && m.settled(id):
		s.catalog = r.catalogNamed(m, id)
	case id == nil && m.settled(m.payload) && (m.Protocol.CatalogKey != "" || m.Protocol.Legacy || len(r.catalogs) == 0):
		s.catalog = r.catalogs.assumed(m.Protocol)
	default:
		s.catalog = nil
	}
	if s.protocol = nil; m.Protocol.Legacy || s.catalog != nil && statedProtocol(m) != nil {
		s.protocol = m.Protocol
	}
	if s.catalog == nil || s.catalog.theme == nil {
		return
	}
	key := themeKey(m.Protocol)
	declared := s.catalog.payloads.schemas[m.kind].Property(key)
	// A v0.8 theme that is not an object has been rejected with the payload.
	if theme := m.payload.Get(key); declared != nil && m.settled(theme) && (theme.Is(jsontree.Object) || !m.Protocol.Legacy) {
		r.check(m, key, s.catalog.theme, theme, nil)
	}
}

func themeKey(protocol *spec.Protocol) string {
	if protocol.Legacy {
		return "styles"
	}
	return "theme"
}

// catalogNamed returns the catalog with an id, or rejects the id and returns nil.
func (r *reader) catalogNamed(m *Message, id *jsontree.Value) *Catalog {
	rejection := Rejection{Site: m.at(id), Kind: UnknownCatalog, Name: id.Str()}
	catalog := r.catalogs.byID(id.Str(), m.Protocol)
	if catalog != nil && catalog.Protocol == m.Protocol {
		return catalog
	} else if catalog != nil {
		rejection.Kind, rejection.Owner = ForeignCatalog, catalog.Protocol.Version
	}
	rejection.Known = r.catalogs.ids(m.Protocol)
	r.reject(rejection)
	return nil
}

// doubtAfter marks what a faulty payload may have failed to deliver, such as components or data under a wrong key.
func (s *Surface) doubtAfter(m *Message, faults []Rejection) {
	misplaced := slices.ContainsFunc(faults, func(r Rejection) bool {
		return r.Fault.Member != nil && r.Fault.Member.Value.IsContainer()
	})
	hasData := m.kind == input.UpdateDataModel || m.kind == input.DataModelUpdate || m.Call || m.payload.Get("dataModel") != nil
	if misplaced && m.kind == input.CreateSurface {
		s.componentsInDoubt = true
	}
	if misplaced || len(faults) > 0 && hasData {
		s.dataInDoubt = true
	}
}

// setData notes what an update provides. A nil value provides nothing.
func (s *Surface) setData(path string, value *jsontree.Value) {
	if value != nil && value.Kind != jsontree.Null {
		s.data.make(jsontree.PointerKeys(path)).add(value)
	}
}
