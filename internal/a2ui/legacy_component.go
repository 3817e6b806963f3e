package a2ui

import (
	"slices"
	"strings"

	"widgetlint/internal/input/jsontree"
)

// legacyChildKeys are the properties whose string is a child's id in v0.8.
var legacyChildKeys = []string{"child", "entryPointChild", "contentChild"}

// readLegacyComponent checks {"id": ID, "component": {TYPE: PROPERTIES}}. It returns nil for one without an id, or unfinished.
func (r *reader) readLegacyComponent(m *Message, catalog *Catalog, v *jsontree.Value) *Component {
	if v.Kind != jsontree.Object || !m.settled(v) {
		return nil
	}
	basic, rejected := basicCatalogs[m.Protocol](), len(r.Rejections)
	c := &Component{ID: v.Get("id").Str()}
	var properties *jsontree.Value
	if typed := v.Get("component"); typed.Is(jsontree.Object) && len(typed.Members) == 1 {
		r.check(m, "the component", basic.wrapper, v, nil)
		member := typed.Members[0]
		if c.Type, properties = member.Key, member.Value; catalog != nil {
			c.schema = r.componentNamed(Site{m, member.KeySpan}, c.Type, catalog)
		}
	} else if typed != nil {
		r.reject(Rejection{Site: m.opening(typed), Kind: Untyped, Subject: v, Known: basic.components.names})
	} else {
		r.reject(Rejection{Site: m.opening(v), Kind: Untyped, Subject: v, Known: basic.components.names})
	}
	inWrapper := len(r.Rejections)
	if c.schema != nil {
		r.check(m, c.Type, c.schema, properties, catalog)
	}
	if !v.Get("id").Is(jsontree.String) {
		return nil
	}
	c.Site = m.at(v.Get("id"))
	faulty := faultyKeys(properties, r.Rejections[inWrapper:])
	if c.schema != nil {
		l := legacyLinker{c, m, properties, isInput(c.Type, nil), basic.components.schemas[c.Type] == nil}
		for _, member := range properties.Members {
			if !faulty[member.Key] {
				l.link(member.Key, member.Value, shows)
			}
		}
	}
	r.finishComponent(c, v, c.schema != nil && len(r.Rejections) == rejected, faulty)
	return c
}

// legacyLinker finds children and bindings by their keys, as v0.8's renderer does. A v0.8 catalog gives them no types.
type legacyLinker struct {
	*Component
	message    *Message
	properties *jsontree.Value
	input      bool
	custom     bool // the basic catalog lacks its type, so any of its strings may be a child's id
}

// link reads the value of a key. pathUse is [reads] inside an action, and [shows] elsewhere.
func (l legacyLinker) link(key string, v *jsontree.Value, pathUse use) {
	if key == "action" {
		pathUse = reads
	}
	switch {
	case isBoundValue(v):
		l.linkBoundValue(key, v, pathUse)
	case pathUse == shows && key == "template" && v.Get("componentId").Is(jsontree.String):
		l.addTemplate(l.message, v.Get("componentId"), v.Get("dataBinding"))
	case v.IsContainer():
		for _, item := range v.Items {
			l.link(key, item, pathUse)
		}
		for _, member := range v.Members {
			l.link(member.Key, member.Value, pathUse)
		}
	case v.Kind != jsontree.String || pathUse != shows:
	case key == "explicitList" || key == "children" || slices.Contains(legacyChildKeys, key):
		l.addChild(l.message, v)
	case l.custom:
		l.possibleChildren = append(l.possibleChildren, v.Str())
	}
}

func (l legacyLinker) linkBoundValue(key string, v *jsontree.Value, pathUse use) {
	if l.input && holdsInput(l.properties, v) {
		pathUse = writes
	}
	path := v.Get("path")
	if !path.Is(jsontree.String) {
		if steps := l.properties.StepsTo(v.Start); pathUse == reads && len(steps) > 1 {
			key = steps[len(steps)-2].Value.Get("key").Str() // an entry of an action's context is {"key": …, "value": …}
		}
		l.addLiteral(l.message, l.properties, key, v.Get("literalString"), pathUse)
		return
	}
	if len(v.Members) > 1 { // a literal beside the path is the path's first value
		pathUse = writes
	}
	l.addBinding(l.message, path, pathUse)
}

// isBoundValue reports whether v is an object with only a path, a literal, or both.
func isBoundValue(v *jsontree.Value) bool {
	other := func(m jsontree.Member) bool { return m.Key != "path" && !isLiteralKey(m.Key) }
	return len(v.Members) > 0 && !slices.ContainsFunc(v.Members, other)
}

// isLiteralKey matches literalString, literalNumber, literalBoolean and literalArray.
func isLiteralKey(key string) bool { return strings.HasPrefix(key, "literal") && key != "literal" }
