package a2ui

import (
	"slices"
	"strings"

	"widgetlint/internal/a2ui/schema"
	"widgetlint/internal/input/jsontree"
)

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
			} else {
				lists[value.Get("componentId")] = &Binding{use: repeatsUnknown}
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
			if text := value.Get("args").Get("value"); value.Get(m.Protocol.CallKey).Str() == "formatString" &&
				value.Start >= unshownUntil {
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

// losesChild reports whether a rejection is of a property that holds children, or of its absence.
func (c *Component) losesChild(r Rejection) bool {
	if r.Kind != SchemaFault {
		return false
	}
	keys := r.Fault.Lacks
	if steps := r.Subject.StepsTo(r.Fault.Value.Start); steps != nil {
		keys = []string{steps[0].Key}
	}
	return slices.ContainsFunc(keys, func(key string) bool {
		property := c.schema.Property(key)
		return property != nil && property.Uses("ComponentId")
	})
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
