package a2ui

import (
	"slices"
	"strings"

	"widgetlint/internal/a2ui/schema"
	"widgetlint/internal/input/jsontree"
)

// formatString is the function that fills in the ${…} of a string.
const formatString = "formatString"

// link finds the children and the bindings by the common types that the catalog gave their values.
func (c *Component) link(m *Message, v *jsontree.Value, matches []schema.Match) {
	lists := map[*jsontree.Value]*Binding{} // by the componentId of their template
	unshownUntil, input := 0, isInput(c.Type, matches)
	useOf := func(value *jsontree.Value) use {
		switch {
		case value.Start < unshownUntil:
			return reads
		case input && holdsInput(v, value):
			return writes
		}
		return shows
	}
	seen := map[*jsontree.Value]bool{} // strings that are a format, or are already noted as literals
	for _, match := range matches {
		switch value := match.Value; match.Name {
		case "Action", "CheckRule":
			unshownUntil = max(unshownUntil, value.End)
		case "ChildList":
			lists[value.Get("componentId")] = c.addList(m, value.Get("path"))
		case "ComponentId":
			if value != v.Get("id") && value.Is(jsontree.String) {
				c.children = append(c.children, Child{value.Str(), m.at(value), lists[value]})
			}
		case "DataBinding":
			c.addBinding(m, value.Get(m.Protocol.PathKey), useOf(value))
		case "FunctionCall":
			if text := value.Get("args").Get("value"); value.Get(m.Protocol.CallKey).Str() == formatString {
				seen[text] = true
				for _, path := range interpolatedPaths(text.Str()) {
					c.bindings = append(c.bindings, Binding{Path: path, Site: m.at(text), use: useOf(text), interpolated: true})
				}
			}
		case "DynamicString", "DynamicValue":
			if mayMeanPath(value) && !seen[value] {
				seen[value] = true
				steps := v.StepsTo(value.Start)
				c.addLiteral(m, v, steps[len(steps)-1].Key, value, useOf(value))
			}
		}
	}
}

// linkUntyped finds the children that the catalog declares as plain strings, or allows without declaring them.
// A2UI's renderer knows those by their keys: "child", "children", and "child" in the items of a list.
func (c *Component) linkUntyped(m *Message, v *jsontree.Value, matches []schema.Match, faulty map[string]bool) {
	for _, member := range v.Members {
		key, value := member.Key, member.Value
		if key != "child" && !value.IsContainer() || faulty[key] {
			continue
		}
		declared := c.schema.Property(key)
		switch {
		case hasCommonType(value, matches):
		case key == "child" && value.Is(jsontree.String):
			c.addChild(m, value)
		case (key == "children" || declared != nil) && value.Get("componentId").Is(jsontree.String) && value.Get("path") != nil:
			c.addTemplate(m, value.Get("componentId"), value.Get("path"))
		case declaresItemChild(declared):
			for _, item := range value.Items {
				c.addChild(m, item.Get("child"))
			}
		case key == "children":
			for _, item := range value.Items {
				c.addChild(m, item)
			}
		}
	}
}

// hasCommonType reports whether the catalog typed a value as a dynamic one, or it or a part of it as a child.
func hasCommonType(v *jsontree.Value, matches []schema.Match) bool {
	first, _ := slices.BinarySearchFunc(matches, v.Start, func(m schema.Match, start int) int { return m.Value.Start - start })
	for _, match := range matches[first:] {
		if match.Value.Start >= v.End {
			break
		}
		if match.Name == "ComponentId" || match.Value == v && strings.HasPrefix(match.Name, "Dynamic") {
			return true
		}
	}
	return false
}

// declaresItemChild reports whether a schema is that of a list whose items have a string under "child". It may be nil.
func declaresItemChild(list *schema.Schema) bool {
	if list == nil || list.Form().Items == nil {
		return false
	}
	child := list.Form().Items.Property("child")
	return child != nil && slices.Equal(child.Form().Types, []string{"string"})
}

// addChild does nothing unless id is a string.
func (c *Component) addChild(m *Message, id *jsontree.Value) {
	if id.Is(jsontree.String) {
		c.children = append(c.children, Child{ID: id.Str(), Site: m.at(id)})
	}
}

func (c *Component) addTemplate(m *Message, id, path *jsontree.Value) {
	c.children = append(c.children, Child{id.Str(), m.at(id), c.addList(m, path)})
}

// addList returns the binding of the list that a template repeats over.
func (c *Component) addList(m *Message, path *jsontree.Value) *Binding {
	if !path.Is(jsontree.String) {
		return &Binding{use: repeatsUnknown}
	}
	c.addBinding(m, path, repeats)
	return &Binding{Path: path.Str(), Site: m.at(path), use: repeats}
}

// addBinding does nothing unless path is a string.
func (c *Component) addBinding(m *Message, path *jsontree.Value, pathUse use) {
	if path.Is(jsontree.String) {
		c.bindings = append(c.bindings, Binding{Path: path.Str(), Site: m.at(path), use: pathUse})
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
			c.addBinding(m, value, mayWrite)
		default:
			c.possibleChildren = append(c.possibleChildren, value.Str())
		}
	}
}

// holdsChildren reports whether the catalog declares a property that names children.
func (c *Component) holdsChildren(key string) bool {
	property := c.schema.Property(key)
	return property != nil && (property.Uses("ComponentId") || key == "children" || slices.Contains(legacyChildKeys, key))
}

// isInput reports whether a component writes to the data model. Catalogs do not say, so this guesses from checks and name.
func isInput(componentType string, matches []schema.Match) bool {
	name := strings.ToLower(componentType)
	return slices.ContainsFunc(matches, func(m schema.Match) bool { return m.Name == "Checkable" }) ||
		slices.ContainsFunc(inputWords, func(word string) bool { return strings.Contains(name, word) })
}

var inputWords = []string{
	"input", "field", "picker", "select", "slider", "check", "switch", "toggle", "radio",
	"editor", "textarea", "dropdown", "combo", "rating", "stepper", "upload", "search", "choice",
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
