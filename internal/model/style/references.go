package style

import (
	"strings"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/css"
)

// Reference is a url(#id) or a var() in a declaration.
type Reference struct {
	Declaration
	Value *css.Value
}

// LocalID returns the id that a url(#id) names.
func LocalID(v *css.Value) (string, bool) {
	if v.Kind != css.URL {
		return "", false
	}
	return strings.CutPrefix(v.Text, "#")
}

// ReferencesTo returns the places that refer to "#id" or to "--variable".
func (s *Styles) ReferencesTo(name string) []Reference {
	if s.references == nil {
		memory := s.main.doc.Arena
		s.references = arena.Map[string, []Reference](memory)
		lists := arena.Of[Reference](memory)
		for _, d := range s.WithFunctions {
			css.Walk(d.Values, func(v *css.Value) bool {
				target, _, _ := v.Var()
				if _, local := LocalID(v); local {
					target = v.Text
				}
				if target != "" {
					s.references[target] = lists.Append(s.references[target], Reference{d, v})
				}
				return true
			})
		}
	}
	return s.references[name]
}
