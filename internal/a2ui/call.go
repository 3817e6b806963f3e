package a2ui

import (
	"sync"

	"widgetlint/internal/a2ui/schema"
	"widgetlint/internal/input"
	"widgetlint/spec"
)

// callSchema describes the arguments of a render_a2ui call. The host ignores any others.
var callSchema = sync.OnceValue(func() *schema.Schema {
	doc := must(schema.Parse(input.RenderTool, `{
		"type": "object",
		"properties": {
			"surfaceId": {"type": "string"},
			"components": {"type": "array", "items": {"type": "object"}, "minItems": 1},
			"data": {"type": ["object", "null"]}
		},
		"required": ["surfaceId", "components"]
	}`))
	return new(schema.Compiler).Compile(doc, doc.Root)
})

// readCall reads a render_a2ui call. The host turns it into createSurface, updateComponents and updateDataModel.
func (r *reader) readCall(m *Message) {
	m.Protocol, m.kind, m.payload = spec.Protocols[0], input.RenderTool, m.Value
	id := m.payload.Get("surfaceId")
	m.SurfaceID = id.Str()
	// While the call is unfinished, it may yet name its surface or one of the given catalogs.
	if m.Value.Open && (!m.settled(id) || len(r.catalogs) > 0) {
		r.lose()
		return
	}
	r.checkLimits(m, m.payload, 1, 0, false) // the host puts a message around it
	rejected := len(r.Rejections)
	if !m.Value.Open {
		r.check(m, m.kind, callSchema(), m.payload, nil)
	}
	s := r.surfaceFor(m)
	s.doubtAfter(m, r.Rejections[rejected:])
	// The host chooses the catalog, so an id that is not known here is no fault.
	s.catalog = r.catalogs.byID(m.payload.Get("catalogId").Str(), m.Protocol)
	if s.catalog == nil || s.catalog.Protocol != m.Protocol {
		s.catalog = r.catalogs.assumed(m.Protocol)
	}
	r.readComponents(m, s)
	s.setData("", m.payload.Get("data"))
}
