package appcss

import (
	"maps"
	"slices"

	"widgetlint/internal/model/css"
)

// Some design systems set their light values on a class that wraps the application, and only the dark ones on the root.

// noteWrapper notes a variable that a class defines by itself, under no condition.
func (r *reader) noteWrapper(d css.Declaration, in context) {
	if !in.always || !in.light {
		return
	}
	for _, s := range in.selectors {
		if class := soleClass(s); class != "" && themeNamedBy(class) == "" {
			r.wrappers[class] = append(r.wrappers[class], variable{d.Property, r.text(d.Values)})
		}
	}
}

// soleClass returns the class in ".a" or ":where(.a)", and "" for any other selector.
func soleClass(s css.Selector) string {
	if len(s.Compounds) != 1 || s.Compounds[0].Type != "" || len(s.Compounds[0].Tests) != 1 {
		return ""
	}
	switch t := s.Compounds[0].Tests[0]; {
	case t.Kind == css.Class:
		return t.Name
	case t.Name == "is" && len(t.Args) == 1:
		return soleClass(t.Args[0])
	}
	return ""
}

// lightValuesFor returns values for the variables that the root has only in the dark theme, from the class that defines most of them.
func (r *reader) lightValuesFor(s *Sheet) (best []variable) {
	for _, class := range slices.Sorted(maps.Keys(r.wrappers)) {
		values := slices.DeleteFunc(r.wrappers[class], func(v variable) bool {
			return s.Light.Variables[v.name] != "" || s.Dark.Variables[v.name] == ""
		})
		if len(values) > len(best) {
			best = values
		}
	}
	return best
}
